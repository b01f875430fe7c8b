/* Tells whether text is a table of values with a header, as CSV and TSV are. The core reads no
 * tables, but it must not take one for a reply, in which the JSON of a single cell could pass. */
#ifndef ASSAY_BATCH_TABLE_SHAPE_H
#define ASSAY_BATCH_TABLE_SHAPE_H

#include "base/text.h"

enum {
    TABLE_SAMPLE_BYTES = 64 << 10 /* No more of a text is looked at. */
};

/* The first row of a text, which ends at a line break outside quotes. */
typedef struct {
    Text text;
    char delimiter; /* A tab if it has one, or else its commonest of ",;|"; 0 if it has none. */
    bool has_ended;
} FirstRow;

/* Without a byte-order mark and the white space before the first row. */
Text table_skip_blanks(Text text);

FirstRow table_first_row(Text text);

/* The delimiter that Excel's line "sep=;" names, or 0 if the row is no such line. */
char table_declared_delimiter(Text row);

/* Whether the row is that line, or several short names with no space after a delimiter. */
bool table_is_header(FirstRow row);

/* Whether a header is followed by a row as wide as itself. After a title, all rows must be so. */
bool table_is_plain(Text text);

#endif
