/* Dates and times as ISO 8601 writes them, read so that they can be put in order. */
#ifndef ASSAY_RULES_MOMENT_H
#define ASSAY_RULES_MOMENT_H

#include "base/text.h"

typedef struct {
    bool has_date;
    bool has_time;
    bool has_offset;
    int64_t day;    /* As written, counted from an arbitrary one. */
    int64_t minute; /* From the start of that day, less the offset. */
    int second;     /* It stands apart, so that a leap second keeps its place. */
    Text fraction;  /* Its digits, without zeros at the end. */
} Moment;

/* Reads a date, a time, or both. The seconds and the offset may be missing. */
bool moment_read(Text text, Moment *moment);

/* False if the two have no order, as when only one has an offset. Beside a date, a date-time counts
 * by its day as written. */
bool moment_compare(const Moment *left, const Moment *right, int *order);

#endif
