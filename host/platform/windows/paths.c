/* Paths on Windows, which may start with a drive and may use either kind of slash. */
#include "host/platform/windows/system.h"

#include <stdlib.h>

static bool starts_with_drive(Text path) {
    return path.length >= 2 && ascii_is_letter(path.bytes[0]) && path.bytes[1] == ':';
}

static bool is_separator(char byte) {
    return byte == '/' || byte == '\\';
}

size_t path_name_offset(Text path) {
    size_t least = starts_with_drive(path) ? 2 : 0;
    size_t offset = path.length;
    while (offset > least && !is_separator(path.bytes[offset - 1])) {
        offset--;
    }
    return offset;
}

bool path_names_match(Text left, Text right) {
    return text_equal_ignoring_case(left, right);
}

/* A link to a file that is yet to be made is not followed. */
bool path_follow_link(Buffer *path) {
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(buffer_string(path), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    FindClose(search);
    bool is_link = (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                   entry.dwReserved0 == IO_REPARSE_TAG_SYMLINK;
    HANDLE handle = is_link ? open_to_ask(buffer_string(path)) : INVALID_HANDLE_VALUE;
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    char target[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleA(handle, target, sizeof target, 0);
    CloseHandle(handle);
    if (length == 0 || length >= sizeof target) {
        return false;
    }
    buffer_clear(path);
    buffer_append(path, (Text){target, length});
    return true;
}

void path_append_for_uri(Buffer *out, const char *path) {
    char full[LONGEST_PATH];
    DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    Text absolute = text_from_string(length > 0 && length < sizeof full ? full : path);
    if (absolute.length == 0 || !is_separator(absolute.bytes[0])) {
        buffer_append_byte(out, '/');
    }
    for (size_t index = 0; index < absolute.length; index++) {
        char byte = absolute.bytes[index];
        buffer_append(out, (Text){is_separator(byte) ? "/" : &byte, 1});
    }
}

/* Without a drive a path might name a share, and opening that would use the network. */
bool path_convert_from_uri(Buffer *path) {
    if (path->length == 0 || !starts_with_drive(text_from(buffer_text(path), 1))) {
        return false;
    }
    path->length--;
    memmove(path->bytes, path->bytes + 1, path->length);
    return true;
}

/* The C library's copy of the environment is in the code page of the paths. */
const char *temporary_folder(void) {
    static const char *const names[] = {"TMPDIR", "TMP", "TEMP"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        const char *folder = getenv(names[index]);
        if (folder && *folder) {
            return folder;
        }
    }
    return ".";
}
