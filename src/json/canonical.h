/* The canonical form of a value (RFC 8785), and its SHA-256. */
#ifndef ASSAY_JSON_CANONICAL_H
#define ASSAY_JSON_CANONICAL_H

#include "base/buffer.h"
#include "base/cpu.h"
#include "base/status.h"
#include "text/sha256.h"
#include "json/value.h"

/* What the canonical form could not keep. "First" is in the order of the document. */
typedef struct {
    /* The first number that overflows a double, or string or name with a lone surrogate. */
    const JsonValue *refused;
    /* Numbers with an integer value that the canonical text changes, such as 9007199254740993, but
     * not 1e30 or 0.1. */
    const JsonValue *first_inexact;
    size_t inexact_count;
} CanonicalNotes;

/* Both functions set all of `*notes`, and use `scratch` past its length, which is left as it was.
 * Once `scratch` has grown, they allocate nothing for themselves. They do not recurse.
 *
 * STATUS_INVALID means that a value was refused. The text, or its digest, is complete even then,
 * with \udXXX for a lone surrogate and an overflowing number as it was written. */
Status json_write_canonical(Buffer *out, const JsonValue *value, Buffer *scratch,
                            CanonicalNotes *notes);

/* Hashes the same text without holding all of it. */
Status json_hash_canonical(const JsonValue *value, CpuFeatures cpu, Buffer *scratch,
                           CanonicalNotes *notes, uint8_t digest[SHA256_BYTES]);

/* True only if the notes on this value would be empty, and far cheaper than writing it. False says
 * nothing. */
bool json_surely_has_no_notes(const JsonValue *value);

#endif
