/* Cuts the bytes of one input into records. The cuts don't depend on how the bytes arrive, and
 * every byte but white space between records belongs to exactly one. */
#ifndef ASSAY_BATCH_FRAMING_H
#define ASSAY_BATCH_FRAMING_H

#include "base/limits.h"
#include "stream/progress.h"
#include "json/brackets.h"
#include "json/reader.h"

typedef enum {
    /* A stream of values if the input opens with a whole JSON value and another begins on a later
     * line; otherwise one record. */
    FRAMING_AUTO,
    FRAMING_WHOLE, /* One record. */
    FRAMING_LINES, /* A record for each line that is not blank. */
    FRAMING_YAML,  /* A record for each document that is not empty, with all its lines. */
    FRAMING_TABLE, /* CSV or TSV, which only a host can read; see framer_take_rows. */
} Framing;

/* By the extension, in any case. */
Framing framing_for_name(Text name);

typedef struct {
    Text text;         /* From the start of a line, and without the final line break. */
    uint64_t line;     /* On which it starts. */
    bool is_too_large; /* Over the limit on a record; the text is then empty. */
    bool is_whole;     /* The input is this one document, and not a series of records. */
    bool is_row;       /* It stands for a row of a table. */
    bool is_table;     /* It is a whole table, which must not be judged as a reply. */
} Frame;

typedef enum {
    FRAMER_FRAME,
    FRAMER_NEEDS_MORE,
    FRAMER_END,
    FRAMER_NO_MEMORY,
} FramerStep;

typedef enum {
    PHASE_WHOLE,
    PHASE_LINES,
    PHASE_YAML,
    PHASE_FIRST_VALUE,  /* FRAMING_AUTO looks for the end of the first value, */
    PHASE_SECOND_VALUE, /* then for a line on which another begins, */
    PHASE_VALUES,       /* and has found one. */
} FramerPhase;

/* A place in the pending bytes, and how many line breaks come before it there. */
typedef struct {
    size_t offset;
    uint64_t breaks;
} FrameMark;

/* The record whose end is being looked for; zeroed before its first line. */
typedef struct {
    FrameMark cursor;      /* All before it has been looked at. */
    FrameMark content_end; /* After the latest line that is not blank. */
    FrameMark fallback;    /* Where the record ends if it proves not to be one value. */
    size_t searched;       /* Bytes after the cursor that are known to hold no line break. */
    uint64_t first_line;
    uint64_t line_count; /* Without blank ones. */
    size_t margin;       /* The indentation of the first line, */
    size_t indent;       /* and of the latest. */
    Brackets brackets;
    bool is_container;
    bool is_indented; /* The second line stands further in than the first. */
    bool is_spread;   /* It goes on with the first, as that of a document does. */
    bool is_broken;   /* Some line can't follow the one before it. */
    bool has_fallback;
    bool is_within_line;   /* The cursor is in a line too long to hold. */
    bool was_dropped;      /* It outgrew the limit, so its bytes were let go. */
    bool awaits_start;     /* In YAML, a directive has come and its "---" has not; */
    bool has_started;      /* and here it has. */
    uint64_t depth_before; /* The depth of brackets at the start of the last line. */
} OpenRecord;

/* Where a provider's stream ends, in the pending bytes. */
typedef struct {
    size_t length;
    bool is_too_large;
} StreamMark;

/* The provider's stream whose end is being looked for; see framing_streams.c. */
typedef struct {
    StreamProgress progress;
    size_t blank_bytes; /* At the input's start. */
    size_t scanned;     /* Pending bytes that have been cut into pieces. */
    uint64_t line;
    StreamMark end;
    StreamMark before_name; /* With `has_name`: the end without that line, */
    size_t name_start;      /* and where the line is. */
    uint64_t name_line;
    bool has_name;     /* The latest line names an event, which may be the next stream's. */
    bool has_opening;  /* The input's start has been looked at. */
    bool has_fields;   /* It is server-sent events. */
    bool has_events;   /* It is those, or events as JSON. */
    bool may_be_whole; /* It has shown no more than one record. */
    bool is_open;
    bool is_done; /* "[DONE]" has come. */
    Buffer unwrapped;
} OpenStream;

typedef struct {
    FramerPhase phase;
    size_t limit;
    JsonReader reader;    /* Tells whether the first value is whole. */
    uint64_t line;        /* Of the first pending byte. */
    size_t doubted;       /* Pending bytes that were searched in vain for the end of a value. */
    bool has_begun;       /* The place of a byte-order mark is behind us. */
    bool is_of_documents; /* The stream's first value took several lines (in YAML: is behind us), */
    bool is_indented;     /* and indented them. */
    OpenRecord open;
    /* Set by the owner before the first call, if the events of a stream are to be one record. */
    bool seeks_streams;
    OpenStream stream;
    /* Set by the owner before the first call, if the user has not said how the input splits. */
    bool is_guessing;
    /* Set by the owner before the first call, if a blank input is to be one empty record. */
    bool owes_record;
    bool is_of_rows;
} Framer;

Framer framer_make(const Allocator *allocator, Framing framing, const Limits *limits);
void framer_free(Framer *framer);

#define ROW_FAULT_MARK '!'

/* Says, before any bytes are framed, that a host has made them from a table. Each line is then
 * empty, or a row as a JSON object, or ROW_FAULT_MARK and the reason why a row can't be read. */
void framer_take_rows(Framer *framer);

/* Looks for the next record in `*pending`, and moves that past the bytes it has no more use for.
 * The next call must pass the remaining bytes again, at any address, with any new ones after them.
 * `is_last` says that no more will come. The frame points into the bytes that were passed.
 *
 * Time is linear in the input, and about twice the limit on a record is pending at most. */
FramerStep framer_next(Framer *framer, Text *pending, bool is_last, Frame *frame);

#endif
