/* Turns the bytes of one input, which come in pieces of any size, into its records. */
#ifndef ASSAY_BATCH_FEED_H
#define ASSAY_BATCH_FEED_H

#include "batch/input_format.h"
#include "gate/result.h"

#define EMPTY_INPUT "no records; the input is empty"

/* The core reads no YAML itself. A host that does lends this. */
typedef struct {
    /* Replaces the text of a record that is one YAML document with JSON, or gives it a fault.
     * Either must last until the next call. Returns false if memory ran out. */
    bool (*convert)(void *context, Record *record);
    void *context;
} YamlConverter;

/* Takes each record, which lasts only for the call. Any status but STATUS_OK ends the feed. */
typedef struct {
    Status (*take)(void *context, Record *record);
    void *context;
} RecordSink;

typedef struct {
    Framer framer;
    Framing framing;
    YamlConverter yaml;
    Buffer pending; /* Bytes that belong to no whole record yet. */
    bool is_text;   /* Its first bytes have been seen, and are those of no other kind of file. */
    bool has_records;
    const char *problem;       /* A constant string that says why the input is refused, or NULL. */
    const char *table_problem; /* What that is for a table. */
} Feed;

/* Why a table that no host has made into rows is refused, as a constant string. */
const char *table_refusal(Surface surface);

Feed feed_make(const Allocator *allocator, Framing framing, const Limits *limits,
               YamlConverter yaml);
void feed_free(Feed *feed);

/* Gives the sink each record that is now whole. `is_last` says that no more bytes will come.
 * STATUS_INVALID comes with `problem`, unless it is the sink's. */
Status feed_add(Feed *feed, Text bytes, bool is_last, RecordSink sink);

/* Makes the record stand for a frame, which it borrows. Its source and its reading stay. */
void record_take_frame(Record *record, const Frame *frame);

#endif
