/* Runs the evaluator in all of its modes. */
#include "support/engine.h"

#include "eval/matches.h"
#include "support/support.h"
#include "json/writer.h"

static bool load_remote(void *context, Text uri, Text *text) {
    Text host = TEXT("http://localhost:1234/");
    Buffer *file = context;
    *text = NO_TEXT;
    if (!text_starts_with(uri, host)) {
        return false;
    }
    Buffer path = buffer_make(&system_allocator);
    buffer_format(&path, "json-schema-test-suite/remotes/%.*s",
                  TEXT_ARGUMENTS(text_from(uri, host.length)));
    buffer_free(file);
    *file = read_file(corpus_path(buffer_string(&path)));
    buffer_free(&path);
    *text = buffer_text(file);
    return true;
}

void engine_open(Engine *engine, Text schema, Dialect dialect) {
    Buffer file = buffer_make(&system_allocator);
    *engine = (Engine){.status = STATUS_OK};
    for (size_t variant = 0; variant < 2; variant++) {
        SchemaOptions options = {.loader = {load_remote, &file},
                                 .is_unindexed = variant == 1,
                                 .cpu = variant == 0 ? cpu_features() : 0,
                                 .limits = DEFAULT_LIMITS};
        Schema *compiled = &engine->schemas[variant];
        Status status = schema_open(compiled, &system_allocator, schema, &options);
        if (status == STATUS_OK) {
            status = schema_compile(compiled, schema_text_root(compiled), dialect,
                                    &engine->roots[variant]);
        }
        assert_true(variant == 0 || status == engine->status);
        engine->status = status;
    }
    buffer_free(&file);
}

void engine_close(Engine *engine) {
    schema_free(&engine->schemas[0]);
    schema_free(&engine->schemas[1]);
}

static Evaluator *refill(Evaluator *evaluator) {
    evaluator->steps = 20000000;
    return evaluator;
}

static void check_explanations(Evaluator *evaluator, const SchemaNode *root, const JsonValue *value,
                               Outcome outcome) {
    static const Trace kinds[] = {
        {.unions = UNIONS_MEANT_BRANCH, .most_faults = 3},
        {.unions = UNIONS_EVERY_BRANCH, .most_faults = UINT32_MAX},
        {.unions = UNIONS_EVERY_BRANCH, .most_faults = UINT32_MAX, .keeps_passes = true},
        {.most_faults = UINT32_MAX, .keeps_passes = true, .keeps_misses = true},
        {.unions = UNIONS_OPAQUE, .most_faults = 1, .is_literal = true, .stops_at_fault = true},
    };
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        Trace trace = kinds[index];
        trace.most_units = SIZE_MAX;
        trace.units = buffer_make(&system_allocator);
        Outcome explained = evaluate_and_explain(refill(evaluator), root, value, &trace);
        assert_int_equal(explained, outcome);
        assert_true(outcome == OUTCOME_VALID || trace.faults_kept > 0);
        buffer_free(&trace.units);
    }
}

static void check_matches(Evaluator *evaluator, const SchemaNode *root, const JsonValue *value,
                          Outcome outcome) {
    SchemaMatches matches = matches_make(&system_allocator);
    matches_begin(&matches, refill(evaluator), root, value);
    const SchemaMatch *match = matches_of(&matches, value);
    assert_int_equal(matches.outcome, outcome);
    assert_true(outcome != OUTCOME_VALID || match->node == root);
    matches_free(&matches);
}

SkimVerdict engine_skims(const Engine *engine, Text text) {
    Evaluator evaluator = evaluator_make(&system_allocator, &DEFAULT_LIMITS);
    JsonReader reader = json_reader_make(&system_allocator, cpu_features(), DEFAULT_LIMITS.depth);
    evaluator.asserts_formats = engine->asserts_formats;
    SkimVerdict verdict = skim_verdict(refill(&evaluator), engine->roots[0], &reader, text);
    if (skim_proves_valid_and_distinct(refill(&evaluator), engine->roots[0], &reader, text)) {
        Parsed parsed;
        parse(&parsed, text);
        assert_int_equal(parsed.document.duplicate_count, 0);
        assert_int_equal(verdict, SKIM_VALID);
        parsed_free(&parsed);
    }
    json_reader_free(&reader);
    evaluator_free(&evaluator);
    return verdict;
}

static void check_skim(const Engine *engine, const JsonValue *value, Outcome outcome) {
    Buffer text = text_of(value);
    SkimVerdict expected = outcome == OUTCOME_VALID ? SKIM_VALID : SKIM_INVALID;
    assert_int_equal(engine_skims(engine, buffer_text(&text)),
                     skim_suits(engine->roots[0]) ? expected : SKIM_UNSURE);
    buffer_free(&text);
}

Outcome engine_outcome(const Engine *engine, const JsonValue *value) {
    Evaluator evaluator = evaluator_make(&system_allocator, &DEFAULT_LIMITS);
    evaluator.asserts_formats = engine->asserts_formats;
    Outcome outcome = evaluate(refill(&evaluator), engine->roots[0], value);
    bool has_verdict = outcome == OUTCOME_VALID || outcome == OUTCOME_INVALID;
    for (size_t variant = 0; has_verdict && variant < 2; variant++) {
        assert_int_equal(evaluate(refill(&evaluator), engine->roots[variant], value), outcome);
        check_explanations(&evaluator, engine->roots[variant], value, outcome);
        check_matches(&evaluator, engine->roots[variant], value, outcome);
    }
    evaluator.memo.is_eager = true;
    assert_true(!has_verdict || evaluate(refill(&evaluator), engine->roots[0], value) == outcome);
    evaluator_free(&evaluator);
    if (has_verdict) {
        check_skim(engine, value, outcome);
    }
    return outcome;
}

const JsonValue *parse(Parsed *parsed, Text text) {
    JsonError error;
    parsed->reader = json_reader_make(&system_allocator, cpu_features(), DEFAULT_LIMITS.depth);
    if (json_read(&parsed->reader, text, &parsed->document, &error) != STATUS_OK) {
        fail_msg("%s: %.*s", error.cause, TEXT_ARGUMENTS(text));
    }
    return parsed->document.root;
}

void parsed_free(Parsed *parsed) {
    json_reader_free(&parsed->reader);
}

Buffer text_of(const JsonValue *value) {
    Buffer text = buffer_make(&system_allocator);
    json_write_value(&text, value);
    return text;
}
