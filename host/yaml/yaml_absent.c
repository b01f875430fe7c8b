/* The YAML reader of a build without libyaml, which can only say so. */
#include "host/yaml/yaml_reader.h"

#ifndef ASSAY_HAS_LIBYAML

struct YamlReader {
    char unused; /* C has no empty struct. */
};

const char *yaml_unavailable(void) {
    return "this build can't read YAML; install libyaml and build it again";
}

YamlReader *yaml_reader_open(Text text, uint64_t first_line, uint32_t most_depth) {
    static YamlReader reader;
    (void)first_line;
    (void)text;
    (void)most_depth;
    return &reader;
}

void yaml_reader_close(YamlReader *reader) {
    (void)reader;
}

Status yaml_reader_only(YamlReader *reader, YamlDocument *document) {
    (void)reader;
    *document = (YamlDocument){.position = FIRST_POSITION, .problem = yaml_unavailable()};
    return STATUS_INVALID;
}

/* A guess, which is enough to choose the better message. */
bool yaml_opens_mapping(Text text) {
    return text_find(text, TEXT(": ")) != TEXT_NOT_FOUND;
}

#endif
