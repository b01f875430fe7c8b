/* A policy's say on signals: the severity of each, everywhere or at a path. */
#ifndef ASSAY_FINDING_SIGNAL_RULES_H
#define ASSAY_FINDING_SIGNAL_RULES_H

#include "finding/finding.h"

typedef struct {
    Text code;
    Text at; /* A JSON Pointer with "*" for any token. It covers all within its values too. */
    Severity severity;
} SignalRule;

/* One thread's way to apply the rules to one document after another. */
typedef struct {
    const SignalRule *rules; /* Of those that apply, the last wins. */
    size_t count;
    const JsonValue *root;
    Buffer spans;   /* Where each rule's reach lies in `reaches`, once it has been asked for. */
    Buffer reaches; /* The values that the paths lead to, in the order of the text. */
} SignalFilter;

SignalFilter signal_filter_make(const Allocator *allocator, const SignalRule *rules, size_t count);
void signal_filter_free(SignalFilter *filter);

static inline void signal_filter_begin(SignalFilter *filter, const JsonValue *root) {
    filter->root = root;
    buffer_clear(&filter->spans);
    buffer_clear(&filter->reaches);
}

static inline bool signal_filter_failed(const SignalFilter *filter) {
    return filter->spans.failed || filter->reaches.failed;
}

/* The severity for a signal at a value or a member's name. Each rule's path is followed once for a
 * document, so a million signals cost no more than a search each. */
Severity signal_filter_apply(SignalFilter *filter, const char *code, Severity usual,
                             const JsonValue *at);

#endif
