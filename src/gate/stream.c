/* From the pieces of a reply to its tracks, and from those to the record that ends the stream.
 *
 * Plain text is one track. A provider's events go through the joiner, which gives a track to each
 * choice's text, each call and each part of reasoning. A choice is lost with any of its tracks, and
 * the stream stops once every choice that has begun is lost. */
#include "gate/stream.h"

#include "gate/explain.h"
#include "gate/stream_track.h"
#include "stream/joiner.h"

typedef struct {
    Track *text;
    bool has_call;
    bool is_lost;
} Choice;

struct Stream {
    Checker *checker;
    const Contract *contract;
    StreamOptions options;
    Arena texts;    /* Those of the options. */
    Joiner *joiner; /* Made at the first event. */
    Buffer tracks;  /* Track *. The first is for plain text, and those past `in_use` are spare. */
    Buffer parts;   /* Track *, or NULL, by the joiner's number. */
    Buffer choices; /* Choice */

    struct {
        size_t in_use;
        size_t lost_choices;
        size_t elements_from; /* The first track that may still give elements. */
        Track *latest;        /* With a value. */
        Track *lost;          /* The first. */
        PieceKind kind;
        bool has_pieces;
        bool is_wire;  /* The joiner has the reply. */
        bool is_plain; /* The first track has it. With PIECE_AUTO, neither may be known yet. */
        bool opens_with_field; /* As server-sent events do. */
        bool is_stopped;
        bool is_too_large;
        bool is_out_of_memory;
        bool is_ended;
        Record record;
    } reply;
};

static Track *plain_track(const Stream *stream) {
    return BUFFER_ITEMS(&stream->tracks, Track *)[0];
}

/* NULL if memory ran out. */
static Track *take_track(Stream *stream) {
    if (stream->reply.in_use == BUFFER_COUNT(&stream->tracks, Track *)) {
        Track *made = track_create(stream->contract, &stream->options);
        Track **room = made ? BUFFER_PUSH(&stream->tracks, Track *) : NULL;
        if (!room) {
            if (made) {
                track_destroy(made);
            }
            stream->tracks.failed = false;
            return NULL;
        }
        *room = made;
    }
    Track *track = BUFFER_ITEMS(&stream->tracks, Track *)[stream->reply.in_use++];
    track_reset(track);
    return track;
}

Stream *stream_create(Checker *checker, const StreamOptions *options) {
    const Contract *contract = checker_contract(checker);
    const Allocator *allocator = &contract->allocator;
    Stream *stream = memory_resize(allocator, NULL, sizeof *stream);
    if (!stream) {
        return NULL;
    }
    *stream = (Stream){.checker = checker,
                       .contract = contract,
                       .options = *options,
                       .texts = arena_make(allocator),
                       .tracks = buffer_make(allocator),
                       .parts = buffer_make(allocator),
                       .choices = buffer_make(allocator)};
    StreamOptions *kept = &stream->options;
    kept->reading = reading_copy(options->reading, &stream->texts);
    kept->source = kept->source.bytes ? arena_copy_text(&stream->texts, kept->source) : NO_TEXT;
    kept->elements =
        kept->elements.bytes ? arena_copy_text(&stream->texts, kept->elements) : NO_TEXT;
    kept->runaway_bytes = kept->runaway_bytes ? kept->runaway_bytes : DEFAULT_RUNAWAY_BYTES;
    if (stream->texts.failed || !take_track(stream)) {
        stream_destroy(stream);
        return NULL;
    }
    return stream;
}

void stream_destroy(Stream *stream) {
    if (!stream) {
        return;
    }
    for (size_t index = 0; index < BUFFER_COUNT(&stream->tracks, Track *); index++) {
        track_destroy(BUFFER_ITEMS(&stream->tracks, Track *)[index]);
    }
    if (stream->joiner) {
        joiner_destroy(stream->joiner);
    }
    buffer_free(&stream->tracks);
    buffer_free(&stream->parts);
    buffer_free(&stream->choices);
    arena_free(&stream->texts);
    memory_release(&stream->contract->allocator, stream);
}

void stream_reset(Stream *stream) {
    memset(&stream->reply, 0, sizeof stream->reply);
    buffer_clear(&stream->parts);
    buffer_clear(&stream->choices);
    take_track(stream); /* The first is always there, so this can't fail. */
    if (stream->joiner) {
        joiner_reset(stream->joiner);
    }
}

/* The item at an index of a buffer, which grows with zeroes to hold it; or NULL. */
static void *item_at(Buffer *buffer, size_t index, size_t size) {
    while (buffer->length <= index * size) {
        void *room = buffer_extend(buffer, size);
        if (!room) {
            return NULL;
        }
        memset(room, 0, size);
    }
    return buffer->bytes + index * size;
}

