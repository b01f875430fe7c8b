/* What the parts of the contract-cases tool share: its limits, faults and choice of cases. */
#ifndef ASSAY_TOOLS_CASES_H
#define ASSAY_TOOLS_CASES_H

#include "cases/cases.h"
#include "tools/tool.h"

/* Constants of the output schema. */
#define CONTRACT_VALIDATOR "AgentToolbox bounded JSON Schema 2020-12 subset"
#define CONTRACT_COVERAGE                                                                          \
    "Selected boundary witnesses only; not exhaustive, not a proof of schema or implementation "   \
    "correctness."

/* Macros, so that messages can spell them. */
#define CONTRACT_SCHEMA_BYTES 8192
#define CONTRACT_SEED_BYTES 2048
#define CONTRACT_SCHEMA_NODES 64
#define CONTRACT_SCHEMA_DEPTH 3
#define CONTRACT_PROPERTIES_PER_OBJECT 25
#define CONTRACT_TOTAL_PROPERTIES 25
#define CONTRACT_ARRAY_ITEMS 16
#define CONTRACT_STRING_LENGTH 128
#define CONTRACT_INSTANCE_NODES 128
#define CONTRACT_INSTANCE_DEPTH 8
#define CONTRACT_NUMBER_MAGNITUDE 1000000000
#define CONTRACT_CANDIDATES 160
#define CONTRACT_CASES 24
#define CONTRACT_OUTPUT_BYTES 14000
#define CONTRACT_DEFAULT_CASES 12
#define CONTRACT_LISTED_GAPS 12
#define CONTRACT_POINTER_LENGTH 2048

/* Why a request is refused. All strings are constant. */
typedef struct {
    const char *code; /* NULL if nothing is wrong. */
    const char *message;
    const JsonValue *at; /* Within the request; NULL for all of it. */
    const char *limit;   /* For `input_limit`: its name in the contract, */
    uint32_t most;       /* and its value. */
} ContractFault;

#define NO_CONTRACT_FAULT ((ContractFault){0})

static inline ContractFault contract_fault(const char *code, const char *message,
                                           const JsonValue *at) {
    return (ContractFault){.code = code, .message = message, .at = at};
}

static inline ContractFault contract_limit(const char *limit, uint32_t most, const JsonValue *at) {
    return (ContractFault){"input_limit", "a limit of the contract is exceeded", at, limit, most};
}

/* The first fault in the order of the text. Sizes in bytes are left to the caller. */
ContractFault contract_vet_schema(const JsonValue *schema, Buffer *scratch);
ContractFault contract_vet_instance(const JsonValue *instance);

/* `checked_assertions`, for a schema that has been vetted. */
size_t contract_count_assertions(const JsonValue *schema, const JsonValue *instance);

/* An assertion, where it meets a value. */
typedef struct {
    Text instance_pointer;
    Text schema_pointer;
    Keyword keyword;
} ContractPlace;

/* A generated case, once it has been checked again. */
typedef struct {
    const Case *made;
    ContractPlace place;
    size_t checked_assertions;
    bool is_usable;
    bool is_chosen;
    GapReason reason; /* For the gap that a negative case leaves, if it is not chosen. */
} ContractCase;

typedef struct {
    const CaseSet *set;
    const char *schema_sha256;
    ContractCase *cases; /* One for each of the set's, by rank. */
    size_t count;
} ContractChoice;

/* Fills `choice->cases` from `choice->set`, in `arena`. Fails only for memory. */
Status contract_check_cases(ContractChoice *choice, const Schema *schema, const SchemaNode *root,
                            Arena *arena);

/* Chooses at most `most_cases` and writes the output into `out`, which is cleared. False if no
 * positive and negative case fit together, or if `out` has failed. */
bool contract_write_output(Buffer *out, ContractChoice *choice, size_t most_cases);

#endif
