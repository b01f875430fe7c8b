/* Reads and writes on Windows. Going past the C library keeps it from changing line ends and from
 * taking the byte 0x1A for the end, whoever opened the descriptor. */
#include "host/platform/windows/system.h"

#include <errno.h>

enum {
    MOST_BYTES_AT_ONCE = 16 << 20,
    /* The shortest sleep may last 15 ms, and a pipe holds 4 KB, so a busy writer is not slept on.
     */
    LOOKS_BEFORE_SLEEPING = 1000,
};

static DWORD portion_of(size_t length) {
    return length < MOST_BYTES_AT_ONCE ? (DWORD)length : MOST_BYTES_AT_ONCE;
}

static ssize_t outcome_of_failed_read(void) {
    if (GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF) {
        return 0;
    }
    fail_with_last_error();
    return -1;
}

ssize_t file_read(int descriptor, char *bytes, size_t most) {
    HANDLE handle = handle_of(descriptor);
    DWORD count = 0;
    SetLastError(ERROR_SUCCESS);
    bool is_read = ReadFile(handle, bytes, portion_of(most), &count, NULL);
    /* Neither Ctrl-C at a console nor a write of no bytes to a pipe is the end of the input. */
    bool is_interrupted = GetLastError() == ERROR_OPERATION_ABORTED;
    if (count == 0 &&
        (is_interrupted || (is_read && GetNamedPipeInfo(handle, NULL, NULL, NULL, NULL)))) {
        errno = EAGAIN;
        return -1;
    }
    return is_read ? (ssize_t)count : outcome_of_failed_read();
}

ssize_t file_read_at(int descriptor, char *bytes, size_t most, uint64_t offset) {
    HANDLE handle = handle_of(descriptor);
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    ssize_t outcome = ReadFile(handle, bytes, portion_of(most), &count, &place)
                          ? (ssize_t)count
                          : outcome_of_failed_read();
    if (!SetFilePointerEx(handle, (LARGE_INTEGER){.QuadPart = 0}, NULL, FILE_END)) {
        fail_with_last_error();
        return -1;
    }
    return outcome;
}

ssize_t file_write(int descriptor, Text bytes) {
    DWORD count = 0;
    if (!WriteFile(handle_of(descriptor), bytes.bytes, portion_of(bytes.length), &count, NULL)) {
        fail_with_last_error();
        return -1;
    }
    return (ssize_t)count;
}

/* Windows can't wait on a plain pipe, so this keeps looking. A read reports any error. */
static bool wait_for_pipe(HANDLE pipe, DWORD milliseconds) {
    ULONGLONG deadline = GetTickCount64() + milliseconds;
    DWORD waiting = 0;
    for (int looks = 0; PeekNamedPipe(pipe, NULL, 0, NULL, &waiting, NULL) && !waiting; looks++) {
        if (GetTickCount64() >= deadline) {
            return false;
        }
        Sleep(looks < LOOKS_BEFORE_SLEEPING ? 0 : 1);
    }
    return true;
}

bool file_wait_for_bytes(int descriptor, int milliseconds) {
    if (milliseconds < 0) {
        return true; /* The read itself will wait. */
    }
    HANDLE handle = handle_of(descriptor);
    if (is_terminal(descriptor)) {
        return WaitForSingleObject(handle, (DWORD)milliseconds) != WAIT_TIMEOUT;
    }
    return wait_for_pipe(handle, (DWORD)milliseconds);
}

bool file_sync(int descriptor) {
    return FlushFileBuffers(handle_of(descriptor)) || fail_with_last_error();
}
