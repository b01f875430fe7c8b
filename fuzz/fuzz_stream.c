/* A stream joins to the same JSON however it is cut, and a file gives the same records. A tab
 * stands for a line break, since each seed is one line. */
#include "fuzz.h"

#include "batch/feed.h"
#include "stream/joiner.h"

static void join(Text stream, size_t size, Buffer *out) {
    Joiner *joiner = joiner_create(&system_allocator, &DEFAULT_LIMITS, (DeltaSink){0});
    REQUIRE(joiner);
    for (size_t start = 0; start < stream.length; start += size) {
        size_t end = start + size < stream.length ? start + size : stream.length;
        REQUIRE(joiner_feed(joiner, text_slice(stream, start, end)) == STATUS_OK);
    }
    Joined joined;
    REQUIRE(joiner_finish(joiner, &joined) == STATUS_OK);
    if (joined.status == REPLY_OK) {
        require_json(joined.text.bytes, joined.text.length);
    }
    buffer_append(out, joined.text);
    joiner_destroy(joiner);
}

static Status note_record(void *context, Record *record) {
    buffer_format(context, "%llu %d %.*s|", (unsigned long long)record->position.line,
                  (int)record->fault, TEXT_ARGUMENTS(record->text));
    return STATUS_OK;
}

static void frame(Text stream, size_t size, Buffer *out) {
    Limits limits = DEFAULT_LIMITS;
    limits.record_bytes = stream.length % 2 ? 150 : limits.record_bytes;
    Feed feed = feed_make(&system_allocator, FRAMING_AUTO, &limits, (YamlConverter){0});
    feed.framer.seeks_streams = true;
    Status status = STATUS_OK;
    for (size_t start = 0; start < stream.length && status == STATUS_OK; start += size) {
        size_t end = start + size < stream.length ? start + size : stream.length;
        status = feed_add(&feed, text_slice(stream, start, end), end == stream.length,
                          (RecordSink){note_record, out});
    }
    feed_free(&feed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer stream = with_line_breaks(input_of(data, size));
    Buffer whole = buffer_make(&system_allocator);
    Buffer pieced = buffer_make(&system_allocator);
    join(buffer_text(&stream), size, &whole);
    join(buffer_text(&stream), 1 + size % 7, &pieced);
    frame(buffer_text(&stream), size, &whole);
    frame(buffer_text(&stream), 1 + size % 7, &pieced);
    REQUIRE(text_equal(buffer_text(&whole), buffer_text(&pieced)));
    buffer_free(&stream);
    buffer_free(&whole);
    buffer_free(&pieced);
    return 0;
}
