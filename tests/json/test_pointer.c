/* Following and writing JSON Pointers. */
#include "json/path_index.h"
#include "json/reading.h"

static const char document[] =
    "{\"list\": [10, [11, {}], {\"0\": 12}], \"\": {\"\": 13}, \"a/b\": 14, \"m~n\": 15,"
    " \"~1\": 16, \"c%20d\": 17, \"z\\u0000z\": 18, \"-\": 19, \"01\": 20}";

TEST(a_pointer_leads_to_its_value) {
    static const struct {
        Text pointer;
        const char *value;
    } cases[] = {
        {TEXT_INIT("/list/0"), "10"},   {TEXT_INIT("/list/1/1"), "{}"},
        {TEXT_INIT("/list/2/0"), "12"}, {TEXT_INIT("/"), "{\"\":13}"},
        {TEXT_INIT("//"), "13"},        {TEXT_INIT("/a~1b"), "14"},
        {TEXT_INIT("/m~0n"), "15"},     {TEXT_INIT("/~01"), "16"},
        {TEXT_INIT("/c%20d"), "17"},    {TEXT_INIT("/z\0z"), "18"},
        {TEXT_INIT("/-"), "19"},        {TEXT_INIT("/01"), "20"},
    };
    Reading reading = reading_make(cpu_features());
    const JsonValue *root = read_sound(&reading, document);
    assert_ptr_equal(pointer_follow(root, TEXT("")), root);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const JsonValue *value = pointer_follow(root, cases[index].pointer);
        assert_non_null(value);
        assert_text_equal(written(&reading, value), cases[index].value);
    }
    reading_free(&reading);
}

TEST(a_wrong_or_malformed_pointer_leads_nowhere) {
    static const char *const wrong[] = {
        "/lis",     "/lists",   "/list/3",   "/list/-",          "/list/01", "/list/",
        "/list/+1", "/list/1a", "/list/0/0", "/list/4294967296", "/a/b",     "/z",
    };
    static const char *const malformed[] = {"list", "#/list", "/m~n", "/~", "/~2"};
    Reading reading = reading_make(cpu_features());
    const JsonValue *root = read_sound(&reading, document);
    for (size_t index = 0; index < COUNT_OF(wrong); index++) {
        assert_true(pointer_is_valid(text_from_string(wrong[index])));
        assert_null(pointer_follow(root, text_from_string(wrong[index])));
    }
    for (size_t index = 0; index < COUNT_OF(malformed); index++) {
        assert_false(pointer_is_valid(text_from_string(malformed[index])));
        assert_null(pointer_follow(root, text_from_string(malformed[index])));
    }
    reading_free(&reading);
}

TEST(the_path_to_any_value_leads_back_to_it) {
    Reading reading = reading_make(cpu_features());
    const JsonValue *root = read_sound(&reading, document);
    for (const JsonValue *value = root; value != json_next(root); value++) {
        buffer_clear(&reading.out);
        pointer_append_path(&reading.out, root, value);
        /* The only strings in the document are names. */
        assert_ptr_equal(pointer_follow(root, buffer_text(&reading.out)),
                         json_is(value, JSON_STRING) ? json_value_of(value) : value);
    }
    reading_free(&reading);
}

static void write_wide_value(Buffer *out, uint64_t *seed, unsigned depth) {
    if (depth == 0 || (depth == 1 && random_below(seed, 2))) {
        buffer_append_byte(out, '1');
        return;
    }
    bool is_object = random_below(seed, 2);
    size_t count = random_below(seed, 70);
    buffer_append_byte(out, is_object ? '{' : '[');
    for (size_t index = 0; index < count; index++) {
        buffer_append_string(out, index > 0 ? "," : "");
        if (is_object) {
            buffer_append_string(out, "\"~");
            buffer_append_unsigned(out, index);
            buffer_append_string(out, "\":");
        }
        write_wide_value(out, seed, depth - 1);
    }
    buffer_append_byte(out, is_object ? '}' : ']');
}

TEST(an_index_gives_the_paths_that_a_walk_gives) {
    Reading reading = reading_make(cpu_features());
    PathIndex index = path_index_make(&system_allocator);
    Buffer indexed = buffer_make(&system_allocator);
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        buffer_clear(&reading.out);
        write_wide_value(&reading.out, &seed, 2);
        path_index_clear(&index);
        assert_int_equal(read_text(&reading, buffer_text(&reading.out)), STATUS_OK);
        const JsonValue *root = reading.document.root;
        for (const JsonValue *value = root; value != json_next(root); value++) {
            buffer_clear(&reading.out);
            buffer_clear(&indexed);
            pointer_append_path(&reading.out, root, value);
            path_index_append(&index, &indexed, root, value);
            assert_true(text_equal(buffer_text(&indexed), buffer_text(&reading.out)));
        }
    }
    buffer_free(&indexed);
    path_index_free(&index);
    reading_free(&reading);
}

TEST(tokens_are_escaped_as_they_are_written) {
    Buffer out = buffer_make(&system_allocator);
    pointer_append_name(&out, TEXT("~/a~1"));
    pointer_append_name(&out, TEXT(""));
    pointer_append_index(&out, 120);
    assert_text_equal(buffer_text(&out), "/~0~1a~01//120");
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_pointer_leads_to_its_value),
        RUN(a_wrong_or_malformed_pointer_leads_nowhere),
        RUN(the_path_to_any_value_leads_back_to_it),
        RUN(an_index_gives_the_paths_that_a_walk_gives),
        RUN(tokens_are_escaped_as_they_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
