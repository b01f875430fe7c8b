/* A first line that leaves an array open is either a record that was cut off, or the start of a
 * document. The second line decides: after a record that was cut off comes another record. */
#include "batch/framing_array.h"

#include "batch/table_shape.h"

enum {
    OPENING_BYTES = 64 << 10 /* No more is looked at, however much has arrived. */
};

/* Moves past a line and the blank ones after it. False if its end has not come. */
static bool take_line(Text *text, Text *line) {
    size_t end = text_find_byte(*text, '\n');
    bool has_ended = end != TEXT_NOT_FOUND;
    *line = text_trim(text_slice(*text, 0, has_ended ? end : text->length));
    *text = table_skip_blanks(text_from(*text, has_ended ? end : text->length));
    return has_ended;
}

static bool continues_array(Text line) {
    if (line.length == 0) {
        return false;
    }
    char first = line.bytes[0];
    char last = line.bytes[line.length - 1];
    return first == ',' || first == ']' || last == ',' || (first != '[' && last == ']') ||
           (first == '"' && last != '"') || text_is(line, "{");
}

bool framer_weigh_array(Framer *framer, Text pending, bool is_last) {
    bool is_all = is_last || pending.length >= OPENING_BYTES;
    pending.length = pending.length < OPENING_BYTES ? pending.length : OPENING_BYTES;
    Text rest = table_skip_blanks(pending);
    if (rest.length == 0 || text_starts_with(TEXT("\xEF\xBB"), pending)) {
        return is_all;
    }
    if (rest.bytes[0] != '[') {
        return true;
    }
    Text first;
    if (!take_line(&rest, &first)) {
        return is_all;
    }
    Brackets brackets = {0};
    brackets_scan(&brackets, first);
    if (brackets.is_closed || brackets.is_in_string) {
        return true;
    }
    Text second;
    if (!take_line(&rest, &second) && !is_all) {
        return false;
    }
    if (text_is(first, "[") || text_is(first, "[{") || continues_array(second)) {
        framer->phase = PHASE_FIRST_VALUE;
    }
    return true;
}
