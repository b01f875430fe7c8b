// The work on a schema: lint, convert, diff and cases.
import assert from "node:assert/strict";

import { compile, convert, lint } from "assay-json";
import { assertAccessible, downloaded, pageTest, selected, write } from "./browsers.mjs";

const BOOKING = {
  type: "object",
  required: ["day"],
  properties: {
    day: { type: "string", format: "date", minLength: 1 },
    nights: { type: "integer", maximum: 14 },
  },
};
const STRICTER = { ...BOOKING, required: ["day", "nights"] };
const TOOLS = [
  { name: "cancel", input_schema: { type: "object", required: ["order"] } },
  { name: "book", input_schema: BOOKING },
];

const pretty = (value) => JSON.stringify(value, null, 2);
const button = (page, name) => page.getByRole("button", { name });
const shown = (page, id, text) => page.locator(id).getByText(text).first().waitFor();
const openPanel = (page) => page.locator("#schema-link").click();

async function useContract(page, text) {
  await write(page, "Contract", text);
  await shown(page, "#contract-hash", compile(text).compare([]).schema_sha256);
  await openPanel(page);
}

async function generate(page) {
  await button(page, "Generate cases").click();
  await shown(page, "#coverage", "cases cover");
}

pageTest("a contract is linted and converted for a provider", async (page) => {
  await useContract(page, pretty(BOOKING));
  await shown(page, "#lint-status", "No fault found");
  await page.locator("#provider").selectOption("openai");
  await shown(page, "#conversion-status", "Converted with");
  const conversion = convert(BOOKING, "openai");
  assert.equal(
    await page.locator("#lint-findings li").count(),
    lint(BOOKING, "openai").findings.length,
  );
  assert.equal(await page.locator("#conversion-notes li").count(), conversion.given_up.length);
  assert.deepEqual(JSON.parse(await downloaded(page, "Download schema")), conversion.schema);
  await page
    .locator("#lint-findings")
    .getByRole("button", { name: /minLength/ })
    .click();
  assert.equal(await selected(page), '"minLength"');

  const long = "9223372036854775807";
  await useContract(page, pretty(BOOKING).replace("14", long));
  await shown(page, "#converted", long);

  await useContract(page, '{"type": "string"}');
  await shown(page, "#conversion-notes", "the target needs an object here");
  assert.equal(await button(page, "Download schema").count(), 0);

  await write(page, "Contract", "{");
  await shown(page, "#lint-status", "needs a contract");
  assert.equal(await page.locator("#schema-panel .badge:visible").count(), 0);
});

pageTest("two versions are compared, and only a proof is compatible", async (page) => {
  await useContract(page, pretty(STRICTER));
  await write(page, "Second schema", pretty(BOOKING));
  await shown(page, "#diff-backward", 'missing the required member "nights"');
  await shown(page, "#diff-forward .badge", "Compatible");
  await button(page, "Try backward example 1").click();
  await shown(page, "#candidates > :last-child", 'missing the required member "nights"');

  await openPanel(page);
  await page.locator("#diff-declared").check();
  await shown(page, "#diff-forward", "if it holds only declared members");
  await page.locator("#second-role").selectOption("new");
  await page.reload();
  await shown(page, "#diff-forward .badge", "Breaking");
  await shown(page, "#diff-status", "The contract is the old schema");

  await write(page, "Second schema", '{"type": "strng"}');
  await page
    .locator("#second-notes")
    .getByRole("button", { name: /can't be used/ })
    .click();
  assert.equal(await selected(page), '"strng"');
  assert.equal(await page.locator("#diff").innerText(), "");
  assert.equal(await page.locator("#contract-notes li").count(), 0);

  await useContract(page, pretty({ type: "string", pattern: "^(a+)\\1$" }));
  await write(page, "Second schema", pretty({ type: "string", pattern: "^(aa)+$" }));
  await shown(page, "#diff-backward", "the patterns differ");
  assert.deepEqual(await page.locator("#diff .badge").allInnerTexts(), ["Undecided", "Undecided"]);
});

pageTest("cases are made for a chosen tool, and say what they leave out", async (page) => {
  await useContract(page, pretty(TOOLS));
  await page.locator("#case-tool").selectOption("book");
  await shown(page, "#gaps", "each value tried that breaks it breaks another too");
  const row = page.locator("#cases tr", { hasText: "does not have the format date" });
  assert.deepEqual(await row.locator("code").allInnerTexts(), ["/day", '"2027-02-30"']);
  const lines = (await downloaded(page, "Download cases")).trim().split("\n");
  assert.deepEqual(lines.map(JSON.parse), compile(TOOLS).cases({ tool: "book" }).cases);

  await useContract(page, JSON.stringify({ enum: [...Array(300).keys()] }));
  assert.equal(await page.locator("#case-results").isVisible(), false);
  assert.equal(await page.locator("#case-tool").isVisible(), false);
  await generate(page);
  await shown(page, "#coverage", /The limit of 256 cases left out \d+ more/);
  await button(page, "Raise the limit").click();
  await shown(page, "#coverage", "300 valid");
  assert.doesNotMatch(await page.locator("#coverage").innerText(), /left out/);
});

pageTest("every case that is tried gets a verdict that agrees with its label", async (page) => {
  // Without formats, no string fits exactly one of these branches.
  const contact = { type: "string", oneOf: [{ format: "email" }, { format: "uri" }] };
  const schema = { ...BOOKING, properties: { ...BOOKING.properties, contact } };
  for (const contract of [schema, [{ name: "book", input_schema: schema }, TOOLS[0]]]) {
    await useContract(page, pretty(contract));
    await generate(page);
    const labels = await page.locator("#cases .badge").allInnerTexts();
    assert.ok(labels.includes("valid") && labels.includes("invalid"));
    const leads = page.locator("#candidates .heading [role=status]");
    const before = await leads.count();
    await page.locator("#cases button").evaluateAll((all) => all.forEach((one) => one.click()));
    await leads
      .nth(before + labels.length - 1)
      .locator(".badge")
      .waitFor();
    const causes = (await leads.allInnerTexts()).slice(before);
    const meanings = { fits: "valid", breaks: "invalid" };
    assert.deepEqual(
      causes.map((cause) => meanings[/It (fits|breaks) the schema/.exec(cause)?.[1]] ?? cause),
      labels,
    );
  }
});

pageTest(
  "the filled panel is accessible and fits each screen",
  async (page) => {
    await useContract(page, pretty(STRICTER));
    await page.locator("#provider").selectOption("openai");
    await write(page, "Second schema", pretty(BOOKING));
    await generate(page);
    await shown(page, "#diff", "Breaking");
    await shown(page, "#conversion-status", "Converted");
    await assertAccessible(page, "schema", {
      part: "#schema-panel",
      fitting: ["#cases", "#gaps", "#diff"],
    });
  },
  { browsers: ["chromium"] },
);
