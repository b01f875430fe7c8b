/* The table of input formats, and what a file's name says of its format. */
#include "batch/input_format.h"

static const struct {
    const char *name;
    Framing framing;
} formats[INPUT_FORMAT_COUNT] = {
    [INPUT_AUTO] = {"auto", FRAMING_AUTO},    [INPUT_JSON] = {"json", FRAMING_WHOLE},
    [INPUT_JSONL] = {"jsonl", FRAMING_LINES}, [INPUT_TEXT] = {"text", FRAMING_WHOLE},
    [INPUT_YAML] = {"yaml", FRAMING_YAML},    [INPUT_CSV] = {"csv", FRAMING_TABLE},
    [INPUT_TSV] = {"tsv", FRAMING_TABLE},
};

bool input_format_from_name(Text name, InputFormat *format) {
    for (InputFormat each = INPUT_AUTO; each < INPUT_FORMAT_COUNT; each++) {
        if (text_is(name, formats[each].name)) {
            *format = each;
            return true;
        }
    }
    return false;
}

Framing input_format_framing(InputFormat format, Text name) {
    return format == INPUT_AUTO ? framing_for_name(input_inner_name(name))
                                : formats[format].framing;
}

bool input_has_extension(Text name, Text extension) {
    return name.length >= extension.length &&
           text_equal_ignoring_case(text_from(name, name.length - extension.length), extension);
}

/* The kinds that can't be unpacked are here too, so that such a file in a folder is reported. */
Text input_inner_name(Text name) {
    static const Text extensions[] = {TEXT_INIT(".gz"),  TEXT_INIT(".gzip"), TEXT_INIT(".zst"),
                                      TEXT_INIT(".bz2"), TEXT_INIT(".xz"),   TEXT_INIT(".zip")};
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        if (input_has_extension(name, extensions[index])) {
            return text_slice(name, 0, name.length - extensions[index].length);
        }
    }
    return name;
}
