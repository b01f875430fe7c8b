/* Reads straight into a chunk and frames there, so that only an unfinished record is copied. */
#include "host/input/chunker.h"

#include "batch/feed.h"

enum {
    CHUNK_BYTES = 128 << 10, /* With its output, a chunk stays in the second-level cache. */
    CHUNK_RECORDS = 2048,
    LARGEST_READ = 8 << 20,
    PATIENCE_MILLISECONDS = 100, /* How soon a wait notices that the batch has stopped. */
};

/* A chunk being filled:   | records | let go by the framer | pending |
 *                         0        kept                  start     length */
typedef struct {
    Chunker *chunker;
    Chunk *chunk;
    size_t kept;
    size_t start;
} Filling;

Chunk chunk_make(void) {
    Buffer empty = buffer_make(&system_allocator);
    return (Chunk){.bytes = empty, .records = empty, .complaints = empty};
}

void chunk_free(Chunk *chunk) {
    buffer_free(&chunk->bytes);
    buffer_free(&chunk->records);
    buffer_free(&chunk->complaints);
}

Chunker chunker_make(const InputOptions *options, const atomic_bool *is_stopped) {
    return (Chunker){
        .options = options, .is_stopped = is_stopped, .carried = buffer_make(&system_allocator)};
}

static void close_input(Chunker *chunker) {
    if (chunker->input.source) {
        input_close(&chunker->input);
        framer_free(&chunker->framer);
    }
}

void chunker_free(Chunker *chunker) {
    close_input(chunker);
    buffer_free(&chunker->carried);
}

static void add_message(const Filling *filling, bool is_warning, const char *words) {
    const Chunker *chunker = filling->chunker;
    const char *name = chunker->input.name;
    Buffer text = buffer_make(&system_allocator);
    buffer_format(&text, "%s: %s", strcmp(name, "-") == 0 ? "standard input" : name, words);
    HostMessage message = {.is_warning = is_warning, .text = buffer_text(&text)};
    chunker->options->append_message(&filling->chunk->complaints, &message);
    filling->chunk->complaints.failed |= text.failed;
    buffer_free(&text);
}

static void give_up_input(Filling *filling, const char *problem) {
    Chunker *chunker = filling->chunker;
    add_message(filling, false, problem);
    chunker->had_trouble = true;
    filling->start = filling->chunk->bytes.length;
    close_input(chunker);
}

static void open_next_input(Filling *filling) {
    Chunker *chunker = filling->chunker;
    const char *name = chunker->options->paths[chunker->next_input++];
    const char *problem =
        input_open(&chunker->input, name, chunker->options->format, &chunker->options->tables);
    if (problem) {
        give_up_input(filling, problem);
        return;
    }
    chunker->framer =
        framer_make(&system_allocator, chunker->input.framing, chunker->options->limits);
    chunker->framer.seeks_streams = chunker->options->joins_streams;
    chunker->framer.is_guessing = chunker->options->format == INPUT_AUTO;
    chunker->framer.owes_record = chunker->options->takes_blank;
    chunker->last_step = SOURCE_BYTES;
    chunker->has_records = false;
    chunker->is_table_refused = false;
}

/* Among other inputs, JSON Lines may well hold no lines; an empty document must not slip by. */
static void finish_input(Filling *filling) {
    Chunker *chunker = filling->chunker;
    if (chunker->is_table_refused) {
        give_up_input(filling, table_refusal(chunker->options->limits->surface));
    } else if (chunker->has_records) {
        close_input(chunker);
    } else if (chunker->input.framing != FRAMING_LINES || chunker->options->count == 1) {
        give_up_input(filling, EMPTY_INPUT);
    } else {
        add_message(filling, true, "no records");
        close_input(chunker);
    }
}

static size_t record_count(const Chunk *chunk) {
    return BUFFER_COUNT(&chunk->records, ChunkRecord);
}

static void warn_of_layout(const Filling *filling, Text first_record) {
    const Chunker *chunker = filling->chunker;
    const char *warning =
        input_layout_warning(&chunker->input, first_record, chunker->options->limits->surface);
    if (warning) {
        add_message(filling, true, warning);
    }
}

