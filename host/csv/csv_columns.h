/* A table's columns: their names, and whether they are those that the user's pointers need. */
#ifndef ASSAY_HOST_CSV_CSV_COLUMNS_H
#define ASSAY_HOST_CSV_CSV_COLUMNS_H

#include "gate/result.h"

/* All that it points to must outlive the reader. */
typedef struct {
    Reading reading;
    const Limits *limits;
    bool needs_at; /* Something is to be judged, so the user must say which column. */
    bool
        seeks_replies; /* A cell that `at` names is a reply, and so stays text whatever it holds. */
} CsvOptions;

typedef struct {
    Text name;
    bool is_unnamed;  /* Its name is made from its number, as the header's was blank or taken. */
    bool is_repeated; /* A later column has the same name in the header. */
    bool is_output;   /* `at` leads to it or into it. */
    bool is_entered;  /* `at` leads into it. */
    bool stays_text;
} CsvColumn;

/* Names the columns after the header's cells, in the arena, and returns them. NULL means that
 * memory ran out, or else comes with a problem. */
CsvColumn *csv_columns_make(const Text *cells, size_t count, const CsvOptions *options,
                            Arena *arena, Buffer *problem);

#endif
