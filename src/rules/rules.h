/* Rules across fields: the few relations among the parts of a value that a policy can declare. */
#ifndef ASSAY_RULES_RULES_H
#define ASSAY_RULES_RULES_H

#include "finding/finding.h"
#include "rules/amount.h"
#include "schema/schema.h"

typedef enum {
    RELATION_SUM,
    RELATION_PRODUCT,
    RELATION_COUNT,
    RELATION_ORDER,
    RELATION_UNIQUE,
    RELATION_REFERENCES,
    RELATION_KINDS
} Relation;

/* The pointers of one member of a rule. They are strings of the policy, side by side. */
typedef struct {
    const JsonValue *items;
    size_t count;
} Pointers;

typedef struct {
    size_t index; /* Among the policy's rules. */
    Relation relation;
    Severity severity;
    const JsonValue *tool;    /* Its name, or NULL. */
    const SchemaNode *schema; /* Of the values that the rule is for. */
    Text each;                /* Leads to the values from which the other pointers start. */
    Pointers parts;           /* Those of the relation's own member. */
    Pointers minus;
    Pointers equals;
    Pointers among;
    Pointers optional;
    Amount tolerance;
    bool is_strict;
} FieldRule;

/* Whether the tokens of `start` are the first of `pointer`, or all of them. */
static inline bool pointer_opens(Text start, Text pointer) {
    return text_starts_with(pointer, start) &&
           (start.length == pointer.length || pointer.bytes[start.length] == '/');
}

/* Reads a rule that fits the policy's schema, and holds its pointers to `schema`. An error is
 * recorded in `policy`, which must outlive the rule. */
Status rule_read(FieldRule *rule, Schema *policy, const JsonValue *source,
                 const SchemaNode *schema);

/* Adds a finding for each place at which the rule does not hold, or can't be checked. `scratch` is
 * reusable room. False if memory ran out. */
bool rule_check(const FieldRule *rule, const JsonValue *value, Buffer *scratch,
                FindingList *findings);

#endif
