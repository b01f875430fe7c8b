/* JSON Pointers over the reader's values. */
#include "json/pointer.h"

bool pointer_is_valid(Text pointer) {
    for (size_t index = 0; index < pointer.length; index++) {
        bool has_digit = index + 1 < pointer.length &&
                         (pointer.bytes[index + 1] == '0' || pointer.bytes[index + 1] == '1');
        if (pointer.bytes[index] == '~' && !has_digit) {
            return false;
        }
    }
    return pointer.length == 0 || pointer.bytes[0] == '/';
}

bool pointer_next_token(Text *pointer, Text *token) {
    if (pointer->length == 0) {
        return false;
    }
    Text rest = text_from(*pointer, 1);
    size_t end = text_find_byte(rest, '/');
    *token = end == TEXT_NOT_FOUND ? rest : text_slice(rest, 0, end);
    *pointer = text_from(rest, token->length);
    return true;
}

bool pointer_token_is(Text token, Text name) {
    size_t matched = 0;
    for (size_t index = 0; index < token.length; index++, matched++) {
        char byte = token.bytes[index];
        if (byte == '~' && index + 1 < token.length) {
            byte = token.bytes[++index] == '0' ? '~' : '/';
        }
        if (matched == name.length || name.bytes[matched] != byte) {
            return false;
        }
    }
    return matched == name.length;
}

bool pointer_read_index(Text token, size_t *index) {
    if (token.length == 0 || token.length > 9 || (token.length > 1 && token.bytes[0] == '0')) {
        return false;
    }
    *index = 0;
    for (size_t place = 0; place < token.length; place++) {
        if (!ascii_is_digit(token.bytes[place])) {
            return false;
        }
        *index = *index * 10 + (size_t)(token.bytes[place] - '0');
    }
    return true;
}

const JsonValue *pointer_step(const JsonValue *container, Text token) {
    if (!json_is(container, JSON_OBJECT)) {
        size_t index = 0;
        return pointer_read_index(token, &index) ? json_item(container, index) : NULL;
    }
    JSON_EACH_MEMBER(name, container) {
        if (pointer_token_is(token, json_text(name))) {
            return json_value_of(name);
        }
    }
    return NULL;
}

const JsonValue *pointer_follow(const JsonValue *root, Text pointer) {
    const JsonValue *value = pointer_is_valid(pointer) ? root : NULL;
    for (Text token; value && pointer_next_token(&pointer, &token);) {
        value = pointer_step(value, token);
    }
    return value;
}

void pointer_append_name(Buffer *out, Text name) {
    buffer_append_byte(out, '/');
    size_t plain = 0;
    for (size_t index = 0; index < name.length; index++) {
        char byte = name.bytes[index];
        if (byte == '~' || byte == '/') {
            buffer_append(out, text_slice(name, plain, index));
            buffer_append_string(out, byte == '~' ? "~0" : "~1");
            plain = index + 1;
        }
    }
    buffer_append(out, text_from(name, plain));
}

void pointer_append_index(Buffer *out, size_t index) {
    buffer_append_byte(out, '/');
    buffer_append_unsigned(out, index);
}

void pointer_append_path(Buffer *out, const JsonValue *root, const JsonValue *target) {
    while (root < target) {
        const JsonValue *child = root + 1;
        if (root->tag & JSON_OBJECT) {
            while (json_next(json_value_of(child)) <= target) {
                child = json_next(json_value_of(child));
            }
            pointer_append_name(out, json_text(child));
            root = json_value_of(child);
            continue;
        }
        size_t index = 0;
        for (; json_next(child) <= target; child = json_next(child)) {
            index++;
        }
        pointer_append_index(out, index);
        root = child;
    }
}
