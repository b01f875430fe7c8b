// What all jobs of the page share: the policy, the contract's box, the editors and the kept work.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { ROOT } from "../support.mjs";
import {
  assertAccessible,
  box,
  downloaded,
  LAPTOP,
  pageTest,
  PHONE,
  selected,
  write,
} from "./browsers.mjs";

const BROKEN = '{"type": "strng"}';

function isInView(locator) {
  return locator.evaluate((shown) => {
    const { top, bottom, height } = shown.getBoundingClientRect();
    return height > 0 && top >= -1 && bottom <= innerHeight + 1;
  });
}

function drop(page, name, ...contents) {
  const files = contents.map((content) => [...Buffer.from(content)]);
  return box(page, name).evaluate((target, dropped) => {
    const dataTransfer = new DataTransfer();
    dropped.forEach((bytes) => dataTransfer.items.add(new File([new Uint8Array(bytes)], "a.json")));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

function choose(page, label) {
  return page.getByLabel("Example", { exact: true }).selectOption({ label });
}

function holds(page, name, text) {
  return box(page, name).getByText(text).waitFor();
}

pageTest("the page has a verdict in view, no network, and its licences", async (page) => {
  const verdict = page.locator(".candidate .badge").first();
  await verdict.waitFor();
  assert.ok(await isInView(verdict));
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy, /^default-src 'none'; /);
  assert.doesNotMatch(policy, /http|'self'|unsafe-inline|\*/);
  const licences = await page.locator("#licences").textContent();
  assert.match(licences, /@codemirror\/view\s+MIT License\s+Copyright/);
  assert.match(licences, /Unicode, Inc/);
});

pageTest("a fault of the contract is underlined, and stays in view on every tab", async (page) => {
  await write(page, "Contract", BROKEN + "\n".repeat(80));
  const fault = page.locator("#contract-notes").getByRole("button", { name: /can't be used/ });
  await fault.click();
  assert.equal(await selected(page), '"strng"');
  assert.equal(await page.locator("#contract .cm-lintRange-error").innerText(), '"strng"');
  for (const { viewport } of [LAPTOP, PHONE]) {
    await page.setViewportSize(viewport);
    for (const link of await page.locator("nav a").all()) {
      await link.click();
      assert.ok(await isInView(fault));
      await page.locator(".panel:visible").evaluate((panel) => panel.scrollIntoView(false));
      assert.ok(await isInView(fault));
    }
  }
});

pageTest("a long list is one Tab stop, with the arrow keys within", async (page) => {
  await write(page, "Contract", '{"type": "string", "maxLenght": 3, "minLenght": 1, "patern": ""}');
  const warnings = page.locator("#contract-notes button");
  await warnings.nth(2).waitFor();
  const focused = () => warnings.evaluateAll((all) => all.indexOf(document.activeElement));
  await box(page, "Contract").press("Tab");
  assert.equal(await focused(), 0);
  for (const [key, place] of Object.entries({ End: 2, ArrowUp: 1, Tab: -1, "Shift+Tab": 1 })) {
    await page.keyboard.press(key);
    assert.equal(await focused(), place, key);
  }
});

pageTest("a file goes to the box that it is dropped on, or is refused there", async (page) => {
  await drop(page, "Candidate 2", Buffer.from('\ufeff{"summary": "Größe"}', "utf16le"));
  await holds(page, "Candidate 2", "Größe");
  await drop(page, "Contract", gzipSync("{}"));
  await page.locator("#contract").getByText("a.json is not text").waitFor();
  await drop(page, "Contract", "{}", "{}");
  await page.locator("#contract").getByText("one file, not 2").waitFor();
  await page.locator("#contract-file").evaluate((input) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([" ".repeat(2_000_001)], "big.json"));
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
  });
  await page.locator("#contract").getByText("big.json is over the 2 MB").waitFor();
  await drop(page, "Contract", '{"title": "Dropped"}');
  await holds(page, "Contract", "Dropped");
  assert.equal(await page.locator("#contract .file-problem").textContent(), "");
  await box(page, "Contract").press("ControlOrMeta+z");
  await holds(page, "Contract", "minItems");
  assert.equal(await page.locator("#batch-panel").isVisible(), false);
});

pageTest("examples and reloading lose nothing, until the work is cleared", async (page) => {
  const own = page.locator("#example option", { hasText: "My work" });
  for (const title of await page.locator("#example option").allTextContents()) {
    await choose(page, title);
  }
  assert.equal(await own.count(), 0);
  await write(page, "Contract", '{"title": "Mine"}');
  await write(page, "Candidate 1", '{"first": 1}');
  await choose(page, "Broken replies");
  await write(page, "Candidate 1", '{"second": 2}');
  await page.reload();
  await holds(page, "Candidate 1", "second");
  await choose(page, "My work");
  await box(page, "Contract").press("ControlOrMeta+z");
  await holds(page, "Contract", "Mine");
  await holds(page, "Candidate 1", "first");
  await choose(page, "My work 2");
  await holds(page, "Candidate 1", "second");

  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Clear my work" }).click();
  await holds(page, "Candidate 1", "Liability");
  assert.equal(await own.count(), 0);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /Mine|second/);
});

pageTest("a refusal of storage is told, and the report is of the latest text", async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await write(page, "Candidate 1", '{"typed": "last"}');
  const report = JSON.parse(await downloaded(page, "Download report"));
  assert.equal(report.version, JSON.parse(readFileSync(join(ROOT, "package.json"))).version);
  assert.deepEqual(report.self_test, { passed: true, failures: [] });
  assert.match(JSON.stringify(report.candidates[0]), /typed/);
  assert.equal(report.results[0].verdict, "fail");
  await page.getByText("storage is full or switched off").waitFor();
  await choose(page, "Broken replies");
  await choose(page, "My work");
  await holds(page, "Candidate 1", "typed");
});

pageTest(
  "the shared parts are accessible and fit each screen, light and dark",
  async (page) => {
    await write(page, "Contract", BROKEN);
    await drop(page, "Contract", "");
    await page.locator("#contract-notes button").waitFor();
    for (const summary of await page.locator("main > details > summary").all()) {
      await summary.press("Enter");
    }
    await assertAccessible(page, "shell");
  },
  { browsers: ["chromium"] },
);
