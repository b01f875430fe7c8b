/* What every C test includes: cmocka, seeded randomness, files and the corpora. */
#ifndef ASSAY_TESTS_SUPPORT_H
#define ASSAY_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/buffer.h"

/* Defines a test, and lists it in main's array. */
#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN(name) cmocka_unit_test(name)

#define assert_text_equal(text, expected) check_text_equal(text, expected, __FILE__, __LINE__)
void check_text_equal(Text text, const char *expected, const char *file, int line);

/* The next number of the sequence that `*seed` names (SplitMix64), and one below `bound`. */
uint64_t random_next(uint64_t *seed);
size_t random_below(uint64_t *seed, size_t bound);

/* A whole file, to be freed by the caller. The test fails if it can't be read. */
Buffer read_file(const char *path);

/* The path of `relative` in the corpora, valid until the next call. Where there are no corpora,
 * this says so and skips the test. */
const char *corpus_path(const char *relative);

/* Moves the first line of `*rest` to `*line`; false when none is left. */
bool next_line(Text *rest, Text *line);

#endif
