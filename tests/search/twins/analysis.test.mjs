import assert from "node:assert/strict";
import test from "node:test";
import { expected, twin } from "./setup.mjs";

const { compounds, letters, senses, stem } = await twin("analysis");
const { pieces, stems } = expected();

test("words are cut as in Python", () => {
  for (const [piece, ...forms] of pieces) assert.deepEqual([compounds(piece), letters(piece)], forms);
});

test("stems and senses are those of Python", () => {
  for (const [theirs, spellings, labels] of stems) {
    for (const word of spellings) assert.equal(stem(word), theirs);
    assert.deepEqual(senses(spellings, theirs), labels);
  }
});
