/* Helpers that tests of every layer share. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void check_text_equal(Text text, const char *expected, const char *file, int line) {
    if (!text_is(text, expected)) {
        print_error("expected: %s\n     got: %.*s\n", expected, TEXT_ARGUMENTS(text));
        _fail(file, line);
    }
}

uint64_t random_next(uint64_t *seed) {
    *seed += 0x9E3779B97F4A7C15u;
    uint64_t mixed = *seed;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBu;
    return mixed ^ (mixed >> 31);
}

size_t random_below(uint64_t *seed, size_t bound) {
    return (size_t)(random_next(seed) % bound);
}

Buffer read_file(const char *path) {
    Buffer content = buffer_make(&system_allocator);
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("can't read %s", path);
        return content;
    }
    char block[4096];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;) {
        buffer_append(&content, (Text){block, length});
    }
    assert_int_equal(fclose(file), 0);
    return content;
}

const char *corpus_path(const char *relative) {
    static char path[4096];
    const char *folder = getenv("ASSAY_CORPORA");
    if (!folder) {
        folder = PROJECT_ROOT "/../shared/corpora";
    }
    if (access(folder, R_OK) != 0) {
        print_message("skipped: %s, since ASSAY_CORPORA names no folder\n", relative);
        skip();
    }
    assert_in_range(snprintf(path, sizeof path, "%s/%s", folder, relative), 1, sizeof path - 1);
    return path;
}

bool next_line(Text *rest, Text *line) {
    if (rest->length == 0) {
        return false;
    }
    size_t end = text_find_byte(*rest, '\n');
    *line = end == TEXT_NOT_FOUND ? *rest : text_slice(*rest, 0, end);
    *rest = text_from(*rest, end == TEXT_NOT_FOUND ? rest->length : end + 1);
    return true;
}
