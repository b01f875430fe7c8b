/* Counts lines and columns. Only a line feed ends a line, so CRLF counts once. */
#include "text/position.h"

#include "text/utf8.h"

Position position_after(Position start, Text text) {
    for (size_t end; (end = text_find_byte(text, '\n')) != TEXT_NOT_FOUND;) {
        start = (Position){start.line + 1, 1};
        text = text_from(text, end + 1);
    }
    start.column += utf8_count(text);
    return start;
}
