/* Descends through the text and the schema together, for as long as each member or item can be
 * judged alone. Scalars, and containers whose keywords need all of them at once, go to the
 * evaluator. skim_value.h says what the functions return.
 *
 * The keywords of objects and arrays are written a second time here, for the nodes that
 * schema/dispatch.c marks in `skims` and those that schema/merge.c merges. Invariant: a skim gives
 * a verdict only on a text that the reader would accept, and it is the evaluator's verdict. Giving
 * up is always safe. */
#include "eval/skim.h"

#include "eval/modes.h"

static const Mode mode = MODE_VERDICT;

#include "eval/skim_merged.h"

enum {
    MOST_FINGERPRINTS = MOST_OPEN_NAMES / 2,
    MOST_REREADINGS = 4 /* Of the whole text, in sum. */
};

/* For a member that several schemas speak of. */
static NEVER_INLINE char *check_shared_member(Skim *skim, char *cursor, const ObjectRules *rules,
                                              const NameEntry *entry, const JsonValue *name) {
    Evaluator *evaluator = skim->evaluator;
    cursor = parser_read_apart(&skim->parser, cursor);
    const JsonValue *value = skim->parser.values;
    bool is_fit =
        cursor && (!entry || !entry->schema || apply_for_verdict(evaluator, entry->schema, value));
    for (uint32_t rule = 0; is_fit && rule < rules->pattern_count; rule++) {
        const PatternProperty *property = &rules->patterns[rule];
        is_fit = !matches_pattern(evaluator, &property->pattern, name) ||
                 apply_for_verdict(evaluator, property->schema, value);
    }
    return conclude(skim, cursor, is_fit);
}

static NEVER_INLINE char *skim_patterned_member(Skim *skim, char *cursor, const ObjectRules *rules,
                                                const NameEntry *entry, Text text) {
    JsonValue name = string_of(text);
    if (rules->property_names && !string_fits(skim, rules->property_names, text)) {
        return conclude(skim, skim_any_value(skim, cursor, NULL), false);
    }
    const SchemaNode *schema = entry ? entry->schema : NULL;
    for (uint32_t rule = 0; rule < rules->pattern_count; rule++) {
        if (matches_pattern(skim->evaluator, &rules->patterns[rule].pattern, &name)) {
            if (schema) {
                return check_shared_member(skim, cursor, rules, entry, &name);
            }
            schema = rules->patterns[rule].schema;
        }
    }
    return skim_any_value(skim, cursor, schema ? schema : rules->additional);
}

static ALWAYS_INLINE char *skim_member_value(Skim *skim, char *cursor, const ObjectRules *rules,
                                             const NameEntry *entry, Text name) {
    const SchemaNode *schema = NULL;
    unsigned settled = JSON_ANY;
    if (LIKELY(entry && entry->is_direct)) {
        schema = entry->schema;
        settled = entry->settled;
    } else if (!rules->ignores_names) {
        return skim_patterned_member(skim, cursor, rules, entry, name);
    } else if (rules->additional) {
        schema = rules->additional;
        settled = schema->settled;
    }
    return skim_value(skim, cursor, schema, settled);
}

/* A refused member refuses its object, unless its name comes again and so replaces it. */
static NEVER_INLINE char *refuse_object(Skim *skim, NotedNames noted, uint32_t refused_hash) {
    char *cursor = take_refusal(skim);
    if (!cursor) {
        return NULL;
    }
    while (find_next_name(&cursor)) {
        Text name;
        cursor = parser_read_name(&skim->parser, cursor, &name);
        uint32_t hash = cursor ? hash_of(NULL, name) : 0;
        if (!cursor || hash == refused_hash ||
            (skim->wants_distinct_names && !note_new_name(skim, &noted, hash))) {
            return NULL;
        }
        cursor = skim_any_value(skim, cursor, NULL);
        if (!cursor) {
            return NULL;
        }
    }
    skim->name_count = noted.first;
    return *cursor == '}' ? conclude(skim, cursor + 1, false) : NULL;
}

/* A number that equal items of an array share, so that items with different ones differ. For an
 * object it is a sum over the declared members that hold strings. */
typedef struct {
    uint64_t hash;
    uint64_t slots; /* A bit for each declared member so far. Some share one. */
    bool is_known;
} Fingerprint;

/* `value` is still unread. A string with escapes has many spellings, and of two members with one
 * name only the last counts, so either spoils the sum. */
static ALWAYS_INLINE void add_to_fingerprint(Skim *skim, Fingerprint *print, size_t slot,
                                             char *value) {
    uint64_t bit = UINT64_C(1) << slot % 64;
    print->is_known &= !(print->slots & bit);
    print->slots |= bit;
    if (*value == '"') {
        const char *end = parser_next_mark(&skim->parser, value + 1);
        print->is_known &= *end == '"';
        print->hash += hash_of_ends((Text){value + 1, (size_t)(end - value - 1)}) * (2 * slot + 1);
    }
}

