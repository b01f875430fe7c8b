/* Holds the bytes that the framer is not yet done with, and passes them to it again with each new
 * piece. They are moved only when the framer has let some go, so the time stays linear. */
#include "batch/feed.h"

#include "batch/signature.h"

/* A large piece is taken in slices of this size, so that it is never copied whole. */
enum {
    SLICE_BYTES = 128 << 10
};

Feed feed_make(const Allocator *allocator, Framing framing, const Limits *limits,
               YamlConverter yaml) {
    return (Feed){.framer = framer_make(allocator, framing, limits),
                  .framing = framing,
                  .yaml = yaml,
                  .pending = buffer_make(allocator)};
}

void feed_free(Feed *feed) {
    framer_free(&feed->framer);
    buffer_free(&feed->pending);
}

Record record_of_frame(const Frame *frame) {
    return (Record){.text = frame->text,
                    .position = {frame->line, 1},
                    .is_in_series = !frame->is_whole,
                    .fault = frame->is_too_large ? REPLY_LIMIT_EXCEEDED : REPLY_OK};
}

static Status take_frame(Feed *feed, const Frame *frame, RecordSink sink) {
    Record record = record_of_frame(frame);
    feed->has_records = true;
    if (feed->framing == FRAMING_YAML && !feed->yaml.convert(feed->yaml.context, &record)) {
        return STATUS_NO_MEMORY;
    }
    return sink.take(sink.context, &record);
}

static Status frame_pending(Feed *feed, bool is_last, RecordSink sink) {
    Text rest = buffer_text(&feed->pending);
    Frame frame;
    FramerStep step;
    while ((step = framer_next(&feed->framer, &rest, is_last, &frame)) == FRAMER_FRAME) {
        Status status = take_frame(feed, &frame, sink);
        if (status != STATUS_OK) {
            return status;
        }
    }
    if (rest.length < feed->pending.length) {
        memmove(feed->pending.bytes, rest.bytes, rest.length);
        feed->pending.length = rest.length;
    }
    return step == FRAMER_NO_MEMORY ? STATUS_NO_MEMORY : STATUS_OK;
}

static const char *find_problem(const Feed *feed) {
    const char *problem = signature_of(buffer_text(&feed->pending)).problem;
    if (!problem && feed->framing == FRAMING_YAML && !feed->yaml.convert) {
        return "YAML is read only by the command and by Python; convert it to JSON";
    }
    return problem;
}

static Status add_slice(Feed *feed, Text slice, bool is_last, RecordSink sink) {
    buffer_append(&feed->pending, slice);
    if (feed->pending.failed) {
        return STATUS_NO_MEMORY;
    }
    if (!feed->is_text) {
        if (!is_last && !signature_is_settled(buffer_text(&feed->pending))) {
            return STATUS_OK;
        }
        feed->problem = find_problem(feed);
        feed->is_text = !feed->problem;
    }
    return feed->is_text ? frame_pending(feed, is_last, sink) : STATUS_INVALID;
}

Status feed_add(Feed *feed, Text bytes, bool is_last, RecordSink sink) {
    while (bytes.length > SLICE_BYTES) {
        Status status = add_slice(feed, text_slice(bytes, 0, SLICE_BYTES), false, sink);
        if (status != STATUS_OK) {
            return status;
        }
        bytes = text_from(bytes, SLICE_BYTES);
    }
    return add_slice(feed, bytes, is_last, sink);
}
