/* How often a batch's values were the right ones: as a whole, for each field, and with the
 * commonest confusions. Memory is bounded, and only the order of the results matters. */
#ifndef ASSAY_BATCH_ACCURACY_H
#define ASSAY_BATCH_ACCURACY_H

#include "base/table.h"
#include "batch/expected.h"
#include "batch/summary_table.h"

enum {
    MOST_ACCURACY_FIELDS = 1024 /* The first so many paths are followed. */
};

typedef struct {
    Text path; /* With "*" for any index. */
    uint64_t compared;
    uint64_t right;
} FieldAccuracy;

typedef struct {
    Text path;
    Text expected; /* These two are JSON that may be cut short, or NO_TEXT for an absent value. */
    Text actual;
    uint64_t count;
} Confusion;

typedef struct {
    ExpectedCounts counts;
    uint64_t uncounted; /* Comparisons of fields that are not followed. */
    Buffer fields;      /* const FieldAccuracy *, in first-seen order. */
    Table by_path;
    Arena arena;
    FindingTable confusions;
} Accuracy;

Accuracy accuracy_make(const Allocator *allocator);
void accuracy_free(Accuracy *accuracy);

/* Takes in the notes and empties them. False if memory ran out. */
bool accuracy_fold(Accuracy *accuracy, ExpectedNotes *notes);

/* Gives up to `most` fields, those that were wrong most often first, and returns how many. */
size_t accuracy_worst_fields(const Accuracy *accuracy, const FieldAccuracy **worst, size_t most);

enum {
    MOST_CONFUSIONS = 50
};

/* Gives the commonest confusions, commonest first, and returns how many. */
size_t accuracy_confusions(const Accuracy *accuracy, Confusion commonest[MOST_CONFUSIONS]);

#endif
