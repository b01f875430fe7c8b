/* Turns the bytes of a table, which come in pieces of any size, into a line of JSON for each row.
 */
#ifndef ASSAY_HOST_CSV_CSV_ROWS_H
#define ASSAY_HOST_CSV_CSV_ROWS_H

#include "host/csv/csv_columns.h"

typedef struct {
    char delimiter;
    char line_break;  /* LF, also for CRLF; or CR. */
    bool is_declared; /* The first row is Excel's "sep=" line. */
} CsvDialect;

typedef struct CsvRows CsvRows;

/* The lines are appended to `out`. NULL comes with `*problem`. */
CsvRows *csv_rows_open(CsvDialect dialect, const CsvOptions *options, Buffer *out,
                       const char **problem);
void csv_rows_close(CsvRows *rows);

/* Returns NULL, or why no more can be read, which lasts as long as the reader. */
const char *csv_rows_add(CsvRows *rows, Text bytes, bool is_last);

#endif
