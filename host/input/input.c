/* From an input's name to its bytes and framing. */
#include "host/input/input.h"

#include <dirent.h>
#include <errno.h>

#include "host/decoding/decoding.h"
#include "host/yaml/yaml_reader.h"

enum {
    LAYOUT_SAMPLE_BYTES = 64 << 10
};

bool input_has_known_extension(Text name) {
    Text inner = input_inner_name(name);
    Framing framing = framing_for_name(inner);
    /* A table among the outputs more often holds their scores or their prompts. */
    return input_has_extension(inner, TEXT(".json")) ||
           (framing != FRAMING_AUTO && framing != FRAMING_TABLE);
}

/* A folder is still among the inputs only if it gave no files. NULL if the name is no folder's. */
static const char *problem_of_folder(const char *name) {
    DIR *folder = strcmp(name, "-") == 0 ? NULL : opendir(name);
    if (!folder) {
        return NULL;
    }
    errno = 0;
    while (readdir(folder)) {
        /* Only an error is of interest. */
    }
    const char *problem = errno != 0 ? strerror(errno)
                                     : "no records; the folder holds no input that ends in .json, "
                                       ".jsonl, .ndjson, .yaml, .yml, .txt or .md";
    closedir(folder);
    return problem;
}

const char *input_open(Input *input, const char *name, InputFormat format,
                       const CsvOptions *tables) {
    *input = (Input){.name = name, .framing = input_format_framing(format, text_from_string(name))};
    const char *problem = problem_of_folder(name);
    if (!problem && input->framing == FRAMING_YAML) {
        problem = yaml_unavailable();
    }
    Source *file = problem ? NULL : source_open_file(name, &problem);
    if (!file) {
        return problem;
    }
    Source *text = decoding_open(file);
    input->source = text ? csv_source_open(text, format, text_from_string(name), tables) : NULL;
    return input->source ? NULL : "out of memory";
}

const char *input_layout_warning(const Input *input, Text first_record, Surface surface) {
    Text sample = first_record;
    sample.length = sample.length < LAYOUT_SAMPLE_BYTES ? sample.length : LAYOUT_SAMPLE_BYTES;
    Text hidden_boundary = input->framing == FRAMING_YAML ? TEXT("\r---\r") : TEXT("}\r{");
    if (input->framing != FRAMING_WHOLE && text_find(sample, hidden_boundary) != TEXT_NOT_FOUND) {
        return "its lines end in CR alone, which parts no records; save it with LF or CRLF";
    }
    if (input->framing != FRAMING_LINES) {
        return NULL;
    }
    if (text_starts_with(sample, TEXT("```")) && text_find_byte(sample, '{') == TEXT_NOT_FOUND) {
        return "it opens with a Markdown fence, whose lines are read as records; delete them";
    }
    if (text_is(text_trim(sample), "[")) {
        return WITH_OPTION(surface, "it looks like one array, not JSON Lines; read it as JSON",
                           OPTION_INPUT_JSON);
    }
    return text_is(text_trim(sample), "{")
               ? "it looks pretty-printed, not like JSON Lines; name it .json or pipe it in"
               : NULL;
}

void input_close(Input *input) {
    if (input->source) {
        input->source->close(input->source);
        input->source = NULL;
    }
}
