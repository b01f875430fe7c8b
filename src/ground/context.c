/* Finds a value in its source, byte for byte. */
#include "ground/context.h"

#include "json/pointer.h"

struct Context {
    const Allocator *allocator;
    Text text;
    const JsonValue *root;
};

Context *context_new(const Allocator *allocator) {
    Buffer memory = buffer_make(allocator);
    Context *context = BUFFER_PUSH(&memory, Context);
    if (context) {
        *context = (Context){.allocator = allocator};
    }
    return context;
}

void context_free(Context *context) {
    if (context) {
        Buffer memory = {.allocator = context->allocator, .bytes = (char *)context};
        buffer_free(&memory);
    }
}

Status context_set_text(Context *context, Text text) {
    *context = (Context){.allocator = context->allocator, .text = text};
    return STATUS_OK;
}

Status context_set_json(Context *context, const JsonValue *root) {
    *context = (Context){.allocator = context->allocator, .root = root};
    return STATUS_OK;
}

static bool find_in(Text source, const JsonValue *part, Text wanted, GroundMatch *match) {
    for (size_t start = 0; start + wanted.length <= source.length; start++) {
        size_t end = start + wanted.length;
        bool is_whole = (start == 0 || !ascii_is_alphanumeric(source.bytes[start - 1])) &&
                        (end == source.length || !ascii_is_alphanumeric(source.bytes[end]));
        if (is_whole && text_equal(text_slice(source, start, end), wanted)) {
            *match = (GroundMatch){GROUND_EXACT, false, text_slice(source, start, end),
                                   part,         start, end};
            return true;
        }
    }
    return false;
}

static bool find_within(const JsonValue *value, Text wanted, GroundMatch *match) {
    if (json_is(value, JSON_ARRAY)) {
        JSON_EACH_ITEM(item, value) {
            if (find_within(item, wanted, match)) {
                return true;
            }
        }
    } else if (json_is(value, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, value) {
            if (find_within(json_value_of(name), wanted, match)) {
                return true;
            }
        }
    }
    return json_is(value, JSON_STRING | JSON_NUMBER) &&
           find_in(json_text(value), value, wanted, match);
}

Status context_find(Context *context, const JsonValue *value, GroundMatch *match) {
    *match = (GroundMatch){.kind = GROUND_MISSING};
    if (context->root) {
        find_within(context->root, json_text(value), match);
    } else {
        find_in(context->text, NULL, json_text(value), match);
    }
    return STATUS_OK;
}

void context_append_pointer(const Context *context, const GroundMatch *match, Buffer *out) {
    if (match->part) {
        pointer_append_path(out, context->root, match->part);
    }
}

const char *ground_kind_name(GroundKind kind) {
    static const char *const names[] = {"missing", "exact", "normalised", "number",
                                        "date",    "time",  "ellipsis",   "approximate"};
    return names[kind];
}
