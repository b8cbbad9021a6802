import assert from "node:assert/strict";
import test from "node:test";
import { twin } from "./setup.mjs";

const { isWithin } = await twin("spelling");

test("one edit is a letter added, dropped or changed, or two swapped", () => {
  for (const typed of ["eaggle", "egle", "eagl", "eaxle", "eagel", "aegle"])
    assert.ok(isWithin(typed, "eagle", 1), typed);
  for (const typed of ["eag", "elgae", "eaxel"]) assert.ok(!isWithin(typed, "eagle", 1), typed);
  assert.ok(isWithin("eaxel", "eagle", 2));
});
