// A reply that is fed in pieces.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";

import { compile } from "../../bindings/js/dist/index.js";
import { ROOT } from "./support.mjs";

const ROW = { properties: { currency: { enum: ["EUR", "USD"] }, note: { maxLength: 12 } } };
const contract = compile({ type: "object", properties: { rows: { items: ROW } } });
const GOOD = '{"rows": [{"currency": "EUR", "note": "Café\\n\u{1F600}"}, {"currency": "USD"}]}';
const BAD = '{"rows": [{"currency": "YEN", "note": "Lunch"}]}';

function chunk(content, finish_reason = null) {
  const choices = [{ index: 0, delta: { content }, finish_reason }];
  return { object: "chat.completion.chunk", choices };
}

function fed(pieces, options) {
  const stream = contract.stream(options);
  for (const piece of pieces) {
    stream.feed(piece);
  }
  return stream;
}

test("finishing gives the result of check, however the text is cut", () => {
  const bytes = Array.from(Buffer.from(GOOD), (byte) => Uint8Array.of(byte));
  assert.equal(contract.check(GOOD).verdict, "pass");
  for (const pieces of [GOOD.split(""), bytes, [GOOD.slice(0, 9), ...bytes.slice(9)]]) {
    assert.deepEqual(fed(pieces).finish(), contract.check(GOOD));
  }
});

test("half a pair that stays alone is judged as by check", () => {
  for (const text of ['{"a": "\ud83dx"}', '{"a": "\\\ud83d"}', '{"a": "b"}\ud83d']) {
    const { verdict } = fed(text.split(""), { bare: true }).finish();
    assert.equal(verdict, contract.check(text, { bare: true }).verdict);
    assert.notEqual(verdict, "pass");
  }
});

test("it stops at the first byte that is lost", () => {
  const stream = contract.stream();
  assert.equal([...BAD].map((piece) => stream.feed(piece)).indexOf(false), BAD.indexOf("Y"));
  assert.equal(stream.finish().findings[0].instance_location, "/rows/0/currency");
  assert.match(stream.finish().feedback, /EUR/);
});

test("events need their finish reason", () => {
  const events = GOOD.split("").map((unit) => chunk(unit));
  assert.equal(fed(events).finish().reply, "truncated");
  assert.deepEqual(fed([...events, chunk("", "stop")]).finish().value, JSON.parse(GOOD));
});

test("the partial value and the elements are provisional, and outlast the finish", () => {
  assert.equal(contract.stream().partial(), undefined);
  const stream = fed(['{"rows": [{"currency": "EUR"}, {"note": "Lun'], { elements: "/rows/*" });
  const rows = [{ currency: "EUR" }, { note: "Lun" }];
  assert.deepEqual(stream.partial(), { pointer: "", value: { rows }, provisional: true });
  assert.deepEqual(stream.elements(), [{ pointer: "/rows/0", value: rows[0], provisional: true }]);
  stream.feed('"}]}');
  stream.finish();
  assert.deepEqual(stream.elements(), [{ pointer: "/rows/1", value: rows[1], provisional: true }]);
  assert.deepEqual(stream.elements(), []);
});

test("each exception has a switch", () => {
  const draft = [BAD, " No, in euros.</think>", GOOD];
  assert.equal(fed(draft).canPass, false);
  assert.equal(fed(draft, { untagged_reasoning: true }).finish().verdict, "pass");
  const loop = ['{"text": "', ...Array(1000).fill("and so on, ")];
  assert.equal(fed(loop).canPass, false);
  assert.equal(fed(loop, { allow_runaway: true }).canPass, true);
  assert.equal(fed(loop, { runaway_bytes: 100_000 }).canPass, true);
});

test("a stream outlasts the putting out of its schema", () => {
  const stream = fed([GOOD.slice(0, 20)]);
  for (let count = 0; count < 600; count++) {
    compile({ const: count });
  }
  stream.feed(GOOD.slice(20));
  assert.deepEqual(stream.finish(), contract.check(GOOD));
});

test("misuse throws", () => {
  assert.throws(() => fed([null]), /not null/);
  assert.throws(() => fed(["{", chunk("}")]), /either text or events/);
  assert.throws(() => contract.stream({ elements: "rows" }), /JSON Pointer/);
  assert.throws(() => contract.stream({ at: "/a" }), /no option/);
  assert.throws(() => contract.stream({ strict: true }), /give it to compile/);
  assert.throws(() => contract.watch(Promise.resolve()), /await/);
  const stream = fed([GOOD]);
  stream.finish();
  assert.throws(() => stream.feed(" "), /finished/);
});

test("a source that breaks off has no result", async () => {
  async function* source() {
    yield GOOD;
    throw new Error("reset");
  }
  const watch = contract.watch(source());
  await assert.rejects(watch.finish(), /reset/);
  assert.throws(() => watch.result, /not read to its end/);
});

test("the example runs", () => {
  const shown = execFileSync(process.execPath, [join(ROOT, "examples/js/live_rows.mjs")]);
  assert.match(String(shown), /\/rows\/0.*\nStopped.*\n[^]*\/rows\/1\/currency/);
});
