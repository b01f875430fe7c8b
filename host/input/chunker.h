/* Reads the inputs one after another, and hands out their records in chunks. */
#ifndef ASSAY_HOST_INPUT_CHUNKER_H
#define ASSAY_HOST_INPUT_CHUNKER_H

#include <stdatomic.h>

#include "host/input/input.h"
#include "host/messages/messenger.h"

/* All that it points to must outlive the chunker. */
typedef struct {
    const char *const *paths; /* "-" is standard input. */
    size_t count;
    InputFormat format;
    const Limits *limits;
    CsvOptions tables;
    bool joins_streams; /* The events of a provider's stream are one record. */
    bool takes_blank;   /* A blank input is one empty record, and no error. */
    /* Puts an error or a warning about an input into the caller's words, or leaves it out. Messages
     * travel with the records, so that they keep their order. */
    void (*append_message)(Buffer *out, const HostMessage *message);
} InputOptions;

typedef struct {
    Text source;
    Frame frame;   /* Its text has the right length, but the chunk's bytes may have moved since. */
    size_t offset; /* Of the text, in the chunk's bytes. */
    bool is_yaml;
} ChunkRecord;

/* Whole records, from one input or several. Its memory is reused. */
typedef struct {
    Buffer bytes;
    Buffer records;    /* ChunkRecord */
    Buffer complaints; /* From `append_message`; they come after the records. */
    bool is_full;      /* More input is at hand, so another thread would have work. */
} Chunk;

Chunk chunk_make(void);
void chunk_free(Chunk *chunk);

/* For one thread at a time. */
typedef struct {
    const InputOptions *options;
    const atomic_bool *is_stopped; /* Ends the wait for a quiet pipe. */
    size_t next_input;
    Input input;
    Framer framer;
    Buffer carried;        /* What the last chunk read beyond its records. */
    SourceStep last_step;  /* Of the open input. */
    bool has_records;      /* The open input gave one. */
    bool is_table_refused; /* It is a table, though it did not open like one. */
    bool had_trouble;      /* Some input could not be read, or held nothing. */
} Chunker;

Chunker chunker_make(const InputOptions *options, const atomic_bool *is_stopped);
void chunker_free(Chunker *chunker);

/* Fills the chunk, or gives what has arrived when a pipe goes quiet. False when nothing is left. */
bool chunker_next(Chunker *chunker, Chunk *chunk);

#endif
