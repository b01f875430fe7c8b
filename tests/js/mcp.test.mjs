// The MCP server with the official client, which holds each result to the tool's output schema.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { BUILD, scratchFolder } from "./support.mjs";

const AGE = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "integer",
  minimum: 0,
};

test("every tool is listed, and answers as its schema says", async (context) => {
  const folder = scratchFolder(context);
  writeFileSync(join(folder, "age.json"), JSON.stringify(AGE));
  const client = new Client({ name: "test", version: "1" });
  const command = join(BUILD, "assay");
  await client.connect(new StdioClientTransport({ command, args: ["mcp", "--contracts", folder] }));
  context.after(() => client.close());
  assert.match(client.getInstructions(), /by name: age/);

  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.filter((tool) => tool.description && tool.outputSchema).map(({ name }) => name),
    [
      "check",
      "compare",
      "cases",
      "scan",
      "lint",
      "convert",
      "diff",
      "json-schema-output-validate",
      "contract-cases",
    ],
  );
  const call = async (name, given) =>
    (await client.callTool({ name, arguments: given })).structuredContent;
  assert.equal((await call("check", { contract: "age", text: "-1" })).verdict, "fail");
  assert.equal((await call("compare", { schema: AGE, runs: ["1", "1.0"] })).consistency, "stable");
  assert.ok((await call("cases", { schema: AGE })).cases.some(({ value }) => value === -1));
  assert.equal(
    (await call("json-schema-output-validate", { schema: AGE, instance: -1 })).valid,
    false,
  );
  assert.equal((await call("contract-cases", { schema: AGE, valid_example: 3 })).seed_valid, true);

  const refusal = await client.callTool({ name: "check", arguments: { shema: true, text: "1" } });
  assert.ok(refusal.isError);
  assert.match(refusal.content[0].text, /did you mean \\"schema\\"/);
});
