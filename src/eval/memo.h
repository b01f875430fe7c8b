/* What applying a schema to a value gave, kept for the rest of one evaluation.
 *
 * Branches that lead to one schema apply it to the same value again and again, which takes time
 * exponential in the depth. So an evaluation that has spent more steps than its value's size
 * justifies starts to remember. Invariant: an entry is found only by an application with the same
 * node, value, dynamic scope and purpose, within the evaluation that made it. */
#ifndef ASSAY_EVAL_MEMO_H
#define ASSAY_EVAL_MEMO_H

#include "schema/node.h"

typedef struct DynamicScope DynamicScope;

/* What an application is asked for beside its verdict, as bits. */
enum {
    PURPOSE_FLAGS = 1 << 0,   /* Which members or items it evaluates. */
    PURPOSE_MATCHES = 1 << 1, /* To list the schemas that match. */
    PURPOSE_WEIGH = 1 << 2,   /* To count its faults. */
    PURPOSE_TELL = 1 << 3,    /* To write its faults down. */
    PURPOSE_SCOPE = 1 << 4,   /* No application: the entry numbers a dynamic scope. */
    PURPOSE_OFFER = 1 << 5    /* Times the number of the union that offers them as alternatives. */
};

typedef struct {
    const void *schema; /* A node, or a scope's resource. NULL in an empty slot. */
    const JsonValue *value;
    uint64_t purpose;
    uint32_t scope; /* Equal scopes have one number, and no scope has 0. */
} MemoKey;

typedef struct {
    MemoKey key;
    const JsonValue *faulted; /* With PURPOSE_WEIGH, the value of its last fault. */
    size_t flags;             /* With PURPOSE_FLAGS, where they start in `EvalMemo.flags`. */
    uint32_t number;          /* Of its faults, of its own match in the list, or of the scope. */
    bool goes_on;
} MemoEntry;

typedef struct {
    int64_t line;    /* Applications are remembered while fewer steps than these are left. */
    int64_t covered; /* The steps that remembered applications took. */
    size_t count;    /* Of entries. With none, the buffers hold leftovers. */
    size_t most;     /* With more, some are forgotten, so that memory follows the value's size. */
    uint32_t scope_count;
    bool is_eager; /* For tests: remember everything, from the first step, in little room. */
    Buffer slots;  /* MemoEntry: open addressing, at most half full. */
    Buffer flags;
} EvalMemo;

/* The entry for a key, whose own `scope` is 0, within a dynamic scope; or NULL. */
const MemoEntry *eval_memo_find(const EvalMemo *memo, MemoKey key, const DynamicScope *scope);

/* The same, added if it is new. Earlier entries may move or go. NULL if memory ran out. */
MemoEntry *eval_memo_add(EvalMemo *memo, MemoKey key, const DynamicScope *scope);

#endif
