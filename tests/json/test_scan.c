/* The scalar and the vector scans give the reader one answer, and all hold UTF-8 strictly. */
#include "json/reading.h"
#include "json/scan.h"

typedef struct {
    Reading scalar;
    Reading vector;
    Reading widest;
} Paths;

static Paths paths_make(void) {
    if (!(cpu_features() & CPU_VECTOR)) {
        print_message("skipped: the vector scan, which this CPU can't run\n");
    }
    return (Paths){reading_make(0), reading_make(cpu_features() & CPU_VECTOR),
                   reading_make(cpu_features())};
}

static void paths_free(Paths *paths) {
    reading_free(&paths->scalar);
    reading_free(&paths->vector);
    reading_free(&paths->widest);
}

static void read_alike(Reading *scalar, Reading *vector, Text source, size_t shift, Status status) {
    assert_int_equal(read_shifted(vector, source, shift), status);
    if (status == STATUS_OK) {
        assert_true(text_equal(written(scalar, scalar->document.root),
                               written(vector, vector->document.root)));
    } else {
        assert_int_equal(scalar->error.offset, vector->error.offset);
        assert_int_equal(scalar->error.truncated, vector->error.truncated);
        assert_string_equal(scalar->error.cause, vector->error.cause);
    }
}

static Status read_each_way(Paths *paths, Text source, size_t shift) {
    Status status = read_shifted(&paths->scalar, source, shift);
    read_alike(&paths->scalar, &paths->vector, source, shift, status);
    read_alike(&paths->scalar, &paths->widest, source, shift, status);
    return status;
}

/* Decodes by arithmetic, which neither scan does. Returns 0 for a malformed sequence. */
static size_t sequence_length(const uint8_t *bytes, size_t available) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = 0;
    while (length < 8 && (bytes[0] & (0x80 >> length))) {
        length++;
    }
    if (length < 2 || length > 4 || length > available) {
        return length == 0 ? 1 : 0;
    }
    uint32_t code_point = bytes[0] & (0x7Fu >> length);
    for (size_t index = 1; index < length; index++) {
        if (bytes[index] >> 6 != 2) {
            return 0;
        }
        code_point = code_point << 6 | (bytes[index] & 0x3Fu);
    }
    bool is_scalar_value = code_point <= 0x10FFFF && code_point >> 11 != 0xD800 >> 11;
    return code_point >= least[length] && is_scalar_value ? length : 0;
}

static size_t well_formed_length(const uint8_t *bytes, size_t length) {
    size_t offset = 0;
    for (size_t step = 1; step > 0 && offset < length; offset += step) {
        step = sequence_length(bytes + offset, length - offset);
    }
    return offset;
}

TEST(every_kind_of_sequence_is_judged_by_rfc_3629) {
    static const uint8_t edges[] = {0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2,
                                    0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1, 0xF4, 0xF5, 0xFF};
    const size_t kinds = COUNT_OF(edges);
    Paths paths = paths_make();
    uint64_t seed = 1;
    for (size_t number = 0; number < kinds * kinds * kinds * kinds; number++) {
        uint8_t source[100];
        size_t length = 32 + random_below(&seed, sizeof source - 31);
        size_t start = 1 + random_below(&seed, length - 5);
        memset(source, 'a', length);
        source[0] = source[length - 1] = '"';
        for (size_t index = 0, rest = number; index < 4; index++, rest /= kinds) {
            source[start + index] = edges[rest % kinds];
        }
        size_t expected = well_formed_length(source, length);
        Status status = read_each_way(&paths, (Text){(const char *)source, length}, number % 32);
        assert_int_equal(status == STATUS_OK ? length : paths.vector.error.offset, expected);
    }
    paths_free(&paths);
}

