/* Equality, order and hashing of values, and the search for equal items. */
#include "json/equal.h"
#include "json/reading.h"

/* The values within each inner array are equal, and differ from all others. */
static const char classes[] =
    "[[null], [false], [true], [0, -0, 0.0, 0e9, -0.0e-400], [1, 1.0, 10e-1, 0.01E2], [-1, -1.00],"
    " [9007199254740992], [9007199254740993, 9007199254740993.0], [1e400, 10e399], [1e401],"
    " [0.1, 1e-1], [0.10000000000000000001], [100000000000000000000, 1e20],"
    " [\"\"], [\"1\"], [\"a\", \"\\u0061\"], [\"a\\u0000\"], [\"\\u00e9\"], [\"e\\u0301\"],"
    " [\"same head 1 and same tail\", \"same head \\u0031 and same tail\"],"
    " [\"same head 2 and same tail\"], [[]], [{}], [[[]]], [[0]], [[false]],"
    " [[1, 2], [1.0, 2e0]], [[2, 1]], [[[1], 2]], [[[1, 2]]], [{\"a\": null}], [{\"b\": null}],"
    " [{\"a\": 1, \"b\": 2}, {\"b\": 2.0, \"a\": 1}, {\"a\": 0, \"b\": 2, \"a\": 1}],"
    " [{\"a\": 2, \"b\": 1}],"
    " [{\"x\": [{\"a\": 1, \"b\": []}], \"y\": 0}, {\"y\": 0, \"x\": [{\"b\": [], \"a\": 1}]}]]";

static int sign(int order) {
    return (order > 0) - (order < 0);
}

static void check_classes(const JsonValue *ours, const JsonValue *theirs, Buffer *scratch) {
    int order = sign(json_compare(ours + 1, theirs + 1, scratch));
    assert_int_equal(order == 0, ours == theirs);
    JSON_EACH_ITEM(left, ours) {
        JSON_EACH_ITEM(right, theirs) {
            assert_int_equal(json_equal(left, right, scratch), ours == theirs);
            assert_int_equal(sign(json_compare(left, right, scratch)), order);
            assert_int_equal(sign(json_compare(right, left, scratch)), -order);
            assert_true(ours != theirs || json_hash(left) == json_hash(right));
        }
    }
    assert_int_equal(scratch->length, 0);
}

TEST(equality_order_and_hash_agree_on_what_is_the_same) {
    Reading reading = reading_make(cpu_features());
    const JsonValue *root = read_sound(&reading, classes);
    JSON_EACH_ITEM(ours, root) {
        JSON_EACH_ITEM(theirs, root) {
            check_classes(ours, theirs, &reading.out);
        }
    }
    reading_free(&reading);
}

static size_t count_lesser(const JsonValue *array, const JsonValue *value, Buffer *scratch) {
    size_t count = 0;
    JSON_EACH_ITEM(item, array) {
        count += json_compare(item, value, scratch) < 0;
    }
    return count;
}

TEST(the_order_is_transitive) {
    Reading reading = reading_make(cpu_features());
    const JsonValue *root = read_sound(&reading, classes);
    JSON_EACH_ITEM(left, root) {
        JSON_EACH_ITEM(right, root) {
            assert_int_equal(json_compare(left, right, &reading.out) < 0,
                             count_lesser(root, left, &reading.out) <
                                 count_lesser(root, right, &reading.out));
        }
    }
    reading_free(&reading);
}

static void check_search(Reading *reading, const JsonValue *array) {
    Buffer *scratch = &reading->out;
    buffer_clear(scratch);
    uint32_t found[2];
    bool has_pair = json_find_equal_items(array, scratch, found);
    assert_int_equal(scratch->length, 0);
    for (size_t second = 1; second < array->length; second++) {
        for (size_t first = 0; first < second; first++) {
            if (json_equal(json_item(array, first), json_item(array, second), scratch)) {
                assert_true(has_pair);
                assert_int_equal(found[0], first);
                assert_int_equal(found[1], second);
                return;
            }
        }
    }
    assert_false(has_pair);
}

TEST(the_search_finds_the_pair_that_trying_all_finds) {
    Reading reading = reading_make(cpu_features());
    Buffer source = buffer_make(&system_allocator);
    uint64_t seed = 3;
    for (size_t round = 0; round < 1000; round++) {
        buffer_clear(&source);
        buffer_append_byte(&source, '[');
        for (size_t count = round % 25; count > 0; count--) {
            size_t number = random_below(&seed, 100);
            json_write_comma(&source);
            if (number % 2) {
                buffer_format(&source, "%zu%s", number, count % 2 ? ".0" : "");
            } else {
                buffer_format(&source, count % 2 ? "{\"a\":%zu,\"b\":0}" : "{\"b\":0,\"a\":%zu}",
                              number);
            }
        }
        buffer_append_byte(&source, ']');
        check_search(&reading, read_sound(&reading, buffer_string(&source)));
    }
    buffer_free(&source);
    reading_free(&reading);
}

TEST(passing_over_the_largest_item_loses_no_pair) {
    static const char *const items[] = {"0", "[]", "[0]", "[0.0]", "[[0]]", "{\"a\":[0,0,0]}"};
    Reading reading = reading_make(cpu_features());
    Buffer source = buffer_make(&system_allocator);
    uint64_t seed = 4;
    for (size_t round = 0; round < 1000; round++) {
        buffer_clear(&source);
        buffer_append_byte(&source, '[');
        for (size_t count = 2 + round % 3; count > 0; count--) {
            json_write_comma(&source);
            buffer_append_string(&source, items[random_below(&seed, COUNT_OF(items))]);
        }
        buffer_append_byte(&source, ']');
        check_search(&reading, read_sound(&reading, buffer_string(&source)));
    }
    buffer_free(&source);
    reading_free(&reading);
}

TEST(the_search_holds_when_all_items_want_one_slot) {
    Reading reading = reading_make(cpu_features());
    Buffer source = buffer_make(&system_allocator);
    Buffer *item = &reading.out;
    buffer_append_byte(&source, '[');
    for (size_t number = 0, count = 0; count < 56; number++) {
        buffer_clear(item);
        buffer_format(item, "\"%zu\"", number);
        if ((json_hash(read_sound(&reading, buffer_string(item))) >> 32) % 128 == 0) {
            buffer_format(&source, "%s,%s", buffer_string(item), count == 3 ? "7," : "");
            count++;
        }
    }
    size_t length = source.length;
    static const char *const endings[] = {"8]", "8,7.0,8,7]"};
    for (size_t index = 0; index < COUNT_OF(endings); index++) {
        source.length = length;
        buffer_append_string(&source, endings[index]);
        check_search(&reading, read_sound(&reading, buffer_string(&source)));
    }
    buffer_free(&source);
    reading_free(&reading);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(equality_order_and_hash_agree_on_what_is_the_same),
        RUN(the_order_is_transitive),
        RUN(the_search_finds_the_pair_that_trying_all_finds),
        RUN(passing_over_the_largest_item_loses_no_pair),
        RUN(the_search_holds_when_all_items_want_one_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
