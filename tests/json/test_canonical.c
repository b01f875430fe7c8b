/* The canonical form and its hash. */
#include "support/rationed.h"
#include "support/support.h"
#include "text/double.h"
#include "text/utf8.h"
#include "json/canonical.h"
#include "json/reader.h"
#include "json/writer.h"

typedef struct {
    JsonReader reader;
    const JsonValue *root;
    Buffer text;
    CanonicalNotes notes;
    Status status;
} Canonical;

/* Also checks that the hash is that of the text, that the scratch is left as it was, and that the
 * shortcut never hides a note. */
static Canonical canonical_of(Text source) {
    Canonical result = {.reader = json_reader_make(&system_allocator, cpu_features(), 100000),
                        .text = buffer_make(&system_allocator)};
    JsonDocument document;
    JsonError error;
    assert_int_equal(json_read(&result.reader, source, &document, &error), STATUS_OK);
    result.root = document.root;
    Buffer scratch = buffer_make(&system_allocator);
    buffer_append_string(&scratch, "odd");
    result.status = json_write_canonical(&result.text, result.root, &scratch, &result.notes);

    uint8_t expected[SHA256_BYTES];
    uint8_t digest[SHA256_BYTES];
    sha256_of(buffer_text(&result.text), cpu_features(), expected);
    assert_int_equal(
        json_hash_canonical(result.root, cpu_features(), &scratch, &result.notes, digest),
        result.status);
    assert_memory_equal(digest, expected, SHA256_BYTES);
    assert_text_equal(buffer_text(&scratch), "odd");
    if (result.notes.refused || result.notes.inexact_count > 0) {
        assert_false(json_surely_has_no_notes(result.root));
    }
    buffer_free(&scratch);
    return result;
}

static void canonical_free(Canonical *canonical) {
    json_reader_free(&canonical->reader);
    buffer_free(&canonical->text);
}

static void assert_canonical(Text source, const char *expected) {
    Canonical canonical = canonical_of(source);
    assert_int_equal(canonical.status, STATUS_OK);
    assert_text_equal(buffer_text(&canonical.text), expected);
    canonical_free(&canonical);
}

static Buffer read_example(const char *folder, const char *name) {
    corpus_path("rfc8785"); /* Skips before anything is allocated. */
    Buffer path = buffer_make(&system_allocator);
    buffer_format(&path, "rfc8785/%s/%s.json", folder, name);
    Buffer content = read_file(corpus_path(buffer_string(&path)));
    buffer_free(&path);
    return content;
}

TEST(the_published_examples_hold) {
    const char *names[] = {"arrays", "french", "structures", "unicode", "values", "weird"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        Buffer input = read_example("input", names[index]);
        Buffer output = read_example("output", names[index]);
        assert_canonical(buffer_text(&input), buffer_string(&output));
        buffer_free(&input);
        buffer_free(&output);
    }
}

static void check_pitfall(const JsonValue *row) {
    Canonical canonical = canonical_of(json_text(json_get(row, "input_text")));
    const JsonValue *expected = json_get(json_get(row, "expect"), "canonical");
    assert_int_equal(canonical.status, expected ? STATUS_OK : STATUS_INVALID);
    assert_true(!expected || text_equal(buffer_text(&canonical.text), json_text(expected)));
    canonical_free(&canonical);
}

TEST(the_known_pitfalls_are_avoided) {
    Buffer file = read_file(corpus_path("pitfalls.jsonl"));
    JsonReader reader = json_reader_make(&system_allocator, 0, 1000);
    size_t checked = 0;
    for (Text rest = buffer_text(&file), line; next_line(&rest, &line);) {
        JsonDocument row;
        JsonError error;
        assert_int_equal(json_read(&reader, line, &row, &error), STATUS_OK);
        if (json_is_string(json_get(row.root, "kind"), "canon")) {
            check_pitfall(row.root);
            checked++;
        }
    }
    assert_true(checked > 0);
    json_reader_free(&reader);
    buffer_free(&file);
}

TEST(containers_are_sorted_and_punctuated) {
    assert_canonical(TEXT("[{}, [], {\"b\": [[], false], \"a\": {\"d\": {}, \"c\": null}}, true]"),
                     "[{},[],{\"a\":{\"c\":null,\"d\":{}},\"b\":[[],false]},true]");
}

TEST(the_first_refusal_in_the_document_is_named_and_the_text_is_whole) {
    Canonical canonical = canonical_of(TEXT("{\"b\": -1E999, \"a\\uD800\": \"\\uD7FF\"}"));
    assert_int_equal(canonical.status, STATUS_INVALID);
    assert_ptr_equal(canonical.notes.refused, json_get(canonical.root, "b"));
    assert_text_equal(buffer_text(&canonical.text), "{\"a\\ud800\":\"\uD7FF\",\"b\":-1E999}");
    canonical_free(&canonical);
}

