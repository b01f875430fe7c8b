// The npm package as a user meets it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import * as assayJson from "assay-json";
import { z } from "zod";

import { core } from "../../bindings/js/dist/core.js";
import { assay, scratchFolder } from "./support.mjs";

const { canonicalize, compile, generateKeys, hash, runTool, verify } = assayJson;
const SCHEMA = { required: ["total"], properties: { total: { type: "integer", minimum: 0 } } };
const contract = compile(SCHEMA);

test("strings, bytes and values give one result", () => {
  const result = contract.check('Sure: ```json\n{"total": 14}\n```');
  assert.deepEqual([result.verdict, result.value], ["pass", { total: 14 }]);
  const bytes = new TextEncoder().encode('{"total":14}');
  for (const input of [bytes, bytes.buffer, { total: 14, note: undefined }]) {
    assert.equal(contract.check(input).sha256, result.sha256);
    assert.equal(contract.isValid(input), true);
  }
  assert.match(contract.check({ total: -1 }).feedback, /\/total/);
  assert.equal(contract.validate('Sure: {"total": 14}').reply, "syntax");
});

test("what is not JSON is refused, and nothing is rounded or repaired", () => {
  const cycle = { list: [] };
  cycle.list.push(cycle);
  for (const value of [NaN, new Map(), [undefined], () => 1, cycle]) {
    assert.throws(() => contract.check({ total: value }), /at "\/total.*is not JSON/);
  }
  assert.equal(compile({ multipleOf: 2 }).isValid(2n ** 53n + 1n), false);
  assert.match(contract.raw.check({ total: 2n ** 64n }, { value: true }), /18446744073709551616/);
  assert.equal(contract.check('{"total": 1, "a": "\ud800"}').findings[0].code, "no_canonical_form");
});

test("a raw conversion and a raw diff keep every digit", () => {
  const listing = (digits) => compile(`{"properties": {"id": {"const": ${digits}}}}`).raw;
  const [older, newer] = [listing("9007199254740993"), listing("9007199254740995")];
  assert.match(older.convert("openai"), /9007199254740993/);
  assert.match(older.diff(newer).split('"forward"')[0], /"value":\{"id":9007199254740993\}/);
});

test("a faulty schema, policy or option says where", () => {
  assert.throws(
    () => compile('{\n"type": 5}'),
    (error) => error.details.line === 2,
  );
  assert.throws(() => compile(true, { policy: { signal: [] } }), { code: "invalid_policy" });
  assert.throws(() => contract.validate("1", { feedbak: true }), /did you mean "feedback"/);
  assert.match(compile({ type: "string", maxLenght: 3 }).warnings[0].message, /maxLength/);
});

test("deep input is a result or an error, and the module goes on", () => {
  const recursive = compile({ anyOf: [{ items: { $ref: "#" } }], type: "array" });
  assert.equal(recursive.check("[".repeat(1000) + "1" + "]".repeat(1000)).valid, false);
  assert.throws(() => recursive.isValid("[".repeat(5000)), { code: "limit_exceeded" });
  assert.equal(recursive.isValid("[[]]"), true);
});

test("zod schemas", () => {
  const person = compile(z.object({ age: z.number().int().min(0) }));
  assert.deepEqual(
    [{ age: 3 }, { age: -3 }].map((value) => person.isValid(value)),
    [true, false],
  );
});

test("zod schemas within tools and resources, and what z.toJSONSchema gave", () => {
  const small = z.object({ amount: z.number().max(100) });
  const edited = z.toJSONSchema(z.object({ amount: z.number() }));
  edited.properties.amount.maximum = 100;
  for (const made of [
    compile([{ name: "refund", parameters: small }]),
    compile({ $ref: "urn:small" }, { resources: { "urn:small": small } }),
    compile(edited),
  ]) {
    assert.deepEqual([made.isValid({ amount: 9 }), made.isValid({ amount: 9000 })], [true, false]);
  }
});

test("an option in the wrong place is refused", async () => {
  const refusal = { code: "invalid_input", message: /has no option/ };
  assert.throws(() => compile(SCHEMA, { bare: true }), refusal);
  assert.throws(() => contract.check({ total: 1 }, { policy: {} }), refusal);
  assert.throws(() => contract.validate({ total: 1 }, { formats: "assert" }), refusal);
  assert.throws(() => contract.compare([], { strict: true }), refusal);
  const { publicKey } = await generateKeys();
  await assert.rejects(verify({}, { total: 1 }, publicKey, { schema: false }), refusal);
  const [result] = contract.checkResponse({ total: 1 }, { envelope: undefined });
  assert.equal(result.reply, "provider_error");
});

test("messages spell options as JavaScript does", () => {
  assert.throws(() => compile({ $ref: "urn:a", $schema: "urn:b" }), {
    code: "invalid_schema",
    message: /with the option dialect: draft4.* with the option resources$/,
  });
  const [finding] = contract.check("[".repeat(2000)).findings;
  assert.equal(finding.message, "nesting is deeper than the limit");
});

test("nothing is mended on the way to the core", () => {
  assert.throws(() => contract.check({ total: 1, day: new Date(NaN) }), /\/day" is not JSON/);
  assert.equal(contract.check('{"total":1,"a":"\\\ud83d"}').reply, "syntax");
  assert.equal(contract.isValid('{"total":1,"a":"\\\\\ud83d"}'), true);
});

test("lines come as strings, or in a buffer that is reused", async () => {
  const text = '{"total":1}  \n{"total":-9}\n{"total":11}\n{"total":11}\n';
  function* reused() {
    const [all, room] = [Buffer.from(text), Buffer.alloc(25)];
    for (let offset = 0; offset < all.length; offset += room.length) {
      yield room.subarray(0, all.copy(room, 0, offset));
    }
  }
  for (const chunks of [reused(), [text.slice(0, 20), text.slice(20)]]) {
    const { verdicts } = (await contract.checkLines(chunks)).summary;
    assert.deepEqual([verdicts.pass, verdicts.fail], [3, 1]);
  }
});

test("an array of calls is not the only tool's arguments", () => {
  const tools = compile([{ name: "pay", parameters: { properties: SCHEMA.properties } }]);
  const calls = [1, -1].map((total) => ({ name: "pay", arguments: { total } }));
  assert.equal(tools.isValid(calls), false);
});

test("of several tool calls, the worst stands for all", () => {
  const tools = compile([{ name: "pay", input_schema: SCHEMA }]);
  const content = [1, -1].map((total) => ({
    type: "tool_use",
    id: `call${total}`,
    name: "pay",
    input: { total },
  }));
  const response = { type: "message", role: "assistant", stop_reason: "tool_use", content };
  assert.deepEqual(
    tools.checkResponse(response).map(({ verdict }) => verdict),
    ["pass", "fail"],
  );
  assert.equal(tools.check(response, { envelope: "anthropic" }).verdict, "fail");
});

test("compare, cases, hashes and tools", () => {
  const runs = ['{"total": 1, "at": 5}', { total: 1, at: 6 }];
  assert.equal(contract.compare(runs).changes[0].instance_location, "/at");
  assert.equal(contract.compare(runs, { ignore: ["/at"] }).consistency, "stable");
  const { cases } = contract.cases({ example: { total: 3 } });
  assert.ok(cases.length > 4 && cases.every((made) => contract.isValid(made.value) === made.valid));
  assert.equal(canonicalize({ b: 1e21, a: "é" }), '{"a":"é","b":1e+21}');
  assert.throws(() => hash('{"a":1,"a":2}'), { code: "no_canonical_form" });
  const request = { schema: false, instance: 1, output_format: "flag" };
  assert.deepEqual(runTool("json-schema-output-validate", request), { result: { valid: false } });
  assert.equal(runTool("contract-cases", {}).error.code, "invalid_input");
});

test("lines may be cut anywhere", async () => {
  const bytes = new TextEncoder().encode('\ufeff{"total":1}\r\n\n{"total":-1}\n{"total":2}');
  const { summary, failures } = await contract.checkLines(
    [...bytes].map((one) => Uint8Array.of(one)),
  );
  assert.deepEqual([summary.verdicts, failures[0].line], [{ pass: 2, review: 0, fail: 1 }, 3]);
});

test("receipts pass between the package and the command", async (context) => {
  const cwd = scratchFolder(context);
  const { privateKey, publicKey } = await generateKeys();
  const result = await contract.sign({ total: 14 }, privateKey);
  await verify(result.receipt, '{ "total": 14.0 }', publicKey);
  await contract.verify(result, { total: 14 }, publicKey);
  await assert.rejects(verify(result.receipt, { total: 15 }, publicKey), /value is not/);
  await assert.rejects(compile(true).verify(result, { total: 14 }, publicKey), /another schema/);
  await assert.rejects(
    verify(result, { total: 14 }, (await generateKeys()).publicKey),
    /signature/,
  );

  writeFileSync(join(cwd, "js.key"), privateKey);
  const options = { cwd, input: '{"total": 14}' };
  const native = assay(options, "check", JSON.stringify(SCHEMA), "--sign", "js.key").stdout;
  assert.deepEqual(JSON.parse(native).receipt, result.receipt);
  assay({ cwd }, "keygen", "native");
  const signed = assay(options, "check", "true", "--sign", "native.key").stdout;
  await verify(signed, { total: 14 }, readFileSync(join(cwd, "native.pub"), "utf8"));
});

test("long use keeps memory flat", () => {
  const use = (count) => {
    for (let index = 0; index < count; index++) {
      compile({ ...SCHEMA, title: `number ${index}` }).check({ total: -index, note: "TODO" });
      assert.throws(() => compile({ type: index }));
    }
    return core().memoryBytes;
  };
  assert.ok(use(2000) >= use(10_000) - (1 << 20));
  assert.equal(contract.isValid({ total: 1 }), true);
});

test("a contract names its tools, and a plain schema has none", () => {
  const parameters = { type: "object" };
  const tools = [
    { type: "function", function: { name: "refund_order", parameters } },
    { name: "cancel_order", input_schema: parameters },
  ];
  assert.deepEqual(compile({ tools }).tools, ["refund_order", "cancel_order"]);
  assert.deepEqual(compile(parameters).tools, []);
});
