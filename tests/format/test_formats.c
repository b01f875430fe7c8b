/* Every format, against the official suite and against cases from the RFCs. */
#include <glob.h>
#include <stdio.h>

#include "format/format.h"
#include "format/idna.h"
#include "json/reading.h"

static bool accepts(const Format *format, Text text) {
    assert_non_null(format);
    Arena scratch = arena_make(&system_allocator);
    bool is_accepted = format->accepts(text, &scratch);
    arena_free(&scratch);
    return is_accepted;
}

static void expect(Text name, Text text, bool is_valid) {
    const Format *format = format_find(name);
    if (accepts(format, text) != is_valid) {
        fail_msg("%s should %s %.*s", format->name, is_valid ? "accept" : "refuse",
                 TEXT_ARGUMENTS(text));
    }
    assert_true(accepts(format, text_from_string(format->example)));
}

static size_t run_group(const JsonValue *group) {
    Text name = json_text(json_get(json_get(group, "schema"), "format"));
    size_t count = 0;
    JSON_EACH_ITEM(test, json_get(group, "tests")) {
        const JsonValue *data = json_get(test, "data");
        if (json_is(data, JSON_STRING) && !text_is(name, "unknown")) {
            expect(name, json_text(data), json_is(json_get(test, "valid"), JSON_TRUE));
            count++;
        }
    }
    return count;
}

TEST(the_official_suite_passes) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/draft[2467]*/optional/format/*.json",
             corpus_path("json-schema-test-suite/tests"));
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    Reading reading = reading_make((CpuFeatures){0});
    size_t count = 0;
    for (size_t index = 0; index < files.gl_pathc; index++) {
        Buffer source = read_file(files.gl_pathv[index]);
        assert_int_equal(read_text(&reading, buffer_text(&source)), STATUS_OK);
        JSON_EACH_ITEM(group, reading.document.root) {
            count += run_group(group);
        }
        buffer_free(&source);
    }
    print_message("%zu strings\n", count);
    assert_true(count > 1000);
    reading_free(&reading);
    globfree(&files);
}

static const struct {
    const char *format;
    const char *valid;
    const char *invalid;
} pairs[] = {
    {"date", "2000-02-29", "1900-02-29"},
    {"time", "00:59:60+01:00", "08:15:00.Z"},
    {"date-time", "0000-01-01T00:00:00Z", "2027-04-09 08:15:00Z"},
    {"duration", "P1MT1S", "P1D1W"},
    {"duration", "P52W", "PW"},
    {"email", "\"a\\\"b\"@example.com", "\"a\\\"@example.com"},
    {"email", "a@[ipv6:1::2]", "a@[::1]"},
    {"email", "\"\"@example.com", "é@example.com"},
    {"idn-email", "é@bücher.example", "\xED\xA0\x80@example.com"},
    {"idn-email", "\"é\"@example.com", "\"\\é\"@example.com"},
    {"hostname", "XN--BCHER-KVA.example", "bücher.example"},
    {"hostname", "xn--caf-dma", "xn--cafe-yvc"},
    {"hostname", "a.xn--4db", "1.xn--4db"},
    {"hostname", "xn--tda", "xn--99999999999999999999999a"},
    {"idn-hostname", "caf\u00E9", "cafe\u0301"},
    {"idn-hostname", "x\u0323\u0301", "x\u0301\u0323"},
    {"idn-hostname", "\u1EAD", "\u00E2\u0323"},
    {"idn-hostname", "\u0B95\u0BCA", "\u0B95\u0BC6\u0BBE"},
    {"idn-hostname", "bücher.EXAMPLE", "Bücher.example"},
    {"idn-hostname", "ü--a", "üa--b"},
    {"idn-hostname", "\u0628\u064E\u200C\u0627", "\u0627\u200C\u0628"},
    {"idn-hostname", "\u05D0\u05B0", "\u2603.example"},
    {"ipv4", "0.10.199.249", "1.2.3.04"},
    {"ipv6", "1:2:3:4:5:6:7::", "1:2:3:4::5:6:7:8"},
    {"ipv6", "::1.2.3.4", "1.2.3.4::"},
    {"uri", "a://[v1.x:y]:/?/?#/?", "a://[v.x]"},
    {"uri", "a:", "a:#b#c"},
    {"uri-reference", "a@b/c:d", "a@b:c"},
    {"iri", "a:?\uE000", "a:#\uE000"},
    {"iri-reference", "\uFFEF", "\xED\xA0\x80"},
    {"uri-template", "{a_1:9999,b*}", "{a:1*}"},
    {"uri-template", "[%20]", "{!a}"},
    {"relative-json-pointer", "10#", "00"},
    {"regex", "\\p{Letter}", "a{2,1}"},
};

TEST(each_grammar_tells_near_neighbours_apart) {
    for (size_t index = 0; index < COUNT_OF(pairs); index++) {
        Text name = text_from_string(pairs[index].format);
        expect(name, text_from_string(pairs[index].valid), true);
        expect(name, text_from_string(pairs[index].invalid), false);
    }
}

TEST(a_nul_does_not_end_the_text) {
    for (size_t index = 0; index < COUNT_OF(pairs); index++) {
        Text with_nul = {pairs[index].valid, strlen(pairs[index].valid) + 1};
        Text name = text_from_string(pairs[index].format);
        expect(name, with_nul, text_is(name, "regex"));
    }
}

TEST(punycode_decodes_what_it_encodes) {
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        Label label = {.length = 1 + random_below(&seed, 8)};
        for (size_t index = 0; index < label.length; index++) {
            size_t bound = random_below(&seed, 2) ? 0x100 : 0x110000;
            label.points[index] = (uint32_t)random_below(&seed, bound);
        }
        Label encoded, decoded;
        assert_true(punycode_encode(&label, &encoded));
        assert_true(punycode_decode(&encoded, &decoded));
        assert_int_equal(decoded.length, label.length);
        assert_memory_equal(decoded.points, label.points, label.length * sizeof *label.points);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_official_suite_passes),
        RUN(each_grammar_tells_near_neighbours_apart),
        RUN(a_nul_does_not_end_the_text),
        RUN(punycode_decodes_what_it_encodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
