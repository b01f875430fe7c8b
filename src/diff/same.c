/* Tells whether two subschemas have the same assertions, with the same subschemas in turn. Most of
 * a schema survives an edit, and this settles those parts whatever keywords they use. A pair that
 * is met again is taken to be the same, since a difference would show somewhere else. */
#include "diff/prover.h"

#include "json/equal.h"

enum {
    MOST_DEPTH = 300
};

static bool values_are_equal(Prover *prover, const JsonValue *left, const JsonValue *right) {
    if (!left || !right) {
        return left == right;
    }
    Solver *solver = &prover->solver;
    bool is_equal = solver_spend(solver, (size_t)(json_next(left) - left)) &&
                    json_equal(left, right, &solver->string);
    solver->is_out_of_memory |= solver->string.failed;
    return is_equal;
}

static bool set_has(Prover *prover, const ValueSet *set, const JsonValue *wanted) {
    if (set->strings.slots && json_is(wanted, JSON_STRING)) {
        return solver_spend(&prover->solver, 1) && name_table_find_string(&set->strings, wanted);
    }
    const JsonValue *value = set->first;
    for (uint32_t index = 0; index < set->count; index++, value = json_next(value)) {
        if (values_are_equal(prover, value, wanted)) {
            return true;
        }
    }
    return false;
}

bool set_is_within(Prover *prover, const ValueSet *inner, const ValueSet *outer) {
    if (!inner || !outer) {
        return !outer;
    }
    const JsonValue *value = inner->first;
    for (uint32_t index = 0; index < inner->count; index++, value = json_next(value)) {
        if (!set_has(prover, outer, value)) {
            return false;
        }
    }
    return true;
}

static bool sets_are_same(Prover *prover, const ValueSet *left, const ValueSet *right) {
    return set_is_within(prover, left, right) && set_is_within(prover, right, left);
}

static bool ranges_are_same(CountRange left, CountRange right) {
    return left.least == right.least && left.most == right.most;
}

static bool lists_are_same(Prover *prover, NodeList left, NodeList right) {
    bool is_same = left.count == right.count;
    for (uint32_t index = 0; is_same && index < left.count; index++) {
        is_same = nodes_are_same(prover, left.nodes[index], right.nodes[index]);
    }
    return is_same;
}

bool unions_are_same(Prover *prover, const Union *left, const Union *right) {
    bool is_same = left->count == right->count;
    for (uint32_t index = 0; is_same && index < left->count; index++) {
        is_same =
            nodes_are_same(prover, left->branches[index].schema, right->branches[index].schema);
    }
    return is_same;
}

static bool numbers_are_same(Prover *prover, const NumberRules *left, const NumberRules *right) {
    if (!left || !right) {
        return left == right;
    }
    bool is_same = left->bound_count == right->bound_count &&
                   values_are_equal(prover, left->multiple_of, right->multiple_of);
    for (uint32_t index = 0; is_same && index < left->bound_count; index++) {
        const NumberBound *ours = &left->bounds[index];
        const NumberBound *theirs = &right->bounds[index];
        is_same = ours->is_upper == theirs->is_upper &&
                  ours->is_exclusive == theirs->is_exclusive &&
                  values_are_equal(prover, ours->limit, theirs->limit);
    }
    return is_same;
}

const Format *asserted_format(const Prover *prover, const SchemaNode *node) {
    const StringRules *rules = node->string;
    bool asserts = rules && (prover->options.asserts_formats || rules->format_always_asserts);
    return asserts ? rules->format : NULL;
}

static bool strings_are_same(Prover *prover, const StringRules *left, const StringRules *right) {
    if (!left || !right) {
        return left == right;
    }
    return ranges_are_same(left->length, right->length) &&
           values_are_equal(prover, left->pattern.text, right->pattern.text);
}

static bool arrays_are_same(Prover *prover, const ArrayRules *left, const ArrayRules *right) {
    if (!left || !right) {
        return left == right;
    }
    return ranges_are_same(left->count, right->count) && left->unique == right->unique &&
           (!left->contains || (ranges_are_same(left->contains_count, right->contains_count) &&
                                left->contains_evaluates == right->contains_evaluates)) &&
           lists_are_same(prover, left->prefix, right->prefix) &&
           nodes_are_same(prover, left->items, right->items) &&
           nodes_are_same(prover, left->contains, right->contains) &&
           nodes_are_same(prover, left->unevaluated, right->unevaluated);
}

