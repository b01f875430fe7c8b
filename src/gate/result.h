/* What the gate says of one record. Renderers read this and decide nothing. */
#ifndef ASSAY_GATE_RESULT_H
#define ASSAY_GATE_RESULT_H

#include "base/limits.h"
#include "content/content.h"
#include "gate/context_cache.h"
#include "gate/contract.h"
#include "reply/envelope.h"
#include "text/sha256.h"

typedef enum {
    JOB_CHECK,    /* The whole gate. */
    JOB_VALIDATE, /* JSON Schema alone, on the input as it is. */
    JOB_SCAN,     /* Injection shapes alone, in a record that is any plain text. */
} Job;

typedef enum {
    VERDICT_PASS,
    VERDICT_REVIEW,
    VERDICT_FAIL,
} Verdict;

static inline const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"pass", "review", "fail"};
    return names[verdict];
}

typedef enum {
    VALIDITY_UNKNOWN,
    VALIDITY_VALID,
    VALIDITY_INVALID,
} Validity;

/* How a result's value stands to the right one. */
typedef enum {
    EXPECTED_LACKING,    /* The record has no right value. */
    EXPECTED_UNREADABLE, /* It has a string that opens as JSON, but is none. */
    EXPECTED_NO_VALUE,   /* The reply has no value, which is wrong. */
    EXPECTED_DIFFERENT,
    EXPECTED_EXACT,
} ExpectedOutcome;

/* Where in a record the output is. A zeroed Reading takes the record for one reply. */
typedef struct {
    EnvelopeChoice envelope;
    Text at;            /* Valid JSON Pointers, in which a token "*" stands for every element; */
    Text id;            /* NO_TEXT where there is none. */
    Text group_by;      /* Like `id`: what puts a result in a row of the table of runs. */
    Text tool;          /* That the records are for, or NO_TEXT. */
    bool is_single;     /* One result is wanted, so several calls in one reply are ambiguous. */
    bool is_bare;       /* The reply must be JSON and nothing else. */
    bool skips_missing; /* What lacks the path of `at` is left out. */
    /* A record of which all is left out gives no result, and no failure either. Whoever sets this
     * must refuse an input that gives none. */
    bool may_give_nothing;
    /* ENVELOPE_NONE is only a default, so a provider's response fails rather than being data. */
    bool refuses_responses;
    /* Nothing will read a passing result's `value` or explain it, so validating may leave it NULL.
     */
    bool is_value_unused;
    /* Results are only counted or shown as text, so they may lack their findings' params and,
     * unless they have an id, their hash. */
    bool is_shown_as_text;
    Text context;            /* What the outputs were taken from, or NO_TEXT. */
    Text context_at;         /* Or else a pointer to it within the record, like `id`. */
    Text expected;           /* A pointer to the right value within the record, like `id`. */
    bool is_context_lasting; /* The bytes of `context` stay as they are while the checker lives. */
    bool wants_spans;
    Text schema_at; /* A pointer like `id`, to the record's own schema or tools; or NO_TEXT. */
} Reading;

static inline bool reading_has_context(const Reading *reading) {
    return reading->context.bytes || reading->context_at.bytes;
}

#define NO_CONTEXT "there are grounded parts, but no context to find them in"

/* Whether the events of a provider's stream are one record, and not each a piece of data. */
static inline bool reading_joins_streams(const Reading *reading) {
    return reading->envelope != ENVELOPE_NONE && !reading->at.bytes && !reading->schema_at.bytes;
}

#define ALL_LEFT_OUT "no record has anything at the path to the outputs, so nothing was checked"

/* One whose texts last as long as the arena. A lack of memory shows there. */
Reading reading_copy(Reading reading, Arena *arena);

/* For text that was converted from another syntax: gives the place of an offset in the source. */
typedef struct {
    Position (*locate)(const void *context, size_t offset);
    const void *context;
} Locator;

/* One unit of input: a line of JSON Lines, or a whole document or reply. */
typedef struct {
    Text text;
    Text source;       /* The name of the input, or NO_TEXT. */
    Position position; /* Of the text's first byte. */
    Locator locator;   /* Without one, lines and columns are counted in the text. */
    Reading reading;
    bool is_in_series; /* Its input holds a series of records, and not this one document. */
    /* Set by a reader that could not deliver the text, with the reason as a sentence. The record
     * then fails with this status. One that is over the limit on its size needs no message. */
    ReplyStatus fault;
    Text fault_message;
    const struct Track *stopped_by; /* Of a live stream that stopped, which then fails; or NULL. */
} Record;

/* Appends why a record was not read: its own message, or else that it is too large. */
void record_write_fault(Buffer *out, const Record *record, const Limits *limits);

/* Where in the context a grounded value was found. */
typedef struct {
    Text instance_location;
    GroundKind kind;
    Text context_location; /* Of the string or number that holds it; NO_TEXT in plain text. */
    size_t start, end;     /* In bytes, within that or within the plain text. */
    Text text;
} Span;

/* Borrows from its checker, until that checker's next use. */
typedef struct {
    Job job;
    const Record *record;
    const Contract *own_contract; /* That the record brought with it, or NULL. */
    const JsonValue *id;          /* The caller's id for the record, or NULL. */
    const JsonValue *group;       /* What the record has at `group_by`, or NULL. */
    size_t index;                 /* Which choice, call or element of the record this is. */
    Text tool;                    /* These two are NO_TEXT where there is none. */
    Text call_id;
    Verdict verdict;
    ReplyStatus reply;
    Validity validity;
    ContentVerdict content;
    bool needs_approval; /* A rule of the policy asks for that. */
    bool has_sha256;
    uint8_t sha256[SHA256_BYTES];
    const Finding *findings;
    size_t finding_count;
    size_t findings_omitted;

    ContextCache *context; /* That the value was judged with, or NULL. */
    const Span *spans;     /* Only if the reading wants them. */
    size_t span_count;
    const JsonValue *value;    /* What was checked, or NULL. */
    const JsonValue *element;  /* What the last "*" of `at` stood for, or NULL. */
    const JsonValue *expected; /* What the reading's `expected` leads to, or NULL. */
    ExpectedOutcome outcome;   /* A batch sets it, for its counts. */
    SchemaMatches *matches;    /* These two serve only where the content was judged. */
    SignalFilter *filter;
    /* A reply that gave no value, or NO_TEXT; and where in it the fault is. */
    Text unread_text;
    size_t unread_offset;

    Text receipt;            /* As JSON. A host that signs sets it, for the renderers. */
    Position fault_position; /* Of a syntax error, from the start of the reply, unless its message
                                says. */
} Result;

/* Whether it gets through. A call that awaits approval never does. */
static inline bool result_is_accepted(const Result *result, bool accepts_review) {
    return result->verdict == VERDICT_PASS ||
           (result->verdict == VERDICT_REVIEW && accepts_review && !result->needs_approval);
}

#endif
