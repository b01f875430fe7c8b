/* A list comes from `enum` or `const`, alone or under `not`. */
#include "schema/string_list.h"

enum {
    MOST_STRINGS_IN_LIST = 128
};

static bool takes_any_string_itself(const SchemaNode *node) {
    return (node->types & JSON_STRING) && !node->string;
}

static const ValueSet *sole_value_set(const SchemaNode *node) {
    node = node_for(node, JSON_STRING);
    if (!takes_any_string_itself(node) || node->in_place || (node->enumeration && node->constant)) {
        return NULL;
    }
    const ValueSet *values = node->enumeration ? node->enumeration : node->constant;
    return values && values->count <= MOST_STRINGS_IN_LIST ? values : NULL;
}

static bool only_negates(const InPlaceRules *rules) {
    return rules && rules->negated && !rules->reference.target &&
           !rules->dynamic_reference.target && !rules->condition && rules->all_of.count == 0 &&
           rules->any_of.count == 0 && rules->one_of.count == 0;
}

StringList string_list_of(const SchemaNode *node) {
    node = node_for(node, JSON_STRING);
    if (only_negates(node->in_place) && takes_any_string_itself(node) && !node->enumeration &&
        !node->constant) {
        return (StringList){sole_value_set(node->in_place->negated), true};
    }
    return (StringList){sole_value_set(node), false};
}

bool string_list_allows(StringList list, Text string) {
    const JsonValue *value = list.values->first;
    for (uint32_t left = list.values->count; left > 0; left--, value = json_next(value)) {
        if ((value->tag & JSON_STRING) && text_equal(json_text(value), string)) {
            return !list.is_negated;
        }
    }
    return list.is_negated;
}
