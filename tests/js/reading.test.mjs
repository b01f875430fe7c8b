// What is taken for the answer: never a provider's response, and never nothing at all.
import assert from "node:assert/strict";
import test from "node:test";

import { compile } from "../../bindings/js/dist/index.js";

test("check names the function for a provider's response", async () => {
  const contract = await compile({});
  const message = { role: "assistant", content: "I can't." };
  const response = { object: "chat.completion", choices: [{ message }] };
  assert.equal(contract.check(response).verdict, "fail");
  assert.match(contract.check(response).findings[0].message, /checkResponse/);
  assert.equal(contract.check(response, { envelope: "none" }).valid, true);
});

test("skip_missing leaves out some elements, but not all", async () => {
  const contract = await compile({ required: ["n"] });
  const options = { at: "/*/calls/-1", skip_missing: true };
  assert.equal(contract.check([{}, { calls: [{}, { n: 1 }] }], options).verdict, "pass");
  assert.equal(contract.check([{}], options).reply, "no_json");
});
