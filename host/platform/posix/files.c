/* Files on a POSIX system. */
#include "host/platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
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

ssize_t file_read(int descriptor, char *bytes, size_t most) {
    return read(descriptor, bytes, most);
}

ssize_t file_read_at(int descriptor, char *bytes, size_t most, uint64_t offset) {
    ssize_t count = pread(descriptor, bytes, most, (off_t)offset);
    while (count < 0 && errno == EINTR) {
        count = pread(descriptor, bytes, most, (off_t)offset);
    }
    return count;
}

ssize_t file_write(int descriptor, Text bytes) {
    ssize_t count = write(descriptor, bytes.bytes, bytes.length);
    while (count < 0 && (errno == EINTR || errno == EAGAIN)) {
        poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        count = write(descriptor, bytes.bytes, bytes.length);
    }
    return count;
}

bool file_wait_for_bytes(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds) != 0;
}

bool file_sync(int descriptor) {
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
