/* Walks folders, and knows files by device and number, since one file can have many names. */
#include "host/input/input_list.h"

#include <errno.h>
#include <unistd.h>

#include "base/table.h"
#include "host/files/folder.h"
#include "host/input/input.h"
#include "host/platform/platform.h"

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

static Text key_of(const FileIdentity *identity) {
    return (Text){(const char *)identity, sizeof *identity};
}

static void push_path(Buffer *paths, const char *path) {
    const char **slot = BUFFER_PUSH(paths, const char *);
    if (slot) {
        *slot = path;
    }
}

/* The place that tells whether a file is to be passed over, or NULL. */
static void **passed_slot(Walk *walk, const FileStatus *status) {
    Text key = arena_copy_text(&walk->arena, key_of(&status->identity));
    void **slot = key.bytes ? table_slot(&walk->passed, &walk->arena, NULL, key) : NULL;
    walk->failed |= !slot;
    return slot;
}

static void pass_over(Walk *walk, const FileStatus *status) {
    void **slot = passed_slot(walk, status);
    if (slot) {
        *slot = walk;
    }
}

/* The schema may lie among the records, and so may a file that the output is redirected to. */
static void pass_over_own_files(Walk *walk) {
    FileStatus status;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (file_status_of_descriptor(descriptor, &status)) {
            pass_over(walk, &status);
        }
    }
    if (walk->own.policy && file_status_of_path(walk->own.policy, &status)) {
        pass_over(walk, &status);
    }
    if (walk->own.context && file_status_of_path(walk->own.context, &status)) {
        pass_over(walk, &status);
    }
    const char *schema = walk->own.schema;
    if (!schema) {
        return;
    }
    const char *pointer = strrchr(schema, '#');
    if (pointer && !file_status_of_path(schema, &status)) {
        schema = arena_copy_text(&walk->arena, (Text){schema, (size_t)(pointer - schema)}).bytes;
        walk->failed |= !schema;
    }
    if (schema && file_status_of_path(schema, &status) && status.kind == FILE_KIND_REGULAR) {
        pass_over(walk, &status);
    }
}

/* What should be read and can't be looked at is listed all the same, so that it is reported. */
static void take_entry(Walk *walk, const char *path) {
    bool is_known = input_has_known_extension(text_from_string(path));
    FileStatus status;
    if (!file_status_of_path(path, &status)) {
        if (is_known || (errno != ENOENT && errno != ELOOP)) {
            push_path(&walk->files, path);
        }
        return;
    }
    void **passed = passed_slot(walk, &status);
    if (!passed || *passed) {
        return;
    }
    if (status.kind == FILE_KIND_FOLDER) {
        *passed = walk;
        push_path(&walk->folders, path);
    } else if (status.kind == FILE_KIND_REGULAR && is_known) {
        push_path(&walk->files, path);
    }
}

/* In order, so that of two names for a folder the same one wins on every machine. */
static void list_folder(Walk *walk, const char *folder) {
    Buffer entries = buffer_make(&system_allocator);
    if (folder_list(folder, &walk->list->paths, &entries) != 0) {
        push_path(&walk->files, folder);
    }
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
    paths_sort(&walk.files);
    buffer_append(&list->files, buffer_text(&walk.files));
    list->files.failed |= walk.failed || walk.folders.failed || walk.files.failed;
    buffer_free(&walk.folders);
    buffer_free(&walk.files);
    arena_free(&walk.arena);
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
    FileStatus status;
    if (strcmp(name, "-") != 0 && file_status_of_path(name, &status) &&
        status.kind == FILE_KIND_FOLDER) {
        expand_folder(list, name, own);
    } else {
        push_path(&list->files, name);
    }
    share.count = BUFFER_COUNT(&list->files, const char *) - share.first;
    buffer_append(&list->named, (Text){(const char *)&share, sizeof share});
    return !list->named.failed && !list->files.failed;
}

bool input_list_holds(const InputList *list, const char *path) {
    FileStatus wanted;
    if (!file_status_of_path(path, &wanted) || wanted.kind != FILE_KIND_REGULAR) {
        return false;
    }
    for (size_t index = 0; index < BUFFER_COUNT(&list->files, const char *); index++) {
        FileStatus status;
        if (source_status(BUFFER_ITEMS(&list->files, const char *)[index], &status) &&
            file_is_same(&status, &wanted)) {
            return true;
        }
    }
    return false;
}
