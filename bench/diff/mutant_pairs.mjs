// Prints pairs for decided.py: real schemas, each beside single-edit mutants of itself.
//
// Usage: mutant_pairs.mjs COUNT SCHEMAS.jsonl...   The pairs are the same in every run.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import { isObject, mutate, mutations } from "../cases/mutants.mjs";

const MAX_SCHEMA_LENGTH = 4096;

const [count, ...files] = process.argv.slice(2);
const edits = files
  .flatMap((file) => readFileSync(file, "utf8").split("\n"))
  .filter((line) => line !== "" && line.length <= MAX_SCHEMA_LENGTH)
  .map((line) => JSON.parse(line))
  .filter(({ schema }) => isObject(schema))
  .flatMap(({ id, schema }) =>
    [...mutations(schema)].map((mutation) => {
      const name = `${id} ${JSON.stringify(mutation)}`;
      return { name, schema, mutation, rank: createHash("sha256").update(name).digest("hex") };
    }),
  )
  .sort((left, right) => (left.rank < right.rank ? -1 : 1));

for (const { name, schema, mutation } of edits.slice(0, Number(count))) {
  console.log(JSON.stringify({ id: name, old: schema, new: mutate(schema, mutation) }));
}
