/* Gathers the framer's pieces, which are lines or values, into streams. Only an input that opens
 * with an event is looked at, so that other files are not parsed twice.
 *
 * The pending bytes start with the stream in hand, which lasts until a piece begins another. A line
 * that can't be read stays with an unfinished stream, so that the rest is never judged alone. */
#include "batch/framing_streams.h"

#include "stream/protocol.h"
#include "stream/wire.h"

enum {
    LONGEST_OPENING = 9 /* A byte-order mark, and the longest name of a field with its colon. */
};

typedef enum {
    PIECE_GOES_ON,
    PIECE_BEGINS, /* It begins a record. */
    PIECE_NO_MEMORY,
} PieceRole;

/* Decides whether the input is server-sent events. False if that needs more bytes. */
static bool read_opening(Framer *framer, Text pending, bool is_last) {
    OpenStream *stream = &framer->stream;
    size_t *start = &stream->blank_bytes;
    if (*start == 0 && text_starts_with(pending, TEXT("\xEF\xBB\xBF"))) {
        *start = 3;
    }
    while (*start < pending.length && *start <= framer->limit &&
           ascii_is_space(pending.bytes[*start])) {
        ++*start;
    }
    Text opening = text_from(pending, *start);
    if (!is_last && opening.length < LONGEST_OPENING && *start <= framer->limit &&
        text_find_byte(opening, '\n') == TEXT_NOT_FOUND) {
        return false;
    }
    stream->has_opening = true;
    stream->has_fields =
        framer->phase != PHASE_WHOLE && *start <= framer->limit && wire_is_field(opening);
    stream->may_be_whole = stream->has_fields && framer->phase != PHASE_LINES;
    framer->phase = stream->may_be_whole ? PHASE_LINES : framer->phase;
    return true;
}

static bool is_within_stream(const OpenStream *stream) {
    return stream->is_open && stream->progress.protocol && !stream->progress.has_ended;
}

static PieceRole weigh_event(OpenStream *stream, const JsonValue *event) {
    const Protocol *protocol = protocol_of(event);
    StreamProgress *progress = &stream->progress;
    if (protocol && (stream->has_fields || progress->protocol) && !stream->is_done &&
        stream_progress_take(progress, protocol, event)) {
        return PIECE_GOES_ON;
    }
    bool is_aside = event_error(event) || event_is_harmless(progress->protocol, event);
    bool is_streaming = is_within_stream(stream) || progress->event_count > 1;
    if (!protocol && (stream->has_fields ? !stream->is_done : is_streaming && is_aside)) {
        return PIECE_GOES_ON;
    }
    *progress = (StreamProgress){0};
    stream->is_done = false;
    if (protocol) {
        stream_progress_take(progress, protocol, event);
    }
    return PIECE_BEGINS;
}

static PieceRole weigh_piece(Framer *framer, Text text) {
    OpenStream *stream = &framer->stream;
    text = text_trim(text);
    if (stream->has_fields && !text_starts_with(text, TEXT("data:"))) {
        return PIECE_GOES_ON;
    }
    text = stream->has_fields ? text_trim(text_from(text, TEXT("data:").length)) : text;
    if (text_is(text, "[DONE]") && (stream->has_fields || stream->progress.protocol)) {
        stream->is_done = true;
        return PIECE_GOES_ON;
    }
    JsonDocument document;
    JsonError error;
    Status status = json_read(&framer->reader, text, &document, &error);
    if (status == STATUS_OK && event_unwrap(document.root, &stream->unwrapped)) {
        status = json_read(&framer->reader, buffer_text(&stream->unwrapped), &document, &error);
    }
    if (status == STATUS_NO_MEMORY || stream->unwrapped.failed) {
        return PIECE_NO_MEMORY;
    }
    if (status != STATUS_OK && (stream->has_fields || is_within_stream(stream))) {
        return PIECE_GOES_ON;
    }
    return weigh_event(stream, status == STATUS_OK ? document.root : NULL);
}

static void let_go(OpenStream *stream, Text *pending, size_t length) {
    *pending = text_from(*pending, length);
    stream->scanned -= length;
}

static Frame frame_of(const OpenStream *stream, Text pending, StreamMark end) {
    return (Frame){.text = text_slice(pending, 0, end.is_too_large ? 0 : end.length),
                   .line = stream->line,
                   .is_too_large = end.is_too_large};
}

/* A line that names an event may yet prove to open the next stream. Until that is known, the bytes
 * before it are needed, if they are within the limit. */
static bool holds_bytes(const OpenStream *stream) {
    return !stream->end.is_too_large || (stream->has_name && !stream->before_name.is_too_large);
}

