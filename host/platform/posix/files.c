/* Files on a POSIX system. */
#include "host/platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PERMISSION_BITS = 0777
};

static FileKind kind_of(mode_t mode) {
    if (S_ISREG(mode)) {
        return FILE_KIND_REGULAR;
    }
    if (S_ISDIR(mode)) {
        return FILE_KIND_FOLDER;
    }
    return S_ISCHR(mode) ? FILE_KIND_DEVICE : FILE_KIND_OTHER;
}

static FileStatus status_of(const struct stat *found) {
    return (FileStatus){.identity = {(uint64_t)found->st_dev, (uint64_t)found->st_ino},
                        .kind = kind_of(found->st_mode),
                        .size = (uint64_t)found->st_size};
}

bool file_status_of_path(const char *path, FileStatus *status) {
    struct stat found;
    if (stat(path, &found) != 0) {
        return false;
    }
    *status = status_of(&found);
    return true;
}

bool file_status_of_descriptor(int descriptor, FileStatus *status) {
    struct stat found;
    if (fstat(descriptor, &found) != 0) {
        return false;
    }
    *status = status_of(&found);
    return true;
}

int file_open(const char *path, OpenMode mode) {
    static const struct {
        int flags;
        mode_t permissions;
    } modes[] = {
        [OPEN_TO_READ] = {O_RDONLY, 0},
        [OPEN_TO_READ_AT_ONCE] = {O_RDONLY | O_NONBLOCK, 0},
        [OPEN_TO_WRITE] = {O_WRONLY, 0},
        [OPEN_NEW] = {O_RDWR | O_CREAT | O_EXCL, 0666},
        [OPEN_NEW_PUBLIC] = {O_RDWR | O_CREAT | O_EXCL, 0644},
        [OPEN_NEW_PRIVATE] = {O_RDWR | O_CREAT | O_EXCL, 0600},
    };
    return open(path, modes[mode].flags | O_CLOEXEC | O_NOCTTY, modes[mode].permissions);
}

int file_duplicate(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

int file_open_scratch(void) {
    Buffer path = buffer_make(&system_allocator);
    buffer_format(&path, "%s/assay-XXXXXX%c", temporary_folder(), '\0');
    int descriptor = path.failed ? -1 : mkstemp(path.bytes);
    int error = path.failed ? ENOMEM : errno;
    if (descriptor >= 0) {
        unlink(path.bytes);
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    buffer_free(&path);
    errno = error;
    return descriptor;
}

/* macOS refuses to move more than this at once, where Linux moves a part. */
static size_t at_once(size_t count) {
    return count < INT_MAX ? count : INT_MAX;
}

ssize_t file_read(int descriptor, char *bytes, size_t most) {
    return read(descriptor, bytes, at_once(most));
}

ssize_t file_read_at(int descriptor, char *bytes, size_t most, uint64_t offset) {
    ssize_t count = pread(descriptor, bytes, at_once(most), (off_t)offset);
    while (count < 0 && errno == EINTR) {
        count = pread(descriptor, bytes, at_once(most), (off_t)offset);
    }
    return count;
}

/* False if the time ran out. */
static bool wait_for(int descriptor, short event, int milliseconds) {
#ifdef __APPLE__
    /* There, poll does not work on devices such as terminals, and misses the end of a named pipe.
     */
    if (descriptor >= 0 && descriptor < FD_SETSIZE) {
        fd_set watched;
        FD_ZERO(&watched);
        FD_SET(descriptor, &watched);
        struct timeval patience = {milliseconds / 1000, milliseconds % 1000 * 1000};
        return select(descriptor + 1, event == POLLIN ? &watched : NULL,
                      event == POLLOUT ? &watched : NULL, NULL,
                      milliseconds < 0 ? NULL : &patience) != 0;
    }
#endif
    return poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, milliseconds) != 0;
}

ssize_t file_write(int descriptor, Text bytes) {
    ssize_t count = write(descriptor, bytes.bytes, at_once(bytes.length));
    while (count < 0 && (errno == EINTR || errno == EAGAIN)) {
        wait_for(descriptor, POLLOUT, -1);
        count = write(descriptor, bytes.bytes, at_once(bytes.length));
    }
    return count;
}

bool file_wait_for_bytes(int descriptor, int milliseconds) {
    return wait_for(descriptor, POLLIN, milliseconds);
}

bool file_sync(int descriptor) {
#ifdef __APPLE__
    /* There, fsync leaves the content in the drive's cache. Not every file system can do better. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(descriptor) == 0;
}

void file_copy_permissions(int descriptor, const char *path) {
    struct stat found;
    if (stat(path, &found) == 0) {
        fchmod(descriptor, found.st_mode & PERMISSION_BITS);
    }
}

bool file_replace(const char *path, const char *new_path) {
    return rename(path, new_path) == 0;
}
