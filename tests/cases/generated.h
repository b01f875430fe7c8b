/* Generates cases for a schema's text, and holds each label to the evaluator in all its modes. */
#ifndef ASSAY_TESTS_CASES_GENERATED_H
#define ASSAY_TESTS_CASES_GENERATED_H

#include "cases/cases.h"
#include "support/engine.h"
#include "support/support.h"

typedef struct {
    Engine engine;
    CaseSet set;
} Generated;

static inline void generate(Generated *generated, Text schema, CaseOptions options) {
    Engine *engine = &generated->engine;
    engine_open(engine, schema, DIALECT_UNSTATED);
    assert_int_equal(engine->status, STATUS_OK);
    engine->asserts_formats = options.asserts_formats;
    assert_int_equal(
        cases_generate(&generated->set, &engine->schemas[0], engine->roots[0], &options),
        STATUS_OK);
    for (size_t index = 0; index < generated->set.case_count; index++) {
        const Case *made = &generated->set.cases[index];
        Parsed parsed;
        Outcome outcome = engine_outcome(engine, parse(&parsed, made->value));
        assert_int_equal(outcome, made->is_valid ? OUTCOME_VALID : OUTCOME_INVALID);
        parsed_free(&parsed);
    }
}

static inline void generated_free(Generated *generated) {
    cases_free(&generated->set);
    engine_close(&generated->engine);
}

#endif
