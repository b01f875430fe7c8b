// A contract as the schema of the `ai` SDK, and as a gate for the calls of its tools.
import { generateText, Output, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { compile } from "assay-json";
import { z } from "zod";

/**
 * Stands in for a provider's model.
 * @param {Awaited<ReturnType<MockLanguageModelV3["doGenerate"]>>["content"]} content
 */
function modelThatSays(...content) {
  const usage = {
    inputTokens: { total: 9, noCache: 9, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 9, text: 9, reasoning: 0 },
  };
  return new MockLanguageModelV3({
    doGenerate: { content, usage, finishReason: { unified: "stop", raw: "stop" }, warnings: [] },
  });
}

const { output } = await generateText({
  model: modelThatSays({ type: "text", text: '{"city": "Lisbon"}' }),
  output: Output.object({ schema: compile(z.object({ city: z.string() })) }),
  prompt: "Where is the order going?",
});
console.log(output.city.toUpperCase());

const tools = { refund: tool({ inputSchema: z.object({ amount: z.number().max(100) }) }) };
const input = '{"amount": 900}';
const result = await generateText({
  model: modelThatSays({ type: "tool-call", toolCallId: "c1", toolName: "refund", input }),
  tools,
  prompt: "Refund the order.",
});
for (const call of compile(tools).checkResponse(result)) {
  console.log(call.tool, call.verdict);
}
