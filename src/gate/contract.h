/* A contract: a compiled schema with the options that records are held to. */
#ifndef ASSAY_GATE_CONTRACT_H
#define ASSAY_GATE_CONTRACT_H

#include "base/table.h"
#include "gate/policy.h"
#include "text/sha256.h"

/* What a string that breaks its format leads to, from the most lenient to the strictest. A hint is
 * a medium finding, and the value stays valid. */
#define FORMAT_MODES(ROW) ROW(OFF, "off") ROW(HINT, "hint") ROW(ASSERT, "assert")

#define AS_FORMAT_MODE(id, name) FORMATS_##id,
typedef enum {
    FORMATS_BY_JOB, /* Off to validate, and a hint to check. */
    FORMAT_MODES(AS_FORMAT_MODE) FORMAT_MODE_COUNT
} FormatMode;

/* For FORMATS_BY_JOB, the name of what a check does. */
const char *format_mode_name(FormatMode mode);

typedef struct {
    SchemaOptions schema;
    Text pointer; /* To the schema within its text; empty for all of it. */
    FormatMode formats;
    Text policy;          /* Its JSON text, or NO_TEXT. */
    const Text *grounded; /* Pointers to the parts that are taken from the context. */
    size_t grounded_count;
    bool is_strict;
    bool expects_calls;  /* Read bare tool calls as calls, even with no tools or permissions. */
    bool is_for_check;   /* Refuse at once what only `validate` would take: see `is_doubtful`. */
    bool is_from_record; /* The policy serves many schemas, so it may name other tools. */
    bool reads_nulls_as_absent; /* See absent_nulls.h. */
} ContractOptions;

ContractOptions contract_default_options(void);

typedef struct {
    Text name;
    const SchemaNode *arguments;
    const SchemaNode *result; /* Of what the tool gives back, or NULL. */
} Tool;

/* Immutable once compiled, and shared between threads. It must not move. */
typedef struct {
    Allocator allocator;
    ContractOptions options;
    Schema schema;          /* With the error, if compiling failed, and the warnings. */
    Policy policy;          /* With the error, if it is at fault. */
    const JsonValue *given; /* The schema or the definitions, as the pointer chose them. */
    const SchemaNode *root; /* For what names no tool; NULL if there are only several tools. */
    const Tool *tools;
    size_t tool_count;
    Table tools_by_name;
    const Text *grounded; /* Those of the options, and then those of the policy. */
    size_t grounded_count;
    /* It has unknown members and constrains nothing, so it is probably not a schema at all. No
     * record passes a check against it. */
    bool is_doubtful;
    bool declares_error; /* A member "error" is part of the data, and so no provider's. */
    bool declares_role;  /* Likewise "role", so that a chat message is data. */
} Contract;

#define DOUBTFUL_SCHEMA                                                                            \
    "this has unknown members and constrains nothing, so it is probably not a schema; to check "   \
    "without one, give true"

/* Why compiling failed. */
static inline const SchemaNote *contract_error(const Contract *contract) {
    return contract->schema.error ? contract->schema.error : contract->policy.document.error;
}

/* Whether a reply such as {"name": ..., "arguments": ...} is a call, and not data. */
static inline bool contract_expects_calls(const Contract *contract) {
    return contract->tool_count > 0 || contract->options.expects_calls;
}

/* NULL if there is no such tool. */
static inline const Tool *contract_find_tool(const Contract *contract, Text name) {
    return table_get(&contract->tools_by_name, NULL, name);
}

/* The schema of a tool's arguments; for NO_TEXT, or without tools, the root. It may be NULL. */
static inline const SchemaNode *contract_schema_for(const Contract *contract, Text name) {
    if (!name.bytes || contract->tool_count == 0) {
        return contract->root;
    }
    const Tool *tool = contract_find_tool(contract, name);
    return tool ? tool->arguments : NULL;
}

/* Nothing that is passed in need outlive the call. Whatever this returns, contract_free must
 * follow. STATUS_INVALID and STATUS_LIMIT come with contract_error. */
Status contract_compile(Contract *contract, const Allocator *allocator, Text text,
                        const ContractOptions *options);

/* About the bytes that it holds. */
size_t contract_size(const Contract *contract);

void contract_free(Contract *contract);

typedef struct {
    bool is_known; /* False if the schema has no canonical form. */
    uint8_t sha256[SHA256_BYTES];
} ContractHash;

/* The canonical hash of the schema as it was given. False if memory ran out. */
bool contract_hash(const Contract *contract, ContractHash *hash);

/* What programs call that error. */
static inline const char *contract_error_code(const Contract *contract) {
    return contract->schema.error ? "invalid_schema" : "invalid_policy";
}

#endif
