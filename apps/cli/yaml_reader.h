/* Turns the documents of a YAML stream into JSON text, one at a time. */
#ifndef ASSAY_CLI_YAML_READER_H
#define ASSAY_CLI_YAML_READER_H

#include "base/buffer.h"
#include "base/status.h"
#include "text/position.h"

/* Where the value or name at an offset of the JSON text stands in the YAML. */
typedef struct {
    size_t offset;
    Position position;
} YamlMark;

/* A document, or why there is none. It lasts until the reader's next call. */
typedef struct {
    Text json; /* On one line. NO_TEXT after the last document. */
    const YamlMark *marks;
    size_t mark_count;
    Position position; /* Of the document's value, or of the problem. */
    const char *problem;
} YamlDocument;

typedef struct YamlReader YamlReader;

/* Borrows `text`, which is UTF-8. Returns NULL if memory ran out. */
YamlReader *yaml_reader_open(Text text, uint32_t most_depth);
void yaml_reader_close(YamlReader *reader);

/* After a failure the stream can't be read further. A build without libyaml always fails. */
Status yaml_reader_next(YamlReader *reader, YamlDocument *document);

/* Whether the first value is a mapping, whatever follows its start. */
bool yaml_opens_mapping(Text text);

/* The place in the YAML of the value or name that holds an offset of the JSON text. */
Position yaml_position_at(const YamlDocument *document, size_t offset);

#endif
