// The WebAssembly build on the corpora: the official suite, and the native build's very records.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { compile } from "assay-json";

import { assay, CORPORA, linesOf, NEEDS_CORPORA, scratchFolder } from "./support.mjs";

const SUITE = join(CORPORA, "json-schema-test-suite");
const DIALECTS = {
  draft4: "draft4",
  draft6: "draft6",
  draft7: "draft7",
  "draft2019-09": "2019-09",
  "draft2020-12": "2020-12",
};

function jsonFiles(folder, options) {
  return readdirSync(folder, options).filter((name) => name.endsWith(".json"));
}

// JSON.parse would round numbers, and turn 1.0 into 1. So the core takes each part from the text.
test("the official suite", NEEDS_CORPORA, () => {
  const remotes = join(SUITE, "remotes");
  const resources = Object.fromEntries(
    jsonFiles(remotes, { recursive: true }).map((name) => [
      `http://localhost:1234/${name}`,
      JSON.parse(readFileSync(join(remotes, name))),
    ]),
  );
  let count = 0;
  for (const [folder, dialect] of Object.entries(DIALECTS)) {
    for (const name of jsonFiles(join(SUITE, "tests", folder))) {
      const text = readFileSync(join(SUITE, "tests", folder, name), "utf8");
      JSON.parse(text).forEach((group, index) => {
        const contract = compile(JSON.stringify(group.schema), { dialect, resources });
        const worst = contract.validate(text, { at: `/${index}/tests/*/data` });
        const found = (worst.results ?? [worst]).map(({ valid }) => valid);
        assert.deepEqual(
          found,
          group.tests.map(({ valid }) => valid),
          `${name}: ${group.description}`,
        );
        count += found.length;
      });
    }
  }
  assert.ok(count > 4000);
});

function assertSameRecords(cwd, schema, lines) {
  writeFileSync(join(cwd, "schema.json"), schema);
  const options = { cwd, input: lines.join("\n") };
  const flags = ["--json", "--value", "--feedback", "--input-format=jsonl", "--envelope=none"];
  const native = assay(options, "check", "schema.json", ...flags)
    .stdout.split("\n")
    .slice(0, -1);
  const contract = compile(schema);
  // The command knows the source and the line, and escapes what could act on a terminal.
  const comparable = (record) =>
    record
      .replace(/^\{"source":[^,]*,/, "")
      .replaceAll(/"line":\d+/g, "")
      .replaceAll(/\\u(007f|00[89].|061c|20[0-6].)/g, (_, hex) => String.fromCharCode(`0x${hex}`));
  native.forEach((record, index) => {
    const ours = contract.raw.check(lines[index], { value: true, feedback: true });
    assert.equal(comparable(ours), comparable(record));
  });
  return native.length;
}

test("records equal the native ones", NEEDS_CORPORA, (context) => {
  const cwd = scratchFolder(context);
  let count = 0;
  for (const set of readdirSync(join(CORPORA, "speed"), { withFileTypes: true })) {
    if (set.isDirectory()) {
      const schema = readFileSync(join(set.path, set.name, "schema.json"), "utf8");
      count += assertSameRecords(cwd, schema, linesOf(join(set.path, set.name, "instances.jsonl")));
    }
  }
  for (const name of readdirSync(join(CORPORA, "real-schemas")).filter((one) =>
    one.endsWith(".jsonl"),
  )) {
    for (const { schema, tests } of linesOf(join(CORPORA, "real-schemas", name)).map(JSON.parse)) {
      const lines = tests.map(({ data }) => JSON.stringify(data));
      count += assertSameRecords(cwd, JSON.stringify(schema), lines);
    }
  }
  for (const name of ["genuine.jsonl", "hollow.jsonl"]) {
    const rows = linesOf(join(CORPORA, "content", name)).map(JSON.parse);
    count += assertSameRecords(
      cwd,
      "true",
      rows.map(({ instance }) => JSON.stringify(instance)),
    );
  }
  assert.ok(count > 30_000);
});
