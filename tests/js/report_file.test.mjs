// What reportFile gives a view to draw.
import assert from "node:assert/strict";
import test from "node:test";

import { Contract } from "../../bindings/js/dist/index.js";

test("a row names each missing member, also beyond its first findings", async () => {
  const required = Array.from({ length: 14 }, (_, index) => `a"${index}`);
  const { rows } = await new Contract({ required }).reportFile('{"b":1}');
  const [[{ result }]] = rows;
  assert.equal(result.findings_omitted, 2);
  const names = [...result.findings, ...result.further_faults].map(({ missing }) => missing);
  assert.deepEqual(names, required);
});

test("rows beyond the cap are counted", async () => {
  const report = await new Contract(false).reportFile("1\n".repeat(100_002), { name: "a.jsonl" });
  assert.deepEqual([report.rows.length, report.rows_omitted], [100_000, 2]);
});

test("a table's rows keep their lines and their faults, and a better path is named", async () => {
  const contract = new Contract({ type: "integer" });
  const options = { input_format: "rows" };
  const table = await contract.reportFile('\n{"n":"1"}\n!too wide\n', { ...options, at: "/n" });
  const shown = table.rows.map(([{ result }]) => [result.line, result.findings[0].message]);
  assert.deepEqual(shown, [[3, "too wide"]]);
  assert.equal((await contract.reportFile('{"n":1}\n{"n":2}\n')).suggested_at, "/n");
});
