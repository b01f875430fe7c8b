/* An evaluation that remembers everything finds what one that remembers nothing does, and the
 * indexes of wide unions and long enums change no verdict. */
#include "eval/matches.h"
#include "support/engine.h"
#include "support/maker.h"

enum {
    SCHEMAS = 1500,
    VALUES_PER_SCHEMA = 8,
    WIDTH = 24,
    AMPLE_STEPS = 20000000
};

/* Each @ is a random schema. Every frame applies one schema to one value along several ways. */
#define SHARED "{\"$ref\":\"#/$defs/shared\"}"
#define PARTS "{\"items\":{\"$ref\":\"#\"},\"additionalProperties\":{\"$ref\":\"#\"}}"
static const char *const frames[] = {
    ("{\"$defs\":{\"shared\":@},\"allOf\":[" SHARED "," PARTS "," SHARED "," PARTS "]}"),
    ("{\"$defs\":{\"shared\":@},\"anyOf\":[{\"allOf\":[" SHARED ",@]}," SHARED ",@],"
     "\"unevaluatedProperties\":@,\"unevaluatedItems\":@}"),
    ("{\"$defs\":{\"shared\":@},\"oneOf\":[{\"allOf\":[" PARTS ",@]},{\"allOf\":[" PARTS "," SHARED
     "]},{\"not\":" SHARED "}]}"),
    ("{\"$defs\":{\"shared\":{\"$id\":\"urn:shared\",\"$dynamicAnchor\":\"part\","
     "\"items\":{\"$dynamicRef\":\"#part\"},\"additionalProperties\":{\"$dynamicRef\":\"#part\"}}},"
     "\"oneOf\":[{\"$id\":\"urn:left\",\"$ref\":\"urn:shared\",\"$defs\":{\"part\":"
     "{\"$dynamicAnchor\":\"part\",\"allOf\":[@]}}},{\"$id\":\"urn:right\",\"$ref\":\"urn:shared\","
     "\"$defs\":{\"part\":{\"$dynamicAnchor\":\"part\",\"allOf\":[@]}}}]}"),
};

static void open_engine(Engine *engine, Maker *maker) {
    engine_open(engine, buffer_text(&maker->text), DIALECT_2020_12);
    assert_int_equal(engine->status, STATUS_OK);
}

static void make_framed_schema(Maker *maker) {
    buffer_clear(&maker->text);
    for (const char *at = PICK(maker, frames); *at; at++) {
        if (*at == '@') {
            make_schema(maker, 2);
        } else {
            buffer_append_byte(&maker->text, *at);
        }
    }
}

/* All that evaluating gave. A fault or a match may be listed more than once. */
typedef struct {
    Outcome outcome;
    Trace trace;
    SchemaMatches matches;
} Found;

static Found find_all(const SchemaNode *root, const JsonValue *value, bool remembers) {
    Found found = {.trace = trace_make(&system_allocator),
                   .matches = matches_make(&system_allocator)};
    Evaluator evaluator = evaluator_make(&system_allocator, &DEFAULT_LIMITS);
    evaluator.memo.is_eager = remembers;
    evaluator.steps = AMPLE_STEPS;
    found.outcome = evaluate(&evaluator, root, value);
    assert_int_equal(evaluate_and_explain(&evaluator, root, value, &found.trace), found.outcome);
    matches_begin(&found.matches, &evaluator, root, value);
    matches_of(&found.matches, value);
    assert_int_equal(found.matches.outcome, found.outcome);
    evaluator_free(&evaluator);
    return found;
}

static void found_free(Found *found) {
    buffer_free(&found->trace.units);
    matches_free(&found->matches);
}

static bool has_fault(const Trace *trace, const TraceUnit *fault) {
    for (size_t index = 0; index < trace_count(trace); index++) {
        const TraceUnit *unit = &trace_units(trace)[index];
        if (unit->kind == UNIT_FAULT && unit->node == fault->node && unit->value == fault->value &&
            unit->keyword == fault->keyword && unit->is_alternative == fault->is_alternative) {
            return true;
        }
    }
    return false;
}

