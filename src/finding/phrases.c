/* Values, types and lists of choices, in words. */
#include "finding/phrases.h"

#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 60,
    LONGEST_STRING_READ = 1 << 20
};

void phrase_value(Buffer *out, const JsonValue *value) {
    json_write_excerpt(out, value, EXCERPT_CHARACTERS);
}

static const char *separator(size_t index, size_t count) {
    if (index == 0) {
        return "";
    }
    return index + 1 == count ? " or " : ", ";
}

void phrase_types(Buffer *out, unsigned types) {
    static const struct {
        unsigned types;
        const char *phrase;
    } phrases[] = {
        {JSON_OBJECT, "an object"},  {JSON_ARRAY, "an array"},     {JSON_STRING, "a string"},
        {JSON_NUMBER, "a number"},   {JSON_INTEGER, "an integer"}, {JSON_DECIMAL, "a fraction"},
        {JSON_BOOLEAN, "a boolean"}, {JSON_TRUE, "true"},          {JSON_FALSE, "false"},
        {JSON_NULL, "null"},
    };
    const char *chosen[COUNT_OF(phrases)];
    size_t count = 0;
    for (size_t index = 0; index < COUNT_OF(phrases); index++) {
        if ((types & phrases[index].types) == phrases[index].types) {
            chosen[count++] = phrases[index].phrase;
            types &= ~phrases[index].types;
        }
    }
    for (size_t index = 0; index < count; index++) {
        buffer_format(out, "%s%s", separator(index, count), chosen[index]);
    }
}

/* The type of the JSON that a string holds; 0 if it holds none. */
static unsigned type_within(Wording *wording, const JsonValue *string) {
    if (!wording->reader || string->length > LONGEST_STRING_READ) {
        return 0;
    }
    JsonDocument document;
    JsonError error;
    Status status = json_read(wording->reader, json_text(string), &document, &error);
    wording->message->failed |= status == STATUS_NO_MEMORY;
    return status == STATUS_OK ? json_type(document.root) : 0;
}

static void phrase_quoted_value(Wording *wording, const JsonValue *value, unsigned wanted) {
    wanted &= ~(unsigned)JSON_STRING;
    unsigned held =
        wanted && json_is(value, JSON_STRING) ? type_within(wording, value) & wanted : 0;
    if (held) {
        held |= (held & JSON_NUMBER ? JSON_NUMBER : 0) | (held & JSON_BOOLEAN ? JSON_BOOLEAN : 0);
        buffer_append_string(wording->message, "; it is ");
        phrase_types(wording->message, held);
        buffer_append_string(wording->message, " inside a string, so send it without the quotes");
    }
}

void phrase_got_type(Wording *wording, unsigned wanted) {
    const JsonValue *value = wording->fault->value;
    buffer_append_string(wording->message, ", got ");
    if (json_is(value, JSON_STRING | JSON_NUMBER | JSON_CONTAINER)) {
        buffer_format(wording->message, "the %s ",
                      json_is(value, JSON_NUMBER) ? "number" : json_type_name(value));
    }
    phrase_value(wording->message, value);
    phrase_quoted_value(wording, value, wanted);
}

void phrase_suggestion(Wording *wording, Text suggestion) {
    if (suggestion.bytes) {
        wording->suggestion = suggestion;
        buffer_append_string(wording->message, "; did you mean ");
        json_write_string(wording->message, suggestion);
        buffer_append_byte(wording->message, '?');
    }
}

Choices choices_begin(const JsonValue *given) {
    Text text = json_is(given, JSON_STRING) ? json_text(given) : TEXT("");
    return (Choices){.given = given, .near = near_name_begin(text)};
}

static bool is_shown(const Choices *choices, const JsonValue *value) {
    for (size_t index = 0; index < choices->count && index < MOST_CHOICES_SHOWN; index++) {
        const JsonValue *shown = choices->shown[index];
        if (!json_is(value, JSON_CONTAINER) && json_type(shown) == json_type(value) &&
            text_equal(json_text(shown), json_text(value))) {
            return true;
        }
    }
    return false;
}

void choices_add(Choices *choices, const ValueSet *set) {
    const JsonValue *value = set->first;
    for (uint32_t index = 0; index < set->count; index++, value = json_next(value)) {
        if (is_shown(choices, value)) {
            continue;
        }
        if (choices->count < MOST_CHOICES_SHOWN) {
            choices->shown[choices->count] = value;
        }
        choices->count++;
        if (json_is(value, JSON_STRING)) {
            near_name_consider(&choices->near, json_text(value));
        }
    }
}

void phrase_choices(Wording *wording, const Choices *choices) {
    Buffer *out = wording->message;
    bool is_cut = choices->count > MOST_CHOICES_SHOWN;
    size_t shown = is_cut ? MOST_CHOICES_SHOWN - 1 : choices->count;
    unsigned types = 0;
    buffer_append_string(out, shown > 0 ? "expected " : "expected nothing, as the enum is empty");
    for (size_t index = 0; index < shown; index++) {
        buffer_append_string(out, separator(index, choices->count));
        phrase_value(out, choices->shown[index]);
        types |= json_type(choices->shown[index]);
    }
    if (is_cut) {
        buffer_format(out, " or one of %zu others", choices->count - shown);
    }
    buffer_append_string(out, ", got ");
    phrase_value(out, choices->given);
    phrase_suggestion(wording, choices->near.best);
    phrase_quoted_value(wording, choices->given, types);
}
