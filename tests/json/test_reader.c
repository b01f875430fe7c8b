/* The reader's grammar, errors and limits. */
#include "json/reading.h"

static const char sample[] =
    "{ \"name\": \"caf\xC3\xA9 \xE2\x82\xAC \xF0\x9F\x98\x80\",\r\n"
    "\t\"escapes\" : \"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u00e9\\uD83D\\uDE00\",\n"
    "  \"list\": [0, -12.5e+3, 1E-2, true, false, null, [], {}, {\"a\": [\"\"]}]}";

TEST(sound_text_is_read_as_written) {
    static const char *const cases[][2] = {
        {"null", "null"},
        {" \t\r\n true \n", "true"},
        {"-0", "-0"},
        {"[0.0,1e400,-1E-0,0e0,123456789012345678901234567890]",
         "[0.0,1e400,-1E-0,0e0,123456789012345678901234567890]"},
        {"[ ]", "[]"},
        {"{\n                    }", "{}"},
        {"[ 1 , [ false ] ,\n         2 ]", "[1,[false],2]"},
        {"{\"\" : 1 , \"b\"\n:\t{}}", "{\"\":1,\"b\":{}}"},
        {"\"\\u0041\\/\\u00e9\\u20AC\\ud83d\\ude00\"",
         "\"A/\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80\""},
        {"\"a\\u0000b\\\\\"", "\"a\\u0000b\\\\\""},
        {"\"\x7F\xEF\xBF\xBF\"", "\"\x7F\xEF\xBF\xBF\""},
    };
    Reading reading = reading_make(cpu_features());
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_text_equal(written(&reading, read_sound(&reading, cases[index][0])),
                          cases[index][1]);
    }
    reading_free(&reading);
}

TEST(values_know_their_type_size_and_offset) {
    Reading reading = reading_make(cpu_features());
    const JsonValue *root = read_sound(&reading, " {\"a\\n\": [1, 1.0], \"b\": null} ");
    static const struct {
        JsonType type;
        size_t length;
        size_t offset;
    } expected[] = {{JSON_OBJECT, 2, 1},   {JSON_STRING, 2, 2},   {JSON_ARRAY, 2, 9},
                    {JSON_INTEGER, 1, 10}, {JSON_DECIMAL, 3, 13}, {JSON_STRING, 1, 19},
                    {JSON_NULL, 4, 24}};
    assert_int_equal(root->container.span, COUNT_OF(expected));
    for (size_t index = 0; index < COUNT_OF(expected); index++) {
        assert_int_equal(json_type(root + index), expected[index].type);
        assert_int_equal(root[index].length, expected[index].length);
        assert_int_equal(json_offset(&reading.document, root + index), expected[index].offset);
    }
    assert_int_equal(reading.document.end, 29);
    reading_free(&reading);
}

