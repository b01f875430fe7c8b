/* A digest that tells apart all values that JSON Schema does, even numbers that round to one
 * double.
 *
 * It is the SHA-256 of the canonical form, but with each number other than 0 written as
 * [-]0.DIGITSeEXPONENT, without zeros at either end of the digits. Receipts hold it, so it must
 * never change. */
#ifndef ASSAY_JSON_EXACT_H
#define ASSAY_JSON_EXACT_H

#include "base/buffer.h"
#include "text/sha256.h"
#include "json/value.h"

/* Appends that text. `scratch` is used past its length; a lack of memory shows in `out`. */
void json_write_exact(Buffer *out, const JsonValue *value, Buffer *scratch);

/* False if memory ran out. Both buffers are cleared first. */
bool json_hash_exact(const JsonValue *value, Buffer *text, Buffer *scratch,
                     uint8_t digest[SHA256_BYTES]);

#endif
