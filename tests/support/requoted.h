/* Lets a test write JSON with single quotes, which spares it the backslashes. */
#ifndef ASSAY_TESTS_SUPPORT_REQUOTED_H
#define ASSAY_TESTS_SUPPORT_REQUOTED_H

#include "base/buffer.h"

/* The text with " for each '. The caller frees it. */
static inline Buffer requoted(const char *text) {
    Buffer json = buffer_make(&system_allocator);
    for (; *text; text++) {
        buffer_append_byte(&json, (char)(*text == '\'' ? '"' : *text));
    }
    return json;
}

#endif
