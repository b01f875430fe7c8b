/* URI references (RFC 3986). Any bytes are taken: judging their syntax is the formats' job.
 * Functions append to `out`, so no argument may point into it. */
#ifndef ASSAY_TEXT_URI_H
#define ASSAY_TEXT_URI_H

#include "base/buffer.h"

/* Section 5.2, with the scheme and the host in lower case. The base may be empty or relative, and
 * then the ".." segments that climb above it are kept. */
void uri_resolve(Buffer *out, Text base, Text reference);

Text uri_without_fragment(Text uri);

/* What follows the '#', still encoded; NO_TEXT if there is no '#'. */
Text uri_fragment(Text uri);

/* Whether it has a scheme. */
bool uri_is_absolute(Text uri);

/* Undoes percent-encoding. A '%' without two hexadecimal digits stays as it is. */
void uri_decode(Buffer *out, Text text);

/* Percent-encodes '%' and each byte that the component may not hold. Both keep '/'. */
void uri_encode_fragment(Buffer *out, Text text);
void uri_encode_path(Buffer *out, Text text);

#endif
