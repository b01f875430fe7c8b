/* The keywords for arrays. Part of keywords.h. */
#ifndef ASSAY_EVAL_KEYWORDS_ARRAY_H
#define ASSAY_EVAL_KEYWORDS_ARRAY_H

#include "eval/apply.h"
#include "json/equal.h"

static ALWAYS_INLINE bool check_item(Evaluator *evaluator, const SchemaNode *schema,
                                     const JsonValue *item, Step step) {
    mark_evaluated(evaluator, step.index);
    return (mode != MODE_EXPLAIN || spend(evaluator, 1)) &&
           apply_to_part(evaluator, schema, item, step);
}

static ALWAYS_INLINE bool check_items(Evaluator *evaluator, const ArrayRules *rules,
                                      const JsonValue *array) {
    const JsonValue *item = array + 1;
    uint32_t index = 0;
    for (; index < rules->prefix.count && index < array->length; index++, item = json_next(item)) {
        if (!check_item(evaluator, rules->prefix.nodes[index], item,
                        (Step){rules->prefix_keyword, index, NULL})) {
            return false;
        }
    }
    const SchemaNode *schema = rules->items;
    for (; schema && index < array->length; index++, item = json_next(item)) {
        if (!check_item(evaluator, schema, item, (Step){rules->items_keyword, index, NULL})) {
            return false;
        }
    }
    return true;
}

static NEVER_INLINE bool check_unique(Evaluator *evaluator, const SchemaNode *node,
                                      const JsonValue *value) {
    uint32_t pair[2] = {0, 0};
    bool repeats = json_find_equal_items(value, &evaluator->scratch, pair);
    size_t scanned = repeats ? pair[1] + 1 : value->length;
    return spend(evaluator, is_literal(evaluator) ? scanned : work_of_unique(value)) &&
           (!repeats || FAULT(.keyword = KEYWORD_UNIQUE_ITEMS, .numbers = {pair[0], pair[1]}));
}

static NEVER_INLINE bool check_contains(Evaluator *evaluator, const SchemaNode *node,
                                        const JsonValue *value) {
    const ArrayRules *rules = node->array;
    CountRange range = rules->contains_count;
    bool counts_all = range.most != NO_MOST || visits_all(evaluator);
    uint32_t found = 0;
    uint32_t index = 0;
    JSON_EACH_ITEM(item, value) {
        if (found >= range.least && !counts_all) {
            break;
        }
        if (fits_apart(evaluator, rules->contains, item, (Step){KEYWORD_CONTAINS, index, NULL})) {
            found++;
            if (rules->contains_evaluates) {
                mark_evaluated(evaluator, index);
            }
        }
        index++;
    }
    return spend(evaluator, index) &&
           check_count(evaluator, node, value, found, range, KEYWORD_MAX_CONTAINS,
                       range.least == 1 ? KEYWORD_CONTAINS : KEYWORD_MIN_CONTAINS);
}

static NEVER_INLINE bool check_array(Evaluator *evaluator, const SchemaNode *node,
                                     const JsonValue *value) {
    const ArrayRules *rules = node->array;
    return (mode == MODE_EXPLAIN || spend(evaluator, value->length)) &&
           check_items(evaluator, rules, value) &&
           check_count(evaluator, node, value, value->length, rules->count, KEYWORD_MAX_ITEMS,
                       KEYWORD_MIN_ITEMS) &&
           (!rules->unique || check_unique(evaluator, node, value)) &&
           (!rules->contains || check_contains(evaluator, node, value));
}

static inline bool check_unevaluated_items(Evaluator *evaluator, const SchemaNode *schema,
                                           const JsonValue *array) {
    uint32_t index = 0;
    JSON_EACH_ITEM(item, array) {
        if (!is_evaluated(evaluator, index) &&
            !check_item(evaluator, schema, item, (Step){KEYWORD_UNEVALUATED_ITEMS, index, NULL})) {
            return false;
        }
        index++;
    }
    return true;
}

#endif
