// Opens the page from disk in Chromium and Firefox. ASSAY_BROWSERS can name one of them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

import { ROOT } from "../support.mjs";

export const LAPTOP = { viewport: { width: 1366, height: 657 } };
export const PHONE = { viewport: { width: 360, height: 740 } };

const ADDRESS = pathToFileURL(join(ROOT, "build/assay.html")).href;

function located(...programs) {
  const search = programs.map((program) => `command -v ${program}`).join(" || ");
  return execFileSync("sh", ["-c", search]).toString().trim();
}

const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM ?? located("chromium") }),
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? located("firefox-esr", "firefox"),
    }),
};
const WANTED = process.env.ASSAY_BROWSERS?.split(",") ?? Object.keys(LAUNCHERS);
const launched = new Map();

test.after(async () => {
  for (const browser of launched.values()) {
    await browser.close();
  }
});

export async function browserCalled(name) {
  if (!launched.has(name)) {
    launched.set(name, await LAUNCHERS[name]());
  }
  return launched.get(name);
}

/** The test fails on a request for anything else, and on any error in the console. */
export async function openFile(context, browser, address, options = LAPTOP) {
  const page = await browser.newPage(options);
  const trouble = [];
  page.context().on("request", (request) => {
    if (!request.url().startsWith(address) && !/^(blob|data):/.test(request.url())) {
      trouble.push(request.url());
    }
  });
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(address);
  return page;
}

/** A test for each browser. `body` gets the test's context, the browser and its name. */
export function browserTest(title, body, browsers = WANTED) {
  for (const name of browsers.filter((browser) => WANTED.includes(browser))) {
    test(`${title} (${name})`, async (context) => body(context, await browserCalled(name), name));
  }
}

/** Runs `body` on a newly opened page, as a test for each browser. */
export function pageTest(title, body, { browsers = WANTED, ...options } = {}) {
  for (const name of browsers.filter((browser) => WANTED.includes(browser))) {
    test(`${title} (${name})`, async (context) => {
      const browser = await browserCalled(name);
      const page = await openFile(context, browser, ADDRESS, { ...LAPTOP, ...options });
      await page.getByText("Self-test passed", { exact: true }).waitFor();
      await body(page, context);
    });
  }
}

/**
 * Holds `part` of the page to axe's rules on each screen and in each colour scheme. Neither the
 * page nor the elements that are `fitting` may scroll sideways. ASSAY_SCREENSHOTS can name a
 * folder for a picture of each.
 */
export async function assertAccessible(page, name, { part = "html", fitting = [] } = {}) {
  await page.evaluate(axe.source);
  for (const { viewport } of [LAPTOP, PHONE]) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await page.evaluate(() => scrollTo(0, 0));
      const { violations } = await page.evaluate((selector) => window.axe.run(selector), part);
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
      for (const selector of fitting) {
        const overflows = await page
          .locator(selector)
          .evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
        assert.deepEqual(new Set(overflows), new Set([0]), selector);
      }
      if (process.env.ASSAY_SCREENSHOTS) {
        const file = `${name}-${viewport.width}-${colorScheme}.png`;
        await page.screenshot({ path: join(process.env.ASSAY_SCREENSHOTS, file), fullPage: true });
      }
    }
  }
}

export function box(page, name) {
  return page.getByRole("textbox", { name, exact: true });
}

export async function write(page, name, text) {
  await box(page, name).press("ControlOrMeta+a");
  await box(page, name).evaluate((content, pasted) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    content.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => pasted } }));
  }, text);
}

export function selected(page) {
  return page.evaluate(() => getSelection().toString());
}

/** An ordinary Firefox does not tell its driver of downloads, so the file is read at its link. */
async function offered(page, name) {
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => {
      window.offeredBlob = blob;
      return "#";
    };
    window.offeredText = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = () => resolve(window.offeredBlob.text());
    });
  });
  await page.getByRole("button", { name }).click();
  return page.evaluate(() => window.offeredText);
}

export async function downloaded(page, name) {
  if (page.context().browser() === launched.get("firefox")) {
    return offered(page, name);
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}
