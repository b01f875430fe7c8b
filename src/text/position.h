/* Lines and columns, counting characters from 1. */
#ifndef ASSAY_TEXT_POSITION_H
#define ASSAY_TEXT_POSITION_H

#include "base/text.h"

typedef struct {
    uint64_t line; /* 0 where there is no position. */
    uint64_t column;
} Position;

#define FIRST_POSITION ((Position){1, 1})

/* The position after `text`, which starts at `start`. */
Position position_after(Position start, Text text);

#endif
