/* Framing: where records begin and end, however the bytes arrive. */
#include "support/support.h"

#include "batch/framing.h"

enum {
    ROOMY = 1000
};

/* Feeds the input `step` bytes at a time, and lists the records as <line:text>, with ! for the text
 * of one that is too large. Returns the most that was ever pending. */
static size_t list_frames(Buffer *out, Text input, Framing framing, size_t limit, size_t step) {
    Limits limits = DEFAULT_LIMITS;
    limits.record_bytes = limit;
    Framer framer = framer_make(&system_allocator, framing, &limits);
    Text pending = text_slice(input, 0, 0);
    size_t most_pending = 0;
    for (size_t given = 0;;) {
        Frame frame;
        FramerStep result = framer_next(&framer, &pending, given == input.length, &frame);
        if (result == FRAMER_END) {
            break;
        }
        if (result == FRAMER_FRAME) {
            Text text = frame.is_too_large ? TEXT("!") : frame.text;
            buffer_format(out, "<%u:%.*s>", (unsigned)frame.line, TEXT_ARGUMENTS(text));
            continue;
        }
        assert_int_equal(result, FRAMER_NEEDS_MORE);
        assert_true(given < input.length);
        most_pending = pending.length > most_pending ? pending.length : most_pending;
        size_t added = input.length - given < step ? input.length - given : step;
        pending.length += added;
        given += added;
    }
    framer_free(&framer);
    return most_pending;
}

static void expect_with_limit(Framing framing, size_t limit, const char *input,
                              const char *expected) {
    static const size_t steps[] = {1, 2, 7, SIZE_MAX};
    for (size_t index = 0; index < COUNT_OF(steps); index++) {
        Buffer frames = buffer_make(&system_allocator);
        list_frames(&frames, text_from_string(input), framing, limit, steps[index]);
        assert_text_equal(buffer_text(&frames), expected);
        buffer_free(&frames);
    }
}

static void expect(const char *input, const char *expected) {
    expect_with_limit(FRAMING_AUTO, ROOMY, input, expected);
}

TEST(extensions_decide_in_any_case) {
    assert_int_equal(framing_for_name(TEXT("a.JSONL")), FRAMING_LINES);
    assert_int_equal(framing_for_name(TEXT("a.ndjson")), FRAMING_LINES);
    assert_int_equal(framing_for_name(TEXT("a.Txt")), FRAMING_WHOLE);
    assert_int_equal(framing_for_name(TEXT("a.md")), FRAMING_WHOLE);
    assert_int_equal(framing_for_name(TEXT("a.jsonl/b.json")), FRAMING_AUTO);
    assert_int_equal(framing_for_name(TEXT("-")), FRAMING_AUTO);
}

TEST(lines_survive_the_ways_files_are_saved) {
    expect_with_limit(FRAMING_LINES, ROOMY, "\xEF\xBB\xBF{}\r\n\r\n \n{\n 1", "<1:{}><4:{><5: 1>");
    expect("\xEF\xBB\xBF\n{}\r\n\r\n \n[]", "<2:{}><5:[]>");
}

TEST(blank_input_has_no_record) {
    for (Framing framing = FRAMING_AUTO; framing <= FRAMING_LINES; framing++) {
        expect_with_limit(framing, ROOMY, "", "");
        expect_with_limit(framing, ROOMY, "\xEF\xBB\xBF \r\n\n ", "");
    }
}

TEST(a_whole_value_and_a_later_one_make_a_stream) {
    expect("1\n\"a\"\nnull\n", "<1:1><2:\"a\"><3:null>");
    expect("{}\noops\n{}\n", "<1:{}><2:oops><3:{}>");
    expect("{\n \"a\": \"}\\\"\"\n}\n[\n 1\n]\n2", "<1:{\n \"a\": \"}\\\"\"\n}><4:[\n 1\n]><7:2>");
    expect("[]\n[\n{},\n{}\n]\n[[1]\n,[2]\n]", "<1:[]><2:[\n{},\n{}\n]><6:[[1]\n,[2]\n]>");
}

TEST(anything_else_is_one_record) {
    expect("{}\nthat is all\n1. really\n", "<1:{}\nthat is all\n1. really>");
    expect("Here:\n{}\n{}", "<1:Here:\n{}\n{}>");
    expect("42 is it\n{}", "<1:42 is it\n{}>");
    expect("{} {}", "<1:{} {}>");
    expect("{'a':1}\n{}", "<1:{'a':1}\n{}>");
    expect_with_limit(FRAMING_WHOLE, ROOMY, "{}\n{}\n", "<1:{}\n{}>");
}

TEST(a_cut_off_document_is_never_split) {
    Text document = TEXT("[\n{\"a\":1},\n{\"a\":\n[\n2\n]},\n  {\n  }\n]");
    for (size_t length = 1; length <= document.length; length++) {
        Buffer frames = buffer_make(&system_allocator);
        list_frames(&frames, text_slice(document, 0, length), FRAMING_AUTO, ROOMY, 3);
        assert_int_equal(text_find_byte(buffer_text(&frames), '>'), frames.length - 1);
        buffer_free(&frames);
    }
}

