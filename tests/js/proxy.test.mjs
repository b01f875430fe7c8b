// The official TypeScript client, through the proxy, to a server on the official SDK.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const SERVER = `
  import { McpServer } from "@modelcontextprotocol/server";
  import { serveStdio } from "@modelcontextprotocol/server/stdio";
  import { z } from "zod";
  serveStdio(() => {
    const server = new McpServer({ name: "shop", version: "1" });
    const inputSchema = z.object({ amount: z.number() });
    server.registerTool("refund", { inputSchema }, () => ({ content: [] }));
    return server;
  });`;

for (const mode of ["legacy", { pin: "2026-07-28" }]) {
  test(`calls are checked and approved: ${JSON.stringify(mode)}`, async (context) => {
    const actions = ["accept", "decline"];
    const client = new Client(
      { name: "test", version: "1" },
      { capabilities: { elicitation: {} }, versionNegotiation: { mode } },
    );
    client.setRequestHandler("elicitation/create", () => ({ action: actions.shift() }));
    context.after(() => client.close());
    const server = [process.execPath, "--input-type=module", "-e", SERVER];
    await client.connect(
      new StdioClientTransport({
        command: resolve(process.env.ASSAY_BUILD ?? "build", "assay"),
        args: ["proxy", "--policy", "examples/proxy/policy.yaml", "--", ...server],
      }),
    );
    const failures = [];
    for (const amount of [5, "x", 500, 500]) {
      const result = await client.callTool({ name: "refund", arguments: { amount } });
      failures.push(result.isError === true);
    }
    assert.deepEqual(failures, [false, true, false, true]);
    assert.deepEqual(actions, []);
  });
}
