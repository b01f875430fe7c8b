/* Reads lines of [SOURCE, VALUE, ...], and prints for each value how it stands in the source. */
#include "base/limits.h"
#include "ground/context.h"
#include "harness.h"
#include "json/reader.h"

#include <stdio.h>
#include <stdlib.h>

static void answer(Context *context, const JsonValue *row) {
    const JsonValue *source = json_item(row, 0);
    if (!source || context_set_json(context, source) != STATUS_OK) {
        harness_fail("a line has no usable source");
    }
    for (const JsonValue *value = json_next(source); value != json_next(row);
         value = json_next(value)) {
        GroundMatch match;
        if (context_find(context, value, &match) != STATUS_OK) {
            harness_fail("out of memory");
        }
        puts(ground_kind_name(match.kind));
    }
}

int main(void) {
    Context *context = context_new(&system_allocator);
    JsonReader reader = json_reader_make(&system_allocator, 0, DEFAULT_LIMITS.depth);
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, stdin)) > 0;) {
        JsonDocument document;
        JsonError error;
        if (!context ||
            json_read(&reader, (Text){line, (size_t)length}, &document, &error) != STATUS_OK) {
            harness_fail("a line can't be read");
        }
        answer(context, document.root);
    }
    free(line);
    json_reader_free(&reader);
    context_free(context);
    return 0;
}
