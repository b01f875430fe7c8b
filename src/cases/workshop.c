/* The generator's memory and budget. A step is one of the evaluator's, or a few bytes that are
 * read or kept, so the one budget bounds both time and memory. */
#include "cases/workshop.h"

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

Workshop workshop_make(const Schema *schema, const CaseOptions *options) {
    const Allocator *allocator = schema->arena.allocator;
    const Limits *limits = &schema->options.limits;
    Workshop workshop = {
        .arena = arena_make(allocator),
        .steps = STEP_BUDGET,
        .most_characters = options->most_size ? options->most_size : MOST_CHARACTERS,
        .most_parts = options->most_size ? options->most_size : MOST_PARTS,
        .reader = json_reader_make(allocator, schema->options.cpu, limits->depth),
        .evaluator = evaluator_make(allocator, limits),
        .trace = trace_make(allocator),
        .text = buffer_make(allocator),
        .string = buffer_make(allocator),
        .regex_scratch = arena_make(allocator),
    };
    workshop.evaluator.asserts_formats = options->asserts_formats;
    workshop.trace.is_literal = true;
    workshop.trace.unions = UNIONS_OPAQUE;
    workshop.trace.most_faults = 0;
    return workshop;
}

void workshop_free(Workshop *workshop) {
    arena_free(&workshop->arena);
    json_reader_free(&workshop->reader);
    evaluator_free(&workshop->evaluator);
    buffer_free(&workshop->trace.units);
    buffer_free(&workshop->text);
    buffer_free(&workshop->string);
    arena_free(&workshop->regex_scratch);
}

bool workshop_failed(const Workshop *workshop) {
    return workshop->is_out_of_memory || workshop->arena.failed;
}

static void note_failure(Workshop *workshop, bool is_out_of_memory) {
    if (is_out_of_memory) {
        workshop->is_out_of_memory = true;
        workshop->steps = -1;
    }
}

void *workshop_allocate(Workshop *workshop, size_t count, size_t size) {
    void *memory = arena_allocate(&workshop->arena, count, size);
    /* Sizes of structs differ by platform, and the budget must not. */
    workshop_spend(workshop, size == 1 ? count / BYTES_PER_STEP + 1 : count + 4);
    note_failure(workshop, !memory);
    return memory;
}

static Text copy_with_room(Workshop *workshop, Text text, size_t room) {
    char *copy = workshop_allocate(workshop, text.length + room, 1);
    if (!copy) {
        return NO_TEXT;
    }
    if (text.length > 0) {
        memcpy(copy, text.bytes, text.length);
    }
    return (Text){copy, text.length};
}

Text workshop_keep(Workshop *workshop, Buffer *buffer) {
    note_failure(workshop, buffer->failed);
    Text kept = buffer->failed ? NO_TEXT : copy_with_room(workshop, buffer_text(buffer), 1);
    buffer_clear(buffer);
    return kept;
}

Text workshop_write_value(Workshop *workshop, const JsonValue *value) {
    json_write_value(&workshop->text, value);
    return workshop_keep(workshop, &workshop->text);
}

Text workshop_write_string(Workshop *workshop, Text string) {
    if (!string.bytes) {
        return NO_TEXT;
    }
    json_write_string(&workshop->text, string);
    return workshop_keep(workshop, &workshop->text);
}

const JsonValue *workshop_name(Workshop *workshop, Text name) {
    JsonValue *value = name.bytes ? WORKSHOP_NEW(workshop, JsonValue) : NULL;
    Text copy = value ? copy_with_room(workshop, name, JSON_PADDING) : NO_TEXT;
    if (!copy.bytes) {
        return NULL;
    }
    *value = (JsonValue){.tag = name_tag(copy.bytes, copy.length),
                         .length = (uint32_t)copy.length,
                         .text = copy.bytes};
    return value;
}

const JsonValue *workshop_read(Workshop *workshop, Text json) {
    if (!json.bytes || !workshop_spend(workshop, STEPS_PER_READ + json.length / BYTES_PER_STEP)) {
        return NULL;
    }
    JsonError error;
    Status status = json_read(&workshop->reader, json, &workshop->document, &error);
    note_failure(workshop, status == STATUS_NO_MEMORY);
    return status == STATUS_OK ? workshop->document.root : NULL;
}

static Outcome judge(Workshop *workshop, const SchemaNode *node, const JsonValue *value,
                     Trace *trace) {
    if (!value || !workshop_spend(workshop, 1)) {
        return OUTCOME_OUT_OF_STEPS;
    }
    Evaluator *evaluator = &workshop->evaluator;
    evaluator->steps = MOST_STEPS_PER_VERDICT;
    Outcome outcome = trace ? evaluate_and_explain(evaluator, node, value, trace)
                            : evaluate(evaluator, node, value);
    workshop->steps -= MOST_STEPS_PER_VERDICT - evaluator->steps;
    note_failure(workshop, outcome == OUTCOME_NO_MEMORY);
    return outcome;
}

bool workshop_accepts(Workshop *workshop, const SchemaNode *node, const JsonValue *value) {
    return judge(workshop, node, value, NULL) == OUTCOME_VALID;
}

bool workshop_refuses(Workshop *workshop, const SchemaNode *node, const JsonValue *value) {
    return judge(workshop, node, value, NULL) == OUTCOME_INVALID;
}

bool workshop_accepts_but_for(Workshop *workshop, const SchemaNode *node, const JsonValue *value,
                              TraceWaiver *waiver) {
    workshop->trace.waiver = *waiver;
    Outcome outcome = judge(workshop, node, value, &workshop->trace);
    waiver->was_met = workshop->trace.waiver.was_met;
    return outcome == OUTCOME_VALID;
}

bool workshop_matches(Workshop *workshop, const Regex *regex, Text string) {
    int64_t steps = MOST_STEPS_PER_VERDICT;
    RegexOutcome outcome = regex_search(regex, string, &workshop->evaluator.regex_scratch, &steps);
    workshop->steps -= MOST_STEPS_PER_VERDICT - steps + 1;
    note_failure(workshop, outcome == REGEX_OUT_OF_MEMORY);
    return outcome == REGEX_MATCH;
}

Text workshop_sample(Workshop *workshop, const Regex *regex, CountRange length, uint32_t variant) {
    enum {
        STEPS_PER_SAMPLE = 200
    };
    uint32_t most =
        length.most < workshop->most_characters ? length.most : workshop->most_characters;
    if (length.least > most || !workshop_spend(workshop, STEPS_PER_SAMPLE + length.least)) {
        return NO_TEXT;
    }
    arena_reset(&workshop->regex_scratch);
    bool is_made = regex_sample(regex, (SampleRequest){length.least, most, variant},
                                &workshop->regex_scratch, &workshop->string);
    note_failure(workshop, workshop->regex_scratch.failed || workshop->string.failed);
    return is_made ? workshop_keep(workshop, &workshop->string) : NO_TEXT;
}

bool list_add(Workshop *workshop, List *list, const void *item) {
    if (!item) {
        return false;
    }
    if (list->count == list->capacity) {
        uint32_t capacity = list->count * 2 + FIRST_LIST_CAPACITY;
        const void **items = (const void **)workshop_allocate(workshop, capacity, sizeof *items);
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
