/* The one list of providers. All else that names them is made from it, by these rows' use as macros
 * or by tools/generate_lists.py. A row's place is its number in assay.h, so a new one goes last. */
#ifndef ASSAY_REPLY_PROVIDERS_H
#define ASSAY_REPLY_PROVIDERS_H

/* The enumerator, the name that users give, and what a record of another kind "is not". */
/* clang-format off */
#define PROVIDERS(ROW) \
    ROW(OPENAI, "openai", "an OpenAI envelope") \
    ROW(ANTHROPIC, "anthropic", "an Anthropic envelope") \
    ROW(GEMINI, "gemini", "a Gemini envelope") \
    ROW(BEDROCK, "bedrock", "a Bedrock envelope") \
    ROW(OLLAMA, "ollama", "an Ollama envelope") \
    ROW(MCP, "mcp", "an MCP tool call or result") \
    ROW(COHERE, "cohere", "a Cohere envelope")
/* clang-format on */

#endif
