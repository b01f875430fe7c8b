/* The numbers, dates and times that a text states, whatever their spelling.
 *
 * Each text is scanned once into a table, which is then sorted, so that a value is looked up in
 * logarithmic time. Use: quantities_make, quantities_add_* for each part of the context,
 * quantities_finish, any number of quantities_find_* (from any thread), quantities_free. */
#ifndef ASSAY_GROUND_QUANTITIES_H
#define ASSAY_GROUND_QUANTITIES_H

#include "base/buffer.h"

typedef struct {
    Buffer entries; /* Of Quantity. */
} Quantities;

/* Bytes of the text as it was given, plus the `base` that it was added with. */
typedef struct {
    size_t start;
    size_t end;
} QuantitySpan;

typedef enum {
    QUANTITY_NONE,    /* The value is no number, date or time: look for it as text. */
    QUANTITY_MISSING, /* It is one, and the context does not state it. */
    QUANTITY_PARTLY, /* A date whose year or month, or a time whose half of the day, is left out. */
    QUANTITY_FOUND,
    QUANTITY_NO_MEMORY, /* The value could not be read. */
} QuantityMatch;

static inline Quantities quantities_make(const Allocator *allocator) {
    return (Quantities){buffer_make(allocator)};
}

/* Adds what `text` states. The text is raw UTF-8, and is not kept. */
void quantities_add_text(Quantities *quantities, Text text, size_t base);

/* Adds a well-formed JSON number, which has one reading only: 1.200 is not 1200 here. */
void quantities_add_number(Quantities *quantities, Text number, size_t base);

/* Sorts the table. False if memory ran out at any time since it was made. */
bool quantities_finish(Quantities *quantities);

/* Looks for a well-formed JSON number; never QUANTITY_NONE. `*span` is set where it is found. */
QuantityMatch quantities_find_number(const Quantities *quantities, Text number, QuantitySpan *span);

/* Looks for a string that is wholly a number, an amount, a date, a time or a date and a time. */
QuantityMatch quantities_find_string(const Quantities *quantities, Text string, QuantitySpan *span);

static inline void quantities_free(Quantities *quantities) {
    buffer_free(&quantities->entries);
}

#endif
