/* A file that a person writes, such as a schema, as JSON text: from JSON or YAML. */
#ifndef ASSAY_HOST_LOADING_JSON_FILE_H
#define ASSAY_HOST_LOADING_JSON_FILE_H

#include "base/arena.h"
#include "host/yaml/yaml_reader.h"

/* Replaces the file's UTF-8 in `text` with JSON text, or returns false. `*origin` gets the problem,
 * or the marks if the file was YAML, all kept in the arena. Comments in JSON are left as they are.
 */
bool json_file_decode(Buffer *text, Text path, uint32_t most_depth, Arena *arena,
                      YamlDocument *origin);

/* The place in the file of a position in its JSON text. */
Position json_file_position(const YamlDocument *origin, Position position);

#endif