TEST(only_integers_that_change_are_inexact) {
    Canonical canonical =
        canonical_of(TEXT("[1e30, 0.1, 1e-999, 9007199254740992, 9007199254740993.5,"
                          " -9007199254740993, 9.007199254740993e15, 18446744073709551616]"));
    assert_int_equal(canonical.status, STATUS_OK);
    assert_ptr_equal(canonical.notes.first_inexact, json_item(canonical.root, 5));
    assert_int_equal(canonical.notes.inexact_count, 3);
    canonical_free(&canonical);
}

static void append_some_digits(Buffer *out, uint64_t *seed, size_t count) {
    const char *choices = random_below(seed, 2) ? "0000000009" : "0123456789";
    for (; count > 0; count--) {
        buffer_append_byte(out, choices[random_below(seed, 10)]);
    }
}

TEST(copying_a_number_gives_what_converting_would) {
    const char *openings[] = {"0", "-0", "1", "-9"};
    uint64_t seed = 1;
    Buffer number = buffer_make(&system_allocator);
    for (int round = 0; round < 50000; round++) {
        size_t opening = random_below(&seed, COUNT_OF(openings));
        buffer_clear(&number);
        buffer_append_string(&number, openings[opening]);
        append_some_digits(&number, &seed, opening < 2 ? 0 : random_below(&seed, 18));
        if (random_below(&seed, 3)) {
            buffer_append_byte(&number, '.');
            append_some_digits(&number, &seed, 1 + random_below(&seed, 16));
        }
        buffer_append_string(&number, random_below(&seed, 8) ? "" : "e-10");
        char expected[DOUBLE_TEXT_BYTES] = {0};
        double_print(double_parse(buffer_text(&number)), expected);
        assert_canonical(buffer_text(&number), expected);
    }
    buffer_free(&number);
}

static void append_some_text(Buffer *out, uint64_t *seed, size_t count) {
    static const uint32_t rare[] = {0, 0x1F, ' ', '"', '\\', 0x7F, 0xE9, 0xD7FF, 0xFFFF, 0x1F600};
    for (; count > 0; count--) {
        utf8_append(out, random_below(seed, 6) ? 'a' : rare[random_below(seed, COUNT_OF(rare))]);
    }
}

TEST(a_string_of_any_length_is_escaped_as_the_writer_does) {
    uint64_t seed = 2;
    for (size_t length = 0; length < 20000; length += 1 + length / 50) {
        Buffer text = buffer_make(&system_allocator);
        Buffer written = buffer_make(&system_allocator);
        append_some_text(&text, &seed, length);
        json_write_string(&written, buffer_text(&text));
        const char *expected = buffer_string(&written);
        assert_canonical(text_from_string(expected), expected);
        buffer_free(&text);
        buffer_free(&written);
    }
}

/* A string that needs no escape is copied, unless it was written with one. */
static void append_both_ways(Buffer *plain, Buffer *escaped, size_t length) {
    buffer_append_string(plain, "\"a");
    buffer_append_string(escaped, "\"\\u0061");
    for (size_t place = 0; place <= length; place++) {
        const char *character = place == length ? "\"" : place % 7 ? "b" : "\xED\x9F\xBF";
        buffer_append_string(plain, character);
        buffer_append_string(escaped, character);
    }
}

TEST(copying_a_string_gives_what_escaping_would) {
    uint64_t seed = 5;
    for (size_t round = 0; round < 200; round++) {
        Buffer plain = buffer_make(&system_allocator);
        Buffer escaped = buffer_make(&system_allocator);
        for (size_t depth = 0; depth < round; depth++) {
            buffer_append_byte(&plain, '{');
            buffer_append_byte(&escaped, '{');
            append_both_ways(&plain, &escaped, random_below(&seed, 120));
            buffer_append_byte(&plain, ':');
            buffer_append_byte(&escaped, ':');
        }
        append_both_ways(&plain, &escaped, random_below(&seed, 5000));
        for (size_t depth = 0; depth < round; depth++) {
            buffer_append_byte(&plain, '}');
            buffer_append_byte(&escaped, '}');
        }
        const char *expected = buffer_string(&plain);
        assert_canonical(buffer_text(&plain), expected);
        assert_canonical(buffer_text(&escaped), expected);
        buffer_free(&plain);
        buffer_free(&escaped);
    }
}

