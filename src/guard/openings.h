/* Finds, sixteen bytes at a time, the places in padded text at which a shape can open. */
#ifndef ASSAY_GUARD_OPENINGS_H
#define ASSAY_GUARD_OPENINGS_H

#include "base/text.h"
#include "base/vector.h"

/* A bit for each byte of a chunk. */
typedef struct {
    uint32_t words;  /* The first letter of a word, or the first byte of a Chinese character. */
    uint32_t markup; /* < [ : */
    uint32_t alphanumerics;
} Openings;

static ALWAYS_INLINE Vector mark_markup(Vector bytes) {
    return vector_equals(bytes, '<') | vector_equals(bytes, '[') | vector_equals(bytes, ':');
}

/* `before` is those of the chunk before, or zeros. */
static ALWAYS_INLINE Openings openings_at(Text text, size_t offset, Openings before) {
    size_t left = text.length - offset;
    uint32_t within = (1U << (left < VECTOR_BYTES ? left : VECTOR_BYTES)) - 1;
    Vector bytes = vector_load(text.bytes + offset);
    Vector letters = vector_between_ascii(bytes | 0x20, 'a', 'z');
    Vector alphanumerics = vector_alphanumerics(bytes);

    Openings found = {.markup = vector_bits(mark_markup(bytes)) & within,
                      .alphanumerics = vector_bits(alphanumerics)};
    uint32_t mid_word = found.alphanumerics << 1 | before.alphanumerics >> (VECTOR_BYTES - 1);
    uint32_t wide = vector_bits(vector_between(bytes, 0xE0, 0xEF));
    found.words = ((vector_bits(letters) & ~mid_word) | wide) & within;
    return found;
}

#endif
