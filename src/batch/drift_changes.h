/* Finds the paths at which the groups of an item differ. */
#ifndef ASSAY_BATCH_DRIFT_CHANGES_H
#define ASSAY_BATCH_DRIFT_CHANGES_H

#include "batch/drift.h"

/* `values` is an array of each group's value. `fields` may be NULL. */
Status drift_find_changes(Drift *drift, const JsonValue *values, DriftFields *fields);

#endif
