/* One rule being held against one value: what the files that check the relations share. */
#ifndef ASSAY_RULES_TRIAL_H
#define ASSAY_RULES_TRIAL_H

#include "rules/rules.h"

typedef struct {
    const FieldRule *rule;
    FindingList *findings;
    Buffer values;   /* const JsonValue *: what the pointers have led to, in order. */
    Buffer *scratch; /* For comparing values. */
    bool has_gap;    /* A value that the rule needs is missing, which has been reported. */
} Trial;

static inline size_t trial_count(const Trial *trial) {
    return BUFFER_COUNT(&trial->values, const JsonValue *);
}

static inline const JsonValue *trial_value(const Trial *trial, size_t index) {
    return BUFFER_ITEMS(&trial->values, const JsonValue *)[index];
}

/* Adds the values at these pointers from `base`, and returns how many there are by then. */
size_t trial_gather(Trial *trial, const JsonValue *base, Pointers pointers);

/* As finding_begin, with the rule's severity and its place in the policy. */
bool trial_report(Trial *trial, const char *code, const JsonValue *at);
void trial_report_unreadable(Trial *trial, const JsonValue *value, const char *reason);

/* These append to the open finding's message. */
void trial_write_place(Trial *trial, const JsonValue *value);
void trial_write_value(Trial *trial, const JsonValue *value);
void trial_write_pointers(Trial *trial, Pointers pointers);

/* totals.c, order.c and keys.c. Each starts with no values gathered. */
void check_total(Trial *trial, const JsonValue *base);
void check_order(Trial *trial, const JsonValue *base);
void check_unique(Trial *trial, const JsonValue *base);
void check_references(Trial *trial, const JsonValue *base);

#endif
