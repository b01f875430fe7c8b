/* Bytes that are appended and later read back: in memory while they are few, and beyond that in a
 * temporary file that has no name, so that no way of ending leaves it behind. */
#ifndef ASSAY_CLI_COMMANDS_COMPARE_SPILL_H
#define ASSAY_CLI_COMMANDS_COMPARE_SPILL_H

#include "batch/comparison.h"

typedef struct {
    int descriptor; /* -1 until the file is needed. */
    uint64_t filed; /* Bytes in the file. */
    Buffer held;    /* Those after them. */
} Spill;

Spill spill_make(void);
void spill_free(Spill *spill);

/* The store makes its own complaints. */
EntryStore spill_as_store(Spill *spill);

#endif