/* Adds the piece at `start` to the stream in hand, whose bytes are let go if they are too many. */
static void extend(Framer *framer, Text *pending, const Frame *piece, size_t start) {
    OpenStream *stream = &framer->stream;
    bool is_name = stream->has_fields && text_starts_with(piece->text, TEXT("event:"));
    if (is_name) {
        stream->before_name = stream->end;
        stream->name_start = start;
        stream->name_line = piece->line;
    }
    stream->has_name = is_name;
    stream->end.length = start + piece->text.length;
    stream->end.is_too_large |= piece->is_too_large || stream->end.length > framer->limit;
    if (!holds_bytes(stream)) {
        let_go(stream, pending, is_name ? start : stream->scanned);
        stream->name_start = 0;
    }
}

/* Begins a record with the piece at `start`, or with the line before it that names its event. */
static void begin(Framer *framer, Text *pending, const Frame *piece, size_t start) {
    OpenStream *stream = &framer->stream;
    size_t first = stream->has_name ? stream->name_start : start;
    stream->line = stream->has_name ? stream->name_line : piece->line;
    stream->end = (StreamMark){0};
    stream->is_open = true;
    let_go(stream, pending, first);
    extend(framer, pending, piece, start - first);
}

static FramerStep close_stream(OpenStream *stream, Text *pending, Frame *frame) {
    *frame = frame_of(stream, *pending, stream->end);
    let_go(stream, pending, stream->scanned);
    stream->is_open = false;
    stream->progress = (StreamProgress){0};
    return FRAMER_FRAME;
}

/* The next piece, and where it starts in the pending bytes. */
static FramerStep next_piece(Framer *framer, Text pending, bool is_last, Frame *piece,
                             size_t *start) {
    Text rest = text_from(pending, framer->stream.scanned);
    FramerStep step = framer_next_piece(framer, &rest, is_last, piece);
    framer->stream.scanned = pending.length - rest.length;
    *start = step == FRAMER_FRAME && !piece->is_too_large
                 ? (size_t)(piece->text.bytes - pending.bytes)
                 : framer->stream.scanned;
    return step;
}

/* A stream's bytes can't be let go while it may go on, so the gap after its latest piece has to be
 * bounded too. One that is over the limit on a record makes the stream too large. */
static void bound_gap(Framer *framer, size_t gap_end) {
    OpenStream *stream = &framer->stream;
    size_t gap_start = holds_bytes(stream) ? stream->end.length : 0;
    if (stream->is_open && gap_end - gap_start > framer->limit) {
        stream->end.is_too_large = true;
        stream->has_name = false;
    }
}

/* There is no piece for now. */
static FramerStep pause_stream(Framer *framer, Text *pending, FramerStep step, Frame *frame) {
    OpenStream *stream = &framer->stream;
    if (stream->is_open && step == FRAMER_END) {
        close_stream(stream, pending, frame);
        frame->is_whole = stream->may_be_whole;
        return FRAMER_FRAME;
    }
    if (!stream->is_open || (stream->end.is_too_large && !stream->has_name)) {
        let_go(stream, pending, stream->scanned);
    }
    return step;
}

FramerStep framer_next_stream(Framer *framer, Text *pending, bool is_last, Frame *frame) {
    OpenStream *stream = &framer->stream;
    if (!stream->has_opening && !read_opening(framer, *pending, is_last)) {
        return FRAMER_NEEDS_MORE;
    }
    for (;;) {
        /* A record to which nothing can be added is not kept waiting for the next. */
        if (stream->is_open && !stream->has_fields &&
            (!stream->progress.protocol || stream->progress.is_closed)) {
            return close_stream(stream, pending, frame);
        }
        Frame piece;
        size_t start;
        FramerStep step = next_piece(framer, *pending, is_last, &piece, &start);
        bound_gap(framer, start);
        if (step != FRAMER_FRAME) {
            return pause_stream(framer, pending, step, frame);
        }
        PieceRole role = piece.is_whole ? PIECE_BEGINS : weigh_piece(framer, piece.text);
        if (role == PIECE_NO_MEMORY) {
            return FRAMER_NO_MEMORY;
        }
        stream->has_events |= stream->has_fields || stream->progress.protocol;
        if (!stream->has_events) {
            framer->seeks_streams = false;
            let_go(stream, pending, stream->scanned);
            *frame = piece;
            return FRAMER_FRAME;
        }
        if (!stream->is_open) {
            begin(framer, pending, &piece, start);
        } else if (role == PIECE_GOES_ON) {
            extend(framer, pending, &piece, start);
        } else {
            *frame =
                frame_of(stream, *pending, stream->has_name ? stream->before_name : stream->end);
            stream->may_be_whole = false;
            begin(framer, pending, &piece, start);
            return FRAMER_FRAME;
        }
    }
}
