/* Opens, describes and replaces files on Windows. The C library's stat gives every file the number
 * 0, and what its open has opened can't be removed, so neither is used. */
#include "host/platform/windows/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>

#include <aclapi.h>
#include <sddl.h>

enum {
    MOST_SCRATCH_ATTEMPTS = 1000
};

static bool describe(HANDLE handle, FileStatus *status) {
    DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
        /* These have no number, so the handle stands in for one. */
        *status = (FileStatus){.identity = {UINT64_MAX, (uintptr_t)handle},
                               .kind = type == FILE_TYPE_CHAR ? FILE_KIND_DEVICE : FILE_KIND_OTHER};
        return true;
    }
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(handle, &found)) {
        return fail_with_last_error();
    }
    bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *status = (FileStatus){.identity = {found.dwVolumeSerialNumber,
                                        (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow},
                           .kind = is_folder ? FILE_KIND_FOLDER : FILE_KIND_REGULAR,
                           .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow};
    return true;
}

bool file_status_of_path(const char *path, FileStatus *status) {
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE) {
        return fail_with_last_error();
    }
    bool is_known = describe(handle, status);
    CloseHandle(handle);
    return is_known;
}

bool file_status_of_descriptor(int descriptor, FileStatus *status) {
    return describe(handle_of(descriptor), status);
}

/* Takes over what CreateFile has just returned. */
static int descriptor_of(HANDLE handle) {
    if (handle == INVALID_HANDLE_VALUE) {
        fail_with_last_error();
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(handle);
    }
    return descriptor;
}

/* Full access for this user, none for others, and none inherited from the folder. The caller frees
 * it with LocalFree. */
static bool make_private_access(PSECURITY_DESCRIPTOR *access) {
    HANDLE token = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
        return fail_with_last_error();
    }
    struct {
        TOKEN_USER head;
        char room[SECURITY_MAX_SID_SIZE];
    } user;
    DWORD length = 0;
    char *name = NULL;
    Buffer rule = buffer_make(&system_allocator);
    bool is_made = GetTokenInformation(token, TokenUser, &user, sizeof user, &length) &&
                   ConvertSidToStringSidA(user.head.User.Sid, &name);
    if (is_made) {
        buffer_format(&rule, "D:P(A;;FA;;;%s)", name);
        is_made = ConvertStringSecurityDescriptorToSecurityDescriptorA(
                      buffer_string(&rule), SDDL_REVISION_1, access, NULL) &&
                  !rule.failed;
    }
    if (!is_made) {
        fail_with_last_error();
    }
    buffer_free(&rule);
    LocalFree(name);
    CloseHandle(token);
    return is_made;
}

static int create(const char *path, bool is_private, DWORD flags) {
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    int descriptor = -1;
    if (!is_private || make_private_access(&security.lpSecurityDescriptor)) {
        descriptor = descriptor_of(CreateFileA(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL,
                                               &security, CREATE_NEW, flags, NULL));
    }
    LocalFree(security.lpSecurityDescriptor);
    return descriptor;
}

int file_open(const char *path, OpenMode mode) {
    if (mode == OPEN_NEW || mode == OPEN_NEW_PUBLIC || mode == OPEN_NEW_PRIVATE) {
        return create(path, mode == OPEN_NEW_PRIVATE, FILE_ATTRIBUTE_NORMAL);
    }
    DWORD direction = mode == OPEN_TO_WRITE ? GENERIC_WRITE : GENERIC_READ;
    int descriptor =
        descriptor_of(CreateFileA(path, direction, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL));
    if (descriptor < 0 && errno == EACCES) {
        FileStatus status = {0};
        bool is_folder = file_status_of_path(path, &status) && status.kind == FILE_KIND_FOLDER;
        errno = is_folder ? EISDIR : EACCES;
    }
    return descriptor;
}

int file_duplicate(int descriptor) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    bool is_copied =
        DuplicateHandle(self, handle_of(descriptor), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
    return descriptor_of(is_copied ? copy : INVALID_HANDLE_VALUE);
}

int file_open_scratch(void) {
    static atomic_uint count;
    Buffer path = buffer_make(&system_allocator);
    int descriptor = -1;
    int error = EEXIST;
    for (int attempt = 0; error == EEXIST && attempt < MOST_SCRATCH_ATTEMPTS; attempt++) {
        buffer_clear(&path);
        buffer_format(&path, "%s/assay-%lu-%u.tmp", temporary_folder(), GetCurrentProcessId(),
                      atomic_fetch_add(&count, 1));
        descriptor = create(buffer_string(&path), true,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
        error = descriptor < 0 ? errno : 0;
    }
    buffer_free(&path);
    errno = error;
    return descriptor;
}

void file_copy_permissions(int descriptor, const char *path) {
    PSECURITY_DESCRIPTOR access = NULL;
    if (GetNamedSecurityInfoA(path, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, NULL,
                              NULL, &access) != ERROR_SUCCESS) {
        return;
    }
    HANDLE handle = ReOpenFile(handle_of(descriptor), WRITE_DAC, SHARE_ALL, 0);
    if (handle != INVALID_HANDLE_VALUE) {
        SetKernelObjectSecurity(handle, DACL_SECURITY_INFORMATION, access);
        CloseHandle(handle);
    }
    LocalFree(access);
}

bool file_replace(const char *path, const char *new_path) {
    return MoveFileExA(path, new_path, MOVEFILE_REPLACE_EXISTING) || fail_with_last_error();
}
