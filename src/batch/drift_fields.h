/* Counts in how many items of a batch each field drifts, in bounded memory. */
#ifndef ASSAY_BATCH_DRIFT_FIELDS_H
#define ASSAY_BATCH_DRIFT_FIELDS_H

#include "base/buffer.h"
#include "base/table.h"

typedef struct {
    Text path; /* A JSON Pointer with "*" for each index. */
    uint64_t items;
    uint64_t latest_item; /* So that an item counts once. */
} DriftField;

typedef struct {
    Buffer list;        /* const void *, each to a DriftField. */
    uint64_t uncounted; /* Changes at paths for which there was no room. */
    uint64_t item;
    Table by_path;
    Arena arena;
} DriftFields;

DriftFields drift_fields_make(const Allocator *allocator);
void drift_fields_free(DriftFields *fields);

static inline void drift_fields_next_item(DriftFields *fields) {
    fields->item++;
}

/* These two return false if memory ran out. */
bool drift_fields_count(DriftFields *fields, Text path);
/* Puts the commonest first, and ties in first-seen order. */
bool drift_fields_rank(DriftFields *fields);

static inline size_t drift_fields_length(const DriftFields *fields) {
    return BUFFER_COUNT(&fields->list, const void *);
}

static inline const DriftField *drift_field(const DriftFields *fields, size_t index) {
    return BUFFER_ITEMS(&fields->list, const void *)[index];
}

#endif
