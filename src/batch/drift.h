/* Compares the runs of one item: which of them agree, and where the others differ.
 *
 *     drift_begin, then drift_add for each run, then drift_finish, then read the Drift.
 *
 * Only the first value of each group is kept, so runs that agree cost a few bytes each. */
#ifndef ASSAY_BATCH_DRIFT_H
#define ASSAY_BATCH_DRIFT_H

#include "batch/drift_fields.h"
#include "batch/drift_sample.h"

typedef enum {
    CONSISTENCY_NOT_COMPARABLE, /* Fewer than two runs are in groups. */
    CONSISTENCY_STABLE,
    CONSISTENCY_DRIFT,
} Consistency;

static inline const char *consistency_name(Consistency consistency) {
    static const char *const names[] = {"not_comparable", "stable", "drift"};
    return names[consistency];
}

#define DRIFT_NO_RUN SIZE_MAX

/* The runs that called the same tool with equal values. */
typedef struct DriftGroup {
    struct DriftGroup *next; /* In first-seen order. */
    size_t number;
    Text tool;
    uint8_t sha256[SHA256_BYTES];
    uint8_t fingerprint[SHA256_BYTES];
    size_t first_run;
    size_t last_run;
} DriftGroup;

typedef struct {
    const DriftGroup *group;  /* NULL if the run can't be compared. */
    size_t next_run_of_group; /* Or DRIFT_NO_RUN. */
} DriftRun;

typedef struct {
    Text instance_location;
    const JsonValue **values; /* For each group; NULL where it has nothing there. */
} DriftChange;

/* Reusable for one item after another, on one thread. */
typedef struct {
    Consistency consistency;
    Buffer runs; /* DriftRun, in the order of adding. */
    DriftGroup *first_group;
    size_t group_count;
    Buffer changes; /* DriftChange, by name and index; as many as the limit on findings. */
    size_t changes_omitted;

    size_t most_changes;
    size_t grouped_count; /* Of runs. */
    DriftGroup *last_group;
    Table groups;  /* By fingerprint. */
    Buffer values; /* Those of the groups as one JSON array, so that one reader holds them all. */
    Arena arena;
    JsonReader reader;
} Drift;

Drift drift_make(const Contract *contract);
void drift_free(Drift *drift);

void drift_begin(Drift *drift);

/* Copies what it needs. A lack of memory shows when finishing. */
void drift_add(Drift *drift, const Sample *sample);

/* Counts every change in `fields` too, unless that is NULL. STATUS_LIMIT means that the differing
 * values come to 2 GiB or more. */
Status drift_finish(Drift *drift, DriftFields *fields);

static inline const DriftRun *drift_run(const Drift *drift, size_t run) {
    return &BUFFER_ITEMS(&drift->runs, DriftRun)[run];
}

#endif
