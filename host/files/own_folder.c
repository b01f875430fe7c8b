/* Asks the system where the running program lies. */
#include "host/files/own_folder.h"

#include "host/platform/platform.h"

const char *path_beside_program(Buffer *path, const char *name) {
    buffer_clear(path);
    program_append_path(path);
    path->length = path_name_offset(buffer_text(path));
    buffer_append_string(path, name);
    return buffer_string(path);
}
