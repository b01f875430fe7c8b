/* Finds the ends of records, a line at a time. Where a value that takes several lines ends is
 * decided by framing_layout.c. */
#include "batch/framing.h"

#include "batch/framing_array.h"
#include "batch/framing_layout.h"
#include "batch/framing_streams.h"
#include "batch/framing_yaml.h"
#include "batch/table_shape.h"
#include "reply/reply.h"

#define BYTE_ORDER_MARK TEXT("\xEF\xBB\xBF")

enum {
    LONGEST_LINE_BREAK = 2
};

/* The arguments of one call to framer_next. */
typedef struct {
    Framer *framer;
    Text *pending;
    bool is_last;
    Frame *frame;
} Call;

Framing framing_for_name(Text name) {
    static const struct {
        Text extension;
        Framing framing;
    } extensions[] = {
        {TEXT_INIT(".jsonl"), FRAMING_LINES}, {TEXT_INIT(".ndjson"), FRAMING_LINES},
        {TEXT_INIT(".yaml"), FRAMING_YAML},   {TEXT_INIT(".yml"), FRAMING_YAML},
        {TEXT_INIT(".txt"), FRAMING_WHOLE},   {TEXT_INIT(".md"), FRAMING_WHOLE},
        {TEXT_INIT(".csv"), FRAMING_TABLE},   {TEXT_INIT(".tsv"), FRAMING_TABLE},
    };
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        Text extension = extensions[index].extension;
        if (name.length >= extension.length &&
            text_equal_ignoring_case(text_from(name, name.length - extension.length), extension)) {
            return extensions[index].framing;
        }
    }
    return FRAMING_AUTO;
}

Framer framer_make(const Allocator *allocator, Framing framing, const Limits *limits) {
    static const FramerPhase phases[] = {[FRAMING_AUTO] = PHASE_FIRST_VALUE,
                                         [FRAMING_WHOLE] = PHASE_WHOLE,
                                         [FRAMING_LINES] = PHASE_LINES,
                                         [FRAMING_YAML] = PHASE_YAML,
                                         [FRAMING_TABLE] = PHASE_LINES};
    return (Framer){.phase = phases[framing],
                    .limit = limits->record_bytes,
                    .reader = json_reader_within(allocator, 0, limits),
                    .stream.unwrapped = buffer_make(allocator),
                    .line = 1};
}

void framer_free(Framer *framer) {
    buffer_free(&framer->stream.unwrapped);
    json_reader_free(&framer->reader);
}

void framer_take_rows(Framer *framer) {
    framer->phase = PHASE_LINES;
    framer->is_of_rows = true;
    framer->is_guessing = false;
    framer->seeks_streams = false;
}

static Text without_line_break(Text text) {
    text.length -= text_ends_with(text, TEXT("\n"));
    text.length -= text_ends_with(text, TEXT("\r"));
    return text;
}

/* Whether so many bytes are over the limit even if they end in a line break. */
static bool outgrows_limit(const Framer *framer, size_t length) {
    return length > LONGEST_LINE_BREAK && length - LONGEST_LINE_BREAK > framer->limit;
}

static void consume(const Call *call, FrameMark end) {
    Framer *framer = call->framer;
    *call->pending = text_from(*call->pending, end.offset);
    framer->line += end.breaks;
    framer->doubted -= framer->doubted < end.offset ? framer->doubted : end.offset;
}

static FramerStep cut(const Call *call, FrameMark end) {
    Framer *framer = call->framer;
    Text text = without_line_break(text_slice(*call->pending, 0, end.offset));
    bool is_too_large = framer->open.was_dropped || text.length > framer->limit;
    *call->frame = (Frame){
        .text = is_too_large ? text_slice(text, 0, 0) : text,
        .line = framer->open.first_line,
        .is_too_large = is_too_large,
        .is_whole = framer->phase != PHASE_LINES && framer->phase != PHASE_VALUES,
    };
    consume(call, end);
    framer->open = (OpenRecord){0};
    return FRAMER_FRAME;
}

