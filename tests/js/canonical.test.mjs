// Random values: the canonical form, native and in WebAssembly, is that of npm's canonicalize.
import assert from "node:assert/strict";
import test from "node:test";

import { canonicalize } from "assay-json";
import theirs from "canonicalize";

import { assay } from "./support.mjs";

const CHARACTERS = [...'aB1 "\\/\n\t\0\x1f\x7f\x80é€\u2028\ufb33\uffff😀\u{10ffff}'];

let state = 1;

function below(bound) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}

function several(most, make) {
  return Array.from({ length: below(most + 1) }, make);
}

function string() {
  return several(below(2) ? 3 : 40, () => CHARACTERS[below(CHARACTERS.length)]).join("");
}

function number() {
  const [double] = new Float64Array(new Uint32Array([below(2 ** 32), below(2 ** 32)]).buffer);
  const decimal = (below(2e6) - 1e6) * 10 ** (below(50) - 25);
  return below(2) && Number.isFinite(double) ? double : decimal;
}

function value(depth) {
  const makers = [
    number,
    string,
    () => [null, true, false, -0][below(4)],
    () => several(5, () => value(depth - 1)),
    () => Object.fromEntries(several(below(9) ? 6 : 60, () => [string(), value(depth - 1)])),
  ];
  return makers[below(depth > 0 ? makers.length : 3)]();
}

test("canonical forms equal those of npm's canonicalize", () => {
  const values = Array.from({ length: 10000 }, () => value(3));
  const texts = values.map((one) => JSON.stringify(one));
  const expected = values.map((one) => theirs(one));
  assert.deepEqual(texts.map(canonicalize), expected);
  const native = assay({ input: texts.join("\n") }, "canon", "--input-format=jsonl");
  assert.deepEqual(native.stdout.split("\n").slice(0, -1), expected);
});
