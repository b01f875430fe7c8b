/* Checks each generated case afresh, from its text, against the schema and the contract. */
#include "tools/cases.h"

#include "eval/evaluator.h"
#include "text/utf8.h"
#include "json/pointer.h"

typedef struct {
    const Schema *schema;
    const SchemaNode *root;
    Arena *arena;
    JsonReader reader;
    Evaluator evaluator;
    Trace trace;
    Buffer pointer;
} Checking;

static const TraceUnit *first_fault(const Trace *trace) {
    const TraceUnit *unit = trace_units(trace);
    while (unit->kind != UNIT_FAULT) {
        unit++;
    }
    return unit;
}

static Text keep_pointer(Checking *checking) {
    Text kept = arena_copy_text(checking->arena, buffer_text(&checking->pointer));
    checking->pointer.length = 0;
    return kept;
}

/* The one `false` schema of the subset is that of `additionalProperties`. */
static ContractPlace place_of_fault(Checking *checking, const TraceUnit *fault,
                                    const JsonValue *instance) {
    ContractPlace place = {.keyword = KEYWORD_ADDITIONAL_PROPERTIES};
    Buffer *pointer = &checking->pointer;
    pointer_append_path(pointer, schema_text_root(checking->schema), fault->node->source);
    if (fault->keyword != KEYWORD_NONE) {
        place.keyword = fault->keyword;
        pointer_append_name(pointer, keyword_table[fault->keyword].name);
    }
    place.schema_pointer = keep_pointer(checking);
    pointer_append_path(pointer, instance, fault->value);
    if (fault->keyword == KEYWORD_REQUIRED) {
        pointer_append_name(pointer, json_text(fault->subject));
    }
    place.instance_pointer = keep_pointer(checking);
    return place;
}

/* Whether the instance has exactly one error, and that is the one which was meant. */
static bool fails_as_meant(Checking *checking, ContractCase *checked, const JsonValue *instance) {
    if (checking->trace.fault_count != 1) {
        checked->reason = GAP_COUPLED;
        return false;
    }
    const Case *made = checked->made;
    const TraceUnit *fault = first_fault(&checking->trace);
    ContractPlace place = place_of_fault(checking, fault, instance);
    if (!text_equal(place.schema_pointer, made->keyword_location) ||
        (place.keyword == KEYWORD_REQUIRED &&
         !text_equal(json_text(fault->subject), made->member))) {
        return false;
    }
    checked->place = place;
    return true;
}

static bool fits_contract(const ContractPlace *place, const JsonValue *instance) {
    return utf8_count(place->instance_pointer) <= CONTRACT_POINTER_LENGTH &&
           utf8_count(place->schema_pointer) <= CONTRACT_POINTER_LENGTH &&
           !contract_vet_instance(instance).code;
}

/* A valid case on no bound's edge is a witness for the root's `type`, which every schema has. */
static bool holds_as_valid(ContractCase *checked) {
    if (!checked->made->is_boundary) {
        checked->place = (ContractPlace){TEXT(""), TEXT("/type"), KEYWORD_TYPE};
    }
    return true;
}

static Status check_case(Checking *checking, ContractCase *checked) {
    const Case *made = checked->made;
    JsonDocument document;
    JsonError error;
    Status status = json_read(&checking->reader, made->value, &document, &error);
    if (status != STATUS_OK) {
        return status == STATUS_NO_MEMORY ? status : STATUS_OK;
    }
    checking->evaluator.steps = limits_step_budget(&DEFAULT_LIMITS, made->value.length);
    Outcome outcome =
        evaluate_and_explain(&checking->evaluator, checking->root, document.root, &checking->trace);
    if (outcome == OUTCOME_NO_MEMORY) {
        return STATUS_NO_MEMORY;
    }
    bool holds = made->is_valid ? outcome == OUTCOME_VALID && holds_as_valid(checked)
                                : outcome == OUTCOME_INVALID &&
                                      fails_as_meant(checking, checked, document.root);
    if (holds) {
        checked->reason = GAP_NO_ROOM;
        checked->is_usable = fits_contract(&checked->place, document.root);
        checked->checked_assertions =
            contract_count_assertions(schema_text_root(checking->schema), document.root);
    }
    return checking->pointer.failed || checking->arena->failed ? STATUS_NO_MEMORY : STATUS_OK;
}

/* Inserts a case among the first `count`, which are in the order of their ranks. */
static void insert_by_rank(ContractCase *cases, size_t count, const Case *made) {
    size_t index = count;
    for (; index > 0 && cases[index - 1].made->rank > made->rank; index--) {
        cases[index] = cases[index - 1];
    }
    cases[index] = (ContractCase){
        .made = made,
        .place = {made->instance_location, made->keyword_location, made->keyword},
        .reason = GAP_NO_CANDIDATE,
    };
}

Status contract_check_cases(ContractChoice *choice, const Schema *schema, const SchemaNode *root,
                            Arena *arena) {
    choice->cases = ARENA_ARRAY(arena, ContractCase, choice->set->case_count + 1);
    if (!choice->cases) {
        return STATUS_NO_MEMORY;
    }
    for (choice->count = 0; choice->count < choice->set->case_count; choice->count++) {
        insert_by_rank(choice->cases, choice->count, &choice->set->cases[choice->count]);
    }
    Checking checking = {
        .schema = schema,
        .root = root,
        .arena = arena,
        .reader = json_reader_make(arena->allocator, schema->options.cpu, DEFAULT_LIMITS.depth),
        .evaluator = evaluator_make(arena->allocator, &DEFAULT_LIMITS),
        .trace = trace_make(arena->allocator),
        .pointer = buffer_make(arena->allocator),
    };
    checking.trace.is_literal = true;
    Status status = STATUS_OK;
    for (size_t index = 0; index < choice->count && status == STATUS_OK; index++) {
        status = check_case(&checking, &choice->cases[index]);
    }
    json_reader_free(&checking.reader);
    evaluator_free(&checking.evaluator);
    buffer_free(&checking.trace.units);
    buffer_free(&checking.pointer);
    return status;
}
