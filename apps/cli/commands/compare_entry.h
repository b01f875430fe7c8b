/* An entry is all that `compare` keeps of one result, packed into bytes: a head, then its texts. */
#ifndef ASSAY_CLI_COMMANDS_COMPARE_ENTRY_H
#define ASSAY_CLI_COMMANDS_COMPARE_ENTRY_H

#include "batch/drift_sample.h"
#include "host/parallel/parallel.h"

typedef enum {
    ENTRY_ID,   /* As JSON; empty where there is none. */
    ENTRY_NAME, /* "source:line" */
    ENTRY_TOOL,
    ENTRY_VALUE,
    ENTRY_REPORT, /* The result record, or the lines for people. */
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
    const Settings *settings;
    const Contract *contract;
} EntryMaking;

/* A task whose output is an entry for each result. `making` must outlive it. */
ParallelTask entry_task(const EntryMaking *making);

/* Borrows from the entry that opens `bytes`. */
Entry entry_unpack(Text bytes);
Sample entry_sample(const Entry *entry);

#endif
