/* Counts brackets outside strings. */
#include "json/brackets.h"

#include "base/word_search.h"

/* The offset of the next quote or backslash, or the length. */
static size_t skip_plain_text(Text piece, size_t offset) {
    for (; offset + sizeof(uint64_t) <= piece.length; offset += sizeof(uint64_t)) {
        uint64_t word = load_word(piece.bytes + offset);
        if (word_holds(word, '"') || word_holds(word, '\\')) {
            break;
        }
    }
    while (offset < piece.length && piece.bytes[offset] != '"' && piece.bytes[offset] != '\\') {
        offset++;
    }
    return offset;
}

void brackets_scan(Brackets *brackets, Text piece) {
    Brackets state = *brackets; /* A local copy can stay in registers. */
    for (size_t offset = 0; offset < piece.length && !state.is_closed; offset++) {
        if (state.is_in_string && !state.is_after_backslash) {
            offset = skip_plain_text(piece, offset);
            if (offset == piece.length) {
                break;
            }
        }
        brackets_take_byte(&state, piece.bytes[offset]);
    }
    *brackets = state;
}

bool brackets_continue_with(Brackets *brackets, char first) {
    if (brackets->is_in_string) {
        brackets->is_in_string = false;
        brackets->is_after_backslash = false;
        return false;
    }
    switch (brackets->last) {
    case '{':
        return first == '"' || first == '}';
    case '[':
    case ',':
    case ':':
        return true;
    default:
        return first == ',' || first == ':' || first == ']' || first == '}';
    }
}
