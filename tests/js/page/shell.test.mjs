// What all jobs of the page share: the policy, the contract's box and the editors.
import assert from "node:assert/strict";

import { pageTest, selected, write } from "./browsers.mjs";

pageTest("the policy forbids the network", async (page) => {
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy, /^default-src 'none'; /);
  assert.doesNotMatch(policy, /http|'self'|unsafe-inline|\*/);
});

pageTest("a fault of the contract is underlined, and can be selected", async (page) => {
  await write(page, "Contract", '{"type": "strng"}');
  await page.getByRole("button", { name: /can't be used/ }).click();
  assert.equal(await selected(page), '"strng"');
  assert.equal(await page.locator("#contract .cm-lintRange-error").innerText(), '"strng"');
});
