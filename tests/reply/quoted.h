/* Reads JSON that is written with single quotes, which spares a test its backslashes. */
#ifndef ASSAY_TESTS_REPLY_QUOTED_H
#define ASSAY_TESTS_REPLY_QUOTED_H

#include "support/requoted.h"
#include "json/reading.h"

static inline const JsonValue *read_quoted(Reading *reading, const char *source) {
    Buffer json = requoted(source);
    const JsonValue *root = read_sound(reading, buffer_string(&json));
    buffer_free(&json);
    return root;
}

#endif
