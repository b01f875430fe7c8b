/* Only `properties` with a list of strings counts as speaking of a tag. */
#include "schema/known_tag.h"

#include "schema/in_place.h"
#include "schema/string_list.h"

enum {
    MOST_CONJUNCTS = 8,
    MOST_NAMES_IN_CONDITION = 4
};

static StringList list_for(const SchemaNode *node, const JsonValue *name) {
    const SchemaNode *schema = node_property(node, name);
    return schema ? string_list_of(schema) : (StringList){0};
}

static const JsonValue *tag_of_condition(const SchemaNode *condition) {
    condition = node_for(condition, JSON_OBJECT);
    const JsonValue *properties = condition->object ? condition->object->properties : NULL;
    if (!properties || properties->length > MOST_NAMES_IN_CONDITION) {
        return NULL;
    }
    JSON_EACH_MEMBER(name, properties) {
        StringList list = list_for(condition, name);
        if (list.values && (list.values->types & JSON_STRING)) {
            return name;
        }
    }
    return NULL;
}

static const JsonValue *tag_of(const InPlaceRules *rules) {
    if (!rules) {
        return NULL;
    }
    const JsonValue *of_union = rules->one_of.tag ? rules->one_of.tag : rules->any_of.tag;
    return of_union || !rules->condition ? of_union : tag_of_condition(rules->condition);
}

static void add_string(TagStrings *tag, const JsonValue *string) {
    for (uint32_t index = 0; index < tag->count; index++) {
        if (text_equal(json_text(tag->strings[index]), json_text(string))) {
            return;
        }
    }
    if (tag->count < MOST_TAG_STRINGS) {
        tag->strings[tag->count++] = string;
    }
}

/* Returns the work that it took. */
static size_t add_strings(TagStrings *tag, const ValueSet *values) {
    const JsonValue *value = values->first;
    for (uint32_t left = values->count; left > 0; left--, value = json_next(value)) {
        if (value->tag & JSON_STRING) {
            add_string(tag, value);
        }
    }
    return values->count;
}

size_t tag_strings_find(TagStrings *tag, const SchemaNode *node) {
    InPlaceWalk walk;
    in_place_walk_begin(&walk, node, FOLLOW_UNIONS | FOLLOW_IF | FOLLOW_THEN_ELSE);
    tag->name = NULL;
    tag->count = 0;
    while (!tag->name && (node = in_place_walk_next(&walk))) {
        tag->name = tag_of(node->in_place);
    }
    size_t work = 0;
    in_place_walk_rewind(&walk);
    while (tag->name && tag->count < MOST_TAG_STRINGS && (node = in_place_walk_next(&walk))) {
        StringList list = list_for(node, tag->name);
        work += list.values ? add_strings(tag, list.values) : 0;
    }
    return work + walk.count;
}

NEVER_INLINE bool known_tag_refutes(KnownTag tag, const SchemaNode *node) {
    InPlaceWalk walk;
    in_place_walk_begin(&walk, tag.name ? node : NULL, FOLLOW_CONJUNCTS);
    walk.most = MOST_CONJUNCTS;
    while ((node = in_place_walk_next(&walk))) {
        StringList list = list_for(node, tag.name);
        if (list.values && !string_list_allows(list, tag.string)) {
            return true;
        }
    }
    return false;
}

static bool speaks_only_of(const ObjectRules *rules, const JsonValue *name) {
    const NameEntry *entry = name_table_find(&rules->names, name);
    return entry && entry->schema && rules->properties->length == 1 &&
           rules->required_count == (entry->required ? 1 : 0) && !rules->additional &&
           rules->pattern_count == 0 && !rules->property_names && rules->dependency_count == 0 &&
           rules->count.least <= 1 && rules->count.most == NO_MOST;
}

bool known_tag_proves(KnownTag tag, const SchemaNode *node) {
    node = node_for(node, JSON_OBJECT);
    if (!tag.name || !(node->skims & JSON_OBJECT) || !speaks_only_of(node->object, tag.name)) {
        return false;
    }
    StringList list = list_for(node, tag.name);
    return list.values && string_list_allows(list, tag.string);
}
