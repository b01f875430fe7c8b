/* Compiles a schema twice, with and without its indexes, and holds every way of evaluating it to
 * one answer. */
#ifndef ASSAY_TESTS_ENGINE_H
#define ASSAY_TESTS_ENGINE_H

#include "eval/evaluator.h"
#include "eval/skim.h"
#include "schema/schema.h"

typedef struct {
    Schema schemas[2]; /* Indexed with vector code, and unindexed with scalar code. */
    const SchemaNode *roots[2];
    Status status;
    bool asserts_formats;
} Engine;

/* References to http://localhost:1234/ are served from the official suite's remotes. */
void engine_open(Engine *engine, Text schema, Dialect dialect);
void engine_close(Engine *engine);

/* The outcome on which all modes agree; the test fails if they don't. */
Outcome engine_outcome(const Engine *engine, const JsonValue *value);

/* What a skim says of the text. */
SkimVerdict engine_skims(const Engine *engine, Text text);

/* A JSON text that has been read. */
typedef struct {
    JsonReader reader;
    JsonDocument document;
} Parsed;

const JsonValue *parse(Parsed *parsed, Text text);
void parsed_free(Parsed *parsed);

/* A value as compact text, to be freed by the caller. */
Buffer text_of(const JsonValue *value);

#endif