static Buffer some_object(uint64_t *seed, size_t members) {
    Buffer object = buffer_make(&system_allocator);
    Buffer name = buffer_make(&system_allocator);
    buffer_append_byte(&object, '{');
    for (; members > 0; members--) {
        buffer_clear(&name);
        append_some_text(&name, seed, random_below(seed, 14));
        json_write_comma(&object);
        json_write_string(&object, buffer_text(&name));
        buffer_append_string(&object, ":[0]");
    }
    buffer_append_byte(&object, '}');
    buffer_free(&name);
    return object;
}

TEST(names_rise_by_utf16_unit_in_objects_of_any_size) {
    uint64_t seed = 3;
    for (size_t round = 0; round < 1000; round++) {
        Buffer source = some_object(&seed, round % 100);
        Canonical first = canonical_of(buffer_text(&source));
        Canonical sorted = canonical_of(buffer_text(&first.text));
        assert_int_equal(sorted.root->length, first.root->length);
        const JsonValue *before = NULL;
        JSON_EACH_MEMBER(name, sorted.root) {
            assert_true(!before || utf8_compare_as_utf16(json_text(before), json_text(name)) < 0);
            before = name;
        }
        canonical_free(&first);
        canonical_free(&sorted);
        buffer_free(&source);
    }
}

static Buffer deeply_nested(size_t pairs) {
    Buffer source = buffer_make(&system_allocator);
    for (size_t level = 0; level < 2 * pairs; level++) {
        buffer_append_string(&source, level < pairs ? "{\"a\":[" : "]}");
    }
    return source;
}

TEST(depth_is_no_obstacle) {
    Buffer source = deeply_nested(20000);
    const char *expected = buffer_string(&source);
    assert_canonical(text_from_string(expected), expected);
    buffer_free(&source);
}

static void assert_survives_each_refused_allocation(Buffer source) {
    Canonical canonical = canonical_of(buffer_text(&source));
    Status status = STATUS_NO_MEMORY;
    for (size_t ration = 0; status == STATUS_NO_MEMORY; ration++) {
        Rationed rationed = {.ration = ration};
        Allocator allocator = rationed_allocator(&rationed);
        Buffer out = buffer_make(&allocator);
        Buffer scratch = buffer_make(&allocator);
        status = json_write_canonical(&out, canonical.root, &scratch, &canonical.notes);
        if (status != STATUS_NO_MEMORY) {
            assert_text_equal(buffer_text(&out), buffer_string(&canonical.text));
            /* The ration is spent, and a second run needs none. */
            buffer_clear(&out);
            assert_int_equal(json_write_canonical(&out, canonical.root, &scratch, &canonical.notes),
                             STATUS_OK);
        }
        buffer_free(&out);
        buffer_free(&scratch);
    }
    canonical_free(&canonical);
    buffer_free(&source);
}

TEST(a_refused_allocation_is_an_error_and_steady_use_makes_none) {
    uint64_t seed = 4;
    assert_survives_each_refused_allocation(deeply_nested(500));
    assert_survives_each_refused_allocation(some_object(&seed, 32));
    assert_survives_each_refused_allocation(some_object(&seed, 500));
}

TEST(the_shortcut_spares_ordinary_values_and_hides_no_note) {
    static const char *const endings[] = {"", ".0", ".5", "e3", ".25e400"};
    uint64_t seed = 9;
    for (size_t round = 0; round < 2000; round++) {
        Buffer source = buffer_make(&system_allocator);
        size_t digits = 1 + random_below(&seed, 24);
        size_t ending = random_below(&seed, COUNT_OF(endings));
        buffer_append_string(&source, round % 2 ? "{\"a\\n\":[null,-" : "{\"a\":[\"b\",");
        for (size_t index = 0; index < digits; index++) {
            buffer_append_byte(&source, (char)('1' + random_below(&seed, 9)));
        }
        buffer_format(&source, "%s]}", endings[ending]);
        Canonical canonical = canonical_of(buffer_text(&source));
        if (digits < 15 && !strchr(endings[ending], 'e')) {
            assert_true(json_surely_has_no_notes(canonical.root));
        }
        canonical_free(&canonical);
        buffer_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_published_examples_hold),
        RUN(the_known_pitfalls_are_avoided),
        RUN(containers_are_sorted_and_punctuated),
        RUN(the_first_refusal_in_the_document_is_named_and_the_text_is_whole),
        RUN(only_integers_that_change_are_inexact),
        RUN(copying_a_number_gives_what_converting_would),
        RUN(a_string_of_any_length_is_escaped_as_the_writer_does),
        RUN(copying_a_string_gives_what_escaping_would),
        RUN(names_rise_by_utf16_unit_in_objects_of_any_size),
        RUN(the_shortcut_spares_ordinary_values_and_hides_no_note),
        RUN(depth_is_no_obstacle),
        RUN(a_refused_allocation_is_an_error_and_steady_use_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
