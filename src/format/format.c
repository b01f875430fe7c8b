/* The table of formats. */
#include "format/format.h"

#include "json/pointer.h"

static bool accepts_json_pointer(Text text, Arena *scratch) {
    (void)scratch;
    return pointer_is_valid(text);
}

static const Format formats[] = {
    {"json-pointer", "a JSON Pointer, such as /items/0", "/items/0", accepts_json_pointer},
};

const Format *format_find(Text name) {
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        if (text_is(name, formats[index].name)) {
            return &formats[index];
        }
    }
    return NULL;
}
