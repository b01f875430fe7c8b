/* Tells from the first bytes of an input whether it is UTF-8 text, and if not, what it is. */
#ifndef ASSAY_BATCH_SIGNATURE_H
#define ASSAY_BATCH_SIGNATURE_H

#include "base/text.h"

enum {
    SIGNATURE_HEAD_BYTES = 265 /* Up to the end of tar's signature. */
};

typedef enum {
    ENCODING_UTF8, /* Or anything else that has no signature. */
    ENCODING_GZIP,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_UNREADABLE,
} Encoding;

typedef struct {
    Encoding encoding;
    /* What to tell the user if these bytes can't be decoded: a constant string, or NULL for UTF-8.
     */
    const char *problem;
} Signature;

/* Whether more bytes could not change what signature_of says. */
bool signature_is_settled(Text head);

Signature signature_of(Text head);

#endif
