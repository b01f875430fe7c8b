// Times Ajv, with the arguments and output of harness.h after the folder that it is installed in.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

// Longer than the native runners take, so that the JIT compiler has done its work.
const MIN_PASSES = 5;
const MIN_MILLISECONDS = 300;

const [peers, workload, schemaPath, instancesPath] = process.argv.slice(2);
const require = createRequire(resolve(peers, "package.json"));
const schemaText = readFileSync(schemaPath, "utf8");
const documents = readFileSync(instancesPath, "utf8")
  .split("\n")
  .filter((line) => line !== "")
  .map((line) => Buffer.from(line));

const draft = /2019|2020/.exec(JSON.parse(schemaText).$schema);
const Ajv = require(draft ? `ajv/dist/${draft[0]}` : "ajv");

/** @returns {(value: unknown) => boolean} */
function compile() {
  const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
  return ajv.compile(JSON.parse(schemaText));
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} accepts
 * @returns {number}
 */
function countAccepted(items, accepts) {
  let accepted = 0;
  for (const item of items) {
    accepted += accepts(item) ? 1 : 0;
  }
  return accepted;
}

/**
 * Each workload prepares, untimed, and returns its timed pass.
 * @type {Record<string, () => () => number>}
 */
const WORKLOADS = {
  bytes() {
    const validate = compile();
    return () => countAccepted(documents, (bytes) => validate(JSON.parse(bytes.toString())));
  },
  validate() {
    const validate = compile();
    const values = documents.map((bytes) => JSON.parse(bytes.toString()));
    return () => countAccepted(values, validate);
  },
  compile() {
    return () => (typeof compile() === "function" ? 1 : 0);
  },
};

/**
 * @param {() => number} pass
 * @returns {{seconds: number, accepted: number}}
 */
function measure(pass) {
  let seconds = Infinity;
  let accepted = Infinity;
  const deadline = performance.now() + MIN_MILLISECONDS;
  for (let passes = 0; passes < MIN_PASSES || performance.now() < deadline; passes++) {
    const start = performance.now();
    accepted = Math.min(accepted, pass());
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return { seconds, accepted };
}

try {
  console.log(JSON.stringify(measure(WORKLOADS[workload]())));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