/* Returns FRAMER_FRAME only if the chunk can take no more. */
static FramerStep frame_records(Filling *filling) {
    Chunker *chunker = filling->chunker;
    Chunk *chunk = filling->chunk;
    Text bytes = buffer_text(&chunk->bytes);
    Text pending = text_from(bytes, filling->start);
    Text source = text_from_string(chunker->input.name);
    FramerStep step = FRAMER_FRAME;
    while (record_count(chunk) < CHUNK_RECORDS) {
        /* The frame is made in its place, since copying what has just been written stalls. */
        ChunkRecord *record = (ChunkRecord *)buffer_reserve(&chunk->records, sizeof *record);
        if (!record) {
            return FRAMER_NO_MEMORY;
        }
        Frame *frame = &record->frame;
        step = framer_next(&chunker->framer, &pending, chunker->last_step == SOURCE_END, frame);
        if (step != FRAMER_FRAME) {
            break;
        }
        if (frame->is_table) {
            chunker->is_table_refused = true;
            return FRAMER_END;
        }
        chunk->records.length += sizeof *record;
        record->source = source;
        record->offset =
            frame->is_too_large ? filling->kept : (size_t)(frame->text.bytes - bytes.bytes);
        record->is_yaml = chunker->input.framing == FRAMING_YAML;
        filling->kept = record->offset + frame->text.length;
        if (!chunker->has_records) {
            warn_of_layout(filling, frame->text);
        }
        chunker->has_records = true;
    }
    filling->start = bytes.length - pending.length;
    return step;
}

/* Takes what is at hand. It waits only while the chunk has nothing to deliver. */
static void read_more(Filling *filling) {
    Chunker *chunker = filling->chunker;
    Buffer *bytes = &filling->chunk->bytes;
    size_t pending = bytes->length - filling->start;
    if (filling->start > filling->kept) {
        memmove(bytes->bytes + filling->kept, bytes->bytes + filling->start, pending);
        filling->start = filling->kept;
        bytes->length = filling->kept + pending;
    }
    size_t wanted = pending < CHUNK_BYTES ? CHUNK_BYTES : pending;
    size_t goal = bytes->length + (wanted < LARGEST_READ ? wanted : LARGEST_READ);
    int patience = record_count(filling->chunk) == 0 ? PATIENCE_MILLISECONDS : 0;
    Source *source = chunker->input.source;
    do {
        chunker->last_step = source->read(source, bytes, goal - bytes->length, patience);
        patience = 0;
    } while (chunker->last_step == SOURCE_BYTES && bytes->length < goal);
    if (csv_source_has_rows(source)) {
        framer_take_rows(&chunker->framer);
    }
}

/* Does the next thing that the open input needs. False if the chunk should be delivered. */
static bool advance_input(Filling *filling) {
    Chunker *chunker = filling->chunker;
    Chunk *chunk = filling->chunk;
    FramerStep step = frame_records(filling);
    if (step == FRAMER_END) {
        finish_input(filling);
    } else if (step == FRAMER_NO_MEMORY) {
        give_up_input(filling, "out of memory");
    } else if (step == FRAMER_FRAME ||
               (record_count(chunk) > 0 && chunk->bytes.length >= CHUNK_BYTES)) {
        chunk->is_full = true;
        return false;
    } else if (chunker->last_step == SOURCE_FAILED) {
        give_up_input(filling, chunker->input.source->problem);
    } else if (chunker->last_step == SOURCE_QUIET && record_count(chunk) > 0) {
        return false;
    } else {
        read_more(filling);
    }
    return true;
}

static void begin_chunk(Filling *filling) {
    Chunk *chunk = filling->chunk;
    Buffer *carried = &filling->chunker->carried;
    if (chunk->bytes.capacity > LARGEST_READ) {
        buffer_free(&chunk->bytes); /* One huge record is no reason to stay huge. */
    }
    buffer_clear(&chunk->bytes);
    buffer_clear(&chunk->records);
    buffer_clear(&chunk->complaints);
    chunk->is_full = false;
    buffer_append(&chunk->bytes, buffer_text(carried));
    if (carried->failed || chunk->bytes.failed) {
        give_up_input(filling, "out of memory");
    }
    buffer_clear(carried);
}

bool chunker_next(Chunker *chunker, Chunk *chunk) {
    Filling filling = {.chunker = chunker, .chunk = chunk};
    begin_chunk(&filling);
    while (chunk->complaints.length == 0 && !atomic_load(chunker->is_stopped)) {
        if (chunker->input.source) {
            if (!advance_input(&filling)) {
                break;
            }
        } else if (chunker->next_input < chunker->options->count) {
            open_next_input(&filling);
        } else {
            break;
        }
    }
    if (chunker->input.source) {
        buffer_append(&chunker->carried, text_from(buffer_text(&chunk->bytes), filling.start));
    }
    return record_count(chunk) > 0 || chunk->complaints.length > 0 || chunk->complaints.failed;
}
