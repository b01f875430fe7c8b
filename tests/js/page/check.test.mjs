// The job of checking replies: verdicts, findings in place, consistency and grounding.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { assay, CORPORA, linesOf, NEEDS_CORPORA, scratchFolder } from "../support.mjs";
import { assertAccessible, box, pageTest, selected, write } from "./browsers.mjs";

const ORDER = { type: "object", properties: { order: { type: "string" } }, required: ["order"] };
const WEATHER = {
  type: "object",
  properties: { city: { type: "string" }, unit: { enum: ["c", "f"] } },
  required: ["city"],
};
const TOOLS = JSON.stringify([
  { name: "get_weather", parameters: WEATHER },
  { name: "cancel_order", parameters: ORDER },
  { name: "refund_order", parameters: ORDER },
]);
const ASK = '{"permissions": {"ask": [{"tool": "cancel_*"}], "allow": [{"tool": "*"}]}}';
const PARIS = ["get_weather", '{"city": "Paris"}'];
const CANCEL = ["cancel_order", '{"order": "A-1041"}'];
const HOLLOW = ["get_weather", '{"city": "lorem ipsum"}'];
const KELVIN = ["get_weather", '{"city": "😀 \\"Oslo\\"",\r\n "unit": "kelvin"}'];

function response(calls, finish_reason = "tool_calls") {
  const tool_calls = calls.map(([name, given], index) => ({
    id: `call_${index}`,
    type: "function",
    function: { name, arguments: given },
  }));
  const message = { role: "assistant", tool_calls };
  return JSON.stringify({ object: "chat.completion", choices: [{ finish_reason, message }] });
}

function candidate(page, number) {
  return page.locator(".candidate").nth(number - 1);
}

function says(part, words) {
  return part.filter({ hasText: words }).first().waitFor({ timeout: 10_000 });
}

function leads(page, number, words) {
  return says(candidate(page, number).locator(".verdict"), words);
}

async function fill(page, contract, ...texts) {
  await write(page, "Contract", contract);
  for (const [index, text] of texts.entries()) {
    await write(page, `Candidate ${index + 1}`, text);
  }
}

async function writeFolded(page, name, text) {
  await page.locator("#check-panel summary", { hasText: name }).click();
  await write(page, name, text);
}

pageTest("each call has a verdict, and a reply with no value has its cause", async (page) => {
  const calls = response([HOLLOW, KELVIN]).replace("{", "{\r\n");
  await fill(page, TOOLS, calls, response([PARIS], "length"), '{"error": {"message": "Busy"}}');
  await leads(page, 1, "Fail 2 of 2 outputs failed.");
  await leads(page, 2, "Fail The reply was cut off, so the schema never ran.");
  await leads(page, 3, "Fail The provider gave an error, so the schema never ran.");
  const rows = await candidate(page, 1).locator(".output").allTextContents();
  assert.match(rows[0], /get_weather Fail It fits the schema, but it is hollow.*Hash \w{64}/);
  assert.match(rows[1], /get_weather Fail It breaks the schema.*Hash \w{64}/);
  await page.getByRole("button", { name: /got "kelvin"/ }).click();
  assert.equal(await selected(page), '\\"kelvin\\"');
  const marks = await candidate(page, 1).locator(".cm-lintRange-error").allTextContents();
  assert.ok(marks.includes('\\"kelvin\\"'), marks.join());

  await write(page, "Candidate 2", '{"order": "A-1041"}');
  await leads(page, 2, "It names no tool");
  await candidate(page, 2).getByRole("combobox").selectOption("cancel_order");
  await leads(page, 2, /^Pass .*cancel_order/);
  await writeFolded(page, "Policy", ASK);
  await leads(page, 2, "Review: needs approval");
  await write(page, "Policy", '{"permissions": [], "permissions": []}');
  await says(page.locator("#check-problem"), "more than one member");
  await write(page, "Policy", "{");
  await says(page.locator("#check-problem"), "Nothing was checked: the policy is not JSON");
  assert.equal(await page.locator("#check-panel .badge").count(), 0);
});

pageTest("nothing is left out of a comparison without a word", async (page) => {
  await fill(page, TOOLS, response([PARIS]), response([PARIS]), response([PARIS, CANCEL]));
  const drift = page.locator("#drift");
  await says(
    drift,
    /Output 2.*missing from Candidate 1 and Candidate 2.*Candidate 3.*cancel_order/,
  );
  await says(page.locator("#consistency"), /^Drift/);

  await fill(page, TOOLS, "", response([CANCEL]), response([["refund_order", CANCEL[1]]]));
  await says(drift, /Candidate 2Candidate 3Toolcancel_orderrefund_order$/);
  await says(page.locator("#left-out"), "Candidate 1 is left out. It is empty.");
  await write(page, "Candidate 3", CANCEL[1]);
  await candidate(page, 3).getByRole("combobox").selectOption("cancel_order");
  await says(page.locator("#consistency"), "Stable The outputs that were compared");

  const numbers = (first) => JSON.stringify(Array.from({ length: 150 }, (_, at) => first + at));
  const words = JSON.stringify(Array.from({ length: 150 }, (_, at) => `w${at}`));
  await fill(page, '{"items": {"type": "number"}}', words, numbers(1), numbers(2));
  await says(drift, "leaves out 50 more differences");
  await says(candidate(page, 1), "leaves out 50 more findings");
  await says(page.locator("#left-out"), "Candidate 1 is left out. It breaks the schema.");
  await fill(page, "true", "[9007199254740993]", "[9007199254740992]");
  await says(drift, "/090071992547409939007199254740992");

  const choices = ["[1]", "[2]", "[3"].map((content) => ({
    finish_reason: "stop",
    message: { role: "assistant", content },
  }));
  await fill(page, "true", JSON.stringify({ object: "chat.completion", choices }), "[2]", "[1]");
  await says(drift, "Candidate 1 (output 1) and Candidate 3Candidate 1 (output 2) and Candidate 2");
  await says(
    page.locator("#left-out"),
    "Candidate 1 (output 3) is left out. The reply was cut off",
  );
});

