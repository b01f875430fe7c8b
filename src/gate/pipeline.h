/* The checker's insides, and the stages that a record goes through:
 *
 *   record.c        from a record to its outputs: `at`, `id` and envelopes
 *   record_schema.c from a record to the contract that it brings
 *   record_skim.c   from a record straight to a pass, for validating
 *   record_stream.c from a saved stream to its response
 *   answer_text.c   from an output that is text to the JSON within it
 *   answer.c        from one output to its value and schema: tool calls
 *   judge.c         from a value to its findings
 *   undeclared.c    whether an object is the answer at all
 *   scan.c          from plain text to its injection findings
 *   result.c        from findings to a verdict, delivered
 */
#ifndef ASSAY_GATE_PIPELINE_H
#define ASSAY_GATE_PIPELINE_H

#include "finding/form.h"
#include "gate/checker.h"
#include "gate/own_contracts.h"
#include "guard/injection.h"
#include "reply/extract.h"
#include "schema/in_place.h"
#include "stream/joiner.h"

/* JSON can stand in a string of other JSON twice over, and all three must stay readable. */
typedef enum {
    LEVEL_RECORD,
    LEVEL_STORED, /* What the record keeps within a string, or as a stream. */
    LEVEL_REPLY,
    LEVEL_ARGUMENTS,
    LEVEL_COUNT
} Level;

/* How the offsets within some text map to the record's. */
typedef struct {
    size_t offset;
    bool is_enclosed; /* The text was a string at `offset`, which then stands for all of it. */
} Origin;

/* What has been read at one level. */
typedef struct {
    JsonReader reader;
    JsonDocument document;
    Origin origin;
} Parse;

/* What the results of the output in hand have in common. */
typedef struct {
    Job job;
    const Record *record;
    ResultSink sink;
    Status status;
    size_t next_index;
    const JsonValue *id;
    const JsonValue *element;
    const JsonValue *expected;
    const JsonValue *schema;         /* What `schema_at` last led to, */
    const OwnContract *own;          /* and what became of that. */
    const JsonValue *context;        /* What `context_at` leads to, or NULL. */
    const JsonValue *loaded_context; /* That `context` was when the checker's cache was filled, */
    bool has_loaded_context;         /* if this record has filled it. */
    const JsonValue *group;
    bool is_in_doubt;    /* Something around the output held a name twice. */
    bool is_tool_result; /* The answer is what a tool gave back, and no call. */
    bool is_wrapped;     /* There was other text around it, */
    bool is_tagged_call; /* and that was <tool_call> tags. */
    /* How far lines and columns have been counted, so that many results cost one sweep. */
    size_t swept_offset;
    Position swept_position;
} Run;

/* What undeclared.c has found out about the schema that it last met. No record changes that. */
typedef struct {
    const SchemaNode *schema; /* NULL before the first. */
    InPlaceWalk walk;         /* Over the schemas that may declare members. */
    bool expects_any_names;
} Declarers;

struct Checker {
    const Contract *given;    /* That it was made for. */
    const Contract *contract; /* That, or the one that the record brought. */
    OwnContracts own_contracts;
    Parse parses[LEVEL_COUNT];
    Envelope envelope;
    Extractor *extractor; /* These four are made at their first use. */
    Joiner *joiner;
    ContentScanner *content_scanner;
    InjectionScanner *injection_scanner;
    SignalFilter filter;
    Evaluator evaluator;
    Trace trace;
    SchemaMatches matches;
    unsigned demand_for_matches; /* Rises with each value whose matches were asked for. */
    FormWriter form_writer;
    Declarers declarers;
    Buffer canonical_scratch;
    Buffer without_nulls; /* JsonValue; the result's value, if nulls are read as absent. */
    ContextCache context;
    Buffer grounded; /* A byte for each value within the result's: whether it is grounded. */
    Buffer path;     /* To the grounded value in hand. */
    Buffer spans;    /* Span */

