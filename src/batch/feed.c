/* Holds the bytes that the framer is not yet done with, and passes them to it again with each new
 * piece. They are moved only when the framer has let some go, so the time stays linear. */
#include "batch/feed.h"

#include "base/clear.h"
#include "batch/signature.h"

/* A large piece is taken in slices of this size, so that it is never copied whole. */
enum {
    SLICE_BYTES = 128 << 10
};

const char *table_refusal(Surface surface) {
    if (surface == SURFACE_COMMAND || surface == SURFACE_PYTHON) {
        return WITH_OPTION(surface,
                           "this is a table, likely under a title; delete that, and read it as CSV",
                           OPTION_INPUT_CSV);
    }
    return "this is a table; CSV and TSV are read only by the command and by Python, so convert it "
           "to JSON Lines";
}

Feed feed_make(const Allocator *allocator, Framing framing, const Limits *limits,
               YamlConverter yaml) {
    return (Feed){.framer = framer_make(allocator, framing, limits),
                  .framing = framing,
                  .yaml = yaml,
                  .table_problem = table_refusal(limits->surface),
                  .pending = buffer_make(allocator)};
}

void feed_free(Feed *feed) {
    framer_free(&feed->framer);
    buffer_free(&feed->pending);
}

/* The text of a row is not the file's, so all its places are the start of the row. */
static Position locate_row(const void *frame, size_t offset) {
    (void)offset;
    return (Position){((const Frame *)frame)->line, 1};
}

void record_take_frame(Record *record, const Frame *frame) {
    bool is_row = frame->is_row && !frame->is_too_large;
    record->text = frame->text;
    record->position = (Position){frame->line, 1};
    record->locator = is_row ? (Locator){locate_row, frame} : (Locator){0};
    record->is_in_series = is_row || !frame->is_whole;
    record->fault = frame->is_too_large ? REPLY_LIMIT_EXCEEDED : REPLY_OK;
    record->fault_message = NO_TEXT;
    if (is_row && frame->text.bytes[0] == ROW_FAULT_MARK) {
        record->fault = REPLY_SYNTAX;
        record->fault_message = text_from(frame->text, 1);
        record->text.length = 0;
    }
}

static Status take_frame(Feed *feed, const Frame *frame, RecordSink sink) {
    if (frame->is_table) {
        feed->problem = feed->table_problem;
        return STATUS_INVALID;
    }
    Record record;
    CLEAR(&record);
    record_take_frame(&record, frame);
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
    if (!problem && feed->framing == FRAMING_TABLE && !feed->framer.is_of_rows) {
        return feed->table_problem;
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
