/* Holds each result's value against the right one, which its record brings. It works on any thread,
 * and leaves notes that accuracy.h folds in input order. */
#ifndef ASSAY_BATCH_EXPECTED_H
#define ASSAY_BATCH_EXPECTED_H

#include "base/arena.h"
#include "batch/tally.h"
#include "gate/contract.h"

enum {
    FIELD_PATH_BYTES = 256,  /* A field with a longer path is not counted by itself. */
    CONFUSED_TEXT_BYTES = 79 /* What is kept of each value of a confusion. */
};

/* One field of one result. */
typedef struct {
    size_t path_length;
    size_t confusion_length; /* 0 if the field is right. */
    uint64_t hashes[2];      /* Of the expected and the actual value, if it is wrong. */
} ExpectedNote;

typedef struct {
    ExpectedCounts counts;
    uint64_t uncounted; /* Fields whose path was too long. */
    Buffer fields;      /* ExpectedNote */
    /* For each note its path, and then its confusion: the expected and the actual value as JSON,
     * with a line break between them. A value that is absent is empty. */
    Buffer texts;

    JsonReader reader; /* For a right value that is JSON in a string. */
    Buffer path;
    Buffer scratch;
    Arena names;
} ExpectedNotes;

ExpectedNotes expected_notes_make(const Contract *contract);
void expected_notes_free(ExpectedNotes *notes);

/* Gives the outcome, and notes nothing. False if memory ran out. */
bool expected_judge(ExpectedNotes *notes, const Result *result, ExpectedOutcome *outcome);

/* The same, but the outcome is counted and the fields are noted. */
bool expected_note(ExpectedNotes *notes, const Result *result, ExpectedOutcome *outcome);

static inline size_t expected_notes_size(const ExpectedNotes *notes) {
    return notes->fields.length + notes->texts.length;
}

#endif
