/* A JSON or YAML file that is read whole beside the inputs, such as a policy or an example. */
#ifndef ASSAY_HOST_LOADING_SIDE_FILE_H
#define ASSAY_HOST_LOADING_SIDE_FILE_H

#include "host/files/source.h"
#include "host/loading/json_file.h"
#include "host/loading/load_options.h"

typedef struct {
    const char *path;
    const char *role; /* Names it in messages, such as "the example". */
    Buffer text;      /* As JSON. */
    Arena arena;
    YamlDocument origin;
} SideFile;

/* Nothing is read yet. side_file_free must follow. */
SideFile side_file_make(const char *path, const char *role);
void side_file_free(SideFile *file);

/* Each returns false after sending an error. The second reads a source that is already open on the
 * file, and closes it. */
bool side_file_read(SideFile *file, const LoadOptions *options);
bool side_file_read_from(SideFile *file, Source *source, const LoadOptions *options);

/* An error at a position in the JSON text, placed in the file. `pointer` may be empty. */
HostMessage side_file_error(const SideFile *file, Position position, Text pointer, Text text);

#endif
