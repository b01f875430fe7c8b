/* A policy's rules for signals: each sets a signal's severity, everywhere or under a path. */
#ifndef ASSAY_FINDING_SIGNAL_RULES_H
#define ASSAY_FINDING_SIGNAL_RULES_H

#include "finding/finding.h"

typedef struct {
    Text code;
    /* A JSON Pointer in which "*" matches any token. The rule also covers everything inside the
     * values that it leads to. */
    Text at;
    Severity severity;
} SignalRule;

/* Applies the rules to one document after another. Each thread needs its own. */
typedef struct {
    const SignalRule *rules; /* Of those that apply, the last wins. */
    size_t count;
    const JsonValue *root;
    Buffer rule_ranges; /* For each rule, its part of `ranges`, worked out on first use. */
    Buffer ranges;      /* The values that the paths lead to, in the order of the text. */
} SignalFilter;

SignalFilter signal_filter_make(const Allocator *allocator, const SignalRule *rules, size_t count);
void signal_filter_free(SignalFilter *filter);

static inline void signal_filter_begin(SignalFilter *filter, const JsonValue *root) {
    filter->root = root;
    buffer_clear(&filter->rule_ranges);
    buffer_clear(&filter->ranges);
}

static inline bool signal_filter_failed(const SignalFilter *filter) {
    return filter->rule_ranges.failed || filter->ranges.failed;
}

/* The severity for a signal at a value or a member's name. Each rule's path is followed once for a
 * document, so a million signals cost no more than a search each. */
Severity signal_filter_apply(SignalFilter *filter, const char *code, Severity usual,
                             const JsonValue *at);

#endif
