/* Applications that go through the memo. Part of keywords.h.
 *
 * An application is kept if it took some steps beyond those of the kept ones within it. To repeat
 * any other is cheap, so each pair of a schema and a value costs a bounded number of steps.
 *
 * Invariant: recalling an entry leaves what applying the schema again would, except that matches
 * and faults which are written down already are not written a second time. */
#ifndef ASSAY_EVAL_REMEMBER_H
#define ASSAY_EVAL_REMEMBER_H

#include "eval/apply.h"
#include "eval/matches.h"

enum {
    LEAST_STEPS_REMEMBERED = 16,
    MOST_FAULTS_WEIGHED = UINT16_MAX /* Repeated faults can double at each level. */
};

static ALWAYS_INLINE bool lists_matches(const Evaluator *evaluator) {
    return mode == MODE_TRACK && evaluator->matches;
}

static ALWAYS_INLINE bool has_flags(const Evaluator *evaluator) {
    return mode != MODE_VERDICT && evaluator->flags != NO_FLAGS;
}

static ALWAYS_INLINE MemoKey key_of(const Evaluator *evaluator, const SchemaNode *node,
                                    const JsonValue *value) {
    uint64_t purpose = (has_flags(evaluator) ? PURPOSE_FLAGS : 0U) |
                       (lists_matches(evaluator) ? PURPOSE_MATCHES : 0U);
    if (mode == MODE_EXPLAIN) {
        const Trace *trace = evaluator->trace;
        purpose |= trace->weighing ? PURPOSE_WEIGH : PURPOSE_TELL + trace->offer * PURPOSE_OFFER;
    }
    return (MemoKey){.schema = node, .value = value, .purpose = purpose};
}

/* A branch that fails takes its matches off the end of the list. An application's own match comes
 * after all within it, so while that stands, they do. */
static inline bool is_still_listed(const Buffer *matches, const MemoEntry *entry) {
    if (entry->number >= BUFFER_COUNT(matches, SchemaMatch)) {
        return false;
    }
    const SchemaMatch *match = &BUFFER_ITEMS(matches, SchemaMatch)[entry->number];
    return match->node == entry->key.schema && match->value == entry->key.value;
}

/* Does again what the application did, and returns its entry; or NULL if it has none. */
static NEVER_INLINE const MemoEntry *recall(Evaluator *evaluator, const SchemaNode *node,
                                            const JsonValue *value) {
    for (const DynamicScope *scope = evaluator->scope; scope; scope = scope->outer) {
        evaluator->steps--;
    }
    const EvalMemo *memo = &evaluator->memo;
    const MemoEntry *entry = eval_memo_find(memo, key_of(evaluator, node, value), evaluator->scope);
    if (!entry || (lists_matches(evaluator) && !is_still_listed(evaluator->matches, entry))) {
        return NULL;
    }
    if (has_flags(evaluator) && entry->goes_on) {
        for (uint32_t index = 0; index < value->length; index++) {
            evaluator->evaluated.bytes[evaluator->flags + index] |=
                memo->flags.bytes[entry->flags + index];
        }
        evaluator->steps -= value->length / BYTES_PER_STEP;
    }
    if (mode == MODE_EXPLAIN && evaluator->trace->weighing) {
        evaluator->trace->fault_count += entry->number;
        evaluator->trace->faulted = entry->faulted;
    }
    return entry;
}

/* What an application starts from. */
typedef struct {
    int64_t uncovered; /* The steps left, and those that the memo covers. */
    size_t outer_flags;
    size_t faults;
} MemoMark;

static ALWAYS_INLINE MemoMark mark_of(const Evaluator *evaluator) {
    return (MemoMark){.uncovered = evaluator->steps + evaluator->memo.covered,
                      .outer_flags = evaluator->flags,
                      .faults = mode == MODE_EXPLAIN ? evaluator->trace->fault_count : 0};
}

/* Keeps an application that has just ended, if it is worth that. Its flags are the current ones. */
static NEVER_INLINE bool remember(Evaluator *evaluator, const SchemaNode *node,
                                  const JsonValue *value, const MemoMark *mark, bool goes_on) {
    EvalMemo *memo = &evaluator->memo;
    int64_t cost = mark->uncovered - (evaluator->steps + memo->covered);
    if (evaluator->halt != OUTCOME_VALID || (cost < LEAST_STEPS_REMEMBERED && !memo->is_eager)) {
        return goes_on;
    }
    MemoEntry *entry = eval_memo_add(memo, key_of(evaluator, node, value), evaluator->scope);
    if (!entry) {
        return eval_halt(evaluator, OUTCOME_NO_MEMORY);
    }
    memo->covered += cost;
    entry->goes_on = goes_on;
    entry->flags = memo->flags.length;
    if (has_flags(evaluator) && goes_on) {
        buffer_append(&memo->flags,
                      text_from(buffer_text(&evaluator->evaluated), evaluator->flags));
    }
    if (lists_matches(evaluator)) {
        entry->number = (uint32_t)BUFFER_COUNT(evaluator->matches, SchemaMatch);
    } else if (mode == MODE_EXPLAIN) {
        size_t faults = evaluator->trace->fault_count - mark->faults;
        entry->number = faults < MOST_FAULTS_WEIGHED ? (uint32_t)faults : MOST_FAULTS_WEIGHED;
        entry->faulted = evaluator->trace->faulted;
    }
    return memo->flags.failed ? eval_halt(evaluator, OUTCOME_NO_MEMORY) : goes_on;
}

/* The verdict alone, which leaves no flag and no match. */
static NEVER_INLINE bool holds_quietly(Evaluator *evaluator, const SchemaNode *node,
                                       const JsonValue *value) {
    Buffer *matches = evaluator->matches;
    size_t flags = evaluator->flags;
    evaluator->matches = NULL;
    evaluator->flags = NO_FLAGS;
    bool holds = eval_verdict(evaluator, node, value);
    evaluator->matches = matches;
    evaluator->flags = flags;
    return holds;
}

#endif
