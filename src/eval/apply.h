/* How keywords report faults and apply subschemas, in each mode. Part of keywords.h.
 *
 * A keyword's function returns whether evaluation may go on. A fault stops it, except in
 * MODE_EXPLAIN, where the fault is written down instead. So in every mode the keywords of a
 * schema are simply joined by &&. */
#ifndef ASSAY_EVAL_APPLY_H
#define ASSAY_EVAL_APPLY_H

#include "eval/work.h"

/* Only MODE_EXPLAIN reads the unit, so the other modes never build it. */
static ALWAYS_INLINE bool fault(Evaluator *evaluator, TraceUnit unit) {
    return mode == MODE_EXPLAIN && trace_fault(evaluator, &unit);
}

#define FAULT(...) fault(evaluator, (TraceUnit){.node = node, .value = value, __VA_ARGS__})

/* Whether all that passes must be visited, where a verdict could stop early. */
static ALWAYS_INLINE bool visits_all(const Evaluator *evaluator) {
    return mode != MODE_VERDICT && (evaluator->flags != NO_FLAGS || evaluator->matches ||
                                    (mode == MODE_EXPLAIN && evaluator->trace->keeps_passes));
}

static ALWAYS_INLINE bool is_literal(const Evaluator *evaluator) {
    return mode == MODE_EXPLAIN && evaluator->trace->is_literal;
}

static ALWAYS_INLINE void mark_evaluated(Evaluator *evaluator, uint32_t index) {
    if (mode != MODE_VERDICT && evaluator->flags != NO_FLAGS) {
        evaluator->evaluated.bytes[evaluator->flags + index] = true;
    }
}

static ALWAYS_INLINE bool is_evaluated(const Evaluator *evaluator, uint32_t index) {
    return evaluator->evaluated.bytes[evaluator->flags + index];
}

/* Makes fresh flags, for the members or items of `value`, the current ones. */
static inline bool open_flags(Evaluator *evaluator, const JsonValue *value) {
    size_t start = evaluator->evaluated.length;
    char *flags = buffer_extend(&evaluator->evaluated, value->length);
    if (!flags) {
        return eval_halt(evaluator, OUTCOME_NO_MEMORY);
    }
    memset(flags, false, value->length);
    evaluator->flags = start;
    evaluator->steps -= value->length / BYTES_PER_STEP;
    return true;
}

/* Returns to the `outer` flags, which take over the current ones if those `count`. */
static inline void close_flags(Evaluator *evaluator, size_t outer, bool count) {
    Buffer *stack = &evaluator->evaluated;
    size_t inner = evaluator->flags;
    for (size_t index = 0; count && outer != NO_FLAGS && inner + index < stack->length; index++) {
        stack->bytes[outer + index] |= stack->bytes[inner + index];
    }
    stack->length = inner;
    evaluator->flags = outer;
}

static ALWAYS_INLINE bool has_sure_length(const Evaluator *evaluator, const SchemaNode *node,
                                          size_t bytes) {
    return (uint64_t)bytes - node->sure_least_bytes < node->sure_byte_counts &&
           !(node->has_format && evaluator->asserts_formats);
}

/* Whether the node's index shows that a string passes. False says nothing. */
static ALWAYS_INLINE bool is_sure_string(const Evaluator *evaluator, const SchemaNode *node,
                                         const JsonValue *string) {
    return node->sole_strings.slots ? name_table_find_string(&node->sole_strings, string) != NULL
                                    : has_sure_length(evaluator, node, string->length);
}

static ALWAYS_INLINE bool apply_for_verdict(Evaluator *evaluator, const SchemaNode *node,
                                            const JsonValue *value) {
    return (value->tag & node->settled) ||
           eval_verdict(evaluator, node_for(node, value->tag), value);
}

/* Applies a subschema that must hold, to the current value. */
static ALWAYS_INLINE bool apply(Evaluator *evaluator, const SchemaNode *node,
                                const JsonValue *value, Step step) {
    if (mode == MODE_EXPLAIN) {
        return trace_apply(evaluator, node, value, &step);
    }
    return visits_all(evaluator) ? eval_track(evaluator, node, value)
                                 : apply_for_verdict(evaluator, node, value);
}

/* The same for a member, a name or an item of it, which the current flags don't speak of. */
static ALWAYS_INLINE bool apply_to_part(Evaluator *evaluator, const SchemaNode *node,
                                        const JsonValue *part, Step step) {
    if (mode == MODE_VERDICT) {
        return apply_for_verdict(evaluator, node, part);
    }
    size_t outer = evaluator->flags;
    evaluator->flags = NO_FLAGS;
    bool goes_on = apply(evaluator, node, part, step);
    evaluator->flags = outer;
    return goes_on;
}

/* Whether a value fits a subschema that may fail. If it does fail, it leaves no mark. */
static ALWAYS_INLINE bool fits(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                               Step step) {
    if (mode == MODE_VERDICT) {
        return (value->tag & node->admits) && apply_for_verdict(evaluator, node, value);
    }
    size_t outer = evaluator->flags;
    size_t matched = evaluator->matches ? evaluator->matches->length : 0;
    if (outer != NO_FLAGS && !open_flags(evaluator, value)) {
        return false;
    }
    bool is_valid = mode == MODE_EXPLAIN ? trace_test(evaluator, node, value, &step)
                                         : apply(evaluator, node, value, step);
    if (outer != NO_FLAGS) {
        close_flags(evaluator, outer, is_valid);
    }
    if (!is_valid && evaluator->matches) {
        evaluator->matches->length = matched;
    }
    return is_valid;
}

/* The same where what it evaluates never counts: under `not`, and for an item. */
static ALWAYS_INLINE bool fits_apart(Evaluator *evaluator, const SchemaNode *node,
                                     const JsonValue *value, Step step) {
    if (mode == MODE_VERDICT) {
        return fits(evaluator, node, value, step);
    }
    size_t outer = evaluator->flags;
    evaluator->flags = NO_FLAGS;
    bool is_valid = fits(evaluator, node, value, step);
    evaluator->flags = outer;
    return is_valid;
}

/* `most` is the keyword of the upper bound, and `least` of the lower. */
static ALWAYS_INLINE bool check_count(Evaluator *evaluator, const SchemaNode *node,
                                      const JsonValue *value, uint32_t count, CountRange range,
                                      Keyword most, Keyword least) {
    return (count <= range.most || FAULT(.keyword = most, .numbers = {count, range.most})) &&
           (count >= range.least || FAULT(.keyword = least, .numbers = {count, range.least}));
}

#endif
