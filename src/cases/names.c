/* Makes up names for members that a schema does not declare. */
#include "cases/search.h"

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

static bool matches_any_pattern(Workshop *workshop, const SchemaNode *node, Text name) {
    for (uint32_t index = 0; node && node->object && index < node->object->pattern_count; index++) {
        if (workshop_matches(workshop, node->object->patterns[index].pattern.regex, name)) {
            return true;
        }
    }
    return false;
}

/* After the plain ones come those that few patterns take. */
static Text plain_name(Workshop *workshop, uint32_t turn, uint32_t number) {
    static const char *const stems[] = {"extra", "Extra", "0", "!", " ", "", "\n"};
    buffer_append_string(&workshop->string, stems[turn % COUNT_OF(stems)]);
    number += turn / (uint32_t)COUNT_OF(stems);
    if (number > 0) {
        buffer_append_unsigned(&workshop->string, number);
    }
    return workshop_keep(workshop, &workshop->string);
}

static Text allowed_name(Workshop *workshop, const Shape *names, uint32_t variant) {
    Demand demand = {.types = JSON_STRING, .variant = variant};
    const JsonValue *name =
        workshop_read(workshop, search_value(workshop, names, &demand, (Taker){0}));
    return name ? json_text(name) : NO_TEXT;
}

const JsonValue *search_new_name(Workshop *workshop, const Shape *shape, const Parts *parts,
                                 const SchemaNode *owner, const Pattern *pattern) {
    Shape names = shape_of_names(workshop, shape);
    uint32_t undeclared = 0;
    for (uint32_t index = 0; index < parts->list.count; index++) {
        undeclared += !is_declared(shape, parts_at(parts, index)->name);
    }
    workshop_spend(workshop, parts->list.count);
    for (uint32_t turn = 0; turn < NAMES_TRIED && workshop->steps >= 0; turn++) {
        uint32_t round = names.facets.count > 0 ? turn / 2 : turn;
        Text text;
        if (names.facets.count > 0 && turn % 2 == 1) {
            text = allowed_name(workshop, &names, undeclared + round);
        } else if (pattern) {
            CountRange any = {0, NO_MOST};
            text = workshop_sample(workshop, pattern->regex, any, undeclared + round);
        } else {
            text = plain_name(workshop, round, undeclared);
        }
        const JsonValue *name = workshop_name(workshop, text);
        if (name && !is_declared(shape, name) && parts_find(workshop, parts, name) == NO_PART &&
            (pattern ? workshop_matches(workshop, pattern->regex, json_text(name))
                     : !matches_any_pattern(workshop, owner, json_text(name))) &&
            shape_accepts(workshop, &names, name)) {
            return name;
        }
    }
    return NULL;
}
