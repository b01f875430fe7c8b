/* Follows the paths and applies the tests of envelope_marks.h. */
#include "reply/envelope_marks.h"

/* Removes and returns what stands before the first separator. After the last, none is left. */
static Text take_until(Text *rest, char separator) {
    size_t end = 0;
    while (end < rest->length && rest->bytes[end] != separator) {
        end++;
    }
    Text taken = text_slice(*rest, 0, end);
    *rest = end < rest->length ? text_from(*rest, end + 1) : NO_TEXT;
    return taken;
}

static bool word_matches(Text word, Text text) {
    if (text_ends_with(word, TEXT("*"))) {
        return text_starts_with(text, text_slice(word, 0, word.length - 1));
    }
    if (text_starts_with(word, TEXT("*"))) {
        return text_ends_with(text, text_from(word, 1));
    }
    return text_equal(text, word);
}

bool words_include(const char *words, Text text) {
    for (Text rest = text_from_string(words); rest.bytes;) {
        if (word_matches(take_until(&rest, '|'), text)) {
            return true;
        }
    }
    return false;
}

/* Whether `name` is `wanted`, or its snake_case spelling. */
static bool spells(Text name, Text wanted) {
    size_t at = 0;
    for (size_t index = 0; index < wanted.length; index++, at++) {
        char letter = wanted.bytes[index];
        char lower = ascii_to_lower(letter);
        if (letter != lower && at < name.length && name.bytes[at] == '_') {
            letter = lower;
            at++;
        }
        if (at >= name.length || name.bytes[at] != letter) {
            return false;
        }
    }
    return at == name.length;
}

static uint32_t size_without_nulls(const JsonValue *container) {
    if (!json_is(container, JSON_OBJECT)) {
        return container->length;
    }
    uint32_t size = 0;
    JSON_EACH_MEMBER(name, container) {
        size += !json_is(json_value_of(name), JSON_NULL);
    }
    return size;
}

static bool fits(const JsonValue *value, const Mark *mark) {
    return json_is(value, mark->types) &&
           (!mark->words || words_include(mark->words, json_text(value))) &&
           (!mark->sized || size_without_nulls(value) == mark->size);
}

/* Recursion is as deep as the path, which is a constant. */
static const JsonValue *follow(const JsonValue *value, Text path, const Mark *mark) {
    if (path.length == 0) {
        return fits(value, mark) ? value : NULL;
    }
    Text step = take_until(&path, '/');
    const JsonValue *found = NULL;
    if (json_is(value, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, value) {
            if (spells(json_text(name), step) &&
                (found = follow(json_value_of(name), path, mark))) {
                break;
            }
        }
    } else if (json_is(value, JSON_ARRAY) && text_is(step, "*")) {
        JSON_EACH_ITEM(item, value) {
            if ((found = follow(item, path, mark))) {
                break;
            }
        }
    }
    return found;
}

const JsonValue *mark_find(const JsonValue *value, const Mark *mark) {
    const JsonValue *found = NULL;
    for (Text rest = text_from_string(mark->path); rest.bytes && !found;) {
        found = follow(value, take_until(&rest, '|'), mark);
    }
    return found;
}

bool marks_all_found(const JsonValue *value, const Mark *marks, size_t count) {
    for (size_t index = 0; index < count && marks[index].path; index++) {
        if (!mark_find(value, &marks[index])) {
            return false;
        }
    }
    return true;
}
