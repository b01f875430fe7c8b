/* What should have stood around a string, and stands within it: a model's markup for calls and
 * thoughts, and the rest of the JSON. The guard layer reports the tokens of chat templates. */
#include "content/damage.h"

#include "base/compiler.h"
#include "text/utf8.h"

enum {
    LEFT_QUOTE = 0x201C,
    RIGHT_QUOTE = 0x201D,
    LOW_QUOTE = 0x201E,
    LONGEST_NAME = 64
};

/* No format of documents uses these. */
static const Text markers[] = {
    TEXT_INIT("<tool_call>"),   TEXT_INIT("</tool_call>"),   TEXT_INIT("<function_calls>"),
    TEXT_INIT("<function="),    TEXT_INIT("<parameter="),    TEXT_INIT("</function_calls>"),
    TEXT_INIT("<arg_key>"),     TEXT_INIT("<arg_value>"),    TEXT_INIT("</arg_value>"),
    TEXT_INIT("</think>"),      TEXT_INIT("</thinking>"),    TEXT_INIT("<|\"|>"),
    TEXT_INIT("<\xEF\xBD\x9C"), TEXT_INIT("</\xEF\xBD\x9C"), TEXT_INIT("<eos>"),
    TEXT_INIT("[TOOL_CALLS]"),  TEXT_INIT("[[ ## "),
};

/* XML and HTML use these too, but in pairs. */
static const struct {
    Text opener;
    Text named_opener;
    Text closer;
} tags[] = {
    {TEXT_INIT("<parameter"), TEXT_INIT("<parameter name="), TEXT_INIT("</parameter>")},
    {TEXT_INIT("<invoke"), TEXT_INIT("<invoke name="), TEXT_INIT("</invoke>")},
};

/* Code quotes a marker, and prose about one sets it between words. */
static bool is_mention(Text text, size_t offset, size_t length) {
    char before = byte_or_space(text, offset - 1);
    bool follows_word = before == ' ' && ascii_is_letter(byte_or_space(text, offset - 2));
    bool precedes_gap =
        offset + length < text.length && byte_is_among(text.bytes[offset + length], " ,.");
    return byte_is_among(before, "`\"'") || (follows_word && precedes_gap);
}

static bool has_unpaired_tag(Text text) {
    for (size_t index = 0; index < COUNT_OF(tags); index++) {
        size_t closer = text_find(text, tags[index].closer);
        if (closer < text_find(text, tags[index].opener)) {
            return true;
        }
        if (closer == TEXT_NOT_FOUND && text_find(text, TEXT("/>")) == TEXT_NOT_FOUND &&
            text_find(text, tags[index].named_opener) != TEXT_NOT_FOUND) {
            return true;
        }
    }
    return false;
}

Damage damage_at_markup(DamageScan *scan, size_t offset) {
    Text rest = text_from(scan->text, offset);
    char second = byte_or_space(rest, 1);
    for (size_t index = 0; index < COUNT_OF(markers); index++) {
        if (second == markers[index].bytes[1] && text_starts_with(rest, markers[index])) {
            return is_mention(scan->text, offset, markers[index].length) ? DAMAGE_NONE
                                                                         : DAMAGE_MARKUP;
        }
    }
    if (text_equal(rest, TEXT("</s>"))) {
        bool is_struck_out = text_find(scan->text, TEXT("<s>")) != TEXT_NOT_FOUND ||
                             text_find(scan->text, TEXT("<s ")) != TEXT_NOT_FOUND;
        return offset == 0 || is_struck_out ? DAMAGE_NONE : DAMAGE_MARKUP;
    }
    for (size_t index = 0; index < COUNT_OF(tags) && !scan->has_sound_tags; index++) {
        if ((text_starts_with(rest, tags[index].named_opener) ||
             text_starts_with(rest, tags[index].closer)) &&
            !is_mention(scan->text, offset, tags[index].closer.length)) {
            scan->has_sound_tags = !has_unpaired_tag(scan->text);
            return scan->has_sound_tags ? DAMAGE_NONE : DAMAGE_MARKUP;
        }
    }
    return DAMAGE_NONE;
}

static bool skip_quote(Text text, size_t *offset) {
    uint32_t character = *offset < text.length ? utf8_next(text, offset) : 0;
    return character == '"' || character == '\'' || character == LEFT_QUOTE ||
           character == RIGHT_QUOTE;
}

/* Whether the text goes on as JSON does after a string: with a closing brace, or a member. */
static bool continues_json(Text rest) {
    rest = text_trim(rest);
    if (text_starts_with(rest, TEXT("]"))) {
        rest = text_trim(text_from(rest, 1));
    }
    if (!text_starts_with(rest, TEXT(","))) {
        return text_starts_with(rest, TEXT("}"));
    }
    rest = text_trim(text_from(rest, 1));
    size_t offset = 0;
    if (!skip_quote(rest, &offset)) {
        return false;
    }
    while (offset < LONGEST_NAME && (ascii_is_alphanumeric(byte_or_space(rest, offset)) ||
                                     byte_or_space(rest, offset) == '_')) {
        offset++;
    }
    return skip_quote(rest, &offset) && byte_or_space(rest, offset) == ':';
}

/* The tail begins at a quotation mark that closes nothing, in text that is not code so far. */
Damage damage_in_tail(DamageScan *scan, size_t *offset) {
    if (scan->has_sound_tail) {
        return DAMAGE_NONE;
    }
    scan->has_sound_tail = true;
    Text text = scan->text;
    /* Otherwise continues_json would trim the same white space again at every quotation mark. */
    while (text.length > 0 && ascii_is_space(text.bytes[text.length - 1])) {
        text.length--;
    }
    uint32_t open_quote = 0;
    for (size_t next = 0; next < text.length;) {
        size_t start = next;
        uint32_t character = utf8_next(text, &next);
        char before = byte_or_space(text, start - 1);
        bool is_apostrophe = character == '\'' && ascii_is_letter(before) &&
                             ascii_is_letter(byte_or_space(text, next));
        bool is_quote = character == '"' || character == '\'' ||
                        (character >= LEFT_QUOTE && character <= LOW_QUOTE);
        if (byte_is_among(text.bytes[start], "{}=\\")) {
            return DAMAGE_NONE;
        }
        if (!is_quote || is_apostrophe) {
            continue;
        }
        bool ends_text = ascii_is_alphanumeric(before) || byte_is_among(before, ".!?)") ||
                         (uint8_t)before >= 0x80;
        if (!open_quote && ends_text && continues_json(text_from(text, next))) {
            *offset = start;
            return DAMAGE_JSON_TAIL;
        }
        uint32_t quote = character > '\'' ? LEFT_QUOTE : character;
        if (open_quote == quote) {
            open_quote = 0;
        } else if (!open_quote) {
            open_quote = quote;
        }
    }
    return DAMAGE_NONE;
}
