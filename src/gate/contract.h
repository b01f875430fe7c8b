/* A contract: a compiled schema with the options that records are held to. */
#ifndef ASSAY_GATE_CONTRACT_H
#define ASSAY_GATE_CONTRACT_H

#include "schema/schema.h"

typedef enum {
    FORMATS_BY_JOB, /* Off to validate, and a hint to check. */
    FORMATS_OFF,
    FORMATS_HINT, /* A medium finding; the value stays valid. */
    FORMATS_ASSERT,
} FormatMode;

typedef struct {
    SchemaOptions schema;
    Text pointer; /* To the schema within its text; empty for all of it. */
    FormatMode formats;
    bool is_strict;
} ContractOptions;

ContractOptions contract_default_options(void);

/* Immutable once compiled, and shared between threads. It must not move. */
typedef struct {
    Allocator allocator;
    ContractOptions options;
    Schema schema;          /* With the error, if compiling failed, and the warnings. */
    const SchemaNode *root; /* For what is no tool call; NULL if there are only several tools. */
    const JsonValue *given; /* The schema or the definitions, as the pointer chose them. */
} Contract;

/* Nothing that is passed in need outlive the call. Whatever this returns, contract_free must
 * follow. STATUS_INVALID and STATUS_LIMIT come with `contract->schema.error`. */
Status contract_compile(Contract *contract, const Allocator *allocator, Text text,
                        const ContractOptions *options);

void contract_free(Contract *contract);

#endif
