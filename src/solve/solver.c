/* The solver's memory and budget. A step is one of the evaluator's, or a few bytes that are
 * read or kept, so the one budget bounds both time and memory. */
#include "solve/solver.h"

#include "regex/sample.h"
#include "json/name.h"
#include "json/writer.h"

enum {
    STEP_BUDGET = 24 * 1000 * 1000,
    BYTES_PER_STEP = 8,
    STEPS_PER_READ = 8,
    /* A value that takes more to judge is passed over, and the search goes on. */
    MOST_STEPS_PER_VERDICT = STEP_BUDGET / 8,
    MOST_CHARACTERS = 100001,
    MOST_PARTS = 10001,
    FIRST_LIST_CAPACITY = 4
};

Solver solver_make(const Schema *schema, const SolverOptions *options) {
    const Allocator *allocator = schema->arena.allocator;
    const Limits *limits = &schema->options.limits;
    Solver solver = {
        .arena = arena_make(allocator),
        .steps = STEP_BUDGET,
        .most_characters = options->most_size ? options->most_size : MOST_CHARACTERS,
        .most_parts = options->most_size ? options->most_size : MOST_PARTS,
        .reader = json_reader_within(allocator, schema->options.cpu, limits),
        .evaluator = evaluator_make(allocator, limits),
        .trace = trace_make(allocator),
        .text = buffer_make(allocator),
        .string = buffer_make(allocator),
        .regex_scratch = arena_make(allocator),
    };
    /* The search has frames of its own below those of an evaluation. */
    solver.evaluator.max_depth -= solver.evaluator.max_depth / 4;
    solver.evaluator.asserts_formats = options->asserts_formats;
    solver.trace.is_literal = true;
    solver.trace.unions = UNIONS_OPAQUE;
    solver.trace.most_faults = 0;
    return solver;
}

void solver_free(Solver *solver) {
    arena_free(&solver->arena);
    json_reader_free(&solver->reader);
    evaluator_free(&solver->evaluator);
    buffer_free(&solver->trace.units);
    buffer_free(&solver->text);
    buffer_free(&solver->string);
    arena_free(&solver->regex_scratch);
}

bool solver_failed(const Solver *solver) {
    return solver->is_out_of_memory || solver->arena.failed;
}

static void note_failure(Solver *solver, bool is_out_of_memory) {
    if (is_out_of_memory) {
        solver->is_out_of_memory = true;
        solver->steps = -1;
    }
}

void *solver_allocate(Solver *solver, size_t count, size_t size) {
    void *memory = arena_allocate(&solver->arena, count, size);
    /* Sizes of structs differ by platform, and the budget must not. */
    solver_spend(solver, size == 1 ? count / BYTES_PER_STEP + 1 : count + 4);
    note_failure(solver, !memory || work_is_cancelled(solver->arena.allocator));
    return memory;
}

static Text copy_with_room(Solver *solver, Text text, size_t room) {
    char *copy = solver_allocate(solver, text.length + room, 1);
    if (!copy) {
        return NO_TEXT;
    }
    if (text.length > 0) {
        memcpy(copy, text.bytes, text.length);
    }
    return (Text){copy, text.length};
}

Text solver_keep(Solver *solver, Buffer *buffer) {
    note_failure(solver, buffer->failed);
    Text kept = buffer->failed ? NO_TEXT : copy_with_room(solver, buffer_text(buffer), 1);
    buffer_clear(buffer);
    return kept;
}

Text solver_write_value(Solver *solver, const JsonValue *value) {
    json_write_value(&solver->text, value);
    return solver_keep(solver, &solver->text);
}

Text solver_write_string(Solver *solver, Text string) {
    if (!string.bytes) {
        return NO_TEXT;
    }
    json_write_string(&solver->text, string);
    return solver_keep(solver, &solver->text);
}

const JsonValue *solver_name(Solver *solver, Text name) {
    JsonValue *value = name.bytes ? SOLVER_NEW(solver, JsonValue) : NULL;
    Text copy = value ? copy_with_room(solver, name, JSON_PADDING) : NO_TEXT;
    if (!copy.bytes) {
        return NULL;
    }
    *value = (JsonValue){.tag = name_tag(copy.bytes, copy.length),
                         .length = (uint32_t)copy.length,
                         .text = copy.bytes};
    return value;
}

