/* Makes up names for members that a schema does not declare. */
#include "solve/search.h"

enum {
    NAMES_TRIED = 24
};

static bool is_declared(const Shape *shape, const JsonValue *name) {
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const ObjectRules *rules = shape_node(shape, index)->object;
        if (rules && name_table_find_string(&rules->names, name)) {
            return true;
        }
    }
    return false;
}

static bool matches_any_pattern(Solver *solver, const SchemaNode *node, Text name) {
    for (uint32_t index = 0; node && node->object && index < node->object->pattern_count; index++) {
        if (solver_matches(solver, node->object->patterns[index].pattern.regex, name)) {
            return true;
        }
    }
    return false;
}

/* After the plain ones come those that few patterns take. */
static Text plain_name(Solver *solver, uint32_t turn, uint32_t number) {
    static const char *const stems[] = {"extra", "Extra", "0", "!", " ", "", "\n"};
    buffer_append_string(&solver->string, stems[turn % COUNT_OF(stems)]);
    number += turn / (uint32_t)COUNT_OF(stems);
    if (number > 0) {
        buffer_append_unsigned(&solver->string, number);
    }
    return solver_keep(solver, &solver->string);
}

static Text allowed_name(Solver *solver, const Shape *names, uint32_t variant) {
    Demand demand = {.types = JSON_STRING, .variant = variant};
    const JsonValue *name =
        solver_read(solver, search_value(solver, names, &demand, (Acceptor){0}));
    return name ? json_text(name) : NO_TEXT;
}

const JsonValue *search_new_name(Solver *solver, const Shape *shape, const Parts *parts,
                                 const SchemaNode *owner, const Pattern *pattern) {
    Shape names = shape_of_names(solver, shape);
    uint32_t undeclared = 0;
    for (uint32_t index = 0; index < parts->list.count; index++) {
        undeclared += !is_declared(shape, parts_at(parts, index)->name);
    }
    solver_spend(solver, parts->list.count);
    for (uint32_t turn = 0; turn < NAMES_TRIED && solver->steps >= 0; turn++) {
        uint32_t round = names.facets.count > 0 ? turn / 2 : turn;
        Text text;
        if (names.facets.count > 0 && turn % 2 == 1) {
            text = allowed_name(solver, &names, undeclared + round);
        } else if (pattern) {
            CountRange any = {0, NO_MOST};
            text = solver_sample(solver, pattern->regex, any, undeclared + round);
        } else {
            text = plain_name(solver, round, undeclared);
        }
        const JsonValue *name = solver_name(solver, text);
        if (name && !is_declared(shape, name) && parts_find(solver, parts, name) == NO_PART &&
            (pattern ? solver_matches(solver, pattern->regex, json_text(name))
                     : !matches_any_pattern(solver, owner, json_text(name))) &&
            shape_accepts(solver, &names, name)) {
            return name;
        }
    }
    return NULL;
}
