/* The framing of streams; see wire.h. */
#include "stream/wire.h"

Wire wire_make(const Allocator *allocator) {
    return (Wire){.line = buffer_make(allocator), .event = buffer_make(allocator)};
}

void wire_clear(Wire *wire) {
    buffer_clear(&wire->line);
    buffer_clear(&wire->event);
    *wire = (Wire){.line = wire->line, .event = wire->event};
}

void wire_free(Wire *wire) {
    buffer_free(&wire->line);
    buffer_free(&wire->event);
}

bool wire_is_field(Text line) {
    static const Text names[] = {TEXT_INIT("data:"), TEXT_INIT("event:"), TEXT_INIT(":"),
                                 TEXT_INIT("id:"), TEXT_INIT("retry:")};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (text_starts_with(line, names[index])) {
            return true;
        }
    }
    return false;
}

static WireStep deliver(Wire *wire) {
    wire->is_delivered = true;
    wire->is_in_value = false;
    return WIRE_EVENT;
}

static WireStep take_value(Wire *wire, Text *rest) {
    size_t end = 0;
    while (end < rest->length && !wire->brackets.is_closed) {
        brackets_take_byte(&wire->brackets, rest->bytes[end++]);
    }
    buffer_append(&wire->event, text_slice(*rest, 0, end));
    *rest = text_from(*rest, end);
    return wire->brackets.is_closed ? deliver(wire) : WIRE_NEEDS_MORE;
}

static WireStep end_line(Wire *wire) {
    Text line = buffer_text(&wire->line);
    wire->line.length = 0;
    if (!wire_is_field(line)) {
        return WIRE_STRAY;
    }
    wire->has_fields = true;
    Text value = text_trim(text_from(line, text_find_byte(line, ':') + 1));
    if (text_starts_with(line, TEXT("event:"))) {
        wire->is_error = text_is(value, "error");
    }
    if (!text_starts_with(line, TEXT("data:")) || value.length == 0) {
        return WIRE_NEEDS_MORE;
    }
    if (wire->event.length > 0) {
        buffer_append_byte(&wire->event, '\n');
    }
    buffer_append(&wire->event, value);
    brackets_scan(&wire->brackets, value);
    return wire->brackets.depth == 0 ? deliver(wire) : WIRE_NEEDS_MORE;
}

static WireStep take_field(Wire *wire, Text *rest) {
    size_t end = 0;
    while (end < rest->length && rest->bytes[end] != '\n' && rest->bytes[end] != '\r') {
        end++;
    }
    buffer_append(&wire->line, text_slice(*rest, 0, end));
    *rest = text_from(*rest, end);
    return rest->length > 0 ? end_line(wire) : WIRE_NEEDS_MORE;
}

/* Whether a byte between events is only white space, a byte-order mark or an array's own. */
static bool passes_over(Wire *wire, char byte) {
    bool is_mark = byte == '\xEF' || byte == '\xBB' || byte == '\xBF';
    if (ascii_is_space(byte) || (is_mark && !wire->has_begun)) {
        return true;
    }
    bool opens = byte == '[' && !wire->has_begun;
    bool closes = byte == ']' && wire->is_in_array;
    wire->has_begun = true;
    wire->is_in_array ^= opens || closes;
    return opens || closes || (byte == ',' && wire->is_in_array);
}

WireStep wire_next(Wire *wire, Text *rest) {
    if (wire->is_delivered) {
        wire->event.length = 0;
        wire->brackets = (Brackets){0};
        wire->is_delivered = wire->is_error = false;
    }
    WireStep step = WIRE_NEEDS_MORE;
    while (step == WIRE_NEEDS_MORE && rest->length > 0 && !wire->line.failed) {
        char byte = rest->bytes[0];
        bool is_between = !wire->is_in_value && wire->line.length == 0;
        if (is_between && passes_over(wire, byte)) {
            *rest = text_from(*rest, 1);
        } else if (wire->is_in_value || (is_between && (byte == '{' || byte == '['))) {
            wire->is_in_value = true;
            step = take_value(wire, rest);
        } else {
            step = take_field(wire, rest);
        }
    }
    return step;
}