const JsonValue *solver_read(Solver *solver, Text json) {
    if (!json.bytes || !solver_spend(solver, STEPS_PER_READ + json.length / BYTES_PER_STEP)) {
        return NULL;
    }
    JsonError error;
    Status status = json_read(&solver->reader, json, &solver->document, &error);
    note_failure(solver, status == STATUS_NO_MEMORY);
    return status == STATUS_OK ? solver->document.root : NULL;
}

static Outcome judge(Solver *solver, const SchemaNode *node, const JsonValue *value, Trace *trace) {
    if (!value || !solver_spend(solver, 1)) {
        return OUTCOME_OUT_OF_STEPS;
    }
    Evaluator *evaluator = &solver->evaluator;
    evaluator->steps = MOST_STEPS_PER_VERDICT;
    Outcome outcome = trace ? evaluate_and_explain(evaluator, node, value, trace)
                            : evaluate(evaluator, node, value);
    solver->steps -= MOST_STEPS_PER_VERDICT - evaluator->steps;
    note_failure(solver, outcome == OUTCOME_NO_MEMORY);
    return outcome;
}

bool solver_accepts(Solver *solver, const SchemaNode *node, const JsonValue *value) {
    return judge(solver, node, value, NULL) == OUTCOME_VALID;
}

bool solver_refuses(Solver *solver, const SchemaNode *node, const JsonValue *value) {
    return judge(solver, node, value, NULL) == OUTCOME_INVALID;
}

bool solver_accepts_but_for(Solver *solver, const SchemaNode *node, const JsonValue *value,
                            TraceWaiver *waiver) {
    solver->trace.waiver = *waiver;
    Outcome outcome = judge(solver, node, value, &solver->trace);
    waiver->was_met = solver->trace.waiver.was_met;
    return outcome == OUTCOME_VALID;
}

bool solver_matches(Solver *solver, const Regex *regex, Text string) {
    int64_t steps = MOST_STEPS_PER_VERDICT;
    RegexOutcome outcome = regex_search(regex, string, &solver->evaluator.regex_scratch, &steps);
    solver->steps -= MOST_STEPS_PER_VERDICT - steps + 1;
    note_failure(solver, outcome == REGEX_OUT_OF_MEMORY);
    return outcome == REGEX_MATCH;
}

bool solver_matches_for_proof(Solver *solver, const Regex *regex, Text string) {
    RegexOutcome outcome =
        regex_search(regex, string, &solver->evaluator.regex_scratch, &solver->steps);
    solver->is_out_of_memory |= outcome == REGEX_OUT_OF_MEMORY;
    if (outcome != REGEX_MATCH && outcome != REGEX_NO_MATCH) {
        solver->steps = -1;
    }
    return outcome == REGEX_MATCH;
}

Text solver_sample(Solver *solver, const Regex *regex, CountRange length, uint32_t variant) {
    enum {
        STEPS_PER_SAMPLE = 200
    };
    uint32_t most = length.most < solver->most_characters ? length.most : solver->most_characters;
    if (length.least > most || !solver_spend(solver, STEPS_PER_SAMPLE + length.least)) {
        return NO_TEXT;
    }
    arena_reset(&solver->regex_scratch);
    bool is_made = regex_sample(regex, (SampleRequest){length.least, most, variant},
                                &solver->regex_scratch, &solver->string);
    note_failure(solver, solver->regex_scratch.failed || solver->string.failed);
    return is_made ? solver_keep(solver, &solver->string) : NO_TEXT;
}

bool list_add(Solver *solver, List *list, const void *item) {
    if (!item) {
        return false;
    }
    if (list->count == list->capacity) {
        uint32_t capacity = list->count * 2 + FIRST_LIST_CAPACITY;
        const void **items = (const void **)solver_allocate(solver, capacity, sizeof *items);
        if (!items) {
            return false;
        }
        for (uint32_t index = 0; index < list->count; index++) {
            items[index] = list->items[index];
        }
        *list = (List){items, list->count, capacity};
    }
    list->items[list->count++] = item;
    return true;
}
