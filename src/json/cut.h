/* Bounds the locations in results. A result may hold the path through one long name thousands of
 * times, so without a bound it could be far larger than its input. */
#ifndef ASSAY_JSON_CUT_H
#define ASSAY_JSON_CUT_H

#include "base/arena.h"
#include "base/buffer.h"

enum {
    MOST_LOCATION_BYTES = 16 << 10
};

#define CUT_MARK "\u2026(cut)"

/* Each gives the text itself if it is within the bound, and else its start and then CUT_MARK. A
 * pointer that is cut is still well formed. */
Text cut_copy(Arena *arena, Text text);
void cut_write_string(Buffer *out, Text text);

#endif