static bool names_are_within(Prover *prover, const NameTable *inner, const NameTable *outer) {
    for (uint32_t slot = 0; slot <= inner->mask; slot++) {
        const NameEntry *ours = &inner->slots[slot];
        if (ours->name.tag == 0) {
            continue;
        }
        const NameEntry *theirs = name_table_find(outer, &ours->name);
        if (!theirs || !ours->required != !theirs->required ||
            !nodes_are_same(prover, ours->schema, theirs->schema)) {
            return false;
        }
    }
    return true;
}

static uint32_t count_names(const NameTable *table) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot <= table->mask; slot++) {
        count += table->slots[slot].name.tag != 0;
    }
    return count;
}

static bool objects_are_same(Prover *prover, const ObjectRules *left, const ObjectRules *right) {
    if (!left || !right) {
        return left == right;
    }
    solver_spend(&prover->solver, (left->names.mask + right->names.mask) / 8);
    bool is_same = ranges_are_same(left->count, right->count) &&
                   left->pattern_count == right->pattern_count &&
                   left->dependency_count == right->dependency_count &&
                   count_names(&left->names) == count_names(&right->names);
    for (uint32_t index = 0; is_same && index < left->pattern_count; index++) {
        const PatternProperty *ours = &left->patterns[index];
        const PatternProperty *theirs = &right->patterns[index];
        is_same = values_are_equal(prover, ours->pattern.text, theirs->pattern.text) &&
                  nodes_are_same(prover, ours->schema, theirs->schema);
    }
    for (uint32_t index = 0; is_same && index < left->dependency_count; index++) {
        const Dependency *ours = &left->dependencies[index];
        const Dependency *theirs = &right->dependencies[index];
        is_same = values_are_equal(prover, ours->name, theirs->name) &&
                  nodes_are_same(prover, ours->schema, theirs->schema) &&
                  (ours->schema || values_are_equal(prover, ours->required, theirs->required));
    }
    return is_same && names_are_within(prover, &left->names, &right->names) &&
           nodes_are_same(prover, left->additional, right->additional) &&
           nodes_are_same(prover, left->property_names, right->property_names) &&
           nodes_are_same(prover, left->unevaluated, right->unevaluated);
}

static bool applicators_are_same(Prover *prover, const InPlaceRules *left,
                                 const InPlaceRules *right) {
    if (!left || !right) {
        return left == right;
    }
    return nodes_are_same(prover, left->reference.target, right->reference.target) &&
           nodes_are_same(prover, left->dynamic_reference.target,
                          right->dynamic_reference.target) &&
           lists_are_same(prover, left->all_of, right->all_of) &&
           unions_are_same(prover, &left->any_of, &right->any_of) &&
           unions_are_same(prover, &left->one_of, &right->one_of) &&
           nodes_are_same(prover, left->negated, right->negated) &&
           nodes_are_same(prover, left->condition, right->condition) &&
           nodes_are_same(prover, left->then_schema, right->then_schema) &&
           nodes_are_same(prover, left->else_schema, right->else_schema);
}

static bool keywords_are_same(Prover *prover, const SchemaNode *left, const SchemaNode *right) {
    return asserted_format(prover, left) == asserted_format(prover, right) &&
           sets_are_same(prover, left->enumeration, right->enumeration) &&
           sets_are_same(prover, left->constant, right->constant) &&
           numbers_are_same(prover, left->number, right->number) &&
           strings_are_same(prover, left->string, right->string) &&
           arrays_are_same(prover, left->array, right->array) &&
           objects_are_same(prover, left->object, right->object) &&
           applicators_are_same(prover, left->in_place, right->in_place);
}

bool nodes_are_same(Prover *prover, const SchemaNode *left, const SchemaNode *right) {
    if (left == right || !left || !right) {
        return left == right;
    }
    if (kinds_of_type(left) != kinds_of_type(right) || prover->depth >= MOST_DEPTH) {
        return false;
    }
    Solver *solver = &prover->solver;
    memo_add_to_key(solver, left);
    memo_add_to_key(solver, right);
    Claim *claim = memo_find(solver, &prover->likenesses);
    if (!claim || claim->state != CLAIM_OPEN) {
        return claim && claim->state != CLAIM_FALSE;
    }
    memo_assume(&prover->likenesses, claim, 0);
    prover->depth++;
    bool is_same = keywords_are_same(prover, left, right);
    prover->depth--;
    return memo_settle(solver, &prover->likenesses, claim, is_same);
}
