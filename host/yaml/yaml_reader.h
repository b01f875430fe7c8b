/* Turns a YAML document into JSON text. */
#ifndef ASSAY_HOST_YAML_YAML_READER_H
#define ASSAY_HOST_YAML_YAML_READER_H

#include "base/buffer.h"
#include "base/status.h"
#include "text/position.h"

/* Where the value or name at an offset of the JSON text stands in the YAML. */
typedef struct {
    size_t offset;
    Position position;
} YamlMark;

/* A document, or why there is none. It lasts as long as the reader. */
typedef struct {
    Text json; /* On one line. */
    const YamlMark *marks;
    size_t mark_count;
    Position position; /* Of the document's value, or of the problem. */
    const char *problem;
} YamlDocument;

typedef struct YamlReader YamlReader;

/* Why this build can't read YAML, or NULL. */
const char *yaml_unavailable(void);

/* Borrows `text`, which is UTF-8 and starts on `first_line`. Returns NULL if memory ran out. */
YamlReader *yaml_reader_open(Text text, uint64_t first_line, uint32_t most_depth);
void yaml_reader_close(YamlReader *reader);

/* Reads the text, which must be exactly one document. A build without libyaml always fails. */
Status yaml_reader_only(YamlReader *reader, YamlDocument *document);

/* Whether the first value is a mapping, whatever follows its start. */
bool yaml_opens_mapping(Text text);

/* The place in the YAML of the value or name that holds an offset of the JSON text. */
Position yaml_position_at(const YamlDocument *document, size_t offset);

#endif
