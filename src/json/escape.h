/* Decodes one escape within a JSON string. */
#ifndef ASSAY_JSON_ESCAPE_H
#define ASSAY_JSON_ESCAPE_H

#include "base/text.h"

typedef struct {
    bool is_valid;
    uint32_t code_point; /* A surrogate if it has no partner. */
    /* The escape's length in bytes or, if it is invalid, that of its valid start. */
    size_t length;
} Escape;

/* Maps the byte after a backslash to the character that the escape means, or to 0 if it is not a
 * two-byte escape. */
extern const uint8_t json_short_escapes[256];

/* `padded` points at a backslash, and the text must end with a zero byte. */
Escape json_decode_escape(const char *padded);

#endif
