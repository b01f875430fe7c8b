/* A watcher's memory and text, and what it gives for display. */
#include "live/state.h"
#include "json/pointer.h"

enum {
    SLICE_BYTES = 4096 /* A piece is copied in slices, since the value may end early in it. */
};

/* Visits the buffers that belong to one value. */
static void each_buffer(Watcher *watcher, void (*visit)(Watcher *watcher, Buffer *buffer)) {
    Buffer *buffers[] = {&watcher->text,   &watcher->copy,     &watcher->values,  &watcher->frames,
                         &watcher->goals,  &watcher->edges,    &watcher->demands, &watcher->failing,
                         &watcher->probes, &watcher->elements, &watcher->pointers};
    for (size_t index = 0; index < COUNT_OF(buffers); index++) {
        visit(watcher, buffers[index]);
    }
}

static void empty_buffer(Watcher *watcher, Buffer *buffer) {
    buffer->allocator = watcher->allocator;
    buffer_clear(buffer);
}

static void free_buffer(Watcher *watcher, Buffer *buffer) {
    (void)watcher;
    buffer_free(buffer);
}

static bool keep_path(Watcher *watcher, Text pointer) {
    buffer_append(&watcher->path, pointer);
    Text rest = buffer_text(&watcher->path);
    watcher->options.elements = pointer.bytes ? rest : NO_TEXT;
    for (Text token; pointer_next_token(&rest, &token);) {
        Text *slot = BUFFER_PUSH(&watcher->tokens, Text);
        if (slot) {
            *slot = token;
        }
    }
    return !watcher->path.failed && !watcher->tokens.failed;
}

Watcher *watcher_create(const Allocator *allocator, const WatchOptions *options) {
    Watcher *watcher = memory_allocate_zeroed(allocator, sizeof *watcher);
    if (!watcher) {
        return NULL;
    }
    watcher->allocator = allocator;
    watcher->options = *options;
    watcher->arena = arena_make(allocator);
    watcher->path = buffer_make(allocator);
    watcher->tokens = buffer_make(allocator);
    watcher->evaluator = evaluator_make(allocator, &options->limits);
    watcher->evaluator.asserts_formats = options->asserts_formats;
    watcher_begin(watcher, NULL);
    if (watcher->state != WATCH_ALIVE || !keep_path(watcher, options->elements)) {
        watcher_free(watcher);
        return NULL;
    }
    return watcher;
}

void watcher_free(Watcher *watcher) {
    if (!watcher) {
        return;
    }
    each_buffer(watcher, free_buffer);
    buffer_free(&watcher->path);
    buffer_free(&watcher->tokens);
    arena_free(&watcher->arena);
    evaluator_free(&watcher->evaluator);
    memory_release(watcher->allocator, watcher);
}

void watcher_begin(Watcher *watcher, const SchemaNode *schema) {
    each_buffer(watcher, empty_buffer);
    arena_reset(&watcher->arena);
    watcher->names = watcher->scopes = (Table){0};
    watcher->state = WATCH_ALIVE;
    watcher->loss = LOSS_NONE;
    watcher->schema = schema;
    watcher->seen = watcher->cursor = watcher->sound_end = watcher->elements_taken = 0;
    watcher->place = AT_VALUE;
    watcher->spent = 0;
    watcher->has_given_up = false;
    demands_begin(watcher);
}

/* Scalars point into the copy, so they move with it. It doubles, which keeps the cost linear. */
static NEVER_INLINE bool grow_copy(Watcher *watcher, size_t extra) {
    Buffer grown = buffer_make(watcher->allocator);
    if (!buffer_reserve(&grown, 2 * (watcher->copy.length + extra))) {
        return false;
    }
    buffer_append(&grown, buffer_text(&watcher->copy));
    for (size_t index = 0; index < value_count(watcher); index++) {
        JsonValue *value = value_at(watcher, index);
        if (!json_is(value, JSON_CONTAINER)) {
            value->text = grown.bytes + (value->text - watcher->copy.bytes);
        }
    }
    buffer_free(&watcher->copy);
    watcher->copy = grown;
    return true;
}

