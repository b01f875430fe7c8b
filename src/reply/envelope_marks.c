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

static bool ends_step(char byte) {
    static const bool ends[UINT8_MAX + 1] = {['/'] = true, ['|'] = true, ['\0'] = true};
    return ends[(uint8_t)byte];
}

/* What follows the path's first step, if `name` is that step or its snake_case spelling; or NULL.
 */
static ALWAYS_INLINE const char *after_step(const char *path, Text name) {
    size_t at = 0;
    for (; at < name.length && !ends_step(*path); path++, at++) {
        if (name.bytes[at] == *path) {
            continue;
        }
        char lower = ascii_to_lower(*path);
        if (name.bytes[at++] != '_' || lower == *path || at == name.length ||
            name.bytes[at] != lower) {
            return NULL;
        }
    }
    return at == name.length && ends_step(*path) ? path + (*path == '/') : NULL;
}

/* Rules out most names by their first byte. */
static bool may_be_step(const char *path, const JsonValue *name) {
    return name->length > 0 && (name->text[0] == path[0] || name->text[0] == '_');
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
static const JsonValue *follow(const JsonValue *value, const char *path, const Mark *mark) {
    if (ends_step(*path)) {
        return fits(value, mark) ? value : NULL;
    }
    const JsonValue *found = NULL;
    if (json_is(value, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, value) {
            const char *rest = may_be_step(path, name) ? after_step(path, json_text(name)) : NULL;
            if (rest && (found = follow(json_value_of(name), rest, mark))) {
                break;
            }
        }
    } else if (json_is(value, JSON_ARRAY) && path[0] == '*') {
        const char *rest = after_step(path, TEXT("*"));
        JSON_EACH_ITEM(item, value) {
            if (rest && (found = follow(item, rest, mark))) {
                break;
            }
        }
    }
    return found;
}

static const char *next_alternative(const char *path) {
    const char *bar = strchr(path, '|');
    return bar ? bar + 1 : NULL;
}

const JsonValue *mark_find(const JsonValue *value, const Mark *mark) {
    for (const char *path = mark->path; path; path = next_alternative(path)) {
        const JsonValue *found = follow(value, path, mark);
        if (found) {
            return found;
        }
    }
    return NULL;
}

bool marks_all_found(const JsonValue *value, const Mark *marks, size_t count) {
    for (size_t index = 0; index < count && marks[index].path; index++) {
        if (!mark_find(value, &marks[index])) {
            return false;
        }
    }
    return true;
}

static uint64_t opening_bit(const char *name) {
    return (uint64_t)1 << ((uint8_t)name[0] * 7u + (uint8_t)name[1]) % 64;
}

uint64_t name_openings_of(const JsonValue *value) {
    if (!json_is(value, JSON_OBJECT)) {
        return UINT64_MAX;
    }
    uint64_t openings = 0;
    JSON_EACH_MEMBER(name, value) {
        openings |= name->length >= 2 ? opening_bit(name->text) : 0;
    }
    return openings;
}

/* Only letters in lower case have one spelling. */
bool mark_may_be_found(uint64_t openings, const Mark *mark) {
    for (const char *path = mark->path; path; path = next_alternative(path)) {
        if (!ascii_is_lower(path[0]) || !ascii_is_lower(path[1]) ||
            (openings & opening_bit(path))) {
            return true;
        }
    }
    return false;
}
