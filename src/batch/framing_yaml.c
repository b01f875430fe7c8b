/* YAML forbids a line that opens with "---" or "..." within any value (YAML 1.2, section 9.1.2), so
 * documents can be told apart without parsing them, even broken ones. */
#include "batch/framing_yaml.h"

typedef enum {
    LINE_EMPTY, /* Or a comment. */
    LINE_DIRECTIVE,
    LINE_START,
    LINE_END,
    LINE_CONTENT,
} LineKind;

enum {
    MARKER_BYTES = 3
};

static LineKind classify(Text line) {
    bool may_be_marker = line.length == MARKER_BYTES ||
                         (line.length > MARKER_BYTES && ascii_is_space(line.bytes[MARKER_BYTES]));
    if (may_be_marker && text_starts_with(line, TEXT("---"))) {
        return LINE_START;
    }
    if (may_be_marker && text_starts_with(line, TEXT("..."))) {
        return LINE_END;
    }
    if (text_starts_with(line, TEXT("%"))) {
        return LINE_DIRECTIVE;
    }
    Text content = text_trim(line);
    return content.length == 0 || content.bytes[0] == '#' ? LINE_EMPTY : LINE_CONTENT;
}

/* A lone carriage return breaks a line in YAML, so a comment may end there. */
static bool holds_content(Text line, LineKind kind) {
    if (text_find_byte(text_trim(line), '\r') != TEXT_NOT_FOUND) {
        return true;
    }
    if (kind != LINE_START && kind != LINE_END) {
        return kind == LINE_CONTENT;
    }
    return classify(text_from(line, MARKER_BYTES)) != LINE_EMPTY;
}

static void let_go(Framer *framer, Text *pending) {
    *pending = text_from(*pending, framer->open.cursor.offset);
    framer->line += framer->open.cursor.breaks;
    framer->open.cursor = (FrameMark){0};
}

/* False for a document with nothing in it, which like a blank line is no record. The final line
 * breaks stay, as they may be part of a block scalar. */
static bool end_document(Framer *framer, Text *pending, bool is_at_end, Frame *frame) {
    OpenRecord *open = &framer->open;
    bool is_record = open->line_count > 0 || open->was_dropped || open->awaits_start;
    *frame = (Frame){.text = text_slice(*pending, 0, open->cursor.offset),
                     .line = open->first_line,
                     .is_too_large = open->was_dropped,
                     .is_whole = is_at_end && !framer->is_of_documents};
    let_go(framer, pending);
    *open = (OpenRecord){0};
    framer->is_of_documents |= is_record;
    return is_record;
}

static void take_line(Framer *framer, Text *pending, Text line, LineKind kind) {
    OpenRecord *open = &framer->open;
    if (open->first_line == 0) {
        open->first_line = framer->line;
    }
    bool is_directive = kind == LINE_DIRECTIVE && open->line_count == 0 && !open->has_started;
    open->awaits_start = kind != LINE_START && (open->awaits_start || is_directive);
    open->has_started |= kind == LINE_START;
    open->line_count += holds_content(line, kind) || (kind == LINE_DIRECTIVE && !is_directive);
    open->is_within_line = !text_ends_with(line, TEXT("\n"));
    open->cursor.offset += line.length;
    open->cursor.breaks += !open->is_within_line;
    open->searched = 0;
    if (open->was_dropped || open->cursor.offset > framer->limit) {
        open->was_dropped = true;
        let_go(framer, pending);
    }
}

/* The next line, or a piece of one too long to hold. False if its end can be waited for. */
static bool find_line(Framer *framer, Text pending, bool is_last, Text *line) {
    OpenRecord *open = &framer->open;
    *line = text_from(pending, open->cursor.offset);
    size_t end = text_find_byte(text_from(*line, open->searched), '\n');
    if (end != TEXT_NOT_FOUND) {
        line->length = open->searched + end + 1;
        return true;
    }
    open->searched = line->length;
    return is_last || (line->length > framer->limit && line->length > MARKER_BYTES);
}

FramerStep framer_next_yaml(Framer *framer, Text *pending, bool is_last, Frame *frame) {
    const OpenRecord *open = &framer->open;
    while (open->cursor.offset < pending->length) {
        Text line;
        if (!find_line(framer, *pending, is_last, &line)) {
            return FRAMER_NEEDS_MORE;
        }
        LineKind kind = open->is_within_line ? LINE_CONTENT : classify(line);
        bool starts_next = kind == LINE_START && (open->has_started || open->line_count > 0);
        if (starts_next && end_document(framer, pending, false, frame)) {
            return FRAMER_FRAME;
        }
        take_line(framer, pending, line, kind);
        if (kind == LINE_END && end_document(framer, pending, false, frame)) {
            return FRAMER_FRAME;
        }
    }
    if (!is_last) {
        return FRAMER_NEEDS_MORE;
    }
    return end_document(framer, pending, true, frame) ? FRAMER_FRAME : FRAMER_END;
}
