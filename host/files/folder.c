/* Reads and sorts the entries of a folder. */
#include "host/files/folder.h"

#include <dirent.h>
#include <errno.h>

#include "base/sort.h"
#include "host/platform/platform.h"

static int order_paths(const void *left, const void *right, void *context) {
    (void)context;
    return strcmp(left, right);
}

void paths_sort(Buffer *paths) {
    void *spare = buffer_reserve(paths, paths->length);
    if (spare) {
        sort_pointers(BUFFER_ITEMS(paths, const void *), spare, BUFFER_COUNT(paths, const void *),
                      order_paths, NULL);
    }
}

static void add_path(Buffer *paths, Arena *arena, const char *folder, const char *name) {
    bool has_separator = path_name_offset(text_from_string(folder)) == strlen(folder);
    Buffer path = buffer_make(&system_allocator);
    buffer_format(&path, "%s%s%s", folder, has_separator ? "" : "/", name);
    const char *kept = path.failed ? NULL : arena_copy_text(arena, buffer_text(&path)).bytes;
    const char **slot = kept ? BUFFER_PUSH(paths, const char *) : NULL;
    if (slot) {
        *slot = kept;
    }
    paths->failed |= !slot;
    buffer_free(&path);
}

int folder_list(const char *folder, Arena *arena, Buffer *paths) {
    DIR *stream = opendir(folder);
    if (!stream) {
        return errno;
    }
    errno = 0;
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream)) {
        if (entry->d_name[0] != '.') {
            add_path(paths, arena, folder, entry->d_name);
        }
        errno = 0;
    }
    int error = errno;
    closedir(stream);
    paths_sort(paths);
    return paths->failed ? ENOMEM : error;
}
