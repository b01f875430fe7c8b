// Opens the page from disk in Chromium and Firefox. ASSAY_BROWSERS can name one of them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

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
