/* All that differs between systems. posix/ serves Linux and macOS, and windows/ serves Windows.
 * Paths are UTF-8 on Windows. A function that fails returns false or -1, and sets errno. */
#ifndef ASSAY_HOST_PLATFORM_PLATFORM_H
#define ASSAY_HOST_PLATFORM_PLATFORM_H

#include <sys/types.h>

#include "base/buffer.h"

/* Files */

typedef enum {
    FILE_KIND_REGULAR,
    FILE_KIND_FOLDER,
    FILE_KIND_DEVICE, /* Such as a terminal or the null device. */
    FILE_KIND_OTHER,  /* Such as a pipe. */
} FileKind;

/* The same for every name of one file. */
typedef struct {
    uint64_t device;
    uint64_t number;
} FileIdentity;

typedef struct {
    FileIdentity identity;
    FileKind kind;
    uint64_t size;
} FileStatus;

typedef enum {
    OPEN_TO_READ,
    OPEN_TO_READ_AT_ONCE, /* Opening a named pipe does not wait for a writer. */
    OPEN_TO_WRITE,        /* The file must exist. The other modes below make a new one. */
    OPEN_NEW,
    OPEN_NEW_PUBLIC,  /* Only its owner may write it. */
    OPEN_NEW_PRIVATE, /* Only its owner may read it. */
} OpenMode;

/* These follow links. */
bool file_status_of_path(const char *path, FileStatus *status);
bool file_status_of_descriptor(int descriptor, FileStatus *status);

static inline bool file_is_same(const FileStatus *left, const FileStatus *right) {
    return left->identity.device == right->identity.device &&
           left->identity.number == right->identity.number;
}

/* These give a descriptor that carries bytes unchanged, and that no other program inherits. */
int file_open(const char *path, OpenMode mode);
int file_duplicate(int descriptor);
/* A private file in temporary_folder(), which is gone once it is closed. */
int file_open_scratch(void);

ssize_t file_read(int descriptor, char *bytes, size_t most);
/* For a file that is only added to. The next write still goes to its end. */
ssize_t file_read_at(int descriptor, char *bytes, size_t most, uint64_t offset);
/* Writes some of the bytes. It waits for room, and fails with EPIPE if the reader has left. */
ssize_t file_write(int descriptor, Text bytes);

/* False if a read would still have to wait after so many milliseconds. A negative wait is endless.
 */
bool file_wait_for_bytes(int descriptor, int milliseconds);

/* Waits until the content is on the disk. */
bool file_sync(int descriptor);

/* For a file that is to replace the one at `path`. */
void file_copy_permissions(int descriptor, const char *path);

/* Renames a file, in place of any that has the new name. */
bool file_replace(const char *path, const char *new_path);

/* Paths */

/* Where the last name of a path starts, which is after its folder and the separator. */
size_t path_name_offset(Text path);

/* Whether two names in one folder would name one file. */
bool path_names_match(Text left, Text right);

/* If `path` names a symbolic link, this replaces it with where the link leads, and is true. */
bool path_follow_link(Buffer *path);

/* Appends the absolute path as a file: URI has it before escaping, such as /C:/work/a.json. */
void path_append_for_uri(Buffer *out, const char *path);

/* The reverse, in place. False if that is no path on this machine. */
bool path_convert_from_uri(Buffer *path);

const char *temporary_folder(void);

/* Terminals */

bool is_terminal(int descriptor);
/* 0 if it is not known. */
size_t terminal_columns(int descriptor);
/* Whether another job has the terminal. */
bool terminal_is_taken(int descriptor);

/* The program */

/* A program calls this before it opens anything. The standard streams then carry bytes unchanged,
 * and a closed pipe is a failed write like any other. A standard stream that is closed keeps its
 * number from files, though using it still fails. */
bool program_prepare(void);

/* Appends the path of the running program, or nothing if the system does not tell it. */
void program_append_path(Buffer *out);

/* Until interrupts_release, nothing such as Ctrl-C ends the program. From then on `clean_up` is run
 * before it does, perhaps in a signal handler. These are for one thread at a time. */
void interrupts_hold(void (*clean_up)(void));
void interrupts_release(void);

/* The cores that this process may use. */
unsigned core_count(void);

/* The lowest address of this thread's stack, or 0 if the system does not tell it. */
uintptr_t thread_stack_end(void);

#endif
