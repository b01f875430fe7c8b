/* Puts an object's names in the order of RFC 8785. */
#ifndef ASSAY_JSON_NAME_ORDER_H
#define ASSAY_JSON_NAME_ORDER_H

#include "base/buffer.h"
#include "json/value.h"

/* Pushes a `const void *` to each name, the last in order first, so that they pop in order. The
 * stack's length must be aligned for pointers. False if memory ran out. */
bool json_push_sorted_names(Buffer *stack, const JsonValue *object);

#endif