/* `print` may be NULL. `wants_distinct_names` is the skim's, as a constant where that pays. */
static ALWAYS_INLINE char *skim_members(Skim *skim, char *start, const SchemaNode *node,
                                        Fingerprint *print, bool wants_distinct_names) {
    const ObjectRules *rules = node->object;
    char *cursor = skip_space(start + 1);
    NotedNames noted = {.first = skim->name_count};
    uint32_t required = 0; /* The bits of the required names that it has. */
    uint32_t count = 0;
    for (bool more = *cursor == '"'; more; more = find_next_name(&cursor), count++) {
        Text name;
        cursor = parser_read_name(&skim->parser, cursor, &name);
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
        const NameEntry *entry = name_table_find_by_hint(&rules->names, name);
        if (wants_distinct_names && !note_new_name(skim, &noted, hash_of(entry, name))) {
            return NULL;
        }
        if (print && entry) {
            add_to_fingerprint(skim, print, (size_t)(entry - rules->names.slots), cursor);
        }
        required |= entry ? entry->required : 0;
        cursor = skim_member_value(skim, cursor, rules, entry, name);
        if (UNLIKELY(!cursor)) {
            return refuse_object(skim, noted, hash_of(entry, name));
        }
    }
    skim->name_count = noted.first;
    if (UNLIKELY(*cursor != '}')) {
        return NULL;
    }
    if (UNLIKELY(count > rules->count.most)) { /* A name may have been counted twice. */
        return evaluate_again(skim, start, cursor, node);
    }
    bool has_required = required == (UINT64_C(1) << rules->required_count) - 1;
    return conclude(skim, cursor + 1, has_required && count >= rules->count.least);
}

static NEVER_INLINE char *skim_distinct_members(Skim *skim, char *start, const SchemaNode *node) {
    return skim_members(skim, start, node, NULL, true);
}

static char *skim_plain_object(Skim *skim, char *start, const SchemaNode *node) {
    if (!enter_container(skim)) {
        return NULL;
    }
    return leave_container(skim, skim->wants_distinct_names
                                     ? skim_distinct_members(skim, start, node)
                                     : skim_members(skim, start, node, NULL, false));
}

/* A refused item refuses its array, but the syntax of the rest is still to be checked. */
static NEVER_INLINE char *refuse_array(Skim *skim) {
    char *cursor = take_refusal(skim);
    while (cursor && take_comma(&cursor)) {
        cursor = skim_any_value(skim, cursor, NULL);
    }
    return cursor && *cursor == ']' ? conclude(skim, cursor + 1, false) : NULL;
}

static ALWAYS_INLINE char *close_array(Skim *skim, char *cursor, const ArrayRules *rules,
                                       uint32_t count) {
    return *cursor == ']' ? conclude(skim, cursor + 1, is_within_range(count, rules->count)) : NULL;
}

static ALWAYS_INLINE char *skim_items(Skim *skim, char *cursor, const ArrayRules *rules) {
    const SchemaNode *schema = rules->items;
    unsigned settled = schema ? schema->settled : JSON_ANY;
    uint32_t count = 0;
    for (bool more = *cursor != ']'; more; more = take_comma(&cursor), count++) {
        cursor = skim_value(skim, cursor, schema, settled);
        if (UNLIKELY(!cursor)) {
            return refuse_array(skim);
        }
    }
    return close_array(skim, cursor, rules, count);
}

static NEVER_INLINE char *skim_tuple(Skim *skim, char *cursor, const ArrayRules *rules) {
    uint32_t count = 0;
    for (bool more = *cursor != ']'; more; more = take_comma(&cursor), count++) {
        const SchemaNode *schema =
            count < rules->prefix.count ? rules->prefix.nodes[count] : rules->items;
        cursor = skim_any_value(skim, cursor, schema);
        if (UNLIKELY(!cursor)) {
            return refuse_array(skim);
        }
    }
    return close_array(skim, cursor, rules, count);
}

static NEVER_INLINE char *skim_unique_object(Skim *skim, char *start, const SchemaNode *node,
                                             Fingerprint *restrict print) {
    if (!enter_container(skim)) {
        return NULL;
    }
    return leave_container(skim,
                           skim_members(skim, start, node, print, skim->wants_distinct_names));
}