static const struct {
    Text source;
    size_t offset;
    const char *cause; /* A part of it. */
} faults[] = {
    {TEXT_INIT(""), 0, "no JSON value"},
    {TEXT_INIT(" \n"), 2, "no JSON value"},
    {TEXT_INIT("[1,]"), 2, "trailing comma"},
    {TEXT_INIT("{\"a\":1, }"), 6, "trailing comma"},
    {TEXT_INIT("[,1]"), 1, "expected a value"},
    {TEXT_INIT("{\"a\":}"), 5, "expected a value"},
    {TEXT_INIT("[1 2]"), 3, "expected ',' or ']'"},
    {TEXT_INIT("{\"a\":1 2}"), 7, "expected ',' or '}'"},
    {TEXT_INIT("{\"a\":1 \"b\":2}"), 7, "missing comma"},
    {TEXT_INIT("{\"a\" 1}"), 5, "expected ':'"},
    {TEXT_INIT("{a:1}"), 1, "member name"},
    {TEXT_INIT("{'a':1}"), 1, "single quotes"},
    {TEXT_INIT("{\xE2\x80\x9Cz\xE2\x80\x9D:1}"), 1, "curly quotes"},
    {TEXT_INIT("{\\\"a\\\":1}"), 1, "encoded twice"},
    {TEXT_INIT("[1, ...]"), 4, "ellipsis"},
    {TEXT_INIT("[1}"), 2, "array needs"},
    {TEXT_INIT("{\"a\":1]"), 6, "object needs"},
    {TEXT_INIT("1 2"), 2, "more text"},
    {TEXT_INIT("{}}"), 2, "more text"},
    {TEXT_INIT("truex"), 4, "more text"},
    {TEXT_INIT("[1]\0"), 3, "NUL"},
    {TEXT_INIT("[\f1]"), 1, "expected a value"},
    {TEXT_INIT("[nil]"), 1, "a word that is not"},
    {TEXT_INIT("[yes]"), 1, "a word that is not"},
    {TEXT_INIT("[True]"), 1, "Python"},
    {TEXT_INIT("[NaN]"), 1, "NaN"},
    {TEXT_INIT("[-Infinity]"), 2, "Infinity"},
    {TEXT_INIT("[01]"), 1, "leading zero"},
    {TEXT_INIT("-00"), 1, "leading zero"},
    {TEXT_INIT("[+1]"), 1, "plus sign"},
    {TEXT_INIT("[.5]"), 1, "before its point"},
    {TEXT_INIT("[1.]"), 3, "expected a digit"},
    {TEXT_INIT("[1e+]"), 4, "expected a digit"},
    {TEXT_INIT("[-]"), 2, "expected a digit"},
    {TEXT_INIT("[1 // one\n]"), 3, "comment"},
    {TEXT_INIT("```json"), 0, "fence"},
    {TEXT_INIT("\xEF\xBB\xBF{}"), 0, "byte-order mark"},
    {TEXT_INIT("\"a\nb\""), 2, "line break"},
    {TEXT_INIT("\"\\n\tb\""), 3, "raw tab"},
    {TEXT_INIT("\"a\0b\""), 2, "control character"},
    {TEXT_INIT("\"\\x41\""), 2, "unknown escape"},
    {TEXT_INIT("\"\\u12G4\""), 5, "four hexadecimal"},
    {TEXT_INIT("\"\\ud83d\\ude0\""), 12, "four hexadecimal"},
    {TEXT_INIT("[\"say \"hi\"\"]"), 7, "closing quote"},
    {TEXT_INIT("\"caf\xE9 \""), 4, "invalid UTF-8"},
    {TEXT_INIT("\"\xED\xA0\x80\""), 1, "invalid UTF-8"},
    {TEXT_INIT("[1,,\"\xFF\"]"), 3, "expected a value"},
    /* No further bytes could mend these, so they are not truncations. */
    {TEXT_INIT("{}\xE2\x82"), 2, "invalid UTF-8"},
    {TEXT_INIT("[1\xC3"), 2, "invalid UTF-8"},
    {TEXT_INIT("\"\\\xC3"), 2, "invalid UTF-8"},
    {TEXT_INIT("\"\xE0\x80"), 1, "invalid UTF-8"},
    {TEXT_INIT("\"\xF4\x90\x80"), 1, "invalid UTF-8"},
};

TEST(each_fault_has_its_offset_and_cause) {
    Reading reading = reading_make(cpu_features());
    for (size_t index = 0; index < COUNT_OF(faults); index++) {
        assert_int_equal(read_text(&reading, faults[index].source), STATUS_INVALID);
        JsonError error = reading.error;
        if (error.offset != faults[index].offset || error.truncated ||
            !strstr(error.cause, faults[index].cause)) {
            fail_msg("%s: at %zu: %s", faults[index].source.bytes, error.offset, error.cause);
        }
    }
    reading_free(&reading);
}

static void check_every_cut(CpuFeatures cpu) {
    Reading reading = reading_make(cpu);
    read_sound(&reading, sample);
    for (size_t length = 1; length < strlen(sample); length++) {
        assert_int_equal(read_text(&reading, (Text){sample, length}), STATUS_INVALID);
        assert_true(reading.error.truncated);
        assert_non_null(strstr(reading.error.cause, "the text ends"));
        assert_in_range(length - reading.error.offset, 0, 3);
    }
    reading_free(&reading);
}

