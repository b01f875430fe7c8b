/* Cuts text that arrives in pieces into JSON's tokens.
 *
 * The bytes are shown one at a time, however they came, and a step either takes some of those that
 * were shown or waits for another. So the byte at which a value is lost does not depend on the
 * pieces. Only a character can stay untaken, which is at most the twelve bytes of a surrogate pair.
 * Nothing here words an error: the usual reader does that from the same text. */
#include "live/state.h"
#include "text/utf8.h"
#include "json/escape.h"
#include "json/syntax.h"

enum {
    UNIT_BYTES = 6, /* Of an escape with four digits. */
    PAIR_BYTES = 2 * UNIT_BYTES
};

static Text untaken(const Watcher *watcher) {
    return (Text){watcher->text.bytes + watcher->cursor, watcher->seen - watcher->cursor};
}

/* Each step returns whether it got anywhere. */
static bool refuse(Watcher *watcher) {
    watcher_lose(watcher, LOSS_SYNTAX);
    return false;
}

static bool read_mistake(Watcher *watcher) {
    watcher->place = AT_MISTAKE;
    return !json_cause_needs_more(untaken(watcher)) && refuse(watcher);
}

static bool close_value(Watcher *watcher) {
    watcher->place = top_frame(watcher)->is_name ? AT_COLON : AT_COMMA;
    values_close(watcher);
    return true;
}

static bool take_character(Watcher *watcher, uint32_t code_point, size_t written_bytes) {
    const Frame *frame = top_frame(watcher);
    JsonValue *string = value_at(watcher, frame->value);
    size_t size = utf8_encode(code_point, watcher->copy.bytes + frame->start + 1 + string->length);
    string->length += (uint32_t)size;
    watcher->cursor += written_bytes;
    watcher->sound_end = frame->is_name ? watcher->sound_end : watcher->cursor;
    if (watcher->probes.length > 0) {
        probes_take(watcher, code_point, size);
    }
    return true;
}

static bool read_escape(Watcher *watcher, Text rest) {
    char padded[PAIR_BYTES + 1] = {0};
    memcpy(padded, rest.bytes, rest.length < PAIR_BYTES ? rest.length : PAIR_BYTES);
    Escape escape = json_decode_escape(padded);
    if (!escape.is_valid) {
        return escape.length < rest.length && refuse(watcher);
    }
    /* The first half of a pair waits for as long as the second may be on its way. */
    if ((escape.code_point >> 10) == (0xD800 >> 10)) {
        Escape next = json_decode_escape(padded + UNIT_BYTES);
        bool is_cut =
            padded[UNIT_BYTES] == '\\' && !next.is_valid && UNIT_BYTES + next.length == rest.length;
        if (rest.length == UNIT_BYTES || is_cut) {
            return false;
        }
    }
    return take_character(watcher, escape.code_point, escape.length);
}

static bool read_in_string(Watcher *watcher, char byte) {
    if (byte == '"') {
        watcher->cursor++;
        return close_value(watcher);
    }
    Text rest = untaken(watcher);
    if (byte == '\\') {
        return read_escape(watcher, rest);
    }
    if ((uint8_t)byte < 0x80) {
        return byte < ' ' ? refuse(watcher) : take_character(watcher, (uint8_t)byte, 1);
    }
    if (utf8_valid_length(rest) == 0) {
        return !json_cause_needs_more(rest) && refuse(watcher);
    }
    size_t size = 0;
    uint32_t code_point = utf8_next(rest, &size);
    return take_character(watcher, code_point, size);
}

static bool read_in_literal(Watcher *watcher, char byte) {
    size_t matched = watcher->cursor - top_frame(watcher)->start;
    if (byte != watcher->literal.bytes[matched]) {
        return refuse(watcher);
    }
    watcher->cursor++;
    return matched + 1 < watcher->literal.length || close_value(watcher);
}

static bool take_in_number(Watcher *watcher, NumberPart part) {
    watcher->number_part = part;
    watcher->cursor++;
    return true;
}

/* A number opens at its first digit, since a sign alone can't be quoted in a finding. */
static bool open_number(Watcher *watcher, char digit, size_t start) {
    watcher->place = AT_NUMBER;
    take_in_number(watcher, digit == '0' ? AFTER_ZERO : AFTER_WHOLE);
    values_open(watcher, JSON_INTEGER, start);
    return true;
}

static bool read_digit(Watcher *watcher, char digit) {
    switch (watcher->number_part) {
    case AFTER_MINUS:
        return open_number(watcher, digit, watcher->cursor - 1);
    case AFTER_ZERO:
        return refuse(watcher);
    case AFTER_WHOLE:
        return take_in_number(watcher, AFTER_WHOLE);
    case AFTER_POINT:
    case AFTER_FRACTION:
        return take_in_number(watcher, AFTER_FRACTION);
    default:
        return take_in_number(watcher, AFTER_EXPONENT);
    }
}

