/* The state of a skim, and what it does with one value. Part of skim.c.
 *
 * As in json/parser.h, functions return the place after what they read, or NULL. Here NULL means
 * either that the skim gives up, or, if `refused_end` is set, that the value is sound JSON which
 * surely does not fit. Whoever goes on after a refusal clears it. */
#ifndef ASSAY_EVAL_SKIM_VALUE_H
#define ASSAY_EVAL_SKIM_VALUE_H

#include "eval/keywords.h"
#include "json/parser.h"

enum {
    MOST_OPEN_NAMES = 256
};

typedef struct {
    Parser parser;
    Evaluator *evaluator;
    Text source;
    char *refused_end;       /* The place after the value that was just refused, or NULL. */
    uint32_t refusal_takers; /* How many callers have a use for a refusal. */
    uint64_t bytes_to_reread;
    bool wants_distinct_names;
    /* A stack of the hashes of the names that must not come again, in all the open objects. */
    uint32_t name_count;
    uint32_t name_hashes[MOST_OPEN_NAMES];
} Skim;

/* One container's share of that stack. */
typedef struct {
    uint64_t hash_bits; /* A bit for each name, chosen by its hash. A clear one spares a search. */
    uint32_t first;
} NotedNames;

static ALWAYS_INLINE uint64_t hash_bit(uint32_t hash) {
    return UINT64_C(1) << (hash >> 26);
}

static ALWAYS_INLINE bool may_be_noted(const Skim *skim, const NotedNames *noted, uint32_t hash) {
    if (noted->hash_bits & hash_bit(hash)) {
        for (uint32_t index = noted->first; index < skim->name_count; index++) {
            if (skim->name_hashes[index] == hash) {
                return true;
            }
        }
    }
    return false;
}

/* False if the stack is full. */
static ALWAYS_INLINE bool note_name(Skim *skim, NotedNames *noted, uint32_t hash) {
    if (UNLIKELY(skim->name_count == MOST_OPEN_NAMES)) {
        return false;
    }
    noted->hash_bits |= hash_bit(hash);
    skim->name_hashes[skim->name_count++] = hash;
    return true;
}

static ALWAYS_INLINE bool note_new_name(Skim *skim, NotedNames *noted, uint32_t hash) {
    return !may_be_noted(skim, noted, hash) && note_name(skim, noted, hash);
}

/* What to return for a value that was read up to `end`. */
static ALWAYS_INLINE char *conclude(Skim *skim, char *end, bool is_fit) {
    if (LIKELY(is_fit)) {
        return end;
    }
    skim->refused_end = end;
    return NULL;
}

/* The place after the refused value, or NULL if the skim has given up. */
static ALWAYS_INLINE char *take_refusal(Skim *skim) {
    char *end = skim->refusal_takers > 0 ? skim->refused_end : NULL;
    skim->refused_end = NULL;
    return end;
}

/* Builds the value and leaves it to the evaluator. */
static NEVER_INLINE char *evaluate_apart(Skim *skim, char *cursor, const SchemaNode *node) {
    cursor = parser_read_apart(&skim->parser, cursor);
    return conclude(skim, cursor,
                    cursor && eval_verdict(skim->evaluator, node, skim->parser.values));
}

/* Strings are decoded in place, so a text must be restored to be read again. The allowance keeps
 * nested rereading linear, and the last test keeps the stamps of json/duplicates.h from wrapping
 * around. */
static bool restore_text(Skim *skim, char *start, const char *reached) {
    Parser *parser = &skim->parser;
    size_t length = (size_t)(reached - start);
    if (length > skim->bytes_to_reread || skim->source.length >= UINT32_MAX - parser->stamp_base) {
        return false;
    }
    skim->bytes_to_reread -= length;
    memcpy(start, skim->source.bytes + (start - parser->copy), length);
    return true;
}

/* As evaluate_apart, for a container that was skimmed as far as `reached`. */
static NEVER_INLINE char *evaluate_again(Skim *skim, char *start, const char *reached,
                                         const SchemaNode *node) {
    Parser *parser = &skim->parser;
    if (!restore_text(skim, start, reached)) {
        return NULL;
    }
    parser->depth_left++; /* The container had been entered. */
    char *end = evaluate_apart(skim, start, node);
    parser->depth_left--;
    return end;
}

/* For a container that the schema lets by. Only the reader proper counts duplicate names. */
static ALWAYS_INLINE char *skip_container(Skim *skim, char *cursor) {
    return skim->wants_distinct_names ? parser_read_apart(&skim->parser, cursor)
                                      : parser_skip_container(&skim->parser, cursor);
}

static char *skim_plain_object(Skim *skim, char *start, const SchemaNode *node);
static char *skim_merged(Skim *skim, char *start, const SchemaNode *node,
                         const MergedObject *merged);
static char *skim_variant(Skim *skim, char *start, const SchemaNode *node);
static char *skim_array(Skim *skim, char *start, const SchemaNode *node);

static ALWAYS_INLINE char *skim_object(Skim *skim, char *start, const SchemaNode *node) {
    if (node->skims & JSON_OBJECT) {
        return skim_plain_object(skim, start, node);
    }
    if (node->merged) {
        return skim_merged(skim, start, node, node->merged);
    }
    return node->variants ? skim_variant(skim, start, node) : evaluate_apart(skim, start, node);
}

static ALWAYS_INLINE JsonValue string_of(Text text) {
    return scalar_between(JSON_STRING, text.bytes, text.bytes + text.length);
}

