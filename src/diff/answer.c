/* Confirms witnesses against both whole schemas, and writes them and the doubts as JSON. */
#include "diff/prover.h"

#include "json/pointer.h"
#include "json/writer.h"

enum {
    MOST_DOUBTS = 20,
    STEPS_PER_EXPLANATION = 3 * 1000 * 1000
};

static void append_place(Buffer *out, const Place *place) {
    if (!place || !place->parent) {
        return;
    }
    append_place(out, place->parent);
    if (place->name) {
        pointer_append_name(out, json_text(place->name));
    } else {
        pointer_append_index(out, place->index);
    }
}

static Text place_pointer(Solver *solver, const Place *place) {
    append_place(&solver->text, place);
    return solver_keep(solver, &solver->text);
}

static void open_entry(const Prover *prover, Buffer *out) {
    json_write_comma(out);
    buffer_append_byte(out, '{');
    buffer_append(out, prover->labels);
}

static void write_fault(Buffer *out, Text instance_location, Text keyword_location, Text message) {
    json_write_text_member(out, "instance_location", instance_location);
    json_write_text_member(out, "keyword_location", keyword_location);
    json_write_text_member(out, "message", message);
}

static void write_witness(Prover *prover, Text value, const Finding *fault, bool is_undeclared) {
    Buffer *out = &prover->witnesses;
    open_entry(prover, out);
    json_write_name(out, "value");
    buffer_append(out, value);
    write_fault(out, fault->instance_location, fault->keyword_location, fault->message);
    buffer_format(out, ",\"undeclared\":%s}", is_undeclared ? "true" : "false");
    prover->witness_count++;
}

static void find_faults(Prover *prover, const JsonValue *value) {
    Solver *solver = &prover->solver;
    findings_clear(&prover->findings);
    prover->findings.document = &solver->document;
    prover->findings.root = value;
    solver->evaluator.steps = STEPS_PER_EXPLANATION;
    Outcome outcome =
        evaluate_and_explain(&solver->evaluator, prover->consumer, value, &prover->trace);
    solver_spend(solver, (size_t)(STEPS_PER_EXPLANATION - solver->evaluator.steps));
    if (outcome == OUTCOME_INVALID) {
        form_add_findings(&prover->form, &prover->trace, FORM_VIOLATIONS, &prover->findings);
    }
    solver->is_out_of_memory |= outcome == OUTCOME_NO_MEMORY || findings_failed(&prover->findings);
}

/* A witness may show other changes too, so the fault that it was built for is preferred, and among
 * equals one that has not been told. */
static const Finding *choose_fault(const Prover *prover, Text pointer, Keyword keyword) {
    const Finding *best = NULL;
    unsigned best_score = 0;
    for (size_t index = 0; index < findings_count(&prover->findings); index++) {
        const Finding *fault = &findings_items(&prover->findings)[index];
        bool is_keyword = keyword != KEYWORD_NONE &&
                          text_ends_with(fault->keyword_location, keyword_table[keyword].name);
        unsigned score = 1U + (text_equal(fault->instance_location, pointer) ? 4U : 0U) +
                         (is_keyword ? 2U : 0U) +
                         (table_get(&prover->told, NULL, fault->message) ? 0U : 1U);
        if (score > best_score) {
            best = fault;
            best_score = score;
        }
    }
    return best;
}

/* Returns whether the text is new. */
static bool note_told(Prover *prover, Text text) {
    void **slot = text.bytes ? table_slot(&prover->told, &prover->solver.arena, NULL, text) : NULL;
    bool is_new = slot && !*slot;
    if (is_new) {
        *slot = prover;
    }
    return is_new;
}

bool answer_add_witness(Prover *prover, Text value, const Place *place, Keyword keyword) {
    Solver *solver = &prover->solver;
    const JsonValue *root = solver_read(solver, value);
    if (!solver_refuses(solver, prover->consumer, root) ||
        (prover->producer && !solver_accepts(solver, prover->producer, root))) {
        return false;
    }
    Declarers declarers = {0};
    declarers_add(prover, &declarers, prover->producer);
    bool is_undeclared = has_undeclared_member(prover, &declarers, root);
    if (solver->steps < 0 || (is_undeclared && prover->options.is_declared_only)) {
        return false;
    }
    find_faults(prover, root);
    Text pointer = place_pointer(solver, place);
    const Finding *fault = solver_failed(solver) ? NULL : choose_fault(prover, pointer, keyword);
    if (!fault) {
        return false;
    }
    note_told(prover, arena_copy_text(&solver->arena, fault->message));
    buffer_format(&solver->text, "%d%.*s %.*s", is_undeclared,
                  TEXT_ARGUMENTS(fault->keyword_location), TEXT_ARGUMENTS(fault->message));
    if (note_told(prover, solver_keep(solver, &solver->text))) {
        write_witness(prover, value, fault, is_undeclared);
    }
    prover->confirmations++;
    return true;
}

void answer_add_lost_tool(Prover *prover, Text value) {
    Finding fault = {.instance_location = TEXT(""),
                     .keyword_location = TEXT(""),
                     .message = TEXT("the other list has no tool of this name")};
    write_witness(prover, value, &fault, false);
}

void answer_add_doubt(Prover *prover, const Place *place, const SchemaNode *node, Keyword keyword,
                      const char *why) {
    Solver *solver = &prover->solver;
    if (prover->doubt_count == MOST_DOUBTS) {
        return;
    }
    Text pointer = place_pointer(solver, place);
    if (node) {
        pointer_append_path(&solver->text, node->resource->document->json.root, node->source);
    }
    if (node && keyword != KEYWORD_NONE && node_keyword(node, keyword)) {
        pointer_append_name(&solver->text, keyword_table[keyword].name);
    }
    open_entry(prover, &prover->doubts);
    write_fault(&prover->doubts, pointer, solver_keep(solver, &solver->text),
                text_from_string(why));
    buffer_append_byte(&prover->doubts, '}');
    prover->doubt_count++;
}
