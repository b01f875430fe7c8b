/* Walks folders, and knows files by device and number, since one file can have many names. */
#include "host/input/input_list.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/sort.h"
#include "base/table.h"
#include "host/input/input.h"

typedef struct {
    uint64_t device;
    uint64_t number;
} FileIdentity;

/* The listing of one folder that was named. */
typedef struct {
    InputList *list;
    OwnFiles own;
    Arena arena;    /* For the table. */
    Table passed;   /* By FileIdentity: folders already listed, and files that are no input. */
    Buffer folders; /* const char *; a queue, so that depth costs no stack. */
    Buffer files;   /* const char * */
    bool failed;
} Walk;

static FileIdentity identity_of(const struct stat *status) {
    return (FileIdentity){(uint64_t)status->st_dev, (uint64_t)status->st_ino};
}

static Text key_of(const FileIdentity *identity) {
    return (Text){(const char *)identity, sizeof *identity};
}

static bool is_same_file(const struct stat *left, const struct stat *right) {
    return left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

static void push_path(Buffer *paths, const char *path) {
    const char **slot = BUFFER_PUSH(paths, const char *);
    if (slot) {
        *slot = path;
    }
}

static int order_paths(const void *left, const void *right, void *context) {
    (void)context;
    return strcmp(left, right);
}

static void sort_paths(Buffer *paths) {
    void *spare = buffer_reserve(paths, paths->length);
    if (spare) {
        sort_pointers(BUFFER_ITEMS(paths, const void *), spare, BUFFER_COUNT(paths, const void *),
                      order_paths, NULL);
    }
}

/* The place that tells whether a file is to be passed over, or NULL. */
static void **passed_slot(Walk *walk, const struct stat *status) {
    FileIdentity identity = identity_of(status);
    Text key = arena_copy_text(&walk->arena, key_of(&identity));
    void **slot = key.bytes ? table_slot(&walk->passed, &walk->arena, NULL, key) : NULL;
    walk->failed |= !slot;
    return slot;
}

static void pass_over(Walk *walk, const struct stat *status) {
    void **slot = passed_slot(walk, status);
    if (slot) {
        *slot = walk;
    }
}

/* The schema may lie among the records, and so may a file that the output is redirected to. */
static void pass_over_own_files(Walk *walk) {
    struct stat status;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fstat(descriptor, &status) == 0) {
            pass_over(walk, &status);
        }
    }
    if (walk->own.policy && stat(walk->own.policy, &status) == 0) {
        pass_over(walk, &status);
    }
    if (walk->own.context && stat(walk->own.context, &status) == 0) {
        pass_over(walk, &status);
    }
    const char *schema = walk->own.schema;
    if (!schema) {
        return;
    }
    const char *pointer = strrchr(schema, '#');
    if (pointer && stat(schema, &status) != 0) {
        schema = arena_copy_text(&walk->arena, (Text){schema, (size_t)(pointer - schema)}).bytes;
        walk->failed |= !schema;
    }
    if (schema && stat(schema, &status) == 0 && S_ISREG(status.st_mode)) {
        pass_over(walk, &status);
    }
}

/* What should be read and can't be looked at is listed all the same, so that it is reported. */
static void take_entry(Walk *walk, const char *path) {
    bool is_known = input_has_known_extension(text_from_string(path));
    struct stat status;
    if (stat(path, &status) != 0) {
        if (is_known || (errno != ENOENT && errno != ELOOP)) {
            push_path(&walk->files, path);
        }
        return;
    }
    void **passed = passed_slot(walk, &status);
    if (!passed || *passed) {
        return;
    }
    if (S_ISDIR(status.st_mode)) {
        *passed = walk;
        push_path(&walk->folders, path);
    } else if (S_ISREG(status.st_mode) && is_known) {
        push_path(&walk->files, path);
    }
}

