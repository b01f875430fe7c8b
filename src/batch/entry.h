/* An entry is all that a comparison keeps of one result, packed into bytes so that a host can keep
 * it in a file: a head, and then its texts. */
#ifndef ASSAY_BATCH_ENTRY_H
#define ASSAY_BATCH_ENTRY_H

#include "batch/drift_sample.h"

typedef enum {
    ENTRY_ID,   /* As JSON; empty where there is none. */
    ENTRY_NAME, /* "source:line" */
    ENTRY_TOOL,
    ENTRY_VALUE,
    ENTRY_RUN_NOTE, /* For the table of runs. */
    ENTRY_REPORT,   /* The result as the host will show it. */
    ENTRY_EXCERPT,  /* The same for a report that keeps a sample of rows. */
    ENTRY_TEXT_COUNT,
} EntryText;

typedef struct {
    size_t size; /* Of the whole entry. */
    size_t lengths[ENTRY_TEXT_COUNT];
    uint8_t id_fingerprint[SHA256_BYTES];
    uint8_t sha256[SHA256_BYTES]; /* These two are the sample's. */
    uint8_t fingerprint[SHA256_BYTES];
    Verdict verdict;
    bool has_tool;
    bool opens_record; /* It is its record's first result. */
    bool is_piece;     /* One of its record's calls or elements, and not an answer by itself. */
} EntryHead;

typedef struct {
    EntryHead head;
    Text texts[ENTRY_TEXT_COUNT];
} Entry;

typedef struct {
    const Text *ignored; /* Valid JSON Pointers to leave out, in which "*" stands for any token. */
    size_t ignored_count;
    bool ignores_ids; /* The records answer one prompt, whatever ids they bring. */

    /* Appends what the host will want to show of a result, which is gone by the time that its item
     * is known. It may be NULL. */
    void (*report)(const void *context, const Result *result, Buffer *out);
    void (*excerpt)(Buffer *out, const Result *result); /* Likewise. */
    const void *context;
} EntryOptions;

/* Appends a result's entry. `record_number` is from 1, and names a record that has no source. */
Status entry_pack(Buffer *out, Sampler *sampler, const EntryOptions *options, const Result *result,
                  uint64_t record_number);

/* Borrows from the entry that opens `bytes`. */
Entry entry_unpack(Text bytes);

Sample entry_sample(const Entry *entry);

#endif
