/* Lays out values as their tokens arrive, finds duplicate names, and queues the elements.
 *
 * Invariant: a closed value is just as the usual reader would have made it, so the evaluator can
 * take it where it lies. An open container has its length so far, but no span. */
#include "live/state.h"
#include "json/pointer.h"

enum {
    MOST_NAMES_SEARCHED = 16 /* An object with more keeps its names in a table. */
};

static bool push_value(Watcher *watcher, JsonType type, size_t start) {
    uint32_t index = (uint32_t)value_count(watcher);
    JsonValue *value = WATCHER_PUSH(watcher, values, JsonValue);
    if (!value) {
        return false;
    }
    *value = (JsonValue){.tag = type};
    if (type & JSON_CONTAINER) {
        value->container.offset = (uint32_t)start;
    } else {
        value->text = watcher->copy.bytes + start + (type == JSON_STRING);
    }
    Frame *frame = WATCHER_PUSH(watcher, frames, Frame);
    if (frame) {
        *frame = (Frame){.value = index,
                         .start = (uint32_t)start,
                         .first_goal = goal_count(watcher),
                         .first_edge = (uint32_t)watcher->edges.length};
    }
    return frame;
}

/* Whether the pointer to the elements goes on to the newest part of the container at `depth`. */
static bool path_leads_on(const Watcher *watcher, size_t depth) {
    const Frame *frame = frame_at(watcher, depth);
    if (!frame->is_on_path || depth >= BUFFER_COUNT(&watcher->tokens, Text)) {
        return false;
    }
    Text token = BUFFER_ITEMS(&watcher->tokens, Text)[depth];
    const JsonValue *container = value_at(watcher, frame->value);
    size_t index = 0;
    if (text_is(token, "*")) {
        return true;
    }
    return json_is(container, JSON_OBJECT)
               ? pointer_token_is(token, json_text(value_at(watcher, frame->name)))
               : pointer_read_index(token, &index) && index + 1 == container->length;
}

void values_open(Watcher *watcher, JsonType type, size_t start) {
    size_t depth = frame_count(watcher);
    if ((type & JSON_CONTAINER) && depth >= watcher->options.limits.depth) {
        watcher_lose(watcher, LOSS_LIMIT);
        return;
    }
    if (depth > 0 && json_is(top_value(watcher), JSON_ARRAY)) {
        top_value(watcher)->length++;
    }
    if (!push_value(watcher, type, start)) {
        return;
    }
    top_frame(watcher)->is_on_path =
        depth > 0 ? path_leads_on(watcher, depth - 1) : watcher->options.elements.bytes != NULL;
    if (type & (JSON_CONTAINER | JSON_STRING)) {
        watcher->sound_end = watcher->cursor;
    }
    demands_open_value(watcher);
}

void values_open_name(Watcher *watcher, size_t start) {
    top_value(watcher)->length++;
    top_frame(watcher)->name = (uint32_t)value_count(watcher);
    if (push_value(watcher, JSON_STRING, start)) {
        top_frame(watcher)->is_name = true;
        demands_open_name(watcher);
    }
}

/* Enters a name of the object on top in the table, and returns whether it was there already. */
static bool enter_name(Watcher *watcher, const JsonValue *name) {
    Arena *arena = &watcher->arena;
    Text kept = arena_copy_text(arena, json_text(name));
    /* The values move as they grow, so an object is known by its index. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const void *scope = (const void *)(uintptr_t)top_frame(watcher)->value;
    void **slot = kept.bytes ? table_slot(&watcher->names, arena, scope, kept) : NULL;
    if (!slot) {
        watcher_lose(watcher, LOSS_NO_MEMORY);
        return false;
    }
    bool is_known = *slot;
    *slot = watcher;
    return is_known;
}

static bool is_duplicate(Watcher *watcher, const JsonValue *name) {
    Frame *frame = top_frame(watcher);
    const JsonValue *object = top_value(watcher);
    if (object->length == MOST_NAMES_SEARCHED + 1) {
        for (const JsonValue *other = object + 1; other != name; other = json_next(other + 1)) {
            enter_name(watcher, other);
        }
    }
    if (object->length > MOST_NAMES_SEARCHED) {
        return enter_name(watcher, name);
    }
    uint64_t bit = (uint64_t)1 << (name_hash(name) >> 26);
    const JsonValue *other = frame->name_bits & bit ? object + 1 : name;
    frame->name_bits |= bit;
    while (other != name && !name_equal(other, name)) {
        other = json_next(other + 1);
    }
    return other != name;
}

static void queue_element(Watcher *watcher, size_t start) {
    Buffer *pointers = &watcher->pointers;
    size_t pointer_start = pointers->length;
    for (size_t depth = 0; depth < frame_count(watcher); depth++) {
        const Frame *frame = frame_at(watcher, depth);
        const JsonValue *container = value_at(watcher, frame->value);
        if (json_is(container, JSON_OBJECT)) {
            pointer_append_name(pointers, json_text(value_at(watcher, frame->name)));
        } else {
            pointer_append_index(pointers, container->length - 1);
        }
    }
    if (pointers->failed) {
        watcher_lose(watcher, LOSS_NO_MEMORY);
        return;
    }
    QueuedElement *element = WATCHER_PUSH(watcher, elements, QueuedElement);
    if (element) {
        *element = (QueuedElement){pointer_start, pointers->length, start, watcher->cursor};
    }
}

static void take_name(Watcher *watcher, const JsonValue *name) {
    if (is_duplicate(watcher, name)) {
        watcher_lose(watcher, LOSS_DUPLICATE);
    } else {
        demands_take_name(watcher, name);
    }
}

void values_close(Watcher *watcher) {
    Frame frame = *top_frame(watcher);
    JsonValue *value = top_value(watcher);
    if (json_is(value, JSON_CONTAINER)) {
        value->container.span = (uint32_t)value_count(watcher) - frame.value;
    } else if (frame.is_name) {
        value->tag = name_tag(value->text, value->length);
    } else if (!json_is(value, JSON_STRING)) {
        value->length = (uint32_t)watcher->cursor - frame.start;
    }
    goals_close(watcher);
    watcher->frames.length -= sizeof frame;
    if (frame.is_name) {
        take_name(watcher, value);
        return;
    }
    watcher->sound_end = watcher->cursor;
    bool is_element =
        frame.is_on_path && frame_count(watcher) == BUFFER_COUNT(&watcher->tokens, Text);
    if (is_element && watcher->state == WATCH_ALIVE && !watcher->has_given_up) {
        queue_element(watcher, frame.start);
    }
    if (frame_count(watcher) == 0 && watcher->state == WATCH_ALIVE) {
        watcher->state = WATCH_WHOLE;
    }
}
