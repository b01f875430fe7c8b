/* The permission layer: whether a tool call is denied, needs approval, or is allowed. */
#ifndef ASSAY_GUARD_PERMISSIONS_H
#define ASSAY_GUARD_PERMISSIONS_H

#include "eval/evaluator.h"
#include "finding/finding.h"

/* In the order in which they win. */
typedef enum {
    PERMISSION_DENY,
    PERMISSION_ASK,
    PERMISSION_ALLOW,
    PERMISSION_KINDS
} Permission;

/* "deny", "ask" or "allow". */
const char *permission_name(Permission permission);

typedef struct {
    Text tool;                   /* A glob, with `*` and `?`. */
    const SchemaNode *arguments; /* NULL for any. */
} PermissionRule;

typedef struct {
    bool are_set; /* Without permissions, every call gets through. */
    bool allows_text;
    const PermissionRule *rules[PERMISSION_KINDS];
    size_t counts[PERMISSION_KINDS];
} Permissions;

typedef struct {
    Text tool;                  /* NO_TEXT for a record that is no call. */
    const JsonValue *arguments; /* NULL if they could not be read. */
    const JsonValue *place;     /* For the finding. */
    Evaluator *evaluator;       /* With its budget, for all rules together. */
} ToolUse;

/* Adds a finding unless the call is allowed. A lack of memory shows in findings_failed. */
Permission permissions_check(const Permissions *permissions, const ToolUse *call,
                             FindingList *findings);

/* A hole in the schema of an `allow` rule: a member that it bounds, but does not require or give a
 * type. Returns that member's schema and sets `*reason`; NULL if there is none. */
const SchemaNode *permissions_find_hole(const SchemaNode *arguments, const char **reason);

#endif
