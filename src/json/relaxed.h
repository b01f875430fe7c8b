/* Accepts the comments and trailing commas of files that people write by hand, such as schemas. It
 * is never used on a record. */
#ifndef ASSAY_JSON_RELAXED_H
#define ASSAY_JSON_RELAXED_H

#include "base/buffer.h"

/* Turns comments of both C styles, and trailing commas, into spaces. Lines and columns stay as they
 * were. A comment that is never closed is left for the reader to refuse. */
void json_blank_comments_and_trailing_commas(Buffer *text);

#endif
