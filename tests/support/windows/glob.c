/* Walks a pattern one name at a time. */
#include "glob.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/support.h"

/* The pattern ends at a slash. */
static bool matches(const char *pattern, const char *name) {
    if (*pattern == '*') {
        return matches(pattern + 1, name) || (*name && matches(pattern, name + 1));
    }
    if (*pattern == '[') {
        size_t length = strcspn(pattern, "]");
        bool is_listed = memchr(pattern + 1, *name, length - 1);
        bool is_negated = pattern[1] == '!';
        return *name && is_listed != is_negated && matches(pattern + length + 1, name + 1);
    }
    if (*pattern == '\0' || *pattern == '/') {
        return *name == '\0';
    }
    return *pattern == *name && matches(pattern + 1, name + 1);
}

static void add_if_present(const char *path, glob_t *found) {
    if (access(path, F_OK) == 0) {
        size_t count = ++found->gl_pathc;
        found->gl_pathv = test_realloc((void *)found->gl_pathv, count * sizeof(char *));
        found->gl_pathv[count - 1] = strdup(path);
    }
}

static void expand(const char *pattern, glob_t *found) {
    const char *name = strpbrk(pattern, "*[");
    if (!name) {
        add_if_present(pattern, found);
        return;
    }
    while (name[-1] != '/') {
        name--;
    }
    Buffer path = buffer_make(&system_allocator);
    buffer_append(&path, (Text){pattern, (size_t)(name - pattern)});
    DIR *folder = opendir(buffer_string(&path));
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (entry->d_name[0] != '.' && matches(name, entry->d_name)) {
            path.length = (size_t)(name - pattern);
            buffer_format(&path, "%s%s", entry->d_name, name + strcspn(name, "/"));
            expand(buffer_string(&path), found);
        }
    }
    if (folder) {
        closedir(folder);
    }
    buffer_free(&path);
}

int glob(const char *pattern, int flags, void *on_error, glob_t *found) {
    (void)on_error;
    if (!(flags & GLOB_APPEND)) {
        *found = (glob_t){0};
    }
    size_t count_before = found->gl_pathc;
    expand(pattern, found);
    return found->gl_pathc == count_before;
}

void globfree(glob_t *found) {
    for (size_t index = 0; index < found->gl_pathc; index++) {
        free(found->gl_pathv[index]);
    }
    test_free((void *)found->gl_pathv);
}
