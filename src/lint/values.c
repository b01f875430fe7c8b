/* Holds the values that a schema spells out to that schema, and finds keywords that do nothing. */
#include "finding/wording.h"
#include "lint/linter.h"
#include "json/equal.h"
#include "json/pointer.h"

/* The application that encloses a unit, or NULL. */
static const TraceUnit *enclosing(const Trace *trace, const TraceUnit *unit) {
    for (const TraceUnit *before = unit; before > trace_units(trace);) {
        before--;
        if (before->depth < unit->depth) {
            return before;
        }
    }
    return NULL;
}

/* Puts the first fault of the solver's trace into `linter->detail`. */
static void describe_fault(Linter *linter, const JsonValue *value) {
    const Trace *trace = &linter->solver.trace;
    for (size_t index = 0; index < trace_count(trace); index++) {
        const TraceUnit *fault = &trace_units(trace)[index];
        const TraceUnit *applied = fault->kind == UNIT_FAULT ? enclosing(trace, fault) : NULL;
        if (!applied || fault->is_alternative) {
            continue;
        }
        buffer_append_string(&linter->detail, ": ");
        if (fault->value > value && fault->value < json_next(value)) {
            pointer_append_path(&linter->detail, value, fault->value);
            buffer_append_string(&linter->detail, ": ");
        }
        wording_write(&(Wording){.fault = fault,
                                 .applied = applied,
                                 .parent = enclosing(trace, applied),
                                 .message = &linter->detail});
        return;
    }
}

/* A value that gets no verdict must not look as if it had passed. */
static bool surely_refuses(Linter *linter, const SchemaNode *node, const JsonValue *value) {
    if (solver_accepts(&linter->solver, node, value)) {
        return false;
    }
    bool is_refused = solver_refuses(&linter->solver, node, value);
    if (!is_refused && linter->solver.steps >= 0) {
        linter_add(linter, (LintRule){"limit", "simplify the value or its schema", true}, value,
                   "this value could not be checked within the limits");
    }
    return is_refused;
}

/* The same, and then `linter->detail` says why. */
static bool refuses(Linter *linter, const SchemaNode *node, const JsonValue *value) {
    Solver *solver = &linter->solver;
    if (!surely_refuses(linter, node, value)) {
        return false;
    }
    Buffer units = solver->trace.units;
    solver->trace = (Trace){.units = units, .most_faults = 1, .most_units = SIZE_MAX};
    solver->evaluator.steps = solver->steps;
    Outcome outcome = evaluate_and_explain(&solver->evaluator, node, value, &solver->trace);
    solver->steps = solver->evaluator.steps;
    linter->is_out_of_memory |= outcome == OUTCOME_NO_MEMORY;
    linter->detail.length = 0;
    if (outcome == OUTCOME_INVALID) {
        describe_fault(linter, value);
    }
    return true;
}

static void check_default(Linter *linter, const SchemaNode *node) {
    const JsonValue *value = node_keyword(node, KEYWORD_DEFAULT);
    if (value && refuses(linter, node, value)) {
        LintRule rule = {"invalid_default", "change or remove it, or let the schema allow it",
                         false};
        linter_add(linter, rule, value, "the default breaks its own schema%.*s",
                   TEXT_ARGUMENTS(buffer_text(&linter->detail)));
    }
}

static void check_example(Linter *linter, const SchemaNode *node, const JsonValue *value) {
    if (value && refuses(linter, node, value)) {
        LintRule rule = {"invalid_example", "correct or remove it, since models copy examples",
                         false};
        linter_add(linter, rule, value, "this example breaks its own schema%.*s",
                   TEXT_ARGUMENTS(buffer_text(&linter->detail)));
    }
}

static void check_examples(Linter *linter, const SchemaNode *node) {
    const JsonValue *examples = node_keyword(node, KEYWORD_EXAMPLES);
    if (json_is(examples, JSON_ARRAY)) {
        JSON_EACH_ITEM(example, examples) {
            check_example(linter, node, example);
        }
    }
    /* Elsewhere `example` is no keyword, and people fill it with prose. */
    if (node->language.dialect == DIALECT_OPENAPI_3_0 || node->resource->document->is_openapi) {
        check_example(linter, node, json_get(node->source, "example"));
    }
}

/* Draft 4 tells 1 from 1.0 by `type` and not by `enum`, so the other spelling might pass. */
static bool may_pass_respelt(const SchemaNode *node, const JsonValue *value) {
    return dialect_in(node->language.dialect, IN_DRAFT4) && json_is(value, JSON_DECIMAL);
}

