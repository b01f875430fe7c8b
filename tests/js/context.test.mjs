// Every way to check takes a context.
import assert from "node:assert/strict";
import test from "node:test";

import { compile, generateKeys, verify } from "../../bindings/js/dist/index.js";

const REPLY = '{"total": 120}';
const contract = await compile({}, { grounded: ["/total"] });

test("a check, a stream and a file are grounded", async () => {
  const verdicts = [];
  for (const context of [[{ content: "Paid 120." }], "Paid 130."]) {
    const stream = contract.stream({ context });
    stream.feed(REPLY);
    verdicts.push(contract.check(REPLY, { context }).verdict, stream.finish().verdict);
    for await (const result of contract.checkFile(REPLY, { context })) {
      verdicts.push(result.verdict);
    }
  }
  assert.equal(verdicts.join(" "), "pass pass pass fail fail fail");
  assert.equal(contract.check(REPLY, { context: "Paid 120.", spans: true }).spans[0].start, 5);
});

test("no context is an error", () => {
  assert.throws(() => contract.check(REPLY), /no context/);
  assert.throws(() => contract.stream(), /no context/);
});

test("a receipt binds the context", async () => {
  const { privateKey, publicKey } = await generateKeys();
  const { receipt } = await contract.sign(REPLY, privateKey, { context: "Paid 120." });
  await verify(receipt, REPLY, publicKey, { context: "Paid 120." });
  await assert.rejects(verify(receipt, REPLY, publicKey, { context: "Paid 130." }), /context/);
});
