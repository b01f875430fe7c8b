/* The escapes of RFC 8259, section 7. */
#include "json/escape.h"

enum {
    UNIT_ESCAPE_BYTES = 6
};

static Escape decode_unit(const char *escape) {
    uint32_t unit = 0;
    for (size_t index = 2; index < UNIT_ESCAPE_BYTES; index++) {
        int digit = ascii_hex_value(escape[index]);
        if (digit < 0) {
            return (Escape){.length = index};
        }
        unit = unit << 4 | (uint32_t)digit;
    }
    return (Escape){true, unit, UNIT_ESCAPE_BYTES};
}

static Escape decode_unicode(const char *escape) {
    Escape high = decode_unit(escape);
    const char *next = escape + UNIT_ESCAPE_BYTES;
    if ((high.code_point & 0xFC00) != 0xD800 || next[0] != '\\' || next[1] != 'u') {
        return high;
    }
    Escape low = decode_unit(next);
    if ((low.code_point & 0xFC00) != 0xDC00) {
        return high;
    }
    uint32_t above = (high.code_point & 0x3FF) << 10 | (low.code_point & 0x3FF);
    return (Escape){true, 0x10000 + above, high.length + low.length};
}

const uint8_t json_short_escapes[256] = {
    ['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
    ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t',
};

Escape json_decode_escape(const char *padded) {
    uint8_t meaning = json_short_escapes[(uint8_t)padded[1]];
    if (meaning) {
        return (Escape){true, meaning, 2};
    }
    return padded[1] == 'u' ? decode_unicode(padded) : (Escape){.length = 1};
}
