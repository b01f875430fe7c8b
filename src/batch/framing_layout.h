/* The part of the framer that reads the layout of a value that takes several lines. */
#ifndef ASSAY_BATCH_FRAMING_LAYOUT_H
#define ASSAY_BATCH_FRAMING_LAYOUT_H

#include "batch/framing.h"

/* A line with its break, or a piece of one that is too long to hold. */
typedef struct {
    Text text;
    size_t indent;
    char first; /* After the indentation. */
    bool is_blank;
    bool is_long;
} Line;

static inline bool is_opener(char byte) {
    return byte == '{' || byte == '[';
}

void layout_take_second_line(OpenRecord *open, const Line *line);

/* Sets the open record's fallback if the next record may begin with this line. */
void layout_weigh_line(Framer *framer, const Line *line);

bool layout_value_has_ended(const OpenRecord *open);

#endif
