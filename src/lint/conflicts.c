/* Finds keywords that no value can satisfy together.
 *
 * A schema is taken with all that it applies through `$ref` and `allOf`, and only the tightest of
 * each bound is kept. Every conflict is proved from the keywords. Leaving a schema out, as a walk
 * that is cut short does, can hide a conflict but can't make one. */
#include "lint/linter.h"
#include "schema/count_range.h"
#include "schema/in_place.h"
#include "text/decimal.h"

typedef struct {
    Linter *linter;
    const SchemaNode *node;
    InPlaceWalk walk;
    unsigned types; /* Those that all of the schemas allow. */
    const NumberBound *lower;
    const NumberBound *upper;
    CountRange length;
    CountRange items;
    CountRange members;
} Conjunction;

/* A conflict that leaves some other type to pass is only a warning. */
static LintRule conflict_rule(const Conjunction *all, unsigned type) {
    return (LintRule){"unsatisfiable", "loosen or remove one of these keywords",
                      (all->types & ~type) == 0};
}

static void take_bound(Conjunction *all, const NumberBound *bound) {
    const NumberBound **kept = bound->is_upper ? &all->upper : &all->lower;
    int order = *kept ? decimal_compare(json_text(bound->limit), json_text((*kept)->limit)) : 0;
    bool is_tighter = bound->is_upper ? order < 0 : order > 0;
    if (!*kept || is_tighter || (order == 0 && bound->is_exclusive)) {
        *kept = bound;
    }
}

static bool is_false(const SchemaNode *node) {
    return node && node_is_false(node);
}

static void take_array(Conjunction *all, const ArrayRules *rules) {
    count_range_narrow(&all->items, rules->count);
    if (is_false(rules->items)) {
        count_range_narrow(&all->items, (CountRange){0, rules->prefix.count});
    }
    if (rules->contains) {
        count_range_narrow(&all->items, (CountRange){rules->contains_count.least, NO_MOST});
    }
    const ValueSet *choices = rules->items ? rules->items->shortcut->enumeration : NULL;
    if (rules->unique && choices && rules->prefix.count == 0) {
        count_range_narrow(&all->items, (CountRange){0, choices->count});
    }
}

static void take_object(Conjunction *all, const ObjectRules *rules) {
    count_range_narrow(&all->members, rules->count);
    count_range_narrow(&all->members, (CountRange){rules->required_count, NO_MOST});
    /* Required names that are not declared have a finding of their own. */
    if (is_false(rules->additional) && rules->pattern_count == 0) {
        uint32_t declared = rules->properties ? rules->properties->length : 0;
        if (rules->count.least > declared) {
            count_range_narrow(&all->members, (CountRange){0, declared});
        }
    }
}

static void take(Conjunction *all, const SchemaNode *node) {
    all->types &= node->types;
    for (uint32_t index = 0; node->number && index < node->number->bound_count; index++) {
        take_bound(all, &node->number->bounds[index]);
    }
    if (node->string) {
        count_range_narrow(&all->length, node->string->length);
    }
    if (node->array) {
        take_array(all, node->array);
    }
    if (node->object) {
        take_object(all, node->object);
    }
}

/* The outermost integer that a bound lets in. False if that is not easy to tell. */
static bool whole_bound(const NumberBound *bound, int64_t *whole) {
    Text text = json_text(bound->limit);
    int inwards = bound->is_upper ? -1 : 1;
    size_t point = text_find_byte(text, '.');
    bool is_whole = decimal_is_integer(text);
    bool has_exponent =
        text_find_byte(text, 'e') != TEXT_NOT_FOUND || text_find_byte(text, 'E') != TEXT_NOT_FOUND;
    if ((!is_whole && has_exponent) ||
        !decimal_to_int64(is_whole ? text : text_slice(text, 0, point), whole) ||
        *whole < INT32_MIN || *whole > INT32_MAX) {
        return false;
    }
    if (is_whole ? bound->is_exclusive : decimal_sign(text) == inwards) {
        *whole += inwards;
    }
    return true;
}

static bool has_no_integer(const Conjunction *all) {
    const JsonValue *divisor = all->node->number ? all->node->number->multiple_of : NULL;
    int64_t step = 1;
    bool has_step = divisor && decimal_to_int64(json_text(divisor), &step) && step > 0;
    int64_t least = 0;
    int64_t most = 0;
    if ((!has_step && (all->types & JSON_DECIMAL)) || !whole_bound(all->lower, &least) ||
        !whole_bound(all->upper, &most)) {
        return false;
    }
    int64_t rest = has_step ? most % step : 0;
    return most - (rest < 0 ? rest + step : rest) < least;
}

