/* The evaluator: what each keyword means, written once. A file that includes this first defines
 * the constant `mode`, and gets check_node compiled for that mode (see modes.h). */
#ifndef ASSAY_EVAL_KEYWORDS_H
#define ASSAY_EVAL_KEYWORDS_H

#include "eval/keywords_array.h"
#include "eval/keywords_in_place.h"
#include "eval/keywords_object.h"
#include "eval/keywords_scalar.h"
#include "eval/remember.h"

static ALWAYS_INLINE bool check_by_type(Evaluator *evaluator, const SchemaNode *node,
                                        const JsonValue *value) {
    if (value->tag & JSON_OBJECT) {
        return !node->object || check_object(evaluator, node, value);
    }
    if (value->tag & JSON_ARRAY) {
        return !node->array || check_array(evaluator, node, value);
    }
    if (value->tag & JSON_STRING) {
        return !node->string || check_string(evaluator, node, value);
    }
    return !(value->tag & JSON_NUMBER) || !node->number ||
           (mode == MODE_VERDICT && is_in_safe_range(node->number, value)) ||
           check_number(evaluator, node, value);
}

static ALWAYS_INLINE bool check_own_keywords(Evaluator *evaluator, const SchemaNode *node,
                                             const JsonValue *value) {
    return check_type(evaluator, node, value) &&
           (!(node->enumeration || node->constant) || check_value_sets(evaluator, node, value)) &&
           check_by_type(evaluator, node, value);
}

/* A verdict tries the cheap keywords first. An explanation keeps the order that the wire contract
 * of json-schema-output-validate fixes. */
static ALWAYS_INLINE bool check_keywords(Evaluator *evaluator, const SchemaNode *node,
                                         const JsonValue *value) {
    if (mode == MODE_EXPLAIN) {
        return (!node->in_place || check_in_place(evaluator, node, value)) &&
               check_own_keywords(evaluator, node, value);
    }
    return check_own_keywords(evaluator, node, value) &&
           (!node->in_place || check_in_place(evaluator, node, value));
}

static inline const SchemaNode *unevaluated_schema(const SchemaNode *node, const JsonValue *value) {
    if (value->tag & JSON_OBJECT) {
        return node->object ? node->object->unevaluated : NULL;
    }
    return (value->tag & JSON_ARRAY) && node->array ? node->array->unevaluated : NULL;
}

/* `unevaluated*` sees only what this schema evaluated, so it starts with flags of its own. */
static bool check_with_unevaluated(Evaluator *evaluator, const SchemaNode *node,
                                   const JsonValue *value, const SchemaNode *rest) {
    size_t outer = evaluator->flags;
    if (!open_flags(evaluator, value)) {
        return false;
    }
    bool goes_on = check_keywords(evaluator, node, value) &&
                   (value->tag & JSON_OBJECT ? check_unevaluated_members(evaluator, rest, value)
                                             : check_unevaluated_items(evaluator, rest, value));
    close_flags(evaluator, outer, goes_on);
    return goes_on;
}

/* For the few nodes that enter a dynamic scope or have `unevaluated*`. */
static NEVER_INLINE bool check_in_context(Evaluator *evaluator, const SchemaNode *node,
                                          const JsonValue *value) {
    const SchemaNode *rest = unevaluated_schema(node, value);
    if (rest && mode == MODE_VERDICT) {
        return eval_track(evaluator, node, value);
    }
    const DynamicScope scope = {node->resource, evaluator->scope};
    if (node->enters_scope && (!scope.outer || scope.outer->resource != node->resource) &&
        (is_literal(evaluator) || may_add_anchor(evaluator, node->resource))) {
        evaluator->scope = &scope;
    }
    bool goes_on = rest ? check_with_unevaluated(evaluator, node, value, rest)
                        : check_keywords(evaluator, node, value);
    evaluator->scope = scope.outer;
    return goes_on;
}

/* One limit bounds the stack in every mode, so larger frames take more of the depth: a third more
 * where marks are tracked or the memo is used, a whole level for both, and one for a context.
 * trace.c does the same for its own. */
static ALWAYS_INLINE uint32_t depth_taken(const Evaluator *evaluator, bool needs_context,
                                          bool uses_memo) {
    if (mode == MODE_EXPLAIN) {
        return 1;
    }
    bool tracks = mode == MODE_TRACK;
    return 1U + needs_context +
           ((tracks && uses_memo) || ((tracks || uses_memo) && evaluator->depth_left % 4 == 0));
}

static ALWAYS_INLINE bool check_deeper(Evaluator *evaluator, const SchemaNode *node,
                                       const JsonValue *value, bool uses_memo) {
    bool needs_context = UNLIKELY(node->enters_scope || node->has_unevaluated);
    uint32_t taken = depth_taken(evaluator, needs_context, uses_memo);
    if (UNLIKELY(evaluator->depth_left < taken)) {
        return eval_halt(evaluator, OUTCOME_TOO_DEEP);
    }
    evaluator->depth_left -= taken;
    bool goes_on = needs_context ? check_in_context(evaluator, node, value)
                                 : check_keywords(evaluator, node, value);
    evaluator->depth_left += taken;
    return goes_on;
}

/* The verdict comes first, so that only what passes is listed and only what fails is explained. */
static NEVER_INLINE bool check_with_memo(Evaluator *evaluator, const SchemaNode *node,
                                         const JsonValue *value) {
    if (!spend(evaluator, 0) ||
        (lists_matches(evaluator) && !holds_quietly(evaluator, node, value))) {
        return false;
    }
    if (mode == MODE_EXPLAIN && holds_quietly(evaluator, node, value)) {
        return !has_flags(evaluator) || eval_track(evaluator, node, value);
    }
    MemoMark mark = mark_of(evaluator);
    const MemoEntry *entry = recall(evaluator, node, value);
    if (entry) {
        return entry->goes_on;
    }
    if (has_flags(evaluator) && !open_flags(evaluator, value)) {
        return false;
    }
    bool goes_on =
        remember(evaluator, node, value, &mark, check_deeper(evaluator, node, value, true));
    if (has_flags(evaluator)) {
        close_flags(evaluator, mark.outer_flags, goes_on);
    }
    return goes_on;
}

/* The memo's line is never below 0, so one comparison also finds that the steps have run out. */
static ALWAYS_INLINE bool check_node(Evaluator *evaluator, const SchemaNode *node,
                                     const JsonValue *value) {
    if (mode == MODE_EXPLAIN && !evaluator->trace->is_condensed) {
        return spend(evaluator, 1) && check_deeper(evaluator, node, value, false);
    }
    if (UNLIKELY(--evaluator->steps < evaluator->memo.line) || mode == MODE_EXPLAIN) {
        return check_with_memo(evaluator, node, value);
    }
    return check_deeper(evaluator, node, value, false);
}

#endif
