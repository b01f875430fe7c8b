/* assay keygen: writes a new pair of keys, and overwrites nothing. */
#include "cli/commands.h"
#include "host/keys/signing.h"
#include "host/platform/platform.h"

#include <errno.h>
#include <unistd.h>

/* A file that could not be filled is removed again. */
static bool create_file(const char *path, OpenMode mode, const Buffer *content) {
    int descriptor = file_open(path, mode);
    int error = descriptor < 0 ? errno : write_all(descriptor, buffer_text(content));
    if (descriptor >= 0) {
        error = error == 0 && !file_sync(descriptor) ? errno : error;
        close(descriptor);
    }
    if (error != 0) {
        complain("can't write %s: %s", path, strerror(error));
    }
    if (error != 0 && descriptor >= 0) {
        unlink(path);
    }
    return error == 0;
}

static ExitStatus run_keygen(const Settings *settings) {
    Buffer private_pem = buffer_make(&system_allocator);
    Buffer public_pem = private_pem;
    Buffer private_path = private_pem;
    Buffer public_path = private_pem;
    buffer_format(&private_path, "%s.key", settings->subject);
    buffer_format(&public_path, "%s.pub", settings->subject);
    bool is_written = signing_key_generate(&private_pem, &public_pem, &console_messenger);
    if (private_pem.failed || public_pem.failed) {
        complain("out of memory");
        is_written = false;
    }
    is_written =
        is_written && create_file(buffer_string(&private_path), OPEN_NEW_PRIVATE, &private_pem);
    if (is_written && !create_file(buffer_string(&public_path), OPEN_NEW_PUBLIC, &public_pem)) {
        unlink(private_path.bytes);
        is_written = false;
    }
    if (is_written && !settings->is_quiet) {
        complain("wrote %s, to keep secret, and %s", private_path.bytes, public_path.bytes);
    }
    secret_free(&private_pem);
    buffer_free(&public_pem);
    buffer_free(&private_path);
    buffer_free(&public_path);
    return is_written ? EXIT_PASSED : EXIT_TROUBLE;
}

const Command command_keygen = {
    .name = "keygen",
    .bit = COMMAND_KEYGEN,
    .subject = "the prefix",
    .arguments = "PREFIX",
    .summary = "Write a new key for receipts to PREFIX.key and PREFIX.pub",
    .examples = "  assay keygen gate\n",
    .run = run_keygen,
};