TEST(a_cut_at_any_byte_is_a_truncation) {
    check_every_cut(0);
    check_every_cut(cpu_features());
}

TEST(lone_surrogates_are_kept_and_noted) {
    static const struct {
        const char *source;
        size_t count;
        size_t offset;
    } cases[] = {
        {"\"\\ud800\"", 1, 1},
        {"[\"ab\\udc00\"]", 1, 4},
        {"\"\\udc00\\ud800\"", 2, 1},
        {"\"\\ud800\\n\"", 1, 1},
        {"{\"a\":\"\\n\",\"\\udfff\":1}", 1, 11},
    };
    Reading reading = reading_make(cpu_features());
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const JsonValue *root = read_sound(&reading, cases[index].source);
        assert_text_equal(written(&reading, root), cases[index].source);
        assert_int_equal(reading.document.lone_surrogate_count, cases[index].count);
        assert_int_equal(reading.document.lone_surrogate_offset, cases[index].offset);
    }
    assert_text_equal(json_text(read_sound(&reading, "\"\\ud83d\\ud83d\\ude00\"")),
                      "\xED\xA0\xBD\xF0\x9F\x98\x80");
    read_sound(&reading, sample);
    assert_int_equal(reading.document.lone_surrogate_count, 0);
    reading_free(&reading);
}

static Status read_nested(Reading *reading, const char *open, const char *close, size_t depth) {
    buffer_clear(&reading->out);
    for (size_t level = 0; level < depth; level++) {
        buffer_append_string(&reading->out, open);
    }
    buffer_append_byte(&reading->out, '0');
    for (size_t level = 0; level < depth; level++) {
        buffer_append_string(&reading->out, close);
    }
    return read_text(reading, buffer_text(&reading->out));
}

TEST(nesting_stops_one_past_the_limit) {
    Reading reading = reading_make(cpu_features());
    assert_int_equal(read_nested(&reading, "[", "]", 1000), STATUS_OK);
    assert_int_equal(read_nested(&reading, "[", "]", 1001), STATUS_LIMIT);
    assert_int_equal(reading.error.offset, 1000);
    assert_int_equal(read_nested(&reading, "{\"a\":", "}", 1000), STATUS_OK);
    assert_int_equal(read_nested(&reading, "{\"a\":", "}", 1001), STATUS_LIMIT);
    assert_int_equal(reading.error.offset, 5000);
    assert_int_equal(read_nested(&reading, "[[],", "]", 999), STATUS_OK);
    assert_int_equal(read_nested(&reading, "[", "", 1000000), STATUS_LIMIT);
    assert_false(reading.error.truncated);
    reading_free(&reading);
}

TEST(a_dense_document_outgrows_the_first_room_for_values) {
    Reading reading = reading_make(cpu_features());
    Buffer source = buffer_make(&system_allocator);
    for (size_t index = 0; index < 20000; index++) {
        buffer_format(&source, "%s{\"\":[%zu]}", index ? "," : "[", index % 10);
    }
    buffer_append_byte(&source, ']');
    const JsonValue *root = read_sound(&reading, buffer_string(&source));
    assert_true(text_equal(written(&reading, root), buffer_text(&source)));
    buffer_free(&source);
    reading_free(&reading);
}

TEST(reading_the_first_value_ignores_what_follows) {
    Reading reading = reading_make(cpu_features());
    Text source = TEXT(" [1, \"]\"] and \xFF more");
    assert_int_equal(json_read_first(&reading.reader, source, &reading.document, &reading.error),
                     STATUS_OK);
    assert_int_equal(reading.document.end, 9);
    assert_text_equal(written(&reading, reading.document.root), "[1,\"]\"]");
    reading_free(&reading);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(sound_text_is_read_as_written),
        RUN(values_know_their_type_size_and_offset),
        RUN(each_fault_has_its_offset_and_cause),
        RUN(a_cut_at_any_byte_is_a_truncation),
        RUN(lone_surrogates_are_kept_and_noted),
        RUN(nesting_stops_one_past_the_limit),
        RUN(a_dense_document_outgrows_the_first_room_for_values),
        RUN(reading_the_first_value_ignores_what_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
