/* Writing strings, values and excerpts. */
#include "support/support.h"
#include "json/reader.h"
#include "json/writer.h"

static void assert_string_written(Text text, const char *expected) {
    Buffer out = buffer_make(&system_allocator);
    json_write_string(&out, text);
    assert_text_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(strings_get_the_escapes_of_rfc_8785) {
    assert_string_written(NO_TEXT, "\"\"");
    assert_string_written(TEXT("\b\t\n\f\r\"\\"), "\"\\b\\t\\n\\f\\r\\\"\\\\\"");
    assert_string_written(TEXT("\0\v\x1F/\x7Fé😀"), "\"\\u0000\\u000b\\u001f/\x7Fé😀\"");
}

TEST(what_is_not_utf8_comes_out_valid) {
    assert_string_written(TEXT("\xED\xA0\xBD"), "\"\\ud83d\"");
    assert_string_written(TEXT("\xFF.\xE2\x82"), "\"\uFFFD.\uFFFD\uFFFD\"");
}

TEST(a_byte_is_written_alike_in_any_place) {
    Buffer out = buffer_make(&system_allocator);
    for (uint32_t byte = 0; byte < 256; byte++) {
        char expected[JSON_LONGEST_ESCAPE];
        size_t length = json_encode_character(byte < 0x80 ? byte : 0xFFFD, expected);
        for (size_t place = 0; place < 20; place++) {
            char bytes[20];
            memset(bytes, 'a', sizeof bytes);
            bytes[place] = (char)byte;
            buffer_clear(&out);
            json_write_string(&out, (Text){bytes, sizeof bytes});
            assert_int_equal(out.length, sizeof bytes + 1 + length);
            assert_memory_equal(out.bytes + 1 + place, expected, length);
        }
    }
    buffer_free(&out);
}

TEST(commas_come_only_between) {
    Buffer out = buffer_make(&system_allocator);
    json_write_comma(&out);
    buffer_append_byte(&out, '{');
    json_write_name(&out, "a");
    buffer_append_byte(&out, '[');
    for (int item = 0; item < 2; item++) {
        json_write_comma(&out);
        json_write_string(&out, TEXT("{"));
    }
    buffer_append_byte(&out, ']');
    json_write_name(&out, "\"");
    assert_text_equal(buffer_text(&out), "{\"a\":[\"{\",\"{\"],\"\\\"\":");
    buffer_free(&out);
}

static void assert_excerpt(const char *source, size_t max_characters, const char *expected) {
    JsonReader reader = json_reader_make(&system_allocator, 0, 10);
    JsonDocument document;
    JsonError error;
    assert_int_equal(json_read(&reader, text_from_string(source), &document, &error), STATUS_OK);
    Buffer out = buffer_make(&system_allocator);
    json_write_excerpt(&out, document.root, max_characters);
    assert_text_equal(buffer_text(&out), expected);
    if (max_characters == SIZE_MAX) {
        buffer_clear(&out);
        json_write_value(&out, document.root);
        assert_text_equal(buffer_text(&out), expected);
    }
    buffer_free(&out);
    json_reader_free(&reader);
}

TEST(a_value_keeps_its_order_and_its_numbers) {
    assert_excerpt("{\"b\": [1.50, -0, 1E400, {}], \"a\": {\"\\u0041\": null, \"c\": []}}",
                   SIZE_MAX, "{\"b\":[1.50,-0,1E400,{}],\"a\":{\"A\":null,\"c\":[]}}");
}

TEST(an_excerpt_is_cut_between_characters) {
    assert_excerpt("[1, 2]", 5, "[1,2]");
    assert_excerpt("[1, 2]", 4, "[1,2…");
    assert_excerpt("123456", 3, "123…");
    assert_excerpt("\"é😀é\"", 4, "\"é😀é\"");
    assert_excerpt("\"é😀é\"", 3, "\"é😀…\"");
    assert_excerpt("\"a\\u0000\"", 7, "\"a…\"");
    assert_excerpt("{\"name\": 1}", 4, "{\"na…\"");
    assert_excerpt("\"a\"", 0, "…");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(strings_get_the_escapes_of_rfc_8785),     RUN(what_is_not_utf8_comes_out_valid),
        RUN(a_byte_is_written_alike_in_any_place),    RUN(commas_come_only_between),
        RUN(a_value_keeps_its_order_and_its_numbers), RUN(an_excerpt_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