static void read_slice(Watcher *watcher, Text slice) {
    Buffer *copy = &watcher->copy;
    size_t extra = slice.length + JSON_PADDING + sizeof "false";
    buffer_append(&watcher->text, slice);
    if (watcher->text.failed ||
        (copy->capacity - copy->length <= extra && !grow_copy(watcher, extra))) {
        watcher_lose(watcher, LOSS_NO_MEMORY);
        return;
    }
    buffer_append(copy, slice);
    memset(copy->bytes + copy->length, 0, extra - slice.length);
    tokens_read(watcher);
}

static size_t most_bytes(const Watcher *watcher) {
    size_t limit = watcher->options.limits.record_bytes;
    return limit < INT32_MAX - 1 ? limit : INT32_MAX - 1;
}

WatchState watcher_feed(Watcher *watcher, Text piece, size_t *used) {
    size_t before = watcher->text.length;
    while (watcher->state == WATCH_ALIVE && piece.length > 0) {
        size_t size = most_bytes(watcher) - watcher->text.length;
        size = size < SLICE_BYTES ? size : SLICE_BYTES;
        size = size < piece.length ? size : piece.length;
        if (size == 0) {
            watcher_lose(watcher, LOSS_LIMIT);
            break;
        }
        read_slice(watcher, text_slice(piece, 0, size));
        piece = text_from(piece, size);
    }
    watcher->text.length = watcher->state == WATCH_WHOLE ? watcher->cursor : watcher->seen;
    *used = watcher->text.length - before;
    return watcher->state;
}

WatchLoss watcher_loss(const Watcher *watcher) {
    return watcher->loss;
}

Text watcher_text(const Watcher *watcher) {
    return buffer_text(&watcher->text);
}

JsonError watcher_error(Watcher *watcher) {
    const WatchOptions *options = &watcher->options;
    JsonReader reader = json_reader_within(watcher->allocator, options->cpu, &options->limits);
    JsonDocument document;
    JsonError error = {.offset = watcher->cursor, .cause = "the text is not JSON"};
    Status status = json_read(&reader, watcher_text(watcher), &document, &error);
    json_reader_free(&reader);
    if (watcher->loss == LOSS_LIMIT && status != STATUS_LIMIT) {
        return (JsonError){.offset = watcher->seen,
                           .cause = WITH_OPTION(options->limits.surface,
                                                "the value is larger than the limit",
                                                OPTION_MAX_RECORD_BYTES)};
    }
    return error;
}

void watcher_write_partial(const Watcher *watcher, Buffer *out) {
    Text sound = text_slice(watcher_text(watcher), 0, watcher->sound_end);
    while (sound.length > 0 && ascii_is_space(sound.bytes[0])) {
        sound = text_from(sound, 1);
    }
    buffer_append(out, sound);
    for (size_t depth = frame_count(watcher); depth-- > 0;) {
        const Frame *frame = frame_at(watcher, depth);
        const JsonValue *value = value_at(watcher, frame->value);
        if (json_is(value, JSON_CONTAINER)) {
            buffer_append_byte(out, json_is(value, JSON_OBJECT) ? '}' : ']');
        } else if (json_is(value, JSON_STRING) && !frame->is_name) {
            buffer_append_byte(out, '"');
        }
    }
}

bool watcher_next_element(Watcher *watcher, WatchElement *element) {
    if (watcher->elements_taken == BUFFER_COUNT(&watcher->elements, QueuedElement)) {
        watcher->elements_taken = watcher->elements.length = watcher->pointers.length = 0;
        return false;
    }
    QueuedElement next = BUFFER_ITEMS(&watcher->elements, QueuedElement)[watcher->elements_taken++];
    element->pointer =
        text_slice(buffer_text(&watcher->pointers), next.pointer_start, next.pointer_end);
    element->json = text_slice(watcher_text(watcher), next.start, next.end);
    return true;
}
