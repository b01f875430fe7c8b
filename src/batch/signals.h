/* Signs that show only over a batch: an enum stuck on its first option, a field that never varies,
 * and one output given for different ids. They are noted in digests and decided in the fold, as
 * summary.h describes, in tables of bounded size. */
#ifndef ASSAY_BATCH_SIGNALS_H
#define ASSAY_BATCH_SIGNALS_H

#include "gate/result.h"

enum {
    MOST_BATCH_FIELDS = 1024, /* The first so many paths are followed. */
    MOST_BATCH_OUTPUTS = 16384,
    BATCH_PATH_BYTES = 200,
    BATCH_EXAMPLE_BYTES = 80
};

typedef struct {
    const char *code;
    Severity severity;
    uint64_t results;                  /* That show it. */
    char path[BATCH_PATH_BYTES];       /* With "*" for any index. */
    char example[BATCH_EXAMPLE_BYTES]; /* The value as JSON; or for an output, its first ids. */
    size_t path_length;
    size_t example_length;
} BatchSignal;

/* One thread's notes. */
typedef struct {
    Buffer fields;  /* FieldNote */
    Buffer outputs; /* OutputNote */
    Buffer drafts;  /* BatchSignal, for each field note that has one. */
    Buffer ids;     /* The text of each output note's id. */
    Buffer scratch;
    struct KnownFields *known; /* What this thread has noted, so that it need not again. */
    size_t known_count;
    uint64_t result_count;
} BatchNotes;

typedef struct {
    const Allocator *allocator;
    Buffer fields; /* BatchField, in the order in which they were first seen. */
    uint16_t *field_slots;
    struct BatchOutputGroup *outputs;
    uint64_t result_count;
} BatchSignals;

BatchNotes batch_notes_make(const Allocator *allocator);
void batch_notes_free(BatchNotes *notes);
void batch_notes_add(BatchNotes *notes, const Result *result);

static inline size_t batch_notes_size(const BatchNotes *notes) {
    return notes->fields.length + notes->outputs.length + notes->drafts.length + notes->ids.length;
}

BatchSignals batch_signals_make(const Allocator *allocator);
void batch_signals_free(BatchSignals *signals);

/* Takes in the notes and empties them. False if memory ran out. */
bool batch_signals_fold(BatchSignals *signals, BatchNotes *notes);

/* Fills `found` with at most `most` signals of at least this severity, the most severe first. */
size_t batch_signals_list(const BatchSignals *signals, Severity least, const BatchSignal **found,
                          size_t most);

/* ---- Between signal_notes.c and signals.c ---- */

typedef struct {
    uint64_t path;
    uint64_t value;
    uint64_t result;
    bool has_draft;
} FieldNote;

typedef struct {
    uint64_t output;
    uint64_t id;
    size_t id_length;
    Severity severity;
} OutputNote;

/* Copies text to a field of a BatchSignal, cut at a character, and returns its length. */
size_t batch_copy_text(char *field, size_t size, Text text);

#endif