/* Leaves the item unread if it has no fingerprint. */
static ALWAYS_INLINE char *skim_unique_item(Skim *skim, char *cursor, const SchemaNode *schema,
                                            Fingerprint *print) {
    if (*cursor == '"') {
        Text string;
        cursor = parser_read_text(&skim->parser, cursor, &string);
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
        print->hash = (uint64_t)hash_of(NULL, string) << 32;
        return conclude(skim, cursor,
                        !schema || (schema->settled & JSON_STRING) ||
                            string_fits(skim, schema, string));
    }
    const SchemaNode *node = schema && *cursor == '{' ? node_for(schema, JSON_OBJECT) : NULL;
    if (!node || !(node->skims & JSON_OBJECT)) {
        print->is_known = false;
        return cursor;
    }
    return skim_unique_object(skim, cursor, node, print);
}

/* Any doubt about `uniqueItems` is left to the evaluator. */
static NEVER_INLINE char *skim_unique_items(Skim *skim, char *start, const SchemaNode *node) {
    char *cursor = skip_space(start + 1);
    NotedNames noted = {.first = skim->name_count};
    uint32_t count = 0;
    for (bool more = *cursor != ']'; more; more = take_comma(&cursor), count++) {
        Fingerprint print = {.is_known = true};
        cursor = skim_unique_item(skim, cursor, node->array->items, &print);
        if (UNLIKELY(!cursor)) {
            skim->name_count = noted.first;
            return refuse_array(skim);
        }
        if (!print.is_known || count == MOST_FINGERPRINTS ||
            !note_new_name(skim, &noted, (uint32_t)(print.hash >> 32))) {
            skim->name_count = noted.first;
            return evaluate_again(skim, start, cursor, node);
        }
    }
    skim->name_count = noted.first;
    return close_array(skim, cursor, node->array, count);
}

static char *skim_array(Skim *skim, char *start, const SchemaNode *node) {
    if (UNLIKELY(!(node->skims & JSON_ARRAY))) {
        if (!node->joined_array) {
            return evaluate_apart(skim, start, node);
        }
        node = node->joined_array;
    }
    if (!enter_container(skim)) {
        return NULL;
    }
    const ArrayRules *rules = node->array;
    if (rules->unique) {
        return leave_container(skim, skim_unique_items(skim, start, node));
    }
    char *cursor = skip_space(start + 1);
    return leave_container(skim, rules->prefix.count > 0 ? skim_tuple(skim, cursor, rules)
                                                         : skim_items(skim, cursor, rules));
}

bool skim_suits(const SchemaNode *node) {
    const SchemaNode *for_object = node_for(node, JSON_OBJECT);
    const SchemaNode *for_array = node_for(node, JSON_ARRAY);
    return (for_object->skims & JSON_OBJECT) || for_object->merged || for_object->variants ||
           (node->settled & JSON_CONTAINER) || (for_array->skims & JSON_ARRAY) ||
           for_array->joined_array;
}

/* Who wants distinct names also wants the reasons for a failure, so a refusal is of no use. */
static ALWAYS_INLINE SkimVerdict skim_text(Evaluator *evaluator, const SchemaNode *node,
                                           JsonReader *reader, Text text,
                                           bool wants_distinct_names) {
    Skim skim;
    JsonDocument document;
    skim.evaluator = evaluator;
    skim.source = text;
    skim.refused_end = NULL;
    skim.refusal_takers = !wants_distinct_names;
    skim.bytes_to_reread = (uint64_t)text.length * MOST_REREADINGS;
    skim.wants_distinct_names = wants_distinct_names;
    skim.name_count = 0;
    if (!skim_suits(node) || !parser_begin(&skim.parser, reader, text, &document)) {
        return SKIM_UNSURE;
    }
    eval_begin(evaluator);
    /* A skim reads each value over the one before, so it can't use the memo. It gives up where
     * the evaluator would start to. */
    int64_t ordinary = eval_ordinary_steps(text.length);
    evaluator->steps = evaluator->steps < ordinary ? evaluator->steps : ordinary;
    const char *text_end = skim.parser.copy + text.length;
    char *end = skim_value(&skim, skip_space(skim.parser.copy), node, node->settled);
    SkimVerdict verdict = end ? SKIM_VALID : SKIM_INVALID;
    end = end ? end : take_refusal(&skim);
    bool is_whole = end && (end == text_end || skip_space(end) == text_end);
    bool is_sure = eval_end(evaluator, is_whole) == OUTCOME_VALID &&
                   !(wants_distinct_names && document.duplicate_count > 0);
    return is_sure ? verdict : SKIM_UNSURE;
}

SkimVerdict skim_verdict(Evaluator *evaluator, const SchemaNode *node, JsonReader *reader,
                         Text text) {
    return skim_text(evaluator, node, reader, text, false);
}

bool skim_proves_valid_and_distinct(Evaluator *evaluator, const SchemaNode *node,
                                    JsonReader *reader, Text text) {
    return skim_text(evaluator, node, reader, text, true) == SKIM_VALID;
}