TEST(each_special_byte_is_seen_at_every_place_of_every_length) {
    static const char specials[] = {'"', '\\', '\0', 0x1F, (char)0x80, (char)0xC3, (char)0xF0};
    Paths paths = paths_make();
    char source[140];
    for (size_t length = 2; length <= sizeof source; length++) {
        memset(source, 'z', length);
        source[0] = source[length - 1] = '"';
        assert_int_equal(read_each_way(&paths, (Text){source, length}, length % 32), STATUS_OK);
        assert_int_equal(paths.vector.document.root->length, length - 2);
        for (size_t place = 1; place < length; place++) {
            char original = source[place];
            for (size_t kind = original == '"' ? 1 : 0; kind < sizeof specials; kind++) {
                source[place] = specials[kind];
                assert_int_equal(read_each_way(&paths, (Text){source, length}, place % 32),
                                 STATUS_INVALID);
            }
            source[place] = original;
        }
    }
    paths_free(&paths);
}

static void check_reaches(CpuFeatures cpu, Text source) {
    char *room = memory_resize(&system_allocator, NULL, scan_room(source.length));
    assert_non_null(room);
    memset(room, 0xFF, scan_room(source.length));
    ScanOutput output = scan_output_in(room, source.length);
    assert_true(json_scan(cpu, source, output));
    assert_memory_equal(output.copy, source.bytes, source.length);
    size_t distance = 0;
    for (size_t offset = source.length + 1; offset-- > 0;) {
        distance = output.copy[offset] == 'a' ? distance + 1 : 0;
        size_t least = distance <= SCAN_MOST_CARRIED ? distance : 1;
        assert_in_range(output.reaches[offset], least, distance);
    }
    free(room);
}

TEST(a_reach_leads_to_the_next_mark_and_never_past_it) {
    static const char marks[] = {'"', '\\', '\0', 0x1F};
    char source[700];
    uint64_t seed = 3;
    for (size_t length = 0; length <= sizeof source; length++) {
        size_t spacing = 1 + random_below(&seed, length % 2 ? 20 : 400);
        memset(source, 'a', length);
        for (size_t place = 0; place < length; place++) {
            if (random_below(&seed, spacing) == 0) {
                source[place] = marks[random_below(&seed, sizeof marks)];
            }
        }
        check_reaches(0, (Text){source, length});
        check_reaches(cpu_features() & CPU_VECTOR, (Text){source, length});
        check_reaches(cpu_features(), (Text){source, length});
    }
}

static void append_document(Buffer *out, uint64_t *seed, size_t least_length) {
    static const char *const items[] = {
        "1",
        "-0.5e3",
        "null",
        "\"\"",
        "\"\\\\\\\"\"",
        "\"\\ud83d\\ude00\"",
        "[true]",
        "\"\xC3\xA9\xE4\xB8\xAD\xF0\x9F\x98\x80\"",
        "{\"a\": 1, \"b\": \"text\", \"a\": {}}",
        "\n           false",
    };
    buffer_append_string(out, "[0");
    while (out->length < least_length) {
        buffer_format(out, ",%s", items[random_below(seed, COUNT_OF(items))]);
    }
    buffer_append_byte(out, ']');
}

TEST(mutated_documents_are_read_alike) {
    Paths paths = paths_make();
    Buffer source = buffer_make(&system_allocator);
    uint64_t seed = 2;
    size_t sound = 0;
    for (size_t round = 0; round < 200 * 32 * 6; round++) {
        buffer_clear(&source);
        append_document(&source, &seed, round % 200);
        for (size_t changes = random_below(&seed, 3); changes > 0; changes--) {
            size_t place = random_below(&seed, source.length);
            size_t other = random_below(&seed, source.length);
            source.bytes[place] =
                (char)(other % 2 ? source.bytes[other] : (char)random_next(&seed));
        }
        source.length -= random_below(&seed, 8) == 0 ? random_below(&seed, source.length) : 0;
        sound += read_each_way(&paths, buffer_text(&source), round / 200 % 32) == STATUS_OK;
    }
    assert_in_range(sound, 10000, 20000);
    buffer_free(&source);
    paths_free(&paths);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(every_kind_of_sequence_is_judged_by_rfc_3629),
        RUN(each_special_byte_is_seen_at_every_place_of_every_length),
        RUN(a_reach_leads_to_the_next_mark_and_never_past_it),
        RUN(mutated_documents_are_read_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
