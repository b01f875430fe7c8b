/* Appends compact JSON to a buffer. Whatever goes in, valid UTF-8 comes out. */
#ifndef ASSAY_JSON_WRITER_H
#define ASSAY_JSON_WRITER_H

#include "base/buffer.h"
#include "json/value.h"

enum {
    JSON_LONGEST_ESCAPE = 6
};

/* Writes one code point as a string holds it, and returns how many bytes that took. The escapes are
 * those of RFC 8785, and \udXXX for a surrogate. */
size_t json_encode_character(uint32_t code_point, char bytes[JSON_LONGEST_ESCAPE]);

/* In quotes. A byte that is not UTF-8 becomes U+FFFD. */
void json_write_string(Buffer *out, Text text);

/* Members in the order of the document, and numbers as they were written. */
void json_write_value(Buffer *out, const JsonValue *value);

/* Copies well-formed JSON text without the white space between its tokens. */
void json_write_compact(Buffer *out, Text json);

/* A comma, unless the buffer is empty or has just opened an array or an object. */
void json_write_comma(Buffer *out);

/* Writes a comma if one is needed, then the quoted name and a colon. */
void json_write_name(Buffer *out, const char *name);

/* Each writes a whole member, after a comma if one is needed. NO_TEXT and NULL are written as
 * null. */
void json_write_value_member(Buffer *out, const char *name, const JsonValue *value);
void json_write_text_member(Buffer *out, const char *name, Text text);
void json_write_count_member(Buffer *out, const char *name, uint64_t count);

/* As json_write_value, for a message: after `max_characters` code points come only an ellipsis and
 * the quote that closes an open string. The time taken is bounded by `max_characters`. */
void json_write_excerpt(Buffer *out, const JsonValue *value, size_t max_characters);

#endif
