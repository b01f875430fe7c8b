// The page in Chromium, from disk. ASSAY_SCREENSHOTS names a folder for a picture of each state.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { hash } from "assay-json";
import axe from "axe-core";
import { chromium } from "playwright-core";

import { ROOT } from "./support.mjs";

const ADDRESS = pathToFileURL(join(ROOT, "build/assay.html")).href;
const DESKTOP = { viewport: { width: 1280, height: 900 } };
const PHONE = { viewport: { width: 360, height: 740 } };

const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath });
test.after(() => browser.close());

/** Every test fails on a request for anything else, and on any error in the console. */
async function open(context, options = DESKTOP) {
  const page = await browser.newPage(options);
  const trouble = [];
  page.context().on("request", (request) => {
    if (request.url() !== ADDRESS && !/^(blob|data):/.test(request.url())) {
      trouble.push(request.url());
    }
  });
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(ADDRESS);
  await page.getByText("Self-test passed", { exact: true }).waitFor();
  await page.getByText("Schema: FAIL").waitFor();
  return page;
}

function candidate(page, number) {
  return page.locator(".candidate").nth(number - 1);
}

function selected(page) {
  return page.evaluate(() => {
    const box = document.activeElement;
    return box.value.slice(box.selectionStart, box.selectionEnd);
  });
}

async function downloaded(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

async function dropRecords(page, count) {
  const dataTransfer = await page.evaluateHandle((length) => {
    const lines = Array.from({ length }, (_, index) =>
      JSON.stringify({
        summary: index % 25 === 1 ? "TODO" : `Clause ${index * 7} is one-sided.`,
        findings: [{ issue: "The cap is low.", risk: index % 10 ? "high" : "urgent" }],
      }),
    );
    const transfer = new DataTransfer();
    transfer.items.add(new File([lines.join("\n")], "runs.jsonl"));
    return transfer;
  }, count);
  await page.dispatchEvent("#drop-zone", "drop", { dataTransfer });
  await page.getByText("runs.jsonl: ").waitFor();
}

test("the policy forbids the network", async (context) => {
  const page = await open(context);
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy, /^default-src 'none'; /);
  assert.doesNotMatch(policy, /http|'self'|unsafe-inline|\*/);
});

test("verdicts, hashes and drift follow the typing", async (context) => {
  const page = await open(context);
  assert.match(await candidate(page, 2).innerText(), /Schema: PASS\s+VALID_BUT_EMPTY/);
  await page.getByLabel("Example").selectOption("Start afresh");
  await page
    .getByLabel("Candidate 1", { exact: true })
    .pressSequentially('{"n": 9007199254740993}');
  await page.getByText(hash('{"n":9007199254740993}')).waitFor();
  await page.getByText(hash({ type: "object" })).waitFor();
  await page.getByRole("button", { name: "Add a candidate" }).press("Enter");
  await page.keyboard.type('{"n":9007199254740993.0}');
  await page.getByText("STABLE", { exact: true }).waitFor();
  await page.getByLabel("Candidate 2", { exact: true }).fill('{"n": 9007199254740992}');
  await page.getByText("DRIFT", { exact: true }).waitFor();
  assert.match(
    await page.locator("#drift").innerText(),
    /\/n\s+9007199254740993\s+9007199254740992/,
  );
  await page.getByRole("button", { name: "Remove candidate 1" }).click();
  await page.getByText("It takes two").waitFor();
});

test("a pasted error of a provider shuts the gate", async (context) => {
  const page = await open(context);
  await page.getByLabel("Example").selectOption("Start afresh");
  await page.getByLabel("Candidate 1", { exact: true }).fill('{"error": {"message": "Busy"}}');
  await candidate(page, 1).getByText("provider_error").waitFor();
  assert.match(await candidate(page, 1).innerText(), /Gate: shut/);
});

test("a finding selects its text, and markup stays text", async (context) => {
  const page = await open(context);
  await candidate(page, 3)
    .getByRole("button", { name: /got "urgent"/ })
    .click();
  assert.equal(await selected(page), '"urgent"');
  const markup = '{"summary": "😀", "<img src=x onerror=alert(1)>": [1, "]"], "findings": []}';
  await page.getByLabel("Candidate 1", { exact: true }).fill(markup);
  await candidate(page, 1)
    .getByRole("button", { name: /minItems/ })
    .click();
  assert.equal(await selected(page), "[]");
  assert.match(await candidate(page, 1).locator(".findings").innerText(), /<img src=x/);
  assert.equal(await page.locator("img").count(), 0);
});

test("a faulty contract takes the verdicts away", async (context) => {
  const page = await open(context);
  await page.getByLabel("Contract", { exact: true }).last().fill('{"type": "strng"}');
  await page.getByRole("button", { name: /can't be used/ }).click();
  assert.equal(await selected(page), '"strng"');
  assert.equal(await page.getByText("Schema: PASS").count(), 0);
});

test("cases can be tried and downloaded", async (context) => {
  const page = await open(context);
  await page.getByRole("button", { name: "Generate cases" }).click();
  await page.getByLabel("Show").selectOption("invalid");
  await page.getByRole("button", { name: /^Try/ }).first().click();
  await candidate(page, 4).getByText("Schema: FAIL").waitFor();
  const cases = (await downloaded(page, "Download cases")).trim().split("\n").map(JSON.parse);
  assert.ok(cases.some(({ valid }) => valid) && cases.some(({ valid }) => !valid));
});

test("a dropped file of 100,000 records is charted and reported", async (context) => {
  const page = await open(context);
  await dropRecords(page, 100_000);
  assert.match(await page.locator("#batch").innerText(), /\/findings\/\*\/risk\s+enum\s+10,000/);
  const report = JSON.parse(await downloaded(page, "Download report"));
  assert.deepEqual(report.batch.summary.verdicts, { pass: 86_000, review: 0, fail: 14_000 });
  assert.deepEqual(
    report.results.map(({ verdict }) => verdict),
    ["pass", "fail", "fail"],
  );
});

for (const [name, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    test(`every part is accessible and fits a ${name} in ${colorScheme}`, async (context) => {
      const page = await open(context, { ...screen, colorScheme });
      await page.getByRole("button", { name: "Generate cases" }).click();
      await dropRecords(page, 500);
      for (const summary of await page.locator("summary").all()) {
        await summary.press("Enter");
      }
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, screen.viewport.width);
      if (process.env.ASSAY_SCREENSHOTS) {
        const path = join(process.env.ASSAY_SCREENSHOTS, `${name}-${colorScheme}.png`);
        await page.evaluate(() => scrollTo(0, 0));
        await page.screenshot({ path, fullPage: true });
      }
    });
  }
}