/* Follows each piece of a track, and returns whether the track is lost. */
static bool review_track(Stream *stream, Track *track) {
    if (UNLIKELY(track->text.length >= track->loop_end)) {
        track_find_runaway(track);
    }
    stream->reply.is_out_of_memory |= track->is_out_of_memory;
    stream->reply.latest = track->has_value ? track : stream->reply.latest;
    return track->stop != STOP_NONE;
}

/* Beside a call the text is not checked, so it can't be lost where a call is to be expected. */
static bool may_call(const Stream *stream) {
    return contract_expects_calls(stream->contract) ||
           stream->contract->policy.permissions.are_set || stream->options.reading.tool.bytes;
}

/* NULL if memory ran out. */
static Track *track_of_delta(Stream *stream, Choice *choice, const Delta *delta) {
    Track **part = item_at(&stream->parts, delta->part, sizeof(Track *));
    if (!part || *part) {
        return part ? *part : NULL;
    }
    if (delta->kind == DELTA_TEXT && !choice->text) {
        choice->text = take_track(stream);
    }
    *part = delta->kind == DELTA_TEXT ? choice->text : take_track(stream);
    return *part;
}

static void follow_delta(Stream *stream, Choice *choice, Track *track, const Delta *delta) {
    if (delta->kind == DELTA_DISCARD) {
        track->phase = PHASE_UNWATCHED;
        track->has_value = false;
    } else if (delta->kind == DELTA_TEXT) {
        track->may_be_ignored = choice->has_call || may_call(stream);
        track_follow_text(track);
    } else if (delta->kind == DELTA_ARGUMENTS) {
        choice->has_call = true;
        track_follow_call(track, delta->space, delta->tool);
    }
    if (review_track(stream, track)) {
        choice->is_lost = true;
        stream->reply.lost = stream->reply.lost ? stream->reply.lost : track;
        stream->reply.is_stopped =
            ++stream->reply.lost_choices == BUFFER_COUNT(&stream->choices, Choice);
    }
}

static void take_delta(void *context, const Delta *delta) {
    Stream *stream = context;
    if (!stream_can_pass(stream) || stream->reply.is_ended || stream->reply.is_plain) {
        return;
    }
    if (delta->kind == DELTA_ERROR) {
        stream->reply.is_wire |=
            stream->reply.opens_with_field && joiner_has_stream(stream->joiner);
        stream->reply.is_stopped = stream->reply.is_wire;
        stream->reply.is_plain = !stream->reply.is_wire;
        return;
    }
    stream->reply.is_wire = true;
    if (delta->kind == DELTA_WORK || delta->kind == DELTA_REFUSAL) {
        return;
    }
    Choice *choice = item_at(&stream->choices, delta->choice, sizeof *choice);
    if (choice && choice->is_lost) {
        return;
    }
    Track *track = choice ? track_of_delta(stream, choice, delta) : NULL;
    if (track && track_append(track, delta->text)) {
        follow_delta(stream, choice, track, delta);
    } else {
        stream->reply.is_out_of_memory = true;
    }
}

static void feed_joiner(Stream *stream, Text piece) {
    const Contract *contract = stream->contract;
    if (!stream->joiner) {
        stream->joiner = joiner_create(&contract->allocator, &contract->options.schema.limits,
                                       (DeltaSink){take_delta, stream});
    }
    Status status = STATUS_NO_MEMORY;
    if (stream->joiner) {
        status = stream->reply.kind == PIECE_EVENT ? joiner_feed_event(stream->joiner, piece)
                                                   : joiner_feed(stream->joiner, piece);
    }
    stream->reply.is_out_of_memory |= status != STATUS_OK;
}

static bool keep_text(Stream *stream, Text piece) {
    Track *track = plain_track(stream);
    if (piece.length > stream->contract->options.schema.limits.record_bytes - track->text.length) {
        stream->reply.is_too_large = stream->reply.is_stopped = true;
    } else if (!track_append(track, piece)) {
        stream->reply.is_out_of_memory = true;
    }
    return stream_can_pass(stream);
}

static void follow_plain_text(Stream *stream) {
    Track *track = plain_track(stream);
    track_follow_text(track);
    if (review_track(stream, track)) {
        stream->reply.lost = track;
        stream->reply.is_stopped = true;
    }
}

static bool opens_with_event_field(Text text) {
    text = text_from(text, text_starts_with(text, TEXT("\uFEFF")) ? TEXT("\uFEFF").length : 0);
    text = text_from(text, skip_among(text, 0, SPACES));
    return text_starts_with(text, TEXT("data:")) || text_starts_with(text, TEXT("event:")) ||
           text_starts_with(text, TEXT("id:")) || text_starts_with(text, TEXT("retry:")) ||
           text_starts_with(text, TEXT(":"));
}

