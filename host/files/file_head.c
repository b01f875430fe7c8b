/* Reads the start of a file, and says why it can't. */
#include "host/files/file_head.h"

#include "host/files/source.h"

bool file_head_read(const char *path, const char *role, size_t most, Buffer *out,
                    const Messenger *messenger) {
    const char *problem = NULL;
    Source *source = source_open_file(path, &problem);
    problem = source ? source_drain(source, out, most) : problem;
    if (problem) {
        messenger_error(messenger, "can't read %s %s: %s", role, path, problem);
    }
    return !problem;
}
