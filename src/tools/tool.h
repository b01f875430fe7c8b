/* The tools: wire contracts that answer a JSON request with a result or a refusal. */
#ifndef ASSAY_TOOLS_TOOL_H
#define ASSAY_TOOLS_TOOL_H

#include "tools/exchange.h"

#define DIALECT_2020_12_URI "https://json-schema.org/draft/2020-12/schema"

/* A macro's number as a string literal. */
#define SPELL_DIGITS(digits) #digits
#define SPELL(number) SPELL_DIGITS(number)

typedef struct {
    const char *name;
    const char *version;
    Text description; /* JSON, from schemas/tools. */
    /* STATUS_OK with a result, STATUS_INVALID with a refusal, or STATUS_NO_MEMORY. */
    Status (*run)(Exchange *call);
} WireTool;

extern const WireTool tool_validate;
extern const WireTool tool_cases;

extern const WireTool *const tools[];
extern const size_t tool_count;

/* NULL if there is none. */
const WireTool *tool_by_name(Text name);

/* Appends {"result":...} or {"error":...}, and returns the HTTP status. A lack of memory shows in
 * `out`. */
int tool_respond(const WireTool *tool, Text request, Buffer *out);

#endif