/* Records that start in the bytes searched so far get no such search, which keeps time linear. */
static FramerStep fall_back(const Call *call) {
    Framer *framer = call->framer;
    if (framer->doubted < framer->open.cursor.offset) {
        framer->doubted = framer->open.cursor.offset;
    }
    return cut(call, framer->open.fallback);
}

/* A line's length decides how much of it is looked at, and not how much has arrived. */
static Line describe_line(const Framer *framer, Text text) {
    Line line = {.text = text, .first = ' ', .is_long = outgrows_limit(framer, text.length)};
    size_t length = line.is_long ? framer->limit + LONGEST_LINE_BREAK : text.length;
    while (line.indent < length && ascii_is_space(text.bytes[line.indent])) {
        line.indent++;
    }
    if (line.indent < length) {
        line.first = text.bytes[line.indent];
    }
    line.is_blank = line.indent == length && !line.is_long;
    return line;
}

/* Prose may open with a number or "null" as well, so these count only if they fill the line. */
static Status line_begins_value(Framer *framer, const Line *line) {
    if (is_opener(line->first) || line->first == '"') {
        return STATUS_OK;
    }
    JsonDocument document;
    JsonError error;
    return json_read(&framer->reader, line->text, &document, &error);
}

/* A first value that is over a limit can't be read, so its brackets have to do. */
static Status first_value_is_whole(const Call *call) {
    Framer *framer = call->framer;
    if (framer->open.was_dropped) {
        return framer->open.is_container ? STATUS_OK : STATUS_INVALID;
    }
    Text text = text_slice(*call->pending, 0, framer->open.fallback.offset);
    JsonDocument document;
    JsonError error;
    Status status = framer->open.is_container
                        ? json_read_first(&framer->reader, text, &document, &error)
                        : json_read(&framer->reader, text, &document, &error);
    return status == STATUS_LIMIT ? STATUS_OK : status;
}

/* Decides between a stream and one record. More text after the first value than one record may
 * hold makes a stream too, as the decision can't wait. */
static FramerStep seek_second_value(const Call *call, const Line *line) {
    Framer *framer = call->framer;
    OpenRecord *open = &framer->open;
    size_t gap = open->cursor.offset - open->fallback.offset + line->text.length;
    Status status = outgrows_limit(framer, gap) ? STATUS_OK : line_begins_value(framer, line);
    if (status != STATUS_OK) {
        return status == STATUS_NO_MEMORY ? FRAMER_NO_MEMORY : FRAMER_NEEDS_MORE;
    }
    status = first_value_is_whole(call);
    json_reader_free(&framer->reader);
    if (status == STATUS_NO_MEMORY) {
        return FRAMER_NO_MEMORY;
    }
    framer->phase = status == STATUS_OK ? PHASE_VALUES : PHASE_WHOLE;
    return status == STATUS_OK ? cut(call, open->fallback) : FRAMER_NEEDS_MORE;
}

/* Weighs a further line for a value of a stream whose brackets are still open. */
static FramerStep continue_value(const Call *call, const Line *line) {
    Framer *framer = call->framer;
    OpenRecord *open = &framer->open;
    layout_weigh_line(framer, line);
    bool gives_up = open->is_broken || open->was_dropped || framer->doubted > 0;
    return open->has_fallback && gives_up ? fall_back(call) : FRAMER_NEEDS_MORE;
}

/* FRAMER_NEEDS_MORE means that the line belongs to the open record. */
static FramerStep begin_line(const Call *call, const Line *line) {
    Framer *framer = call->framer;
    OpenRecord *open = &framer->open;
    if (framer->phase == PHASE_SECOND_VALUE) {
        return seek_second_value(call, line);
    }
    if (line->is_blank) {
        return FRAMER_NEEDS_MORE;
    }
    if (open->line_count == 1) {
        layout_take_second_line(open, line);
    }
    if (open->line_count == 0) {
        open->first_line = framer->line;
        open->margin = line->indent;
        open->is_container = is_opener(line->first);
    } else if (framer->phase == PHASE_VALUES) {
        return continue_value(call, line);
    } else if (framer->phase == PHASE_FIRST_VALUE &&
               !brackets_continue_with(&open->brackets, line->first)) {
        framer->phase = PHASE_WHOLE;
    }
    return FRAMER_NEEDS_MORE;
}

