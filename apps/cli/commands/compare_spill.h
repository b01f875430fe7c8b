/* Bytes that are appended and later read back: in memory while they are few, and beyond that in a
 * temporary file that has no name, so that no way of ending leaves it behind. */
#ifndef ASSAY_CLI_COMMANDS_COMPARE_SPILL_H
#define ASSAY_CLI_COMMANDS_COMPARE_SPILL_H

#include "base/buffer.h"

typedef struct {
    int descriptor; /* -1 until the file is needed. */
    uint64_t filed; /* Bytes in the file. */
    Buffer held;    /* Those after them. */
} Spill;

Spill spill_make(void);
void spill_free(Spill *spill);

static inline uint64_t spill_length(const Spill *spill) {
    return spill->filed + spill->held.length;
}

/* Both return false with a complaint. A read lies within one append, and fills `out`. */
bool spill_append(Spill *spill, Text bytes);
bool spill_read(const Spill *spill, uint64_t offset, size_t length, Buffer *out);

#endif
