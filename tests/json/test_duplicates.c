/* Of the members that share a name the last wins, and the reader says so. */
#include "json/reading.h"

TEST(the_last_member_of_a_name_wins) {
    static const struct {
        const char *source;
        const char *kept;
        size_t count;
        const char *name;
    } cases[] = {
        {"{\"a\":1,\"a\":2}", "{\"a\":2}", 1, "a"},
        {"{\"\":1,\"\":2,\"\":3}", "{\"\":3}", 2, ""},
        {"{\"a\":1,\"\\u0061\":2}", "{\"a\":2}", 1, "a"},
        {"{\"a\":[1,[2]],\"b\":3,\"b\":4,\"a\":{}}", "{\"b\":4,\"a\":{}}", 2, "b"},
        {"{\"a\":{\"a\":1},\"a\":2}", "{\"a\":2}", 1, "a"},
        {"[{\"x\":{\"y\":1,\"y\":[2]},\"z\":3},4]", "[{\"x\":{\"y\":[2]},\"z\":3},4]", 1, "y"},
        {"{\"x\":{\"y\":1,\"y\":2},\"x\":0}", "{\"x\":0}", 2, "y"},
    };
    Reading reading = reading_make(cpu_features());
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const JsonValue *root = read_sound(&reading, cases[index].source);
        assert_text_equal(written(&reading, root), cases[index].kept);
        assert_int_equal(reading.document.duplicate_count, cases[index].count);
        assert_text_equal(reading.document.duplicate_name, cases[index].name);
    }
    reading_free(&reading);
}

TEST(names_that_only_look_alike_are_kept) {
    static const char *const cases[] = {
        "{\"a\":{\"a\":{\"a\":1}},\"b\":[{\"a\":1},{\"a\":1}]}",
        "{\"a\":1,\"A\":2,\"a\\u0000\":3,\"a \":4}",
        "{\"same head 1 and same tail\":1,\"same head 2 and same tail\":2}",
    };
    Reading reading = reading_make(cpu_features());
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_text_equal(written(&reading, read_sound(&reading, cases[index])), cases[index]);
        assert_int_equal(reading.document.duplicate_count, 0);
    }
    reading_free(&reading);
}

/* Writes a random object, and beside it what should be left of it. */
typedef struct {
    uint64_t seed;
    Buffer source;
    Buffer kept;
    size_t duplicates;
} Generator;

static void generate_object(Generator *generator, size_t count, size_t depth) {
    size_t *names = calloc(count + 1, sizeof *names);
    size_t *last_places = calloc(count * 8 + 1, sizeof *last_places);
    for (size_t place = 0; place < count; place++) {
        names[place] = random_below(&generator->seed, count * 8);
        last_places[names[place]] = place;
    }
    buffer_append_byte(&generator->source, '{');
    buffer_append_byte(&generator->kept, '{');
    for (size_t place = 0; place < count; place++) {
        size_t kept_length = generator->kept.length;
        const char *affix = names[place] % 3 ? "" : "a long affix";
        Buffer *outs[] = {&generator->source, &generator->kept};
        for (size_t out = 0; out < COUNT_OF(outs); out++) {
            json_write_comma(outs[out]);
            buffer_format(outs[out], "\"%s%zu%s\":[%zu,", affix, names[place], affix, place);
        }
        generate_object(generator, depth ? random_below(&generator->seed, 4) : 0, depth / 2);
        buffer_append_byte(&generator->source, ']');
        buffer_append_byte(&generator->kept, ']');
        if (last_places[names[place]] != place) {
            generator->kept.length = kept_length;
            generator->duplicates++;
        }
    }
    buffer_append_byte(&generator->source, '}');
    buffer_append_byte(&generator->kept, '}');
    free(names);
    free(last_places);
}

static void check_generated(Reading *reading, uint64_t seed, size_t count) {
    Generator generator = {seed, buffer_make(&system_allocator), buffer_make(&system_allocator), 0};
    generate_object(&generator, count, 2);
    const JsonValue *root = read_sound(reading, buffer_string(&generator.source));
    assert_int_equal(reading->document.duplicate_count, generator.duplicates);
    assert_true(text_equal(written(reading, root), buffer_text(&generator.kept)));
    buffer_free(&generator.source);
    buffer_free(&generator.kept);
}

TEST(random_objects_of_any_size_lose_exactly_their_duplicates) {
    Reading reading = reading_make(cpu_features());
    for (size_t round = 0; round < 600; round++) {
        check_generated(&reading, round, round % 200);
    }
    check_generated(&reading, 600, 20000);
    reading_free(&reading);
}

TEST(duplicates_are_found_while_the_stamps_start_over) {
    Reading reading = reading_make(cpu_features());
    read_sound(&reading, "{}");
    reading.reader.stamp_base = UINT32_MAX - 5000;
    for (size_t round = 0; round < 200; round++) {
        check_generated(&reading, round, 10);
    }
    assert_true(reading.reader.stamp_base < UINT32_MAX / 2);
    reading_free(&reading);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_last_member_of_a_name_wins),
        RUN(names_that_only_look_alike_are_kept),
        RUN(random_objects_of_any_size_lose_exactly_their_duplicates),
        RUN(duplicates_are_found_while_the_stamps_start_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
