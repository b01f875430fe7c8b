// Times a package in Node. Usage: node_runner.mjs PACKAGE FOLDER, then as harness.h describes.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

// Longer than the native runners take, so that the JIT compiler has done its work.
const MIN_PASSES = 3;
const MIN_MILLISECONDS = 300;

const [peer, folder, workload, schemaPath, instancesPath] = process.argv.slice(2);
const require = createRequire(resolve(folder, "package.json"));
const schemaText = readFileSync(schemaPath, "utf8");
const documents = readFileSync(instancesPath, "utf8")
  .split("\n")
  .filter((line) => line !== "")
  .map((line) => Buffer.from(line));

/**
 * @typedef {object} Validator
 * @property {(bytes: Buffer) => boolean} fromBytes
 * @property {(value: unknown) => boolean} [fromValue]
 */

/**
 * Each loads its package, untimed, and returns how to compile the schema.
 * @type {Record<string, () => Promise<() => Validator>>}
 */
const COMPILERS = {
  async "assay-json"() {
    const { Contract } = await import(resolve(folder, "bindings/js/dist/index.js"));
    return () => {
      const contract = new Contract(schemaText, { formats: "off" });
      return { fromBytes: (bytes) => contract.isValid(bytes) };
    };
  },
  async ajv() {
    const draft = /2019|2020/.exec(JSON.parse(schemaText).$schema);
    const Ajv = require(draft ? `ajv/dist/${draft[0]}` : "ajv");
    return () => {
      const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
      const fromValue = ajv.compile(JSON.parse(schemaText));
      return { fromValue, fromBytes: (bytes) => fromValue(JSON.parse(bytes.toString())) };
    };
  },
  async "ata-validator"() {
    const { Validator } = require(peer);
    let compiled = 0;
    return () => {
      // It keeps compiled schemas by their text, which would spare it the work being timed.
      const schema = { ...JSON.parse(schemaText), $comment: String(compiled++) };
      const validator = new Validator(schema, { assertFormat: false });
      return { fromBytes: (bytes) => validator.isValid(bytes) };
    };
  },
};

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
 * @type {Record<string, (compile: () => Validator) => () => number>}
 */
const WORKLOADS = {
  bytes(compile) {
    const { fromBytes } = compile();
    return () => countAccepted(documents, fromBytes);
  },
  validate(compile) {
    const { fromValue = () => false } = compile();
    const values = documents.map((bytes) => JSON.parse(bytes.toString()));
    return () => countAccepted(values, fromValue);
  },
  compile(compile) {
    const smallest = documents.reduce((best, bytes) => (bytes.length < best.length ? bytes : best));
    return () => Number(compile().fromBytes(smallest));
  },
  hash() {
    const canonicalize = require(peer);
    return () =>
      countAccepted(documents, (bytes) => {
        const form = canonicalize(JSON.parse(bytes.toString()));
        return createHash("sha256").update(form).digest("hex") !== "";
      });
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
  const pass = WORKLOADS[workload](await COMPILERS[peer]?.());
  console.log(JSON.stringify(measure(pass)));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