static void check_numbers(const Conjunction *all) {
    if (!(all->types & JSON_NUMBER) || !all->lower || !all->upper) {
        return;
    }
    Text least = json_text(all->lower->limit);
    Text most = json_text(all->upper->limit);
    int order = decimal_compare(least, most);
    bool is_open = all->lower->is_exclusive || all->upper->is_exclusive;
    if (order > 0 || (order == 0 && is_open) || has_no_integer(all)) {
        linter_add(all->linter, conflict_rule(all, JSON_NUMBER), all->node->source,
                   "no number that this allows is %s %.*s and %s %.*s",
                   all->lower->is_exclusive ? "above" : "at least", TEXT_ARGUMENTS(least),
                   all->upper->is_exclusive ? "below" : "at most", TEXT_ARGUMENTS(most));
    }
}

static void check_count(const Conjunction *all, unsigned type, CountRange range, const char *what) {
    if ((all->types & type) && range.least > range.most) {
        linter_add(all->linter, conflict_rule(all, type), all->node->source,
                   "this asks for at least %u %s, and allows at most %u", range.least, what,
                   range.most);
    }
}

/* The keyword by which `node` forbids a member, or KEYWORD_NONE. */
static Keyword forbidding_keyword(Solver *solver, const SchemaNode *node, const JsonValue *name) {
    const ObjectRules *rules = node->object;
    const NameEntry *entry = name_table_find_string(&rules->names, name);
    bool is_declared = entry && entry->schema;
    if (is_declared && node_is_false(entry->schema)) {
        return KEYWORD_PROPERTIES;
    }
    for (uint32_t index = 0; index < rules->pattern_count && solver_spend(solver, 1); index++) {
        if (solver_matches_for_proof(solver, rules->patterns[index].pattern.regex,
                                     json_text(name))) {
            if (node_is_false(rules->patterns[index].schema)) {
                return KEYWORD_PATTERN_PROPERTIES;
            }
            is_declared = true;
        }
    }
    if (rules->property_names && solver_refuses(solver, rules->property_names, name)) {
        return KEYWORD_PROPERTY_NAMES;
    }
    return !is_declared && is_false(rules->additional) ? KEYWORD_ADDITIONAL_PROPERTIES
                                                       : KEYWORD_NONE;
}

static void check_required_name(const Conjunction *all, const JsonValue *name) {
    Solver *solver = &all->linter->solver;
    for (uint32_t index = 0; index < all->walk.count && solver_spend(solver, 1); index++) {
        const SchemaNode *node = all->walk.nodes[index];
        Keyword keyword = node->object ? forbidding_keyword(solver, node, name) : KEYWORD_NONE;
        if (keyword != KEYWORD_NONE && solver->steps >= 0) {
            LintRule rule = {"required_forbidden",
                             "allow the name in the schema that forbids it, or don't require it",
                             all->types == JSON_OBJECT};
            linter_add(all->linter, rule, name, "\"%.*s\" is required, but \"%s\" forbids it",
                       TEXT_ARGUMENTS(json_text(name)), keyword_name(keyword));
            return;
        }
    }
}

static void check_required(const Conjunction *all) {
    for (uint32_t index = 0; index < all->walk.count; index++) {
        const ObjectRules *rules = all->walk.nodes[index]->object;
        if (rules && json_is(rules->required, JSON_ARRAY) && all->linter->solver.steps >= 0) {
            JSON_EACH_ITEM(name, rules->required) {
                if (json_is(name, JSON_STRING)) {
                    check_required_name(all, name);
                }
            }
        }
    }
}

/* One that only refers to another has no conflict of its own. */
static bool only_refers(const SchemaNode *node) {
    return node->shortcut && node->shortcut != node;
}

void lint_conflicts(Linter *linter, const SchemaNode *node) {
    const CountRange any = {0, NO_MOST};
    if (only_refers(node)) {
        return;
    }
    Conjunction all = {.linter = linter,
                       .node = node,
                       .types = JSON_ANY,
                       .length = any,
                       .items = any,
                       .members = any};
    in_place_walk_begin(&all.walk, node, FOLLOW_CONJUNCTS);
    for (const SchemaNode *part; (part = in_place_walk_next(&all.walk));) {
        /* `false` says on purpose that nothing passes. */
        if (node_is_false(part) || !solver_spend(&linter->solver, 1)) {
            return;
        }
        take(&all, part);
    }
    if (all.types == 0) {
        linter_add(linter, conflict_rule(&all, 0), node->source,
                   "the schemas that apply here have no type in common");
    }
    check_numbers(&all);
    check_count(&all, JSON_STRING, all.length, "characters");
    check_count(&all, JSON_ARRAY, all.items, "items");
    check_count(&all, JSON_OBJECT, all.members, "members");
    if (node->array && node->array->contains) {
        check_count(&all, JSON_ARRAY, node->array->contains_count, "matching items");
    }
    if (all.types & JSON_OBJECT) {
        check_required(&all);
    }
}
