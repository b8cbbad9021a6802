// Each folder with a main.js becomes one classic script in templates/bundles, since modules don't load from file://.
// With --check, fail if the committed bundles are not those of these sources.

import { build } from "esbuild";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const sources = import.meta.dirname;
const outdir = join(sources, "..", "bundles");
const entryPoints = readdirSync(sources)
  .map((out) => ({ in: join(sources, out, "main.js"), out }))
  .filter((entry) => existsSync(entry.in));
const options = { bundle: true, minify: true, format: "iife", target: "es2022", charset: "utf8", write: false };
const { outputFiles } = await build({ ...options, entryPoints, outdir, banner: { js: '"use strict";' } });

if (process.argv.includes("--check")) {
  const built = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const kept = new Map(readdirSync(outdir).map((name) => [name, readFileSync(join(outdir, name), "utf8")]));
  const stale = [...new Set([...built.keys(), ...kept.keys()])].filter((name) => built.get(name) !== kept.get(name));
  if (stale.length) {
    console.error(`templates/bundles is out of date: ${stale.join(", ")}. Run \`make bundles\` and commit.`);
    process.exitCode = 1;
  }
} else {
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir);
  for (const { path, text } of outputFiles) writeFileSync(path, text);
}
