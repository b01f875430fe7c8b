/* The temporary file of `compare`. */
#include "cli/commands/compare_spill.h"

#include <errno.h>
#include <unistd.h>

#include "cli/console.h"
#include "host/platform/platform.h"

enum {
    MOST_HELD_BYTES = 2 << 20
};

Spill spill_make(void) {
    return (Spill){.descriptor = -1, .held = buffer_make(&system_allocator)};
}

void spill_free(Spill *spill) {
    if (spill->descriptor >= 0) {
        close(spill->descriptor);
    }
    buffer_free(&spill->held);
}

static bool fail_to(const char *verb, int cause) {
    complain("can't %s a temporary file in %s (TMPDIR): %s", verb, temporary_folder(),
             strerror(cause));
    return false;
}

static bool open_file(Spill *spill) {
    spill->descriptor = file_open_scratch();
    return spill->descriptor >= 0 || fail_to("make", errno);
}

static bool file_bytes(Spill *spill, Text bytes) {
    int error = write_all(spill->descriptor, bytes);
    spill->filed += bytes.length;
    return error == 0 || fail_to("write", error);
}

static bool append_bytes(void *context, Text bytes) {
    Spill *spill = context;
    if (spill->held.length + bytes.length <= MOST_HELD_BYTES) {
        buffer_append(&spill->held, bytes);
        return !spill->held.failed || fail_to("write", ENOMEM);
    }
    bool is_filed = (spill->descriptor >= 0 || open_file(spill)) &&
                    file_bytes(spill, buffer_text(&spill->held)) && file_bytes(spill, bytes);
    buffer_clear(&spill->held);
    return is_filed;
}

static bool read_bytes(void *context, uint64_t offset, size_t length, Buffer *out) {
    const Spill *spill = context;
    buffer_clear(out);
    char *room = buffer_extend(out, length);
    if (!room) {
        return fail_to("read", ENOMEM);
    }
    if (offset >= spill->filed) {
        memcpy(room, spill->held.bytes + (offset - spill->filed), length);
        return true;
    }
    for (size_t done = 0; done < length;) {
        ssize_t got = file_read_at(spill->descriptor, room + done, length - done, offset + done);
        if (got > 0) {
            done += (size_t)got;
        } else {
            return fail_to("read", got == 0 ? EIO : errno);
        }
    }
    return true;
}

EntryStore spill_as_store(Spill *spill) {
    return (EntryStore){append_bytes, read_bytes, spill};
}
