/* A policy: severities of signals, more placeholders, allowed hosts, and permissions. */
#ifndef ASSAY_GATE_POLICY_H
#define ASSAY_GATE_POLICY_H

#include "finding/signal_rules.h"
#include "guard/permissions.h"
#include "rules/rules.h"
#include "schema/schema.h"
#include "text/phrases.h"

/* Immutable once compiled. A zeroed Policy changes nothing, and may be freed. It must not move. */
typedef struct {
    Schema document; /* The policy's text, with the error if compiling failed. It owns the rest. */
    struct RuleSchema *rule_schemas;
    const SignalRule *signals;
    size_t signal_count;
    PhraseList placeholders;
    PhraseList allowed_hosts;
    Permissions permissions;
    const FieldRule *field_rules; /* The contract reads these, since they need its schemas. */
    size_t field_rule_count;
    bool is_strict;
} Policy;

/* The policy's value; NULL for a zeroed one. */
static inline const JsonValue *policy_source(const Policy *policy) {
    return policy->document.documents ? schema_text_root(&policy->document) : NULL;
}

/* Whatever this returns, policy_free must follow. STATUS_INVALID and STATUS_LIMIT come with
 * `policy->document.error`. */
Status policy_compile(Policy *policy, const Allocator *allocator, Text text, Limits limits);
size_t policy_size(const Policy *policy);
void policy_free(Policy *policy);

#endif
