// The report of --html in both browsers, from disk.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import { browserTest, openFile } from "./page/browsers.mjs";
import { assay, ROOT, scratchFolder } from "./support.mjs";

const EXAMPLE = join(ROOT, "examples/prompts");
const COLUMNS = ["--at", "/reply", "--id", "/id", "--expected", "/expected"];

function report(context, browser, cwd, ...words) {
  const path = join(scratchFolder(context), "report.html");
  const run = assay({ cwd }, ...words, "--html", path);
  assert.ok(run.status === 0 || run.status === 1, run.stderr);
  return openFile(context, browser, pathToFileURL(path).href);
}

function folderWith(context, files) {
  const folder = scratchFolder(context);
  for (const [name, values] of Object.entries(files)) {
    writeFileSync(join(folder, name), values.map((value) => JSON.stringify(value) + "\n").join(""));
  }
  return folder;
}

function shownIds(page) {
  return page.locator("summary strong").allTextContents();
}

async function marksOf(page, id) {
  const row = page.locator("details", { has: page.locator("summary", { hasText: id }) });
  await row.locator("summary").click();
  await row.locator(".answers").waitFor();
  return row.locator("mark").allTextContents();
}

browserTest(
  "two CSV files give a decision, and rows that filter and open",
  async (context, browser, name) => {
    const runs = ["ticket.schema.json", "old.csv", "new.csv"];
    const page = await report(context, browser, EXAMPLE, "compare", ...runs, ...COLUMNS);
    assert.match(await page.locator("h1").textContent(), /^new\.csv is better than old\.csv/);
    assert.equal((await shownIds(page)).length, 17);
    assert.deepEqual(await marksOf(page, "T-102"), ['"priority": "low"']);
    assert.deepEqual(await marksOf(page, "T-114"), ["the text ends here"]);

    for (const colorScheme of name === "chromium" ? ["light", "dark"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations, [], colorScheme);
    }

    await page.getByRole("button", { name: "Broken" }).click();
    assert.deepEqual(await shownIds(page), ["T-109"]);
    await page.getByRole("button", { name: "/team: enum in old.csv" }).click();
    assert.deepEqual(await shownIds(page), ["T-105", "T-113", "T-121", "T-137"]);
    await page.getByRole("searchbox").fill("t-12");
    assert.deepEqual(await shownIds(page), ["T-121"]);
  },
);

browserTest(
  "a late fault has a row, marked beyond the cut of a long value",
  async (context, browser) => {
    const common = Array.from({ length: 1200 }, (_, id) => ({ id, reply: { "a/b": "none" } }));
    const late = { id: "late", reply: { text: "word ".repeat(2000), "a/b": [1, "two"] } };
    const schema = { properties: { "a/b": { type: "array", items: { type: "integer" } } } };
    const folder = folderWith(context, { "s.json": [schema], "r.jsonl": [...common, late] });
    const page = await report(
      context,
      browser,
      folder,
      "check",
      "s.json",
      "r.jsonl",
      ...COLUMNS.slice(0, 4),
    );
    await page.getByText("1,001 of the 1,201 rows").waitFor();
    await page.getByRole("button", { name: "/a~1b/*: type" }).click();
    assert.deepEqual(await shownIds(page), ["late"]);
    assert.ok((await marksOf(page, "late")).includes('"two"'));
  },
);

browserTest("markup in names, ids and values stays text", async (context, browser) => {
  const markup = "</script><!--<script><img alt=x><b>bold</b>";
  const records = [
    { id: markup, reply: { [markup]: markup }, expected: { [markup]: "<i>" } },
    { id: "prose\u202e", reply: markup, expected: {} },
  ];
  const schema = { type: "object", additionalProperties: { type: "integer" } };
  const folder = folderWith(context, { "<u>.json": [schema], "<b>.jsonl": records });
  for (const words of [["check"], ["compare", "<b>.jsonl"]]) {
    const [command, ...more] = words;
    const page = await report(
      context,
      browser,
      folder,
      command,
      "<u>.json",
      "<b>.jsonl",
      ...more,
      ...COLUMNS,
    );
    assert.deepEqual(await shownIds(page), [markup, "prose\\u202e"]);
    assert.equal((await marksOf(page, markup))[0], `"${markup}": "${markup}"`);
    assert.equal((await marksOf(page, "prose"))[0], markup);
    assert.equal(await page.locator("img, b, i, u").count(), 0);
    assert.equal(await page.locator("script").count(), 2);
  }
});
