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
                                                const NameEntry *entry, JsonValue name) {
    if (rules->property_names &&
        !apply_for_verdict(skim->evaluator, rules->property_names, &name)) {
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
                                             const NameEntry *entry, const JsonValue *name) {
    if (UNLIKELY(rules->pattern_count > 0 || rules->property_names)) {
        return skim_patterned_member(skim, cursor, rules, entry, *name);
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

/* A refused member refuses its object, unless its name comes again and so replaces it. */
static NEVER_INLINE char *refuse_object(Skim *skim, NotedNames noted, uint32_t refused_hash) {
    char *cursor = take_refusal(skim);
    if (!cursor) {
        return NULL;
    }
    while (take_comma(&cursor)) {
        JsonValue name;
        cursor = read_name(skim, cursor, &name);
        if (!cursor || name_hash(&name) == refused_hash ||
            (skim->wants_distinct_names && !note_new_name(skim, &noted, name_hash(&name)))) {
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

static ALWAYS_INLINE char *skim_members(Skim *skim, char *start, const SchemaNode *node) {
    const ObjectRules *rules = node->object;
    char *cursor = skip_space(start + 1);
    NotedNames noted = {.first = skim->name_count};
    uint32_t required = 0; /* The bits of the required names that it has. */
    uint32_t count = 0;
    for (bool more = *cursor != '}'; more; more = take_comma(&cursor), count++) {
        JsonValue name;
        cursor = read_name(skim, cursor, &name);
        if (UNLIKELY(!cursor) ||
            (skim->wants_distinct_names && !note_new_name(skim, &noted, name_hash(&name)))) {
            return NULL;
        }
        const NameEntry *entry = name_table_find(&rules->names, &name);
        required |= entry ? entry->required : 0;
        cursor = skim_member_value(skim, cursor, rules, entry, &name);
        if (UNLIKELY(!cursor)) {
            return refuse_object(skim, noted, name_hash(&name));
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

static char *skim_object(Skim *skim, char *start, const SchemaNode *node) {
    if (!(node->skims & JSON_OBJECT)) {
        return node->merged ? skim_merged(skim, start, node) : evaluate_apart(skim, start, node);
    }
    return enter_container(skim) ? leave_container(skim, skim_members(skim, start, node)) : NULL;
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

/* Strings with different hashes differ. Any other doubt about `uniqueItems` is the evaluator's. */
static NEVER_INLINE char *skim_unique_strings(Skim *skim, char *start, const SchemaNode *node) {
    const SchemaNode *schema = node->array->items;
    char *cursor = skip_space(start + 1);
    NotedNames noted = {.first = skim->name_count};
    bool are_fit = true;
    uint32_t count = 0;
    for (bool more = *cursor != ']'; more; more = take_comma(&cursor), count++) {
        JsonValue string;
        bool is_string = *cursor == '"';
        cursor = is_string ? parser_read_string(&skim->parser, cursor, &string) : cursor;
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
        if (!is_string || !note_new_name(skim, &noted, name_tag(string.text, string.length))) {
            skim->name_count = noted.first;
            return evaluate_again(skim, start, cursor, node);
        }
        are_fit = are_fit && (!schema || apply_for_verdict(skim->evaluator, schema, &string));
    }
    skim->name_count = noted.first;
    cursor = close_array(skim, cursor, node->array, count);
    return cursor ? conclude(skim, cursor, are_fit) : NULL;
}

static char *skim_array(Skim *skim, char *start, const SchemaNode *node) {
    if (!(node->skims & JSON_ARRAY)) {
        return evaluate_apart(skim, start, node);
    }
    if (!enter_container(skim)) {
        return NULL;
    }
    const ArrayRules *rules = node->array;
    if (rules->unique) {
        return leave_container(skim, skim_unique_strings(skim, start, node));
    }
    char *cursor = skip_space(start + 1);
    return leave_container(skim, rules->prefix.count > 0 ? skim_tuple(skim, cursor, rules)
                                                         : skim_items(skim, cursor, rules));
}

bool skim_suits(const SchemaNode *node) {
    const SchemaNode *for_object = node_for(node, JSON_OBJECT);
    return (for_object->skims & JSON_OBJECT) || for_object->merged ||
           (node->settled & JSON_CONTAINER) || (node_for(node, JSON_ARRAY)->skims & JSON_ARRAY);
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
