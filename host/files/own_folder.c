/* Asks the system where the running program lies. */
#include "host/files/own_folder.h"

#include <unistd.h>

enum {
    LONGEST_PATH = 4096
};

const char *path_beside_program(Buffer *path, const char *name) {
    char own[LONGEST_PATH];
    ssize_t length = readlink("/proc/self/exe", own, sizeof own);
    while (length > 0 && own[length - 1] != '/') {
        length--;
    }
    buffer_clear(path);
    buffer_append(path, (Text){own, length > 0 ? (size_t)length : 0});
    buffer_append_string(path, name);
    return buffer_string(path);
}