static void take_line(const Call *call, const Line *line) {
    Framer *framer = call->framer;
    OpenRecord *open = &framer->open;
    if (!line->is_blank && !open->is_within_line) {
        open->line_count++;
        open->indent = line->indent;
        open->depth_before = open->brackets.depth;
    }
    open->is_within_line = !text_ends_with(line->text, TEXT("\n"));
    open->cursor.offset += line->text.length;
    open->cursor.breaks += !open->is_within_line;
    open->searched = 0;
    if (line->is_blank) {
        return;
    }
    open->content_end = open->cursor;
    /* No second value can follow the last line, which spares a minified document the scan. */
    bool is_final = call->is_last && open->cursor.offset == call->pending->length;
    bool seeks_end =
        framer->phase == PHASE_VALUES || (framer->phase == PHASE_FIRST_VALUE && !is_final);
    if (open->is_container && seeks_end) {
        brackets_scan(&open->brackets, line->text);
    }
}

static void drop_bytes(const Call *call) {
    OpenRecord *open = &call->framer->open;
    consume(call, open->cursor);
    open->cursor = open->content_end = (FrameMark){0};
    open->was_dropped = open->line_count > 0;
}

static FramerStep end_line(const Call *call) {
    Framer *framer = call->framer;
    OpenRecord *open = &framer->open;
    if (framer->phase == PHASE_SECOND_VALUE) {
        return FRAMER_NEEDS_MORE;
    }
    bool is_too_large = outgrows_limit(framer, open->cursor.offset);
    if (is_too_large && open->has_fallback) {
        return fall_back(call);
    }
    if (is_too_large || open->line_count == 0) {
        drop_bytes(call);
    }
    if (framer->phase == PHASE_LINES && open->line_count > 0 && !open->is_within_line) {
        return cut(call, open->cursor);
    }
    if (framer->phase == PHASE_VALUES && layout_value_has_ended(open)) {
        return cut(call, open->cursor);
    }
    if (framer->phase == PHASE_FIRST_VALUE && layout_value_has_ended(open)) {
        framer->phase = PHASE_SECOND_VALUE;
        framer->is_of_documents = open->line_count > 1;
        framer->is_indented = open->is_indented;
        open->fallback = open->cursor;
    }
    return FRAMER_NEEDS_MORE;
}

static FramerStep end_input(const Call *call) {
    OpenRecord *open = &call->framer->open;
    if (open->line_count == 0) {
        return FRAMER_END;
    }
    /* A flood of blank lines stays with a lone record, as it tells why that was cut off. */
    FramerPhase phase = call->framer->phase;
    if ((phase == PHASE_WHOLE || phase == PHASE_FIRST_VALUE) &&
        open->cursor.offset - open->content_end.offset > SHORTEST_FLOOD + LONGEST_LINE_BREAK) {
        return cut(call, open->cursor);
    }
    bool falls_back = open->has_fallback && !open->brackets.is_closed;
    return falls_back ? fall_back(call) : cut(call, open->content_end);
}

/* False if the rest of the line has yet to come, and can be waited for. */
static bool find_line(const Call *call, Line *line) {
    OpenRecord *open = &call->framer->open;
    Text rest = text_from(*call->pending, open->cursor.offset);
    size_t end = text_find_byte(text_from(rest, open->searched), '\n');
    if (end != TEXT_NOT_FOUND) {
        rest.length = open->searched + end + 1;
    } else if (!call->is_last && !open->is_within_line &&
               !outgrows_limit(call->framer, rest.length)) {
        open->searched = rest.length;
        return false;
    }
    *line = open->is_within_line ? (Line){.text = rest} : describe_line(call->framer, rest);
    return true;
}