pageTest("findings are worst first, and work outlasts a removal and a reload", async (page) => {
  const schema = { properties: { mail: { format: "email" }, age: { maximum: 9 } } };
  const text = '{"😀<img src=x>": 1,\r\n"mail": "😀 at home", "age": 12}';
  await fill(page, JSON.stringify(schema), text);
  await says(candidate(page, 1).locator(".findings"), /^Fault \/age.*Hint to review \/mail/);
  await candidate(page, 1).locator(".findings button").first().click();
  assert.equal(await selected(page), "12");
  assert.equal(await page.locator("#check-panel img:not(.cm-widgetBuffer)").count(), 0);
  await page.getByRole("button", { name: "Remove candidate 1" }).click();
  assert.equal(await page.locator(".candidate").count(), 2);
  await page.getByRole("button", { name: "Undo removing candidate 1" }).click();
  await page.reload();
  await says(box(page, "Candidate 1"), "at home");

  await page.evaluate(() => {
    const tried = { text: '{"mail": "at home"}', formats: "assert" };
    const work = JSON.parse(localStorage.getItem("assay.shelf"));
    work["My work"].candidates = [tried];
    localStorage.setItem("assay.shelf", JSON.stringify(work));
  });
  await page.reload();
  await leads(page, 1, "Fail It breaks the schema.");
  await page.getByLabel("A broken format fails this one").uncheck();
  await leads(page, 1, /^Review It fits the schema/);
  await write(page, "Contract", '{"type": "strng"}');
  await says(page.locator("#check-problem"), "the contract can't be used");
  assert.equal(await page.locator("#check-panel .badge").count(), 0);
});

pageTest("a grounded value shows where it was found", async (page) => {
  const schema = { properties: { seller: { type: "string" }, total: { type: "number" } } };
  await fill(page, JSON.stringify(schema), '{"seller": "Müller AG", "total": 99}');
  const prose = 'Größe 😀\nSold by "MÜLLER AG" for 1,200.50';
  const found = candidate(page, 1).locator(".grounded button");
  await writeFolded(page, "Source text", prose);
  await leads(page, 1, "Fail It fits the schema, but a value is not in the source.");
  await found.click();
  assert.equal(await selected(page), "MÜLLER AG");
  await write(page, "Source text", JSON.stringify([{ a: "x" }, { content: prose }]));
  await page.getByLabel("Parts that must be").fill("/seller");
  await leads(page, 1, /^Pass/);
  await found.click();
  assert.equal(await selected(page), "MÜLLER AG");
  await page.getByLabel("Parts that must be").fill("/seler");
  await says(page.locator("#check-problem"), /Nothing was checked: .*seler/);
});

pageTest("a recorded response has the command's rows", async (page, context) => {
  if (NEEDS_CORPORA.skip) {
    return context.skip(NEEDS_CORPORA.skip);
  }
  const records = linesOf(join(CORPORA, "recorded.jsonl")).map((line) => JSON.parse(line));
  const record = records.find(({ id }) => id === "d421921b-0");
  const [contract, reply] = [record.request, record.response].map((part) => JSON.stringify(part));
  const path = join(scratchFolder(context), "request.json");
  writeFileSync(path, contract);
  const lines = assay({ input: reply }, "check", path, "-", "--json").stdout.trim().split("\n");
  assert.equal(lines.length, 2);
  await fill(page, contract, reply);
  for (const { index, tool, verdict, sha256 } of lines.map((line) => JSON.parse(line))) {
    const row = candidate(page, 1).locator(".output").nth(index);
    await says(row, new RegExp(`${tool} ${verdict} .*${sha256}`, "i"));
  }
});

pageTest(
  "the filled view is accessible and fits",
  async (page) => {
    await fill(page, TOOLS, response([PARIS, KELVIN]), response([CANCEL]), CANCEL[1]);
    await writeFolded(page, "Source text", "Is it warm in Paris? If not, cancel order A-1041.");
    await writeFolded(page, "Policy", ASK);
    await leads(page, 2, "needs approval");
    await page.locator(".grounded button").first().click();
    await assertAccessible(page, "check", { part: "#check-panel" });
  },
  { browsers: ["chromium"] },
);
