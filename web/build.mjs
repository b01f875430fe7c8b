// Bundles the page into one file, whose Content-Security-Policy allows nothing but its own script
// and style. Usage: node web/build.mjs OUTPUT.html, after bindings/js/build.sh.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const MOST_BYTES = 2_500_000;

/** @type {(name: string) => string} */
const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

/** @type {(name: string) => string} */
const read = (name) => readFileSync(pathOf(name), "utf8");

/** @type {Set<string>} */
const bundledPackages = new Set();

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
  const { outputFiles, metafile } = buildSync({
    ...options,
    entryPoints: [pathOf(entry)],
    write: false,
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
    if (folder) {
      bundledPackages.add(folder);
    }
  }
  return outputFiles[0].text;
}

/** @type {(folder: string) => string} */
function licenceOf(folder) {
  const file = readdirSync(pathOf(`../${folder}`)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) {
    throw new Error(`${folder} has no licence to put in the page`);
  }
  return `${folder.replace(/.*node_modules\//, "")}\n\n${read(`../${folder}/${file}`)}`;
}

/** The page is passed on by itself, so it carries the terms of all that is in it. */
function licences() {
  const texts = [
    read("../LICENSE"),
    read("../NOTICE"),
    ...[...bundledPackages].sort().map(licenceOf),
  ];
  return texts
    .map((text) => text.trim())
    .join("\n\n---\n\n")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;");
}

/** @type {(text: string) => string} */
function allowed(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const style = bundle("style.css");
// A file can't have a fresh nonce. This one admits only style, which can't reach the network.
const nonce = createHash("sha256").update(style).digest("hex");
const requests = JSON.parse(readFileSync(pathOf("../schemas/requests.json"), "utf8")).$defs;
const script = bundle("main.ts", {
  WORKER_SOURCE: JSON.stringify(bundle("worker.ts")),
  VERSION: JSON.stringify(JSON.parse(read("../package.json")).version),
  STYLE_NONCE: JSON.stringify(nonce),
  TARGETS: JSON.stringify(requests.target.enum),
  MOST_CASES: JSON.stringify(requests.cases.properties.max.maximum),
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

const page = read("index.html")
  .replace("POLICY", () => policy)
  .replace("LICENCES", licences)
  .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
  .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
if (Buffer.byteLength(page) > MOST_BYTES) {
  throw new Error(`the page has ${Buffer.byteLength(page)} bytes, over ${MOST_BYTES}`);
}
writeFileSync(process.argv[2], page);
