/* Counts cells without reading them. Prose has commas too, so the signs must be strong: a header
 * holds nothing but names, and no bracket of a row closes in another cell than its own. */
#include "batch/table_shape.h"

#include "json/brackets.h"

enum {
    LONGEST_NAME = 64,
    MOST_TITLE_ROWS = 4,
    NO_ROW = 0, /* As a number of cells. */
};

static bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_among(char byte, const char *set) {
    return text_find_byte(text_from_string(set), byte) != TEXT_NOT_FOUND;
}

/* A tab stays, since it may part an empty cell from the next. */
Text table_skip_blanks(Text text) {
    size_t start = text_starts_with(text, TEXT("\xEF\xBB\xBF")) ? 3 : 0;
    while (start < text.length && (text.bytes[start] == ' ' || is_line_break(text.bytes[start]))) {
        start++;
    }
    return text_from(text, start);
}

FirstRow table_first_row(Text text) {
    static const char delimiters[] = "\t;,|";
    size_t counts[sizeof delimiters] = {0};
    size_t end = 0;
    bool is_quoted = false;
    bool may_open_quote = true;
    for (; end < text.length && (is_quoted || !is_line_break(text.bytes[end])); end++) {
        char byte = text.bytes[end];
        size_t kind = text_find_byte(text_from_string(delimiters), byte);
        if (byte == '"' && (is_quoted || may_open_quote)) {
            is_quoted = !is_quoted;
            may_open_quote = true;
        } else if (!is_quoted && kind != TEXT_NOT_FOUND) {
            counts[kind]++;
            may_open_quote = true;
        } else if (byte != ' ') {
            may_open_quote = false;
        }
    }
    size_t best = 0;
    for (size_t kind = 1; delimiters[kind] && counts[0] == 0; kind++) {
        best = counts[kind] > counts[best] ? kind : best;
    }
    return (FirstRow){.text = text_slice(text, 0, end),
                      .delimiter = (char)(counts[best] > 0 ? delimiters[best] : 0),
                      .has_ended = end < text.length};
}

char table_declared_delimiter(Text row) {
    if (row.length == TEXT("\"sep=;\"").length && row.bytes[0] == '"') {
        row = text_slice(row, 1, row.length - 1);
    }
    bool is_declaration = row.length == TEXT("sep=;").length &&
                          text_equal_ignoring_case(text_slice(row, 0, 4), TEXT("sep="));
    return (char)(is_declaration ? row.bytes[4] : 0);
}

bool table_is_header(FirstRow row) {
    if (table_declared_delimiter(row.text)) {
        return true;
    }
    bool has_letter = false;
    size_t name_length = 0;
    for (size_t index = 0; index < row.text.length; index++) {
        char byte = row.text.bytes[index];
        bool is_prose = byte == ' ' && name_length == 0;
        name_length = byte == row.delimiter ? 0 : name_length + 1;
        if (is_prose || name_length > LONGEST_NAME || is_among(byte, "{}<>`!")) {
            return false;
        }
        has_letter |= ascii_is_letter(byte) || (uint8_t)byte >= 0x80;
    }
    return row.delimiter && has_letter && !text_starts_with(row.text, TEXT("[")) &&
           !text_starts_with(row.text, TEXT("|")) && !text_ends_with(row.text, TEXT(":"));
}

/* Where the cell that opens the text ends, or TEXT_NOT_FOUND if it is a piece of JSON. */
static size_t find_cell_end(Text text, char delimiter) {
    bool has_quotes = text_starts_with(text, TEXT("\""));
    bool is_quoted = false;
    Brackets brackets = {0};
    size_t end = 0;
    for (; end < text.length; end++) {
        char byte = text.bytes[end];
        if (!is_quoted && (byte == delimiter || is_line_break(byte))) {
            return brackets.depth == 0 ? end : TEXT_NOT_FOUND;
        }
        if (has_quotes) {
            is_quoted ^= byte == '"';
        } else {
            brackets_take_byte(&brackets, byte);
        }
    }
    return end;
}

/* Moves past a row, and returns how many cells it has. */
static size_t take_row(Text *text, char delimiter) {
    for (size_t cells = 1;; cells++) {
        size_t end = find_cell_end(*text, delimiter);
        if (end == TEXT_NOT_FOUND) {
            return NO_ROW;
        }
        if (end == text->length || text->bytes[end] != delimiter) {
            *text = table_skip_blanks(text_from(*text, end));
            return cells;
        }
        *text = text_from(*text, end + 1);
    }
}

/* `is_cut` says that the last row may go on beyond the text. */
static bool rows_fit_header(Text text, char delimiter, size_t most_rows, bool is_cut) {
    size_t width = take_row(&text, delimiter);
    size_t rows = 0;
    for (; text.length > 0 && rows < most_rows; rows++) {
        size_t cells = take_row(&text, delimiter);
        if (cells == NO_ROW || (cells != width && !(is_cut && text.length == 0))) {
            return false;
        }
    }
    return rows > 0;
}

bool table_is_plain(Text text) {
    bool is_cut = text.length >= TABLE_SAMPLE_BYTES;
    text = table_skip_blanks(text_slice(text, 0, is_cut ? TABLE_SAMPLE_BYTES : text.length));
    for (size_t titles = 0; titles <= MOST_TITLE_ROWS; titles++) {
        FirstRow row = table_first_row(text);
        if (table_declared_delimiter(row.text)) {
            return true;
        }
        if (table_is_header(row) &&
            rows_fit_header(text, row.delimiter, titles == 0 ? 1 : SIZE_MAX, is_cut)) {
            return true;
        }
        if (text_find_byte(row.text, '{') != TEXT_NOT_FOUND ||
            text_find_byte(row.text, '[') != TEXT_NOT_FOUND) {
            return false;
        }
        text = table_skip_blanks(text_from(text, row.text.length));
    }
    return false;
}
