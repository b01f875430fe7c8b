/* Puts one fault of a trace into words: what was expected, and what was found. */
#ifndef ASSAY_FINDING_WORDING_H
#define ASSAY_FINDING_WORDING_H

#include "eval/trace.h"
#include "json/reader.h"

typedef struct {
    const TraceUnit *fault;
    const TraceUnit *applied; /* The application of a schema that holds the fault. */
    const TraceUnit *parent;  /* The application that encloses `applied`, or NULL. */
    Buffer *message;
    Text suggestion;    /* Set where a near name was found. */
    bool is_vague;      /* Set where the message can only say that no branch of a union fits. */
    JsonReader *reader; /* For looking into strings; may be NULL. */
} Wording;

void wording_write(Wording *wording);

/* The keyword to blame: for a `false` schema, the one that applied it. */
Keyword wording_keyword(const Wording *wording);

/* Appends the fault's params as members of a JSON object that is open in `out`. */
void wording_write_params(const Wording *wording, Buffer *out);

#endif