/* Lines of JSON open as an answer does, so both readers get them until the joiner knows better. */
static void feed_either(Stream *stream, Text piece) {
    enum {
        LONGEST_OPENING = 64
    };
    if (!keep_text(stream, piece)) {
        return;
    }
    Text opening = buffer_text(&plain_track(stream)->text);
    opening.length = opening.length < LONGEST_OPENING ? opening.length : LONGEST_OPENING;
    stream->reply.opens_with_field = opens_with_event_field(opening);
    if (!stream->reply.is_plain) {
        feed_joiner(stream, piece);
    }
    if (!stream->reply.is_wire && !stream->reply.opens_with_field) {
        follow_plain_text(stream);
    }
}

static void begin_reply(Stream *stream, PieceKind kind) {
    bool reads_responses = stream->options.reading.envelope != ENVELOPE_NONE;
    stream->reply.has_pieces = true;
    stream->reply.kind = kind;
    stream->reply.is_plain = kind == PIECE_TEXT;
    stream->reply.is_wire = kind == PIECE_WIRE || kind == PIECE_EVENT;
    plain_track(stream)->may_be_response = reads_responses || kind == PIECE_AUTO;
}

Status stream_feed(Stream *stream, PieceKind kind, Text piece) {
    if (UNLIKELY(!stream->reply.has_pieces) && !stream->reply.is_ended) {
        begin_reply(stream, kind);
    }
    if (UNLIKELY(kind != stream->reply.kind || stream->reply.is_ended)) {
        return STATUS_INVALID;
    }
    if (stream_can_pass(stream)) {
        if (kind == PIECE_AUTO) {
            feed_either(stream, piece);
        } else if (kind != PIECE_TEXT) {
            feed_joiner(stream, piece);
        } else if (keep_text(stream, piece)) {
            follow_plain_text(stream);
        }
    }
    return stream->reply.is_out_of_memory ? STATUS_NO_MEMORY : STATUS_OK;
}

bool stream_can_pass(const Stream *stream) {
    return !stream->reply.is_stopped && !stream->reply.is_out_of_memory;
}

void stream_write_partial(Stream *stream, Buffer *out) {
    const Track *track = stream->reply.latest;
    if (track && track->has_value && !stream->reply.is_out_of_memory) {
        watcher_write_partial(track->watcher, out);
    }
}

bool stream_next_element(Stream *stream, Text *pointer, Text *json) {
    size_t *first = &stream->reply.elements_from;
    for (size_t index = *first; index < stream->reply.in_use; index++) {
        Track *track = BUFFER_ITEMS(&stream->tracks, Track *)[index];
        bool is_superseded = index == 0 && stream->reply.is_wire;
        WatchElement element;
        if (track->has_value && !is_superseded && !stream->reply.is_out_of_memory &&
            watcher_next_element(track->watcher, &element)) {
            *pointer = element.pointer;
            *json = element.json;
            return true;
        }
        *first += index == *first && (is_superseded || track->phase == PHASE_UNWATCHED);
    }
    return false;
}

static void end_with_response(Stream *stream, Record *record) {
    Joined joined;
    if (joiner_finish(stream->joiner, &joined) != STATUS_OK) {
        stream->reply.is_out_of_memory = true;
    } else if (joined.status == REPLY_OK) {
        record->text = joined.text;
    } else {
        record->fault = joined.status;
        record->fault_message = joined.text;
    }
    if (record->reading.envelope < ENVELOPE_ANY) {
        record->reading.envelope = ENVELOPE_ANY;
    }
}

static void end_reply(Stream *stream) {
    Record *record = &stream->reply.record;
    *record = (Record){.text = buffer_text(&plain_track(stream)->text),
                       .source = stream->options.source,
                       .position = FIRST_POSITION,
                       .reading = stream->options.reading};
    stream->reply.is_ended = true;
    if (stream->reply.is_too_large) {
        record->fault = REPLY_LIMIT_EXCEEDED;
    } else if (stream->reply.is_stopped && stream->reply.lost) {
        record->stopped_by = stream->reply.lost;
        record->text = buffer_text(&stream->reply.lost->text);
    } else if (stream->reply.kind == PIECE_AUTO && !stream->reply.is_stopped) {
        /* The checker tells text from a stream for itself, and has the last word on that. */
        bool is_unsaid = record->reading.envelope == ENVELOPE_NONE;
        record->reading.envelope = is_unsaid ? ENVELOPE_AUTO : record->reading.envelope;
    } else if (stream->reply.is_wire) {
        end_with_response(stream, record);
    }
}

const Record *stream_end(Stream *stream) {
    if (!stream->reply.is_ended && !stream->reply.is_out_of_memory) {
        end_reply(stream);
    }
    return stream->reply.is_out_of_memory ? NULL : &stream->reply.record;
}

Status stream_finish(Stream *stream, ResultSink sink) {
    const Record *record = stream_end(stream);
    return record ? checker_run(stream->checker, JOB_CHECK, record, sink) : STATUS_NO_MEMORY;
}
