/* The sampler's strings match their patterns, at the lengths asked for. */
#include "support/support.h"

#include "regex/sample.h"
#include "text/utf8.h"

typedef struct {
    Arena arena;
    Buffer out;
    Buffer scratch;
    const Regex *regex;
} Sampling;

static Sampling begin(const char *pattern) {
    Sampling sampling = {arena_make(&system_allocator), buffer_make(&system_allocator),
                         buffer_make(&system_allocator), NULL};
    RegexError error;
    assert_int_equal(regex_compile(&sampling.arena, text_from_string(pattern), REGEX_LOOSE,
                                   &sampling.regex, &error),
                     STATUS_OK);
    return sampling;
}

static void end(Sampling *sampling) {
    arena_free(&sampling->arena);
    buffer_free(&sampling->out);
    buffer_free(&sampling->scratch);
}

static bool sample_matches(Sampling *sampling, SampleRequest request) {
    int64_t steps = INT32_MAX;
    buffer_clear(&sampling->out);
    return regex_sample(sampling->regex, request, &sampling->arena, &sampling->out) &&
           regex_search(sampling->regex, buffer_text(&sampling->out), &sampling->scratch, &steps) ==
               REGEX_MATCH;
}

TEST(the_plain_sample_reads_well) {
    static const char *const rows[][2] = {
        {"^[a-z]+$", "abc"},     {"^\\d{3}-\\d{2}$", "123-45"}, {"^(cat|dog)s?$", "cat"},
        {"^(a|bc)-\\1$", "a-a"}, {"^[一-龥]{2}$", "一一"},      {"^\\S*$", "abc"},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        Sampling sampling = begin(rows[row][0]);
        assert_true(sample_matches(&sampling, (SampleRequest){0, 100, 0}));
        assert_text_equal(buffer_text(&sampling.out), rows[row][1]);
        end(&sampling);
    }
}

TEST(every_length_and_variant_is_met) {
    static const char *const patterns[] = {
        "^[A-Z]+-[0-9]+$",          "^\\w+(\\.\\w+)*@\\w+$", "^id:",      "\\.json$",
        "^(?=.*[A-Z])(?=.*\\d).+$", "^\\p{Script=Greek}+$",  "^(ab|c)*$",
    };
    for (size_t row = 0; row < COUNT_OF(patterns); row++) {
        Sampling sampling = begin(patterns[row]);
        for (uint32_t length = 5; length < 200; length += 3) {
            assert_true(sample_matches(&sampling, (SampleRequest){length, length, length % 4}));
            assert_int_equal(utf8_count(buffer_text(&sampling.out)), length);
        }
        end(&sampling);
    }
}

TEST(what_has_no_match_in_bounds_gives_nothing) {
    static const char *const patterns[] = {"[]", "^a{3}$", "(a{1000}){1000}", "^(aaaa){3,}$"};
    for (size_t row = 0; row < COUNT_OF(patterns); row++) {
        Sampling sampling = begin(patterns[row]);
        assert_false(sample_matches(&sampling, (SampleRequest){5, 10, 0}));
        assert_int_equal(sampling.out.length, 0);
        end(&sampling);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_plain_sample_reads_well),
        RUN(every_length_and_variant_is_met),
        RUN(what_has_no_match_in_bounds_gives_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