    Run run;
    Record scanned; /* That the result of checker_scan points to. */
    /* The result under way. */
    Result result;
    Text full_name; /* Of its tool: with the namespace, if the call has one. */
    FindingList findings;
    const SchemaNode *schema; /* That it is judged by, or NULL. */
    size_t value_bytes;       /* About the size of its value, which sets the budget. */
    bool is_out_of_memory;
};

static inline const Limits *checker_limits(const Checker *checker) {
    return &checker->contract->options.schema.limits;
}

/* The origin of a string's content, where the string is a value of `parse`. */
static inline Origin origin_within(const Parse *parse, const JsonValue *string) {
    size_t offset = parse->origin.is_enclosed ? 0 : json_offset(&parse->document, string);
    return (Origin){parse->origin.offset + offset, true};
}

/* checker.c: only between outputs. */
void checker_use_contract(Checker *checker, const Contract *contract);

/* record_schema.c. The first is false, with a failed result, if the schema is NULL or unusable. */
bool record_use_schema(Checker *checker, const JsonValue *schema, bool is_in_doubt);
void record_refuse_schema(Checker *checker, size_t offset, const char *problem, Text cause);

/* record.c */
void record_run(Checker *checker);
/* Runs the answers that the checker's envelope has found in `response`. */
void record_run_answers(Checker *checker, Level level, const JsonValue *response);

/* record_stream.c. Each returns whether it had a stream: as text, or as an array of chunks that was
 * read from `source`. */
bool record_run_stream(Checker *checker, Text text, Origin origin);
bool record_run_chunks(Checker *checker, Level level, Text source, const JsonValue *value);

/* answer.c. An answer's value or place belongs to `level`. */
void answer_run(Checker *checker, Level level, const Answer *answer);
/* For the value that was read from an answer's text. */
void answer_run_value(Checker *checker, Level level, const Answer *answer, const JsonValue *value);

/* NULL, with a finding, if the contract has no schema for the result under way. */
const SchemaNode *answer_choose_schema(Checker *checker, AnswerKind kind, size_t offset);

/* stream_stop.c */
void stream_stop_run(Checker *checker, const struct Track *track);

/* answer_text.c */
void answer_run_text(Checker *checker, Level level, const Answer *answer);
/* For an answer whose text json_read has been given at `level`, with what that returned. */
void answer_run_read_text(Checker *checker, Level level, const Answer *answer, Status status,
                          const JsonError *error);
/* For a record that is itself a reply, and that could not be read as a whole. */
void answer_run_unread_record(Checker *checker, const JsonError *error, Status status);

/* judge.c: takes a value of `document` through every layer. The schema may be NULL. */
void judge_value(Checker *checker, const JsonDocument *document, const JsonValue *value,
                 const SchemaNode *schema);

/* The injection layer's scanner, made at its first use; NULL if memory ran out. */
InjectionScanner *judge_injection_scanner(Checker *checker);

/* scan.c */
void scan_run(Checker *checker);

/* undeclared.c: for a value whose form has been judged. */
void judge_undeclared(Checker *checker, const SchemaNode *schema, const JsonValue *value);

/* judge_context.c: gives the result its context, if there is a usable one. */
void judge_context(Checker *checker);

/* judge_grounding.c. The first fills `checker->grounded`, and is false
 * if memory ran out. The second needs a context, and for a valid value the schema's matches. */
bool judge_mark_grounded(Checker *checker);
void judge_grounding(Checker *checker);

/* judge_permission.c: returns whether the value needs approval. The evaluator has its budget. */
bool judge_permission(Checker *checker, const JsonValue *value, Evaluator *evaluator);

/* result.c. `answer` gives the tool and the call's id, and may be NULL. */
void result_begin(Checker *checker, const Answer *answer);
/* Adds a finding of the reply layer about the whole value. */
void result_note(Checker *checker, const char *code, Severity severity, size_t offset,
                 const char *format, ...) PRINTF_LIKE(5, 6);
/* Fails the result for want of one whole value. */
void result_refuse(Checker *checker, ReplyStatus status, size_t offset, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Offsets of findings are taken to be within text of this origin. */
void result_deliver(Checker *checker, Origin origin);

#endif
