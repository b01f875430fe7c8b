/* Reads CSV and TSV as lines of JSON: each row is an object, on the line on which the row starts.
 * The framer must be told with framer_take_rows, which also says how a broken row is given. */
#ifndef ASSAY_HOST_CSV_CSV_SOURCE_H
#define ASSAY_HOST_CSV_CSV_SOURCE_H

#include "batch/input_format.h"
#include "host/csv/csv_columns.h"
#include "host/files/source.h"

/* Takes over `below`, which gives UTF-8. Where neither the format nor the name says whether it is a
 * table, its first lines do, and any other bytes pass as they are. NULL if memory ran out. */
Source *csv_source_open(Source *below, InputFormat format, Text name, const CsvOptions *options);

/* For a source from csv_source_open. It is settled before the first bytes are given. */
bool csv_source_has_rows(const Source *source);

#endif