static bool read_in_number(Watcher *watcher, char byte) {
    if (ascii_is_digit(byte)) {
        return read_digit(watcher, byte);
    }
    NumberPart part = watcher->number_part;
    bool is_whole = part == AFTER_ZERO || part == AFTER_WHOLE;
    bool is_plain = is_whole || part == AFTER_FRACTION;
    if (byte == '.' && is_whole) {
        return take_in_number(watcher, AFTER_POINT);
    }
    if (ascii_to_lower(byte) == 'e' && is_plain) {
        return take_in_number(watcher, AFTER_E);
    }
    if ((byte == '+' || byte == '-') && part == AFTER_E) {
        return take_in_number(watcher, AFTER_SIGN);
    }
    if (!is_plain && part != AFTER_EXPONENT) {
        return read_mistake(watcher);
    }
    top_value(watcher)->tag = (uint32_t)(is_whole ? JSON_INTEGER : JSON_DECIMAL) |
                              (uint32_t)(is_plain ? JSON_NO_EXPONENT : 0);
    return close_value(watcher);
}

static bool open_value(Watcher *watcher, JsonType type, Place place) {
    watcher->place = place;
    values_open(watcher, type, watcher->cursor++);
    return true;
}

static bool open_literal(Watcher *watcher, JsonType type, Text word) {
    watcher->literal = word;
    return open_value(watcher, type, AT_LITERAL);
}

static bool read_value(Watcher *watcher, char byte) {
    switch (byte) {
    case '{':
        return open_value(watcher, JSON_OBJECT, AT_FIRST_PART);
    case '[':
        return open_value(watcher, JSON_ARRAY, AT_FIRST_PART);
    case '"':
        return open_value(watcher, JSON_STRING, AT_STRING);
    case 't':
        return open_literal(watcher, JSON_TRUE, TEXT("true"));
    case 'f':
        return open_literal(watcher, JSON_FALSE, TEXT("false"));
    case 'n':
        return open_literal(watcher, JSON_NULL, TEXT("null"));
    case '-':
        watcher->place = AT_NUMBER;
        return take_in_number(watcher, AFTER_MINUS);
    default:
        return ascii_is_digit(byte) ? open_number(watcher, byte, watcher->cursor)
                                    : read_mistake(watcher);
    }
}

static bool take_mark(Watcher *watcher, Place next) {
    watcher->place = next;
    watcher->cursor++;
    return true;
}

/* After an opening bracket, or after a member or an item. */
static bool read_between_parts(Watcher *watcher, char byte) {
    bool is_object = json_is(top_value(watcher), JSON_OBJECT);
    Place next = is_object ? AT_NAME : AT_VALUE;
    if (byte == (is_object ? '}' : ']')) {
        watcher->cursor++;
        return close_value(watcher);
    }
    if (watcher->place == AT_FIRST_PART) {
        watcher->place = next;
        return true;
    }
    return byte == ',' ? take_mark(watcher, next) : read_mistake(watcher);
}

static bool read_between_tokens(Watcher *watcher, char byte) {
    if (ascii_is_space(byte)) {
        return take_mark(watcher, watcher->place);
    }
    switch (watcher->place) {
    case AT_VALUE:
        return read_value(watcher, byte);
    case AT_COLON:
        return byte == ':' ? take_mark(watcher, AT_VALUE) : read_mistake(watcher);
    case AT_NAME:
        if (byte != '"') {
            return read_mistake(watcher);
        }
        watcher->place = AT_STRING;
        values_open_name(watcher, watcher->cursor++);
        return true;
    default:
        return read_between_parts(watcher, byte);
    }
}

static bool step(Watcher *watcher) {
    char byte = watcher->text.bytes[watcher->cursor];
    switch (watcher->place) {
    case AT_STRING:
        return read_in_string(watcher, byte);
    case AT_NUMBER:
        return read_in_number(watcher, byte);
    case AT_LITERAL:
        return read_in_literal(watcher, byte);
    case AT_MISTAKE:
        return read_mistake(watcher);
    default:
        return read_between_tokens(watcher, byte);
    }
}

void tokens_read(Watcher *watcher) {
    while (watcher->state == WATCH_ALIVE && watcher->seen < watcher->text.length) {
        watcher->seen++;
        bool goes_on = true;
        while (goes_on) {
            goes_on =
                step(watcher) && watcher->state == WATCH_ALIVE && watcher->cursor < watcher->seen;
        }
    }
}
