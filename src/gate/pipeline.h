/* The checker's insides, and the stages that a record goes through. */
#ifndef ASSAY_GATE_PIPELINE_H
#define ASSAY_GATE_PIPELINE_H

#include "finding/form.h"
#include "gate/checker.h"

struct Checker {
    const Contract *contract;
    JsonReader reader;
    JsonDocument document;
    Evaluator evaluator;
    Trace trace;
    SchemaMatches matches;
    FormWriter form_writer;
    ContentScanner *content_scanner; /* Made at its first use. */
    Buffer canonical_scratch;

    /* The result under way. */
    Result result;
    FindingList findings;
    bool is_out_of_memory;
};

static inline const Limits *checker_limits(const Checker *checker) {
    return &checker->contract->options.schema.limits;
}

/* result.c */
void result_begin(Checker *checker, Job job, const Record *record);
/* Fails the result for want of one whole value. `offset` is within the text that was read. */
void result_refuse(Checker *checker, ReplyStatus status, size_t offset, const char *format, ...)
    PRINTF_LIKE(4, 5);
void result_refuse_text(Checker *checker, Status status, const JsonError *error);
Status result_deliver(Checker *checker, ResultSink sink);

/* judge.c: takes a value of `document` through every layer after the reply. */
void judge_value(Checker *checker, const JsonDocument *document, const JsonValue *value,
                 const SchemaNode *schema);

#endif
