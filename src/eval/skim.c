/* Descends through the text and the schema together, for as long as each member or item has one
 * schema and can be judged alone. Scalars, and containers whose keywords need all of them at once,
 * go to the evaluator. As in json/parser.h, functions return the place after what they read, or
 * NULL to give up.
 *
 * The keywords of objects and arrays are written a second time here, for the nodes that
 * schema/dispatch.c marks in `skims`. Invariant: a skim succeeds only on a text that the reader and
 * the evaluator would accept. Giving up is always safe. */
#include "eval/skim.h"

#include "eval/modes.h"
#include "json/parser.h"

static const Mode mode = MODE_VERDICT;

#include "eval/keywords.h"

enum {
    MOST_OPEN_NAMES = 256
};

typedef struct {
    Parser parser;
    Evaluator *evaluator;
    bool wants_distinct_names;
    /* If so, a stack of the hashes of the names so far, in all the objects that are open. */
    uint32_t name_count;
    uint32_t name_hashes[MOST_OPEN_NAMES];
} Skim;

/* What is remembered of an object while its members go by. */
typedef struct {
    uint32_t required;   /* The bits of the required names that it has. */
    uint32_t first_name; /* Where its names start in the stack. */
    uint64_t
        hash_bits; /* One bit for each name, chosen by its hash. A clear bit spares a search. */
} SkimmedObject;

/* False if the object may have had this name before: two hashes are equal, or the stack is full. */
static ALWAYS_INLINE bool note_new_name(Skim *skim, SkimmedObject *object, uint32_t hash) {
    uint64_t bit = UINT64_C(1) << (hash >> 26);
    if (object->hash_bits & bit) {
        for (uint32_t index = object->first_name; index < skim->name_count; index++) {
            if (skim->name_hashes[index] == hash) {
                return false;
            }
        }
    }
    if (UNLIKELY(skim->name_count == MOST_OPEN_NAMES)) {
        return false;
    }
    object->hash_bits |= bit;
    skim->name_hashes[skim->name_count++] = hash;
    return true;
}

/* For a container that the schema lets by. Only the reader proper counts duplicate names. */
static ALWAYS_INLINE char *skip_container(Skim *skim, char *cursor) {
    return skim->wants_distinct_names ? parser_read_apart(&skim->parser, cursor)
                                      : parser_skip_container(&skim->parser, cursor);
}

static char *skim_container(Skim *skim, char *cursor, const SchemaNode *node, JsonType type);

static ALWAYS_INLINE bool scalar_fits(Skim *skim, const SchemaNode *node, const JsonValue *value) {
    node = node_for(node, value->tag);
    return node->in_place ? eval_verdict(skim->evaluator, node, value)
                          : check_own_keywords(skim->evaluator, node, value);
}

/* `settled` is the node's, which may be NULL if that is JSON_ANY. */
static ALWAYS_INLINE char *skim_value(Skim *skim, char *cursor, const SchemaNode *node,
                                      unsigned settled) {
    JsonValue scalar;
    if (*cursor == '"') {
        cursor = parser_read_string(&skim->parser, cursor, &scalar);
        return cursor && ((settled & JSON_STRING) || scalar_fits(skim, node, &scalar)) ? cursor
                                                                                       : NULL;
    }
    if (*cursor == '{' || *cursor == '[') {
        JsonType type = *cursor == '{' ? JSON_OBJECT : JSON_ARRAY;
        return settled & type ? skip_container(skim, cursor)
                              : skim_container(skim, cursor, node_for(node, type), type);
    }
    cursor = parser_read_unquoted(&skim->parser, cursor, &scalar);
    return cursor && ((settled & scalar.tag) || scalar_fits(skim, node, &scalar)) ? cursor : NULL;
}

/* For a member that several schemas speak of. */
static NEVER_INLINE char *check_shared_member(Skim *skim, char *cursor, const ObjectRules *rules,
                                              const NameEntry *entry, const JsonValue *name) {
    Evaluator *evaluator = skim->evaluator;
    cursor = parser_read_apart(&skim->parser, cursor);
    const JsonValue *value = skim->parser.values;
    bool fits =
        cursor && (!entry || !entry->schema || apply_for_verdict(evaluator, entry->schema, value));
    for (uint32_t rule = 0; fits && rule < rules->pattern_count; rule++) {
        const PatternProperty *property = &rules->patterns[rule];
        fits = !matches_pattern(evaluator, &property->pattern, name) ||
               apply_for_verdict(evaluator, property->schema, value);
    }
    return fits ? cursor : NULL;
}

static NEVER_INLINE char *skim_patterned_member(Skim *skim, char *cursor, const ObjectRules *rules,
                                                const NameEntry *entry, const JsonValue *name) {
    if (rules->property_names && !apply_for_verdict(skim->evaluator, rules->property_names, name)) {
        return NULL;
    }
    const SchemaNode *schema = entry ? entry->schema : NULL;
    for (uint32_t rule = 0; rule < rules->pattern_count; rule++) {
        if (matches_pattern(skim->evaluator, &rules->patterns[rule].pattern, name)) {
            if (schema) {
                return check_shared_member(skim, cursor, rules, entry, name);
            }
            schema = rules->patterns[rule].schema;
        }
    }
    schema = schema ? schema : rules->additional;
    return skim_value(skim, cursor, schema, schema ? schema->settled : JSON_ANY);
}