static void check_choices(Linter *linter, const SchemaNode *node, const ValueSet *set,
                          Keyword keyword) {
    const JsonValue *first_refused = NULL;
    uint32_t refused = 0;
    const JsonValue *value = set->first;
    for (uint32_t index = 0; index < set->count; index++, value = json_next(value)) {
        if (!may_pass_respelt(node, value) && surely_refuses(linter, node, value)) {
            first_refused = first_refused ? first_refused : value;
            refused++;
        }
    }
    const JsonValue *at = node_keyword(node, keyword);
    LintRule rule = {"unsatisfiable", "make the values and the other keywords agree", true};
    if (set->count == 0) {
        linter_add(linter, rule, at, "\"enum\" is empty, so no value passes");
    } else if (first_refused && refuses(linter, node, first_refused)) {
        if (refused < set->count) {
            rule = (LintRule){"impossible_choice", rule.mend, false};
        }
        linter_add(linter, rule, at, "the other keywords refuse %s of \"%s\"%.*s",
                   rule.is_error ? "every value" : "part", keyword_name(keyword),
                   TEXT_ARGUMENTS(buffer_text(&linter->detail)));
    }
}

static void check_twin_branches(Linter *linter, const SchemaNode *node) {
    const JsonValue *branches = node_keyword(node, KEYWORD_ONE_OF);
    uint32_t twins[2];
    linter->detail.length = 0;
    if (json_is(branches, JSON_ARRAY) && json_find_equal_items(branches, &linter->detail, twins)) {
        LintRule rule = {"impossible_choice", "remove one of them", false};
        linter_add(linter, rule, branches,
                   "branches %u and %u are the same, so no value fits just one of them", twins[0],
                   twins[1]);
    }
}

void lint_values(Linter *linter, const SchemaNode *node) {
    /* What a dynamic reference means depends on the way by which a subschema is reached. */
    const bool *used = linter->contract->schema.used;
    if (node != linter->root && (used[KEYWORD_DYNAMIC_REF] || used[KEYWORD_RECURSIVE_REF])) {
        return;
    }
    check_default(linter, node);
    check_examples(linter, node);
    if (node->constant) {
        check_choices(linter, node, node->constant, KEYWORD_CONST);
    } else if (node->enumeration) {
        check_choices(linter, node, node->enumeration, KEYWORD_ENUM);
    }
    if (node->in_place && node->in_place->one_of.count > 1) {
        check_twin_branches(linter, node);
    }
}

#define IN_A_RULE "check this with a rule of the policy, or in code"

/* Those of Ajv's plug-ins and of draft 3, which look as if they constrained something. */
static const struct {
    const char *name;
    const char *mend;
} foreign_keywords[] = {
    {"formatMinimum", IN_A_RULE},
    {"formatMaximum", IN_A_RULE},
    {"formatExclusiveMinimum", IN_A_RULE},
    {"formatExclusiveMaximum", IN_A_RULE},
    {"$data", IN_A_RULE},
    {"uniqueItemProperties", IN_A_RULE},
    {"patternRequired", IN_A_RULE},
    {"deepRequired", "use \"required\" in each object"},
    {"allRequired", "list the names in \"required\""},
    {"anyRequired", "use \"anyOf\" with \"required\""},
    {"oneRequired", "use \"oneOf\" with \"required\""},
    {"prohibited", "give each name the schema false in \"properties\""},
    {"exclusiveRange", "use \"exclusiveMinimum\" and \"exclusiveMaximum\""},
    {"regexp", "use \"pattern\""},
    {"divisibleBy", "use \"multipleOf\""},
    {"disallow", "use \"not\""},
    {"extends", "use \"allOf\""},
};

void lint_ignored_keywords(Linter *linter, const SchemaNode *node) {
    JSON_EACH_MEMBER(name, node->source) {
        for (size_t index = 0; index < COUNT_OF(foreign_keywords); index++) {
            if (json_is_string(name, foreign_keywords[index].name)) {
                LintRule rule = {"ignored_keyword", foreign_keywords[index].mend, false};
                linter_add(linter, rule, name, "\"%s\" is no standard keyword, and is ignored",
                           foreign_keywords[index].name);
            }
        }
    }
    const JsonValue *data = json_get(node_keyword(node, KEYWORD_CONST), "$data");
    if (json_is(data, JSON_STRING)) {
        linter_add(linter, (LintRule){"ignored_keyword", IN_A_RULE, false}, data,
                   "\"$data\" is not followed, so the value must be this very object");
    }
}
