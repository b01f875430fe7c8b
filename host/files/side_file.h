/* Small files that a command reads whole beside its inputs: an example, a request, a policy, a key.
 * `role` names one in complaints, such as "the example". */
#ifndef ASSAY_HOST_FILES_SIDE_FILE_H
#define ASSAY_HOST_FILES_SIDE_FILE_H

#include "cli/settings.h"
#include "host/input/json_file.h"

/* Appends the file's bytes, stopping once they are more than `most`. False, with a complaint. */
bool side_file_read_head(const char *path, const char *role, size_t most, Buffer *out);

/* A JSON or YAML file, as JSON text. */
typedef struct {
    const char *path;
    Buffer text;
    Arena arena;
    YamlDocument origin;
} SideFile;

/* False, with a complaint; also if an output would overwrite it. side_file_free must follow. */
bool side_file_read(SideFile *file, const Settings *settings, const char *path, const char *role);
void side_file_free(SideFile *file);

/* Writes an error at a position in the JSON text to standard error. `pointer` may be empty. */
void side_file_complain(const SideFile *file, Position position, Text pointer, Text message);

#endif
