/* Lints each schema of a contract: alone, and then for its target. */
#include "lint/linter.h"

static void lint_alone(Linter *linter, const SchemaNode *root, const JsonValue *holder) {
    linter->root = root;
    linter->holder = holder;
    linter_find_nodes(linter);
    for (size_t index = 0; index < BUFFER_COUNT(&linter->nodes, const SchemaNode *); index++) {
        const SchemaNode *node = BUFFER_ITEMS(&linter->nodes, const SchemaNode *)[index];
        if (json_is(node->source, JSON_OBJECT) && solver_spend(&linter->solver, 1)) {
            lint_conflicts(linter, node);
            lint_values(linter, node);
            lint_ignored_keywords(linter, node);
        }
    }
}

/* Tools were compiled in the order of their definitions. NULL for one that is offered again. */
static const Tool *next_tool(const Contract *contract, const Definition *definition, size_t *next) {
    if (*next == contract->tool_count) {
        return NULL;
    }
    const Tool *tool = &contract->tools[*next];
    bool is_same = json_is(definition->schema, JSON_OBJECT)
                       ? tool->arguments->source == definition->schema
                       : text_ends_with(tool->name, json_text(definition->name));
    *next += is_same;
    return is_same ? tool : NULL;
}

static const JsonValue *holder_of(const Definition *definition) {
    if (!definition->schema) {
        return definition->place;
    }
    return json_is(definition->schema, JSON_STRING) ? definition->schema : NULL;
}

/* Where a target is asked for and nothing is strict yet, the question is whether all could be. */
static void lint_definitions(Linter *linter, const Definition *definitions, size_t count) {
    const Contract *contract = linter->contract;
    Target asked = linter->lint->target;
    bool are_all_strict = asked != TARGET_NONE;
    for (size_t index = 0; index < count; index++) {
        are_all_strict = are_all_strict && !definition_is_strict(&definitions[index], asked);
    }
    size_t next = 0;
    for (const Definition *each = definitions; each < definitions + count; each++) {
        const Tool *tool = each->name ? next_tool(contract, each, &next) : NULL;
        if (each->name && !tool) {
            continue;
        }
        if (tool && tool->result) {
            lint_alone(linter, tool->result, NULL);
        }
        lint_alone(linter, tool ? tool->arguments : contract->root, holder_of(each));
        Target target = asked != TARGET_NONE ? asked : request_target(contract->given, each);
        if (target == TARGET_NONE || !each->schema) {
            continue;
        }
        linter->lint->target = linter->lint->target == TARGET_NONE ? target : linter->lint->target;
        if (are_all_strict || definition_is_strict(each, target)) {
            lint_for_target(linter, target, each);
        } else {
            lint_not_strict(linter, target, each);
        }
    }
}

static void lint_contract(Linter *linter) {
    const Contract *contract = linter->contract;
    for (const SchemaNote *note = contract->schema.warnings; note; note = note->next) {
        linter_add_warning_of_compiler(linter, note);
    }
    Buffer found = buffer_make(linter->scratch.allocator);
    DefinitionError error;
    DocumentKind kind = definitions_find(contract->given, &found, &error);
    if (found.failed) {
        linter->is_out_of_memory = true;
    } else if (kind == DOCUMENT_HAS_DEFINITIONS) {
        lint_definitions(linter, BUFFER_ITEMS(&found, Definition),
                         BUFFER_COUNT(&found, Definition));
    } else {
        lint_alone(linter, contract->root, NULL);
        if (linter->lint->target != TARGET_NONE) {
            Definition whole = {.place = contract->given, .schema = contract->given};
            lint_for_target(linter, linter->lint->target, &whole);
        }
    }
    buffer_free(&found);
    if (linter->solver.steps < 0) {
        LintRule rule = {"limit", "lint its parts one by one, each with a #/pointer", true};
        linter_add(linter, rule, contract->given, "the steps ran out before all was linted");
    }
}

static int64_t step_budget(const Schema *schema) {
    size_t bytes = 0;
    for (const SchemaDocument *document = schema->documents; document; document = document->next) {
        bytes += document->text.length;
    }
    return limits_step_budget(&schema->options.limits, bytes);
}

Status lint_run(Lint *lint, const Allocator *allocator, const Contract *contract, Target target) {
    *lint = (Lint){.arena = arena_make(allocator), .target = target};
    SolverOptions options = {.asserts_formats = contract->options.formats == FORMATS_ASSERT};
    Linter linter = {
        .lint = lint, .contract = contract, .solver = solver_make(&contract->schema, &options)};
    Buffer *buffers[] = {&linter.findings, &linter.scratch, &linter.detail, &linter.nodes,
                         &linter.loops};
    for (size_t index = 0; index < COUNT_OF(buffers); index++) {
        *buffers[index] = buffer_make(allocator);
    }
    linter.solver.steps = step_budget(&contract->schema);
    lint_contract(&linter);
    linter_sort_findings(&linter);
    bool failed = linter.is_out_of_memory || lint->arena.failed || solver_failed(&linter.solver);
    for (size_t index = 0; index < COUNT_OF(buffers); index++) {
        failed |= buffers[index]->failed;
        buffer_free(buffers[index]);
    }
    solver_free(&linter.solver);
    return failed ? STATUS_NO_MEMORY : STATUS_OK;
}

void lint_free(Lint *lint) {
    arena_free(&lint->arena);
}

Status lint_write_answer(Buffer *out, const Contract *contract, Target target) {
    Lint lint;
    Status status = lint_run(&lint, &contract->allocator, contract, target);
    if (status == STATUS_OK) {
        lint_write_json(out, &lint);
    }
    lint_free(&lint);
    return out->failed ? STATUS_NO_MEMORY : status;
}