static void check_includes(Found *whole, const Found *part) {
    for (size_t index = 0; index < trace_count(&part->trace); index++) {
        const TraceUnit *unit = &trace_units(&part->trace)[index];
        assert_true(unit->kind != UNIT_FAULT || has_fault(&whole->trace, unit));
    }
    size_t count = BUFFER_COUNT(&part->matches.list, SchemaMatch);
    for (size_t index = 0; part->outcome == OUTCOME_VALID && index < count; index++) {
        const SchemaMatch *wanted = &BUFFER_ITEMS(&part->matches.list, SchemaMatch)[index];
        const SchemaMatch *match = matches_of(&whole->matches, wanted->value);
        while (match && match->node != wanted->node) {
            match = match->next;
        }
        assert_non_null(match);
    }
}

static Outcome check_memo(const SchemaNode *root, const JsonValue *value) {
    Found plain = find_all(root, value, false);
    Found remembered = find_all(root, value, true);
    assert_int_equal(remembered.outcome, plain.outcome);
    check_includes(&plain, &remembered);
    check_includes(&remembered, &plain);
    found_free(&plain);
    found_free(&remembered);
    return plain.outcome;
}

TEST(remembering_changes_no_verdict_fault_or_match) {
    Maker maker = {.seed = 20270601, .text = buffer_make(&system_allocator)};
    size_t outcomes[OUTCOME_NO_MEMORY + 1] = {0};
    for (size_t round = 0; round < SCHEMAS; round++) {
        Engine engine;
        make_framed_schema(&maker);
        open_engine(&engine, &maker);
        for (size_t count = 0; count < VALUES_PER_SCHEMA; count++) {
            Parsed value;
            buffer_clear(&maker.text);
            make_value(&maker, 3);
            outcomes[check_memo(engine.roots[0], parse(&value, buffer_text(&maker.text)))]++;
            parsed_free(&value);
        }
        engine_close(&engine);
    }
    buffer_free(&maker.text);
    assert_true(outcomes[OUTCOME_VALID] > SCHEMAS && outcomes[OUTCOME_INVALID] > SCHEMAS);
}

/* Each shape opens a list, and has what stands before and after each random value in it. */
typedef struct {
    const char *opening;
    const char *before;
    const char *after;
} WideShape;

static void make_wide_schema(Maker *maker) {
    static const WideShape shapes[] = {
        {"{\"enum\":[", "", ","},
        {"{\"oneOf\":[", "{\"const\":", "},"},
        {"{\"anyOf\":[", "{\"enum\":[7,7.0,", "]},"},
        {"{\"oneOf\":[", "{\"required\":[\"kind\"],\"properties\":{\"kind\":{\"const\":", "}}},"},
        {"{\"anyOf\":[", "{\"properties\":{\"kind\":{\"const\":", "}}},"},
    };
    const WideShape *shape = &PICK(maker, shapes);
    buffer_clear(&maker->text);
    buffer_append_string(&maker->text, shape->opening);
    for (size_t index = 0; index < WIDTH; index++) {
        buffer_append_string(&maker->text, shape->before);
        make_value(maker, 1);
        buffer_append_string(&maker->text, shape->after);
    }
    make_schema(maker, 1);
    buffer_append_string(&maker->text, "]}");
}

/* Half of the values have a tag, and some of those have enough below them to be glanced at. */
static void make_wide_value(Maker *maker) {
    static const char *const endings[] = {
        "}", ",\"a\":[0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9]}"};
    bool has_tag = random_below(&maker->seed, 2);
    buffer_clear(&maker->text);
    buffer_append_string(&maker->text, has_tag ? "{\"kind\":" : "");
    make_value(maker, 1);
    buffer_append_string(&maker->text, has_tag ? PICK(maker, endings) : "");
}

TEST(wide_indexes_and_glances_change_no_verdict) {
    Maker maker = {.seed = 20270602, .text = buffer_make(&system_allocator)};
    size_t outcomes[OUTCOME_NO_MEMORY + 1] = {0};
    for (size_t round = 0; round < SCHEMAS; round++) {
        Engine engine;
        (round % 2 ? make_wide_schema : make_framed_schema)(&maker);
        open_engine(&engine, &maker);
        for (size_t count = 0; count < VALUES_PER_SCHEMA; count++) {
            Parsed value;
            make_wide_value(&maker);
            outcomes[engine_outcome(&engine, parse(&value, buffer_text(&maker.text)))]++;
            parsed_free(&value);
        }
        engine_close(&engine);
    }
    buffer_free(&maker.text);
    assert_true(outcomes[OUTCOME_VALID] > SCHEMAS && outcomes[OUTCOME_INVALID] > SCHEMAS);
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN(remembering_changes_no_verdict_fault_or_match),
                                       RUN(wide_indexes_and_glances_change_no_verdict)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