/* Cuts `value` at every byte, between whole copies of it. */
static void expect_cuts_fail_alone(Text value, unsigned copies_after) {
    for (size_t length = 1; length < value.length; length++) {
        Text cut = text_trim(text_slice(value, 0, length));
        Buffer input = buffer_make(&system_allocator);
        Buffer expected = buffer_make(&system_allocator);
        for (unsigned index = 0; index < 2 + copies_after; index++) {
            Text text = index == 1 ? cut : value;
            unsigned line = 1;
            for (size_t offset = 0; offset < input.length; offset++) {
                line += input.bytes[offset] == '\n';
            }
            buffer_format(&expected, "<%u:%.*s>", line, TEXT_ARGUMENTS(text));
            buffer_format(&input, "%.*s\n", TEXT_ARGUMENTS(text));
        }
        expect(buffer_string(&input), buffer_string(&expected));
        buffer_free(&input);
        buffer_free(&expected);
    }
}

TEST(a_broken_value_in_a_stream_fails_alone) {
    for (unsigned after = 0; after < 3; after++) {
        expect_cuts_fail_alone(TEXT("{\"a\":[1,{\"b\":\"x\\\"]\"}],\"c\":{}}"), after);
        expect_cuts_fail_alone(TEXT("[[1],[2,[3]]]"), after);
        expect_cuts_fail_alone(TEXT("{\n  \"a\": [\n    {\"b\": 1},\n    {}\n  ]\n}"), after);
        expect_cuts_fail_alone(TEXT("[\n  {\n    \"b\": 1\n  },\n  []\n]"), after);
    }
}

TEST(a_record_over_the_limit_is_skipped) {
    expect_with_limit(FRAMING_LINES, 4, "1234\r\n12345\n123456789\n1", "<1:1234><2:!><3:!><4:1>");
    expect_with_limit(FRAMING_AUTO, 4, "[1,2,3,4]\n[]\n[\n 1,\n 2\n]\n[]",
                      "<1:!><2:[]><3:!><7:[]>");
    expect_with_limit(FRAMING_WHOLE, 4, "[1,\n2,\n3]", "<1:!>");
}

TEST(a_record_over_the_limit_is_not_held) {
    Buffer input = buffer_make(&system_allocator);
    buffer_append(&input, TEXT("{}\n["));
    for (int count = 0; count < 100000; count++) {
        buffer_append(&input, TEXT("1,"));
    }
    buffer_append(&input, TEXT("1]\n{}\n"));
    for (Framing framing = FRAMING_AUTO; framing <= FRAMING_LINES; framing++) {
        Buffer frames = buffer_make(&system_allocator);
        assert_true(list_frames(&frames, buffer_text(&input), framing, ROOMY, 100) < 2 * ROOMY);
        assert_text_equal(buffer_text(&frames),
                          framing == FRAMING_WHOLE ? "<1:!>" : "<1:{}><2:!><3:{}>");
        buffer_free(&frames);
    }
    buffer_free(&input);
}

/* The bytes of the input that a list of frames also holds. */
static void keep_content(Buffer *out, Text text) {
    for (size_t offset = 0; offset < text.length; offset++) {
        if (strchr("{}[]\",\\x", text.bytes[offset])) {
            buffer_append_byte(out, text.bytes[offset]);
        }
    }
}

TEST(cuts_ignore_how_bytes_arrive_and_lose_nothing) {
    static const char *const pieces[] = {"{}", "[]", "{", "}",  "[",  "]",  "\"",   ",", ":",
                                         "1",  "\\", "x", "\n", "\n", "\n", "\r\n", " ", "{}\n"};
    uint64_t seed = 8259;
    for (int round = 0; round < 50000; round++) {
        Buffer input = buffer_make(&system_allocator);
        Buffer at_once = input, in_steps = input, given = input, framed = input;
        buffer_append_string(&input, round % 2 ? "{}\n" : "");
        for (size_t count = random_below(&seed, 30); count > 0; count--) {
            buffer_append_string(&input, pieces[random_below(&seed, COUNT_OF(pieces))]);
        }
        Text text = buffer_text(&input);
        Framing framing = round % 5 == 0 ? FRAMING_LINES : FRAMING_AUTO;
        size_t limit = round % 3 == 0 ? 1 + random_below(&seed, 12) : ROOMY;
        list_frames(&at_once, text, framing, limit, SIZE_MAX);
        list_frames(&in_steps, text, framing, limit, 1 + random_below(&seed, 4));
        assert_text_equal(buffer_text(&in_steps), buffer_string(&at_once));
        if (limit == ROOMY) {
            keep_content(&given, text);
            keep_content(&framed, buffer_text(&at_once));
            assert_text_equal(buffer_text(&framed), buffer_string(&given));
        }
        Buffer *buffers[] = {&input, &at_once, &in_steps, &given, &framed};
        for (size_t index = 0; index < COUNT_OF(buffers); index++) {
            buffer_free(buffers[index]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(extensions_decide_in_any_case),
        RUN(lines_survive_the_ways_files_are_saved),
        RUN(blank_input_has_no_record),
        RUN(a_whole_value_and_a_later_one_make_a_stream),
        RUN(anything_else_is_one_record),
        RUN(a_cut_off_document_is_never_split),
        RUN(a_broken_value_in_a_stream_fails_alone),
        RUN(a_record_over_the_limit_is_skipped),
        RUN(a_record_over_the_limit_is_not_held),
        RUN(cuts_ignore_how_bytes_arrive_and_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
