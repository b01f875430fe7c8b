// Bundles the page into one file, whose Content-Security-Policy allows nothing but its own script
// and style. Usage: node web/build.mjs OUTPUT.html, after bindings/js/build.sh.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const MOST_BYTES = 2_500_000;

/** @type {(name: string) => string} */
const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

/**
 * The code is minified, since the editor alone would take a third of the room otherwise.
 * @type {(entry: string, define?: Record<string, string>) => string}
 */
function bundle(entry, define) {
  const options = {
    bundle: true,
    minify: true,
    target: "es2022",
    absWorkingDir: pathOf(".."),
    define,
  };
  return buildSync({ ...options, entryPoints: [pathOf(entry)], write: false }).outputFiles[0].text;
}

/** @type {(text: string) => string} */
function allowed(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const style = bundle("style.css");
// A file can't have a fresh nonce. This one admits only style, which can't reach the network.
const nonce = createHash("sha256").update(style).digest("hex");
const script = bundle("main.ts", {
  WORKER_SOURCE: JSON.stringify(bundle("worker.ts")),
  STYLE_NONCE: JSON.stringify(nonce),
});
const policy = [
  "default-src 'none'",
  `script-src ${allowed(script)} 'wasm-unsafe-eval'`,
  `style-src ${allowed(style)} 'nonce-${nonce}'`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const page = readFileSync(pathOf("index.html"), "utf8")
  .replace("POLICY", () => policy)
  .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
  .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
if (Buffer.byteLength(page) > MOST_BYTES) {
  throw new Error(`the page has ${Buffer.byteLength(page)} bytes, over ${MOST_BYTES}`);
}
writeFileSync(process.argv[2], page);
