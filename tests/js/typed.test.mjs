// parse, ask and own checks; a contract as a Standard Schema; and the `ai` SDK with its mock model.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import test from "node:test";

import { generateObject, generateText, jsonSchema, streamText, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { compile, generateKeys, VerdictError } from "assay-json";
import { z } from "zod";

import { ROOT } from "./support.mjs";

const Even = z.object({ n: z.int().refine((n) => n % 2 === 0, "must be even") });
const CALL = { type: "tool-call", toolCallId: "c1", toolName: "pick" };

function rejection(run) {
  try {
    run();
  } catch (error) {
    assert.ok(error instanceof VerdictError, error);
    return error.result;
  }
  assert.fail("it was accepted");
}

function request(content, unified = "stop") {
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
  const doGenerate = { content, usage, finishReason: { unified }, warnings: [] };
  const model = new MockLanguageModelV3({ doGenerate });
  return { model, prompt: "Pick.", experimental_telemetry: { isEnabled: false } };
}

const says = (text, reason) => request([{ type: "text", text }], reason);

test("parse applies defaults, transforms and coercions", () => {
  const shape = { at: z.coerce.date(), big: z.coerce.bigint(), tag: z.string().default("new") };
  const contract = compile(z.object(shape).transform(Object.values));
  for (const at of ["2031-03-14", "2031-03-14T10:00:00Z"]) {
    assert.deepEqual(contract.parse({ at, big: "71" }), [new Date(at), 71n, "new"]);
  }
  for (const at of [null, "soon"]) {
    assert.equal(rejection(() => contract.parse({ at, big: 7 })).verdict, "fail");
  }
});

test("a refinement's error is a finding with a place and feedback", () => {
  const result = rejection(() =>
    compile(z.object({ "a/b": z.array(Even) })).parse({ "a/b": [{ n: 3 }] }),
  );
  assert.equal(result.findings[0].instance_location, "/a~1b/0/n");
  assert.match(result.feedback, /must be even/);
});

test("any Standard Schema works, and an asynchronous one needs parseAsync", async () => {
  const validate = async (n) => (n > 5 ? { value: -n } : { issues: [] });
  const jsonSchema = { input: () => ({ type: "integer" }) };
  const contract = compile({ "~standard": { version: 1, vendor: "own", validate, jsonSchema } });
  assert.equal(await contract.parseAsync("7"), -7);
  await assert.rejects(contract.parseAsync("3"), VerdictError);
  assert.throws(() => contract.parse("7"), /parseAsync/);
});

test("own checks join the verdict, and review is the caller's choice", async () => {
  const contract = compile(Even, { checks: [() => ({ message: "look", severity: "medium" })] });
  assert.equal(contract.check({ n: 2 }).verdict, "review");
  assert.equal(
    (await contract.sign({ n: 2 }, (await generateKeys()).privateKey)).verdict,
    "review",
  );
  assert.equal(rejection(() => contract.parse({ n: 2 })).verdict, "review");
  assert.deepEqual(contract.parse({ n: 2 }, { accept_review: true }), { n: 2 });
  assert.throws(() => contract.stream(), /own checks/);
  assert.throws(() => compile(Even, { checks: [() => false] }).check({ n: 2 }), TypeError);
});

test("ask gives the feedback, and stops at its tries or at a refusal", async () => {
  const seen = [];
  const call = (feedback) => ({ n: seen.push(feedback) + 2 });
  assert.deepEqual(await compile(Even).ask(call), { n: 4 });
  assert.match(seen[1], /must be even/);
  for (const [reason, calls] of [
    ["stop", 3],
    ["content-filter", 1],
  ]) {
    const given = says('{"n": 3}', reason);
    await assert.rejects(
      compile(Even).ask(() => generateText(given)),
      VerdictError,
    );
    assert.equal(given.model.doGenerateCalls.length, calls);
  }
});

test("a call that lacks permission is neither accepted nor retried", async () => {
  for (const ruling of ["deny", "ask"]) {
    const policy = { permissions: { [ruling]: [{ tool: "pick" }] } };
    const contract = compile({ pick: tool({ inputSchema: Even }) }, { policy });
    let calls = 0;
    const call = () => ({ ...CALL, input: { n: 2 * ++calls } });
    await assert.rejects(contract.ask(call, { accept_review: true }), VerdictError);
    assert.equal(calls, 1);
  }
});

test("a refusal is not retried, though other prose is", async () => {
  for (const [reply, expected] of [
    ["I'm sorry, but I can't help with that request.", 1],
    ["The answer is four.", 3],
  ]) {
    let calls = 0;
    const call = () => {
      calls++;
      return reply;
    };
    await assert.rejects(compile(Even).ask(call), VerdictError);
    assert.equal(calls, expected);
  }
});

test("a contract is the SDK's schema", async () => {
  const schema = compile(Even);
  const given = says('{"n": 4}');
  const result = await generateObject({ ...given, schema });
  assert.deepEqual([result.object, schema.parse(result)], [{ n: 4 }, { n: 4 }]);
  assert.deepEqual(given.model.doGenerateCalls[0].responseFormat.schema.required, ["n"]);
  await assert.rejects(generateObject({ ...says('{"n": 3}'), schema }), /did not match/);
  assert.deepEqual(schema["~standard"].validate({ n: 3 }).issues[0].path, ["n"]);
  assert.ok(schema["~standard"].validate('{"n": 4}').issues);
  assert.ok(schema["~standard"].validate(undefined).issues);
});

test("the SDK's results are responses", async () => {
  const contract = compile({ type: "object" });
  const replies = { stop: "ok", length: "truncated", error: "provider_error" };
  for (const [reason, reply] of Object.entries(replies)) {
    const result = await generateText(says('{"n": 4}', reason));
    assert.equal(contract.checkResponse(result)[0].reply, reply);
    assert.equal(contract.checkResponse(JSON.stringify(result.steps[0]))[0].reply, reply);
    assert.equal(contract.check(result).verdict, "fail");
    assert.equal(contract.check(JSON.stringify(result)).verdict, "fail");
  }
  assert.throws(() => contract.parse(streamText({ ...says(""), onError() {} })), /still a stream/);
});

test("the SDK's tool sets and calls", async () => {
  const other = tool({ inputSchema: jsonSchema({ type: "object" }) });
  const tools = { pick: tool({ inputSchema: Even, execute: () => new Map() }), other };
  const contract = compile(tools);
  const inputs = ['{"n": 4}', '{"n": "four"}', '{"n": 3}'];
  const calls = inputs.map((input, index) => ({ ...CALL, toolCallId: `c${index}`, input }));
  const result = await generateText({ ...request(calls, "tool-calls"), tools });
  for (const given of [result, result.toolCalls]) {
    const [good, bad] = contract.checkResponse(given);
    assert.deepEqual([good.verdict, bad.verdict, bad.call_id], ["pass", "fail", "c1"]);
    assert.equal(rejection(() => contract.parse(given)).results[2].verdict, "fail");
  }
  assert.equal(contract.check(result.toolCalls[0]).verdict, "pass");
  assert.deepEqual(contract.parse(result.toolCalls[0]), { n: 4 });
  assert.throws(() => contract.parse([calls[0], calls[0]]), /use parseAll/);
  assert.deepEqual(contract.parseAll([calls[0], calls[0]]), [{ n: 4 }, { n: 4 }]);
  rejection(() => compile({ pick: tools.pick }).parse({ n: 3 }));
});

test("tsc confirms the inferred types", () => {
  const options = "--noEmit --strict --skipLibCheck --target es2022 --module nodenext".split(" ");
  const words = ["node_modules/typescript/bin/tsc", ...options, "tests/js/inferred.ts"];
  const { status, stdout } = spawnSync(process.execPath, words, { cwd: ROOT });
  assert.equal(status, 0, String(stdout));
});

test("the examples run", () => {
  const run = (name) => String(execFileSync(process.execPath, [`${ROOT}examples/js/${name}.mjs`]));
  assert.match(run("typed_parse"), /^2031 EUR\n[^]*must start with INV-/);
  assert.match(run("ask"), /only 4 are in stock[^]*Ordered 4/);
  assert.equal(run("ai_sdk"), "LISBON\nrefund fail\n");
});
