/* Tests of compiling and searching. test_against_v8.py covers the common ground at random. */
#include "support/support.h"

#include "base/limits.h"
#include "regex/regex.h"

enum {
    LONG_TEXT = 200000
};

typedef struct {
    const char *pattern;
    const char *matching; /* Either may be NULL. */
    const char *other;
} Example;

/* Compiles and searches with the default budget; a failure to compile must be for memory. */
static RegexOutcome search_with(const Allocator *allocator, const char *pattern, Text text) {
    Arena arena = arena_make(allocator);
    Buffer scratch = buffer_make(allocator);
    const Regex *regex;
    RegexError error;
    int64_t steps = limits_step_budget(&DEFAULT_LIMITS, text.length);
    Status status = regex_compile(&arena, text_from_string(pattern), REGEX_LOOSE, &regex, &error);
    if (status != STATUS_OK && status != STATUS_NO_MEMORY) {
        fail_msg("%s: %s", pattern, error.message);
    }
    RegexOutcome outcome =
        status == STATUS_OK ? regex_search(regex, text, &scratch, &steps) : REGEX_OUT_OF_MEMORY;
    arena_free(&arena);
    buffer_free(&scratch);
    return outcome;
}

static void expect(const char *pattern, Text text, RegexOutcome expected) {
    RegexOutcome outcome = search_with(&system_allocator, pattern, text);
    if (outcome != expected) {
        fail_msg("%s on \"%.40s\" gave %d, not %d", pattern, text.bytes, outcome, expected);
    }
}

static void expect_examples(const Example *examples, size_t count) {
    for (const Example *example = examples; example < examples + count; example++) {
        if (example->matching) {
            expect(example->pattern, text_from_string(example->matching), REGEX_MATCH);
        }
        if (example->other) {
            expect(example->pattern, text_from_string(example->other), REGEX_NO_MATCH);
        }
    }
}

static Status check_syntax(Text pattern, RegexSyntax syntax, RegexError *error) {
    Arena arena = arena_make(&system_allocator);
    Status status = regex_check_syntax(&arena, pattern, syntax, error);
    arena_free(&arena);
    return status;
}

static Buffer repeated(const char *piece, size_t count, const char *ending) {
    Buffer text = buffer_make(&system_allocator);
    for (size_t index = 0; index < count; index++) {
        buffer_append_string(&text, piece);
    }
    buffer_append_string(&text, ending);
    return text;
}

TEST(standard_patterns_mean_what_ecma_262_says) {
    static const Example examples[] = {
        {"^[A-Z]{3}$", "EUR", "EUR\n"},
        {"^t-.+$", "t-a\x0B", "t-a\rb"},
        {"^\\s$", "\uFEFF", "\xC2\x85"},
        {"^\\d\\w$", "1a", "\u0661a"},
        {"^\\p{Extended_Pictographic}{2}$", "\U0001F432\U0001F409", "\U0001F432"},
        {"^\\p{Script_Extensions=Hira}\\P{Letter}$", "\u30FC1", "\u30FCa"},
        {"^(?i:a(?-i:b))c$", "Abc", "ABc"},
        {"^(?:(?<x>a)|(?<x>b))\\k<x>$", "aa", "ab"},
        {"^(?<\\u00e9>.)\\k<\u00e9>$", "bb", "ba"},
        {"^(?:(a)|b)*\\1$", "ab", "ba"},
        {"(?<=\\1(a))b", "aab", "cab"},
        {"$^", "", "a"},
    };
    expect_examples(examples, COUNT_OF(examples));
}

TEST(loose_forms_work_but_are_not_strict) {
    static const Example examples[] = {
        {"^\\:\\_\\-$", ":_-", "\\:"},  {"^{a}]$", "{a}]", "a"},
        {"^[\\w-.]+$", "a-.", "a,"},    {"^\\101\\7$", "A\a", "1017"},
        {"(?i)^yes$", "YeS", "no"},     {"(?s)(?m)^a.b$", "x\na\nb\ny", "xa\nb"},
        {"\\Aa\\Z|b\\z", "a", "Aab\n"}, {"^(?P<x>.)(?P=x)$", "aa", "ab"},
    };
    expect_examples(examples, COUNT_OF(examples));
    for (size_t index = 0; index < COUNT_OF(examples); index++) {
        RegexError error;
        Text pattern = text_from_string(examples[index].pattern);
        assert_int_equal(check_syntax(pattern, REGEX_STRICT, &error), STATUS_INVALID);
    }
}

