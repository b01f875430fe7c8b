// Scores a case generator by the single-edit schema mutants that its cases tell from the original.
//
// Ajv, installed in the folder PEERS, is the judge. In COMMAND, {} stands for the schema's file; it
// prints a {"valid", "value"} object a line. A schema with no cases kills nothing. Some mutants
// equal their original, so 100% is out of reach. SURVIVORS=1 lists the mutants that lived.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { FORMATS, isObject, mutate, mutations } from "./mutants.mjs";

/**
 * @typedef {import("./mutants.mjs").Schema} Schema
 * @typedef {{ id: string, schema: Schema }} Row
 * @typedef {{ valid: boolean, value: unknown }} Case
 */

const USAGE = "usage: kill_rate.mjs PEERS SCHEMAS.jsonl... -- COMMAND...";
const MAX_SCHEMAS = 300;
const MAX_SCHEMA_LENGTH = 4096;
const MAX_MUTANTS = 20;
const MAX_CASES = 256;
const MAX_MILLISECONDS = 5000;
const MAX_OUTPUT_BYTES = 1 << 28;
const AJV_MODULES = [
  { dialect: /draft-04/, name: "ajv-draft-04" },
  { dialect: /draft-0[67]/, name: "ajv" },
  { dialect: /2019/, name: "ajv/dist/2019" },
];

const [peers, ...words] = process.argv.slice(2);
const separator = words.indexOf("--");
if (separator < 1 || separator === words.length - 1) {
  console.error(USAGE);
  process.exit(2);
}
const corpusFiles = words.slice(0, separator);
const command = words.slice(separator + 1);
const require = createRequire(resolve(peers, "package.json"));

/**
 * The items whose keys have the lowest hashes: a fair sample that is the same in every run.
 * @template Item
 * @param {Item[]} items
 * @param {number} count
 * @param {(item: Item) => unknown} keyOf
 * @returns {Item[]}
 */
function sample(items, count, keyOf) {
  return items
    .map((item) => {
      const rank = createHash("sha256")
        .update(JSON.stringify(keyOf(item)))
        .digest("hex");
      return { item, rank };
    })
    .sort((left, right) => (left.rank < right.rank ? -1 : 1))
    .slice(0, count)
    .map(({ item }) => item);
}

/** @type {(text: string) => string[]} */
function linesOf(text) {
  return text.split("\n").filter((line) => line !== "");
}

/**
 * Many real patterns are well formed only without the Unicode flag.
 * @param {string} pattern
 * @param {string} flags
 */
function looseRegExp(pattern, flags) {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}
looseRegExp.code = "looseRegExp";

/**
 * @param {Schema} schema
 * @returns {((value: unknown) => boolean) | undefined} Nothing, if Ajv refuses the schema.
 */
function compile(schema) {
  const known = AJV_MODULES.find(({ dialect }) => dialect.test(String(schema.$schema)));
  const Ajv = require(known?.name ?? "ajv/dist/2020").default;
  const ajv = new Ajv({
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    multipleOfPrecision: 9,
    code: { optimize: false, regExp: looseRegExp },
  });
  require("ajv-formats").default(ajv, FORMATS);
  if (known?.name !== "ajv-draft-04") {
    ajv.removeKeyword("id");
  }
  try {
    return ajv.compile(schema);
  } catch {
    return undefined;
  }
}

/** @type {(schema: Schema, file: string) => Case[]} */
function generate(schema, file) {
  writeFileSync(file, JSON.stringify(schema));
  const [program, ...options] = command.map((word) => (word === "{}" ? file : word));
  const run = spawnSync(program, options, {
    encoding: "utf8",
    timeout: MAX_MILLISECONDS,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  if (run.error && "code" in run.error && run.error.code === "ENOENT") {
    throw run.error;
  }
  if (run.status !== 0) {
    return [];
  }
  return linesOf(run.stdout)
    .slice(0, MAX_CASES)
    .map((line) => JSON.parse(line));
}

function emptyTotals() {
  return { schemas: 0, without_cases: 0, cases: 0, disputed_labels: 0, mutants: 0, killed: 0 };
}

/**
 * Adds one schema to the totals. Only a case whose label Ajv agrees with can kill.
 * @param {Row} row
 * @param {string} file Where the schema is put for the generator.
 * @param {ReturnType<typeof emptyTotals>} totals
 */
function score({ id, schema }, file, totals) {
  const original = compile(schema);
  if (!original) {
    return;
  }
  const cases = generate(schema, file);
  const agreed = cases.filter(({ valid, value }) => original(value) === valid);
  const disputed = cases.length - agreed.length;
  if (disputed > 0) {
    console.error(`${id}: Ajv disputes ${disputed} labels`);
  }
  totals.schemas += 1;
  totals.without_cases += Number(cases.length === 0);
  totals.cases += cases.length;
  totals.disputed_labels += disputed;

  for (const mutation of sample([...mutations(schema)], MAX_MUTANTS, (whole) => whole)) {
    const mutant = compile(mutate(schema, mutation));
    if (!mutant) {
      continue;
    }
    totals.mutants += 1;
    if (agreed.some(({ valid, value }) => mutant(value) !== valid)) {
      totals.killed += 1;
    } else if (process.env.SURVIVORS) {
      console.error(`${id}: survived: ${JSON.stringify(mutation)}`);
    }
  }
}

/** @type {(row: Row) => boolean} */
function isEligible({ schema }) {
  return isObject(schema) && !schema.$async && JSON.stringify(schema).length <= MAX_SCHEMA_LENGTH;
}

function main() {
  /** @type {Row[]} */
  const rows = corpusFiles
    .flatMap((file) => linesOf(readFileSync(file, "utf8")))
    .map((line) => JSON.parse(line));
  const totals = emptyTotals();
  const folder = mkdtempSync(join(tmpdir(), "kill-rate-"));
  try {
    for (const row of sample(rows.filter(isEligible), MAX_SCHEMAS, ({ id }) => id)) {
      score(row, join(folder, "schema.json"), totals);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  console.log(JSON.stringify({ ...totals, kill_rate: totals.killed / totals.mutants }));
}

main();
