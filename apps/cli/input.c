/* From an input's name to its bytes and framing. */
#include "cli/input.h"

static bool has_extension(Text name, Text extension) {
    return name.length >= extension.length &&
           text_equal_ignoring_case(text_from(name, name.length - extension.length), extension);
}

/* Also the kinds that can't be read, so that such a file in a folder is reported, not missed. */
static Text without_compression(Text name) {
    static const Text extensions[] = {TEXT_INIT(".gz"),  TEXT_INIT(".gzip"), TEXT_INIT(".zst"),
                                      TEXT_INIT(".bz2"), TEXT_INIT(".xz"),   TEXT_INIT(".zip")};
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        if (has_extension(name, extensions[index])) {
            return text_slice(name, 0, name.length - extensions[index].length);
        }
    }
    return name;
}

bool input_has_known_extension(Text name) {
    Text inner = without_compression(name);
    return has_extension(inner, TEXT(".json")) || framing_for_name(inner) != FRAMING_AUTO;
}

static Framing choose_framing(const char *name, InputFormat format) {
    if (format == INPUT_AUTO) {
        return framing_for_name(without_compression(text_from_string(name)));
    }
    return format == INPUT_JSONL ? FRAMING_LINES : FRAMING_WHOLE;
}

const char *input_open(Input *input, const char *name, const Settings *settings) {
    const char *problem = NULL;
    *input = (Input){.name = name,
                     .source = source_open_file(name, &problem),
                     .framing = choose_framing(name, settings->input_format)};
    return problem;
}

void input_close(Input *input) {
    if (input->source) {
        input->source->close(input->source);
        input->source = NULL;
    }
}
