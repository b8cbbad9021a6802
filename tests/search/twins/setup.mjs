// test_twins.py builds the example's data into SITE, with what Python makes of the same text.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openShelf } from "../../../benchmarks/engine.mjs";

export const shelf = await openShelf(process.env.SITE);
export const expected = () => JSON.parse(readFileSync(join(process.env.SITE, "expected.json"), "utf8"));

/** A module of the search. It can't be imported before lunr.js has run. */
export const twin = (name) => import(`../../../templates/browser/search/${name}.js`);
