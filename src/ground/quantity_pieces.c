/* Splits a text into runs of digits, words and single marks. */
#include "ground/quantity_scan.h"
#include "text/utf8.h"

/* Scripts from U+2000 on are written without spaces, so they do not make a number into a code. */
static bool is_letter(uint32_t character) {
    if (character < 0x80) {
        return ascii_is_letter((char)character) || character == '_';
    }
    return character >= 0xC0 && character < 0x2000 && character != 0xD7 && character != 0xF7;
}

static bool is_blank(uint32_t character) {
    return character == ' ' || character == 0xA0 || character == 0x202F || character == 0x3000 ||
           (character >= 0x2000 && character <= 0x200A);
}

static Gap skip_gap(Text text, size_t *offset) {
    Gap gap = *offset == 0 ? GAP_LINE : GAP_NONE;
    while (*offset < text.length) {
        size_t next = *offset;
        uint32_t character = utf8_next(text, &next);
        if (character == '\n' || character == '\r') {
            gap = GAP_LINE;
        } else if (character != '\t' && !is_blank(character)) {
            break;
        } else if (gap != GAP_LINE) {
            gap = gap == GAP_NONE && character != '\t' ? GAP_SPACE : GAP_WIDE;
        }
        *offset = next;
    }
    return gap;
}

static size_t read_digits(Text text, size_t start, Piece *piece) {
    size_t end = start;
    for (; end < text.length && ascii_is_digit(text.bytes[end]); end++) {
        piece->value = end - start < 9 ? piece->value * 10 + (text.bytes[end] - '0') : -1;
    }
    piece->kind = PIECE_DIGITS;
    return end;
}

static size_t read_word(Text text, size_t start, Piece *piece) {
    size_t end = start;
    for (size_t next = end; next < text.length && is_letter(utf8_next(text, &next));) {
        end = next;
    }
    piece->kind = PIECE_WORD;
    piece->is_word = true;
    piece->text = text_slice(text, start, end);
    piece_classify(piece);
    return end;
}

static void read_mark(uint32_t character, Piece *piece) {
    bool is_currency = character == '$' || character == 0xA3 || character == 0xA5 ||
                       (character >= 0x20A0 && character <= 0x20C0);
    if ((character >= 0x2010 && character <= 0x2014) || character == 0x2212) {
        character = '-';
    } else if (character == 0x2019) {
        character = '\'';
    }
    piece->kind = is_currency ? PIECE_CURRENCY : PIECE_MARK;
    piece->value = (int32_t)character;
}

void pieces_split(Text text, Buffer *pieces) {
    size_t offset = 0;
    for (Gap gap = skip_gap(text, &offset); offset < text.length; gap = skip_gap(text, &offset)) {
        Piece *piece = BUFFER_PUSH(pieces, Piece);
        if (!piece) {
            return;
        }
        *piece = (Piece){.gap = (uint8_t)gap};
        size_t start = offset;
        uint32_t character = utf8_next(text, &offset);
        if (ascii_is_digit(text.bytes[start])) {
            offset = read_digits(text, start, piece);
        } else if (is_letter(character)) {
            offset = read_word(text, start, piece);
        } else {
            read_mark(character, piece);
        }
        piece->text = text_slice(text, start, offset);
    }
}

bool piece_is(const Piece *piece, const char *words) {
    while (piece->is_word && *words) {
        size_t length = 0;
        while (words[length] && words[length] != ' ') {
            length++;
        }
        if (length == piece->text.length &&
            text_equal_ignoring_case(piece->text, (Text){words, length})) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

void pieces_take(QuantityScan *scan, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        scan->pieces[i].is_taken = true;
    }
}