TEST(faults_and_other_dialects_are_refused_at_their_place) {
    static const struct {
        const char *pattern;
        size_t offset;
    } faults[] = {
        {"a(b", 1},      {"a)", 1},           {"a[b", 1},     {"[az-a]", 2},
        {"a{2,1}", 1},   {"a\\", 1},          {"a++", 2},     {"(?>a)", 0},
        {"(?#a)", 0},    {"a(?i)b", 1},       {"(?x)a", 0},   {"(?i-i:a)", 0},
        {"a{,3}", 1},    {"[[:alpha:]]", 10}, {"[]a]", 3},    {"[a-z&&[^b]]", 10},
        {"\\Qa\\E", 0},  {"a\\h", 1},         {"\\x{41}", 0}, {"\\pL", 0},
        {"\\p{Han}", 0}, {"\\u{110000}", 0},  {"\\k<x>", 3},  {"(?<x>a)(?<x>b)", 10},
    };
    for (size_t index = 0; index < COUNT_OF(faults); index++) {
        RegexError error = {0};
        Status status = check_syntax(text_from_string(faults[index].pattern), REGEX_LOOSE, &error);
        if (status != STATUS_INVALID || error.offset != faults[index].offset) {
            fail_msg("%s gave status %d at %zu", faults[index].pattern, status, error.offset);
        }
    }
}

TEST(deep_nesting_and_vast_classes_meet_a_limit) {
    static const char *const pieces[] = {"(", "\\p{L}"};
    for (size_t index = 0; index < COUNT_OF(pieces); index++) {
        Buffer pattern = repeated(pieces[index], 100000, "");
        RegexError error;
        assert_int_equal(check_syntax(buffer_text(&pattern), REGEX_STRICT, &error), STATUS_LIMIT);
        buffer_free(&pattern);
    }
}

TEST(hard_patterns_get_a_verdict_on_long_text) {
    static const struct {
        const char *pattern;
        RegexOutcome outcome;
    } cases[] = {
        {"(a+)+$", REGEX_NO_MATCH},
        {"\\b(a|aa)+$", REGEX_NO_MATCH},
        {"^(.*a){30}$", REGEX_NO_MATCH},
        {"^(.*a){50}$", REGEX_NO_MATCH},
        {"^.{1,5000}$", REGEX_NO_MATCH},
        {"[a-z]{1,1000}x", REGEX_NO_MATCH},
        {"[a-z]{100000}!", REGEX_MATCH},
        {"(a|b)*a(a|b){20}x", REGEX_NO_MATCH},
        {"(?=(a+)+b)|(?<=^(?!b)a*)!", REGEX_MATCH},
        {"^(?:aa){1,4000000000}!", REGEX_MATCH},
        {"^((a{1000}){1000}){1000}", REGEX_NO_MATCH},
        {"^(a*)*\\1b", REGEX_OUT_OF_STEPS},
    };
    Buffer text = repeated("a", LONG_TEXT, "!");
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        expect(cases[index].pattern, buffer_text(&text), cases[index].outcome);
    }
    buffer_free(&text);
    expect("^(a?){4000000000}b", TEXT("aab"), REGEX_MATCH);
}

/* Refuses one allocation: that which counts `*context` down to zero. */
static void *resize_or_refuse(void *context, void *block, size_t size) {
    return --*(int *)context == 0 ? NULL : memory_resize(&system_allocator, block, size);
}

TEST(a_failed_allocation_is_never_a_verdict) {
    static const char *const patterns[] = {
        "(?i)^[\\p{L}\\p{N}]+!",
        "(?=(a+)+b)|a{40}!",
        "^(?<x>a|b)+\\k<x>!",
        "^(?=.*!)(?!b)a+",
    };
    Buffer text = repeated("a", 100, "!");
    for (size_t index = 0; index < COUNT_OF(patterns); index++) {
        int countdown = 0;
        Allocator allocator = {resize_or_refuse, system_allocator.release, &countdown, NULL};
        for (int refused = 1; countdown <= 0; refused++) {
            countdown = refused;
            RegexOutcome outcome = search_with(&allocator, patterns[index], buffer_text(&text));
            assert_int_equal(outcome, countdown > 0 ? REGEX_MATCH : REGEX_OUT_OF_MEMORY);
        }
    }
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(standard_patterns_mean_what_ecma_262_says),
        RUN(loose_forms_work_but_are_not_strict),
        RUN(faults_and_other_dialects_are_refused_at_their_place),
        RUN(deep_nesting_and_vast_classes_meet_a_limit),
        RUN(hard_patterns_get_a_verdict_on_long_text),
        RUN(a_failed_allocation_is_never_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