static NEVER_INLINE FramerStep search_lines(const Call *call) {
    const OpenRecord *open = &call->framer->open;
    while (open->cursor.offset < call->pending->length) {
        Line line;
        if (!find_line(call, &line)) {
            return FRAMER_NEEDS_MORE;
        }
        FramerStep step = open->is_within_line ? FRAMER_NEEDS_MORE : begin_line(call, &line);
        if (step == FRAMER_NEEDS_MORE) {
            take_line(call, &line);
            step = end_line(call);
        }
        if (step != FRAMER_NEEDS_MORE) {
            return step;
        }
    }
    return call->is_last ? end_input(call) : FRAMER_NEEDS_MORE;
}

/* The usual case, with the answer that search_lines would give: in JSON no bracket opens right
 * after one has closed, so a record ends between such lines whatever they hold. */
static ALWAYS_INLINE bool cut_plain_line(const Call *call) {
    Framer *framer = call->framer;
    Text pending = *call->pending;
    bool is_series = framer->phase == PHASE_LINES || framer->phase == PHASE_VALUES;
    if (!is_series || pending.length == 0 || framer->open.line_count > 0 ||
        framer->open.searched > 0 || ascii_is_space(pending.bytes[0])) {
        return false;
    }
    const char *line_break = memchr(pending.bytes, '\n', pending.length);
    size_t end = line_break ? (size_t)(line_break - pending.bytes) : 0;
    if (end == 0 || end > framer->limit) {
        return false;
    }
    Text text = text_slice(pending, 0, end - (pending.bytes[end - 1] == '\r'));
    if (framer->phase == PHASE_VALUES) {
        char last = text.bytes[text.length - 1];
        bool next_opens = end + 1 < pending.length && is_opener(pending.bytes[end + 1]);
        if (!next_opens || (last != '}' && last != ']')) {
            return false;
        }
    }
    *call->frame = (Frame){.text = text, .line = framer->line};
    consume(call, (FrameMark){end + 1, 1});
    return true;
}

FramerStep framer_next_piece(Framer *framer, Text *pending, bool is_last, Frame *frame) {
    if (UNLIKELY(!framer->has_begun)) {
        if (text_starts_with(*pending, BYTE_ORDER_MARK)) {
            *pending = text_from(*pending, BYTE_ORDER_MARK.length);
        } else if (!is_last && text_starts_with(BYTE_ORDER_MARK, *pending)) {
            return FRAMER_NEEDS_MORE;
        }
        framer->has_begun = true;
    }
    if (framer->phase == PHASE_YAML) {
        return framer_next_yaml(framer, pending, is_last, frame);
    }
    Call call = {framer, pending, is_last, frame};
    return cut_plain_line(&call) ? FRAMER_FRAME : search_lines(&call);
}

static NEVER_INLINE FramerStep next_of_any_kind(Framer *framer, Text *pending, bool is_last,
                                                Frame *frame) {
    if (UNLIKELY(framer->is_guessing) && framer->phase == PHASE_LINES && !framer->has_begun) {
        if (!framer_weigh_array(framer, *pending, is_last)) {
            return FRAMER_NEEDS_MORE;
        }
        framer->is_guessing = false;
    }
    FramerStep step = UNLIKELY(framer->seeks_streams) && framer->phase != PHASE_YAML
                          ? framer_next_stream(framer, pending, is_last, frame)
                          : framer_next_piece(framer, pending, is_last, frame);
    if (step == FRAMER_END && framer->owes_record) {
        *frame = (Frame){.text = *pending, .line = 1, .is_whole = true};
        step = FRAMER_FRAME;
    }
    if (step == FRAMER_FRAME) {
        framer->owes_record = false;
        frame->is_row = framer->is_of_rows;
        frame->is_table = frame->is_whole && framer->is_guessing && framer->phase != PHASE_YAML &&
                          table_is_plain(frame->text);
    }
    return step;
}

FramerStep framer_next(Framer *framer, Text *pending, bool is_last, Frame *frame) {
    bool is_under_way = framer->has_begun && !framer->seeks_streams;
    if (LIKELY(is_under_way && cut_plain_line(&(Call){framer, pending, is_last, frame}))) {
        frame->is_row = framer->is_of_rows;
        return FRAMER_FRAME;
    }
    return next_of_any_kind(framer, pending, is_last, frame);
}
