/* The joiner's deltas, and its answer when the bytes are cut or memory runs out. */
#include "batch/feed.h"
#include "stream/joiner.h"
#include "support/rationed.h"
#include "support/support.h"

static const char chat[] =
    ": wait\r\n\r\n"
    "data: {\"choices\":[{\"delta\":{\"content\":\"a\\ud83d\"}}]}\r\n\r\n"
    "data: {\"choices\":[{\"delta\":{\"content\":\"\\ude00\"}}]}\n\n"
    "data: {\"choices\":[{\"delta\":{\"tool_calls\":[{\"function\":{\"name\":\"ge\"}}]}}]}\n\n"
    "data: {\"choices\":[{\"delta\":{\"tool_calls\":[{\"function\":{\"name\":\"t\",\n"
    "data: \"arguments\":\"{}\"}}]},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]";

static const char gemini[] =
    "[{\"candidates\":[{\"content\":{\"parts\":[{\"functionCall\":{\"name\":\"f\",\"partialArgs\":"
    "[{\"jsonPath\":\"$.a[0]\",\"stringValue\":\"x\"}]}}]},\"finishReason\":\"STOP\"}]}]";

static void note_delta(void *context, const Delta *delta) {
    buffer_format(context, "%d %u %.*s %.*s|", (int)delta->kind, delta->part,
                  TEXT_ARGUMENTS(delta->tool), TEXT_ARGUMENTS(delta->text));
}

TEST(the_sink_gets_whole_names_and_characters_however_the_bytes_are_cut) {
    Text stream = text_from_string(chat);
    Buffer notes = buffer_make(&system_allocator);
    Joiner *joiner =
        joiner_create(&system_allocator, &DEFAULT_LIMITS, (DeltaSink){note_delta, &notes});
    for (size_t cut = 0; cut <= stream.length; cut++) {
        Joined joined;
        joiner_reset(joiner);
        buffer_clear(&notes);
        assert_int_equal(joiner_feed(joiner, text_slice(stream, 0, cut)), STATUS_OK);
        assert_int_equal(joiner_feed(joiner, text_from(stream, cut)), STATUS_OK);
        assert_int_equal(joiner_finish(joiner, &joined), STATUS_OK);
        assert_int_equal(joined.status, REPLY_OK);
        assert_text_equal(buffer_text(&notes), "0 0  a|0 0  \xF0\x9F\x98\x80|1 1 get |1 1 get {}|");
    }
    joiner_destroy(joiner);
    buffer_free(&notes);
}

static Status join_within(size_t ration, const char *stream, Buffer *out) {
    Rationed rationed = {.ration = ration};
    Allocator allocator = rationed_allocator(&rationed);
    Joiner *joiner = joiner_create(&allocator, &DEFAULT_LIMITS, (DeltaSink){0});
    Status status = STATUS_NO_MEMORY;
    if (joiner) {
        Joined joined;
        joiner_feed(joiner, text_from_string(stream));
        status = joiner_finish(joiner, &joined);
        buffer_append(out, status == STATUS_OK ? joined.text : TEXT(""));
    }
    joiner_destroy(joiner);
    assert_int_equal(rationed.live, 0);
    return status;
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    const char *const streams[] = {chat, gemini};
    for (size_t index = 0; index < COUNT_OF(streams); index++) {
        Buffer expected = buffer_make(&system_allocator);
        Buffer found = buffer_make(&system_allocator);
        assert_int_equal(join_within(SIZE_MAX, streams[index], &expected), STATUS_OK);
        size_t ration = 0;
        while (join_within(ration, streams[index], &found) == STATUS_NO_MEMORY) {
            ration++;
        }
        assert_true(ration > 5);
        assert_text_equal(buffer_text(&found), buffer_string(&expected));
        buffer_free(&expected);
        buffer_free(&found);
    }
}

static Status count_record(void *context, Record *record) {
    (void)record;
    ++*(size_t *)context;
    return STATUS_OK;
}

TEST(framing_finds_both_streams_or_reports_a_lack_of_memory) {
    Status status = STATUS_NO_MEMORY;
    size_t count = 0;
    for (size_t ration = 0; status == STATUS_NO_MEMORY; ration++) {
        Rationed rationed = {.ration = ration};
        Allocator allocator = rationed_allocator(&rationed);
        Feed feed = feed_make(&allocator, FRAMING_AUTO, &DEFAULT_LIMITS, (YamlConverter){0});
        const Text pieces[] = {text_from_string(chat), TEXT("\n\n"), text_from_string(chat)};
        feed.framer.seeks_streams = true;
        status = STATUS_OK;
        count = 0;
        for (size_t index = 0; index < COUNT_OF(pieces) && status == STATUS_OK; index++) {
            status = feed_add(&feed, pieces[index], index + 1 == COUNT_OF(pieces),
                              (RecordSink){count_record, &count});
        }
        feed_free(&feed);
        assert_int_equal(rationed.live, 0);
    }
    assert_int_equal(status, STATUS_OK);
    assert_int_equal(count, 2);
}

static Status count_too_large(void *context, Record *record) {
    assert_int_equal(record->fault, REPLY_LIMIT_EXCEEDED);
    return count_record(context, record);
}

TEST(blank_lines_between_events_are_not_held_beyond_the_limit) {
    const Text openings[] = {TEXT("data: {\"choices\":[]}\n"), TEXT("event: ping\n")};
    for (size_t index = 0; index < COUNT_OF(openings); index++) {
        Limits limits = DEFAULT_LIMITS;
        limits.record_bytes = 100;
        Feed feed = feed_make(&system_allocator, FRAMING_AUTO, &limits, (YamlConverter){0});
        feed.framer.seeks_streams = true;
        size_t count = 0;
        RecordSink sink = {count_too_large, &count};
        assert_int_equal(feed_add(&feed, openings[index], false, sink), STATUS_OK);
        for (int line = 0; line < 1000; line++) {
            assert_int_equal(feed_add(&feed, TEXT("\n"), false, sink), STATUS_OK);
            assert_true(feed.pending.length <= 2 * limits.record_bytes);
        }
        assert_int_equal(feed_add(&feed, TEXT("data: [DONE]\n"), true, sink), STATUS_OK);
        assert_int_equal(count, 1);
        feed_free(&feed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_sink_gets_whole_names_and_characters_however_the_bytes_are_cut),
        RUN(each_failed_allocation_is_reported_and_leaks_nothing),
        RUN(framing_finds_both_streams_or_reports_a_lack_of_memory),
        RUN(blank_lines_between_events_are_not_held_beyond_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
