/* Paths on a POSIX system. */
#include "host/platform/platform.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

size_t path_name_offset(Text path) {
    size_t offset = path.length;
    while (offset > 0 && path.bytes[offset - 1] != '/') {
        offset--;
    }
    return offset;
}

bool path_names_match(Text left, Text right) {
    return text_equal(left, right);
}

/* realpath would refuse a link to a file that is yet to be made. */
bool path_follow_link(Buffer *path) {
    char link[PATH_MAX];
    ssize_t length = readlink(buffer_string(path), link, sizeof link);
    if (length <= 0) {
        return false;
    }
    path->length = link[0] == '/' ? 0 : path_name_offset(buffer_text(path));
    buffer_append(path, (Text){link, (size_t)length});
    return true;
}

void path_append_for_uri(Buffer *out, const char *path) {
    if (path[0] != '/') {
        char folder[PATH_MAX];
        bool is_below_root = getcwd(folder, sizeof folder) && strcmp(folder, "/") != 0;
        buffer_format(out, "%s/", is_below_root ? folder : "");
    }
    buffer_append_string(out, path);
}

bool path_convert_from_uri(Buffer *path) {
    return !text_starts_with(buffer_text(path), TEXT("//"));
}

const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}
