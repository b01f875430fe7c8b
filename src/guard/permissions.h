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
    Text full_name; /* With the tool's namespace, or NO_TEXT. A rule may match either name. */
} ToolUse;

/* Whether a `deny` or an `ask` rule is for this tool. `needs_own_rule` leaves out those for all. */
bool permissions_restrict(const Permissions *permissions, Text tool, bool needs_own_rule);

/* Whether every call of this tool is denied, whatever its arguments. */
bool permissions_deny_name(const Permissions *permissions, Text tool, Text full_name);

/* Adds a finding unless the call is allowed. A lack of memory shows in findings_failed. */
Permission permissions_check(const Permissions *permissions, const ToolUse *call,
                             FindingList *findings);

/* A reason to refuse the schema of an `allow` rule: it bounds a member that it does not require or
 * give a type, or it can't be searched to its end for such a member. */
typedef struct {
    const SchemaNode *node; /* NULL if the schema is sound. */
    const char *reason;
} PermissionHole;

/* Fails only for want of memory. */
Status permissions_find_hole(const Allocator *allocator, const SchemaNode *arguments,
                             PermissionHole *hole);

#endif