static NEVER_INLINE bool scalar_fits(Skim *skim, const SchemaNode *node, JsonValue value) {
    return node->in_place ? eval_verdict(skim->evaluator, node, &value)
                          : check_own_keywords(skim->evaluator, node, &value);
}

static bool string_fits_rules(Skim *skim, const SchemaNode *node, Text text);

static NEVER_INLINE bool string_matches(Skim *skim, const Pattern *pattern, Text text) {
    JsonValue string = string_of(text);
    return matches_pattern(skim->evaluator, pattern, &string);
}

/* Most strings that need a look have only a list to be in, a pattern or a length. */
static ALWAYS_INLINE bool string_fits(Skim *skim, const SchemaNode *node, Text text) {
    if (node->sole_strings.slots) {
        return name_table_find_by_hint(&node->sole_strings, text) != NULL;
    }
    if (node->sole_pattern) {
        return string_matches(skim, node->sole_pattern, text);
    }
    return has_sure_length(skim->evaluator, node, text.length) ||
           string_fits_rules(skim, node_for(node, JSON_STRING), text);
}

/* How many branches a string fits, counting no further than `enough`. */
static ALWAYS_INLINE uint32_t count_fitting(Skim *skim, const Union *choice, Text text,
                                            uint32_t enough) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < choice->count && count < enough; index++) {
        const SchemaNode *branch = choice->branches[index].schema;
        count += (branch->settled & JSON_STRING) ||
                 ((branch->admits & JSON_STRING) && string_fits(skim, branch, text));
    }
    return count;
}

/* It calls itself only for the branches of `string_union`, which have no union of their own. */
static NEVER_INLINE bool string_fits_rules(Skim *skim, const SchemaNode *node, Text text) {
    const Union *choice = node->string_union;
    if (choice) {
        return count_fitting(skim, choice, text, choice == &node->in_place->one_of ? 2 : 1) == 1;
    }
    JsonValue string = string_of(text);
    return node->in_place ? eval_verdict(skim->evaluator, node, &string)
                          : check_own_keywords(skim->evaluator, node, &string);
}

/* Most numbers that need a look have only bounds to keep to. */
static ALWAYS_INLINE bool unquoted_fits(Skim *skim, const SchemaNode *node, JsonValue scalar) {
    node = node_for(node, scalar.tag);
    bool has_only_bounds = (scalar.tag & node->types & JSON_NUMBER) && node->number &&
                           !node->in_place && !node->enumeration && !node->constant;
    return (has_only_bounds && is_in_safe_range(node->number, &scalar)) ||
           scalar_fits(skim, node, scalar);
}

static ALWAYS_INLINE char *skim_unquoted(Skim *skim, char *cursor, const SchemaNode *node,
                                         unsigned settled) {
    /* Which boolean comes is hard to foresee, so one path takes both. */
    static const char endings[2][4] = {{'t', 'r', 'u', 'e'}, {'a', 'l', 's', 'e'}};
    size_t is_false = *cursor == 'f';
    if (memcmp(cursor + is_false, endings[is_false], sizeof *endings) == 0 &&
        LIKELY((settled & JSON_BOOLEAN) == JSON_BOOLEAN)) {
        return cursor + is_false + sizeof *endings;
    }
    JsonValue scalar;
    cursor = parser_read_unquoted(&skim->parser, cursor, &scalar);
    return conclude(skim, cursor,
                    cursor && ((settled & scalar.tag) || unquoted_fits(skim, node, scalar)));
}

/* `settled` is the node's, which may be NULL if that is JSON_ANY. */
static ALWAYS_INLINE char *skim_value(Skim *skim, char *cursor, const SchemaNode *node,
                                      unsigned settled) {
    if (*cursor == '"') {
        Text string;
        cursor = parser_read_text(&skim->parser, cursor, &string);
        return conclude(skim, cursor,
                        cursor && ((settled & JSON_STRING) || string_fits(skim, node, string)));
    }
    if (*cursor == '{') {
        return settled & JSON_OBJECT ? skip_container(skim, cursor)
                                     : skim_object(skim, cursor, node_for(node, JSON_OBJECT));
    }
    if (*cursor == '[') {
        return settled & JSON_ARRAY ? skip_container(skim, cursor)
                                    : skim_array(skim, cursor, node_for(node, JSON_ARRAY));
    }
    return skim_unquoted(skim, cursor, node, settled);
}

/* The same out of line, for the rarer paths. Without a node, it checks only the syntax. */
static NEVER_INLINE char *skim_any_value(Skim *skim, char *cursor, const SchemaNode *node) {
    return skim_value(skim, cursor, node, node ? node->settled : JSON_ANY);
}

/* A name's entry, if it has one, holds its hash already. */
static ALWAYS_INLINE uint32_t hash_of(const NameEntry *entry, Text name) {
    return entry ? name_hash(&entry->name) : name_tag(name.bytes, name.length);
}

/* False if the container is too deep. The evaluator's depth counts, since both use the stack. */
static ALWAYS_INLINE bool enter_container(Skim *skim) {
    if (UNLIKELY(skim->parser.depth_left == 0 || skim->evaluator->depth_left == 0)) {
        return false;
    }
    skim->parser.depth_left--;
    skim->evaluator->depth_left--;
    return true;
}

static ALWAYS_INLINE char *leave_container(Skim *skim, char *end) {
    skim->parser.depth_left++;
    skim->evaluator->depth_left++;
    return end;
}

static ALWAYS_INLINE bool is_within_range(uint32_t count, CountRange range) {
    return count >= range.least && count <= range.most;
}

#endif
