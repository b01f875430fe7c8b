/* What the proxy must remember between messages, in bounded room. */
#ifndef ASSAY_PROXY_LEDGER_H
#define ASSAY_PROXY_LEDGER_H

#include "proxy/catalog.h"

typedef enum {
    MEMO_REQUEST,  /* A request of the client that has no response yet, by its id. */
    MEMO_QUESTION, /* A question to the user, by its token. */
    MEMO_GRANT,    /* An approved call for which the server wants more input, by the call. */
    MEMO_TASK,     /* A call that the server runs as a task, by the task's id. */
} MemoKind;

typedef enum {
    AWAITS_OTHER,
    AWAITS_TOOLS,
    AWAITS_CALL,
    AWAITS_TASK_RESULT,
    AWAITS_TASK_STATE,
    AWAITS_USER, /* The server has not seen this call. */
} Awaited;

/* The responses to a client's batch, which go back together. */
typedef struct {
    Buffer responses;
    size_t missing;
} Batch;

typedef struct Memo {
    MemoKind kind;
    Buffer key;
    Awaited awaits;
    Buffer tool;
    Buffer text; /* The call that awaits the user, the call that was approved, or a task's id. */
    Catalog *catalog;
    Batch *batch;
    struct Memo *question; /* While it awaits the user. */
    uint64_t changes;      /* How often the tools had changed when it was sent. */
    uint64_t age;          /* Lower is older. */
    bool is_first_page;
    bool is_stateless;   /* It is of the revision 2026-07-28 or later. */
    bool is_dispensable; /* It may be forgotten for room, which can only lead to a refusal. */
} Memo;

typedef struct {
    Buffer slots;
    uint64_t clock;
} Ledger;

/* A memo does not move. NULL if there is no room. */
Memo *ledger_add(Ledger *ledger, MemoKind kind, Text key);
Memo *ledger_find(const Ledger *ledger, MemoKind kind, Text key);
void ledger_remove(Ledger *ledger, Memo *memo);
void ledger_free(Ledger *ledger);

#endif
