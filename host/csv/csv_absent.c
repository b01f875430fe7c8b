/* The row reader of a build without libcsv, which can only say so. */
#include "host/csv/csv_rows.h"

#ifndef ASSAY_HAS_LIBCSV

#define NO_LIBCSV "this build can't read CSV or TSV; install libcsv and build it again"

CsvRows *csv_rows_open(CsvDialect dialect, const CsvOptions *options, Buffer *out,
                       const char **problem) {
    (void)dialect;
    (void)options;
    (void)out;
    *problem = NO_LIBCSV;
    return NULL;
}

void csv_rows_close(CsvRows *rows) {
    (void)rows;
}

const char *csv_rows_add(CsvRows *rows, Text bytes, bool is_last) {
    (void)rows;
    (void)bytes;
    (void)is_last;
    return NO_LIBCSV;
}

#endif