/* Appends the paths of the entries that are not hidden. False if some may be missing. */
static bool read_entries(Walk *walk, const char *folder, Buffer *entries) {
    DIR *stream = opendir(folder);
    if (!stream) {
        return false;
    }
    const char *separator = text_ends_with(text_from_string(folder), TEXT("/")) ? "" : "/";
    Buffer path = buffer_make(&system_allocator);
    errno = 0;
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream)) {
        if (entry->d_name[0] != '.') {
            buffer_clear(&path);
            buffer_format(&path, "%s%s%s", folder, separator, entry->d_name);
            Text kept = arena_copy_text(&walk->list->paths, buffer_text(&path));
            walk->failed |= path.failed || !kept.bytes;
            push_path(entries, kept.bytes ? kept.bytes : "");
        }
        errno = 0;
    }
    bool is_complete = errno == 0;
    buffer_free(&path);
    closedir(stream);
    return is_complete;
}

/* In order, so that of two names for a folder the same one wins on every machine. */
static void list_folder(Walk *walk, const char *folder) {
    Buffer entries = buffer_make(&system_allocator);
    if (!read_entries(walk, folder, &entries)) {
        push_path(&walk->files, folder);
    }
    sort_paths(&entries);
    for (size_t index = 0; index < BUFFER_COUNT(&entries, const char *); index++) {
        take_entry(walk, BUFFER_ITEMS(&entries, const char *)[index]);
    }
    walk->failed |= entries.failed;
    buffer_free(&entries);
}

static void expand_folder(InputList *list, const char *folder, OwnFiles own) {
    Buffer empty = buffer_make(&system_allocator);
    Walk walk = {.list = list,
                 .own = own,
                 .arena = arena_make(&system_allocator),
                 .folders = empty,
                 .files = empty};
    pass_over_own_files(&walk);
    take_entry(&walk, folder);
    for (size_t index = 0; index < BUFFER_COUNT(&walk.folders, const char *); index++) {
        list_folder(&walk, BUFFER_ITEMS(&walk.folders, const char *)[index]);
    }
    if (walk.files.length == 0) {
        push_path(&walk.files, folder);
    }
    sort_paths(&walk.files);
    buffer_append(&list->files, buffer_text(&walk.files));
    list->files.failed |= walk.failed || walk.folders.failed || walk.files.failed;
    buffer_free(&walk.folders);
    buffer_free(&walk.files);
    arena_free(&walk.arena);
}

static bool look_at_input(const char *name, struct stat *status) {
    return (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(name, status)) == 0;
}

InputList input_list_make(void) {
    Buffer empty = buffer_make(&system_allocator);
    return (InputList){.files = empty, .named = empty, .paths = arena_make(&system_allocator)};
}

void input_list_free(InputList *list) {
    buffer_free(&list->files);
    buffer_free(&list->named);
    arena_free(&list->paths);
}

bool input_list_add(InputList *list, const char *name, OwnFiles own) {
    NamedInput share = {name, BUFFER_COUNT(&list->files, const char *), 0};
    struct stat status;
    if (strcmp(name, "-") != 0 && stat(name, &status) == 0 && S_ISDIR(status.st_mode)) {
        expand_folder(list, name, own);
    } else {
        push_path(&list->files, name);
    }
    share.count = BUFFER_COUNT(&list->files, const char *) - share.first;
    buffer_append(&list->named, (Text){(const char *)&share, sizeof share});
    return !list->named.failed && !list->files.failed;
}

bool input_list_holds(const InputList *list, const char *path) {
    struct stat wanted;
    if (stat(path, &wanted) != 0 || !S_ISREG(wanted.st_mode)) {
        return false;
    }
    for (size_t index = 0; index < BUFFER_COUNT(&list->files, const char *); index++) {
        struct stat status;
        if (look_at_input(BUFFER_ITEMS(&list->files, const char *)[index], &status) &&
            is_same_file(&status, &wanted)) {
            return true;
        }
    }
    return false;
}
