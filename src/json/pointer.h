/* JSON Pointer (RFC 6901): following one, and writing the one that leads to a value. */
#ifndef ASSAY_JSON_POINTER_H
#define ASSAY_JSON_POINTER_H

#include "base/buffer.h"
#include "json/value.h"

/* Empty, or opening with '/' and with each '~' followed by '0' or '1'. */
bool pointer_is_valid(Text pointer);

/* Moves the first token of a valid pointer, still escaped, to `*token`; false at the end. */
bool pointer_next_token(Text *pointer, Text *token);

/* Whether an escaped token spells `name`. */
bool pointer_token_is(Text token, Text name);

/* False if the token is no array index. */
bool pointer_read_index(Text token, size_t *index);

/* The member's value or the item that an escaped token names, or NULL. */
const JsonValue *pointer_step(const JsonValue *container, Text token);

/* NULL if the pointer is malformed or leads nowhere. */
const JsonValue *pointer_follow(const JsonValue *root, Text pointer);

void pointer_append_name(Buffer *out, Text name);
void pointer_append_index(Buffer *out, size_t index);

/* Appends the pointer from `root` to a value within it; for a name, to that member. This takes
 * time in proportion to the siblings on the way. */
void pointer_append_path(Buffer *out, const JsonValue *root, const JsonValue *target);

#endif
