/* Decodes one escape within a JSON string. */
#ifndef ASSAY_JSON_ESCAPE_H
#define ASSAY_JSON_ESCAPE_H

#include "base/text.h"

typedef struct {
    bool is_valid;
    uint32_t code_point; /* A surrogate if it has no partner. */
    size_t length;       /* Of the escape; if that is not valid, of the part that is. */
} Escape;

/* By the byte after a backslash: what the two stand for, or 0. */
extern const uint8_t json_short_escapes[256];

/* `padded` points at a backslash, in text that a zero ends. */
Escape json_decode_escape(const char *padded);

#endif