static ALWAYS_INLINE char *skim_member(Skim *skim, char *cursor, const ObjectRules *rules,
                                       SkimmedObject *object) {
    JsonValue name;
    cursor = *cursor == '"' ? parser_read_string(&skim->parser, cursor, &name) : NULL;
    cursor = cursor ? parser_read_colon(&skim->parser, cursor) : NULL;
    if (UNLIKELY(!cursor)) {
        return NULL;
    }
    JsonValue hashed = name_from_string(&name);
    if (skim->wants_distinct_names && !note_new_name(skim, object, name_hash(&hashed))) {
        return NULL;
    }
    const NameEntry *entry = name_table_find(&rules->names, &hashed);
    object->required |= entry ? entry->required : 0;
    if (UNLIKELY(rules->pattern_count > 0 || rules->property_names)) {
        return skim_patterned_member(skim, cursor, rules, entry, &name);
    }
    const SchemaNode *schema = rules->additional;
    unsigned settled = JSON_ANY;
    if (entry && entry->schema) {
        schema = entry->schema;
        settled = entry->settled;
    } else if (schema) {
        settled = schema->settled;
    }
    return skim_value(skim, cursor, schema, settled);
}

static ALWAYS_INLINE bool is_within_range(uint32_t count, CountRange range) {
    return count >= range.least && count <= range.most;
}

static ALWAYS_INLINE char *skim_members(Skim *skim, char *cursor, const ObjectRules *rules) {
    uint32_t count = 0;
    SkimmedObject object = {.first_name = skim->name_count};
    for (bool more = *cursor != '}'; more; more = take_comma(&cursor), count++) {
        cursor = skim_member(skim, cursor, rules, &object);
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
    }
    skim->name_count = object.first_name;
    bool has_required = object.required == (UINT64_C(1) << rules->required_count) - 1;
    return *cursor == '}' && has_required && is_within_range(count, rules->count) ? cursor + 1
                                                                                  : NULL;
}

static ALWAYS_INLINE char *skim_items(Skim *skim, char *cursor, const ArrayRules *rules) {
    const SchemaNode *schema = rules->items;
    uint32_t count = 0;
    for (bool more = *cursor != ']'; more; more = take_comma(&cursor), count++) {
        cursor = skim_value(skim, cursor, schema, schema->settled);
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
    }
    return *cursor == ']' && is_within_range(count, rules->count) ? cursor + 1 : NULL;
}

static char *skim_container(Skim *skim, char *cursor, const SchemaNode *node, JsonType type) {
    Parser *parser = &skim->parser;
    Evaluator *evaluator = skim->evaluator;
    if (!(node->skims & type)) {
        cursor = parser_read_apart(parser, cursor);
        return cursor && eval_verdict(evaluator, node, parser->values) ? cursor : NULL;
    }
    if (UNLIKELY(parser->depth_left == 0 || evaluator->depth_left == 0)) {
        return NULL;
    }
    parser->depth_left--;
    evaluator->depth_left--;
    cursor = skip_space(cursor + 1);
    cursor = type == JSON_OBJECT ? skim_members(skim, cursor, node->object)
                                 : skim_items(skim, cursor, node->array);
    parser->depth_left++;
    evaluator->depth_left++;
    return cursor;
}

bool skim_suits(const SchemaNode *node) {
    return (node->settled & JSON_CONTAINER) || (node_for(node, JSON_OBJECT)->skims & JSON_OBJECT) ||
           (node_for(node, JSON_ARRAY)->skims & JSON_ARRAY);
}

static bool skim_text(Evaluator *evaluator, const SchemaNode *node, JsonReader *reader, Text text,
                      bool wants_distinct_names) {
    Skim skim;
    JsonDocument document;
    skim.evaluator = evaluator;
    skim.wants_distinct_names = wants_distinct_names;
    skim.name_count = 0;
    if (!skim_suits(node) || !parser_begin(&skim.parser, reader, text, &document)) {
        return false;
    }
    eval_begin(evaluator);
    const char *text_end = skim.parser.copy + text.length;
    char *end = skim_value(&skim, skip_space(skim.parser.copy), node, node->settled);
    bool is_whole = end && (end == text_end || skip_space(end) == text_end);
    return eval_end(evaluator, is_whole) == OUTCOME_VALID &&
           !(wants_distinct_names && document.duplicate_count > 0);
}

bool skim_proves_valid(Evaluator *evaluator, const SchemaNode *node, JsonReader *reader,
                       Text text) {
    return skim_text(evaluator, node, reader, text, false);
}

bool skim_proves_valid_and_distinct(Evaluator *evaluator, const SchemaNode *node,
                                    JsonReader *reader, Text text) {
    return skim_text(evaluator, node, reader, text, true);
}
