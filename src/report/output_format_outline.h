/* A trace as the specification's output sees it: schemas hold keywords, and keywords hold the
 * schemas that they applied. The units are laid out in pre-order. */
#ifndef ASSAY_REPORT_OUTPUT_FORMAT_OUTLINE_H
#define ASSAY_REPORT_OUTPUT_FORMAT_OUTLINE_H

#include "eval/trace.h"

typedef enum {
    OUTLINE_SCHEMA,
    OUTLINE_KEYWORD,
    OUTLINE_FAULT, /* One of a keyword's several faults. */
} OutlineKind;

typedef struct {
    const TraceUnit *applied; /* The application that this unit is, or is part of. */
    const TraceUnit *around;  /* The application that encloses `applied`, or NULL. */
    const TraceUnit *fault;   /* The unit's own error, or NULL. */
    Text name;                /* Of the keyword, as written; NO_TEXT for a schema. */
    const JsonValue *setting; /* The keyword's value, or NULL. */
    size_t parent;
    size_t children_shown;
    uint32_t depth;
    OutlineKind kind;
    Keyword keyword; /* KEYWORD_NONE for one that the dialect does not know. */
    bool is_valid;
    bool may_annotate; /* It and all around it pass, and none is `not` or `propertyNames`. */
    bool has_annotation;
    bool is_shown;
} OutlineUnit;

typedef struct {
    const Trace *trace;
    Buffer units;   /* OutlineUnit */
    Buffer pending; /* OutlineUnit: a stack of those still to be laid out. */
    Buffer ends;    /* size_t: for each unit of the trace, the index after all that it holds. */
} Outline;

/* Fills empty buffers from a trace that is not empty. False if memory ran out. */
bool outline_build(Outline *outline);

static inline const TraceUnit *outline_after(const Outline *outline, const TraceUnit *unit) {
    const TraceUnit *first = trace_units(outline->trace);
    return first + BUFFER_ITEMS(&outline->ends, size_t)[unit - first];
}

#define OUTLINE_EACH_CHILD(child, outline, applied)                                                \
    for (const TraceUnit *child = (applied) + 1; child != outline_after(outline, applied);         \
         child = outline_after(outline, child))

#endif
