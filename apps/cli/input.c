/* From an input's name to its bytes and framing. */
#include "cli/input.h"

static Framing choose_framing(const char *name, InputFormat format) {
    if (format == INPUT_AUTO) {
        return framing_for_name(text_from_string(name));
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
