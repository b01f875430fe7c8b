/* URIs (RFC 3986), IRIs (RFC 3987) and URI templates (RFC 6570). */
#include "format/cursor.h"
#include "format/grammars.h"
#include "text/utf8.h"

/* Classes of characters. A component is a set of them, besides percent escapes. */
enum {
    PLAIN = 1 << 0, /* `unreserved` and `sub-delims`. */
    COLON = 1 << 1,
    AT = 1 << 2,
    SLASH = 1 << 3,
    QUESTION = 1 << 4,
    OTHER_DELIMITER = 1 << 5,
    INTERNATIONAL = 1 << 6, /* `ucschar` */
    PRIVATE = 1 << 7,       /* `iprivate` */

    PATH = PLAIN | COLON | AT | SLASH,
    TEMPLATE_LITERAL = PATH | QUESTION | OTHER_DELIMITER | INTERNATIONAL | PRIVATE,
};

static const uint8_t punctuation[0x80] = {
    ['-'] = PLAIN,
    ['.'] = PLAIN,
    ['_'] = PLAIN,
    ['~'] = PLAIN,
    ['!'] = PLAIN,
    ['$'] = PLAIN,
    ['&'] = PLAIN,
    ['\''] = PLAIN,
    ['('] = PLAIN,
    [')'] = PLAIN,
    ['*'] = PLAIN,
    ['+'] = PLAIN,
    [','] = PLAIN,
    [';'] = PLAIN,
    ['='] = PLAIN,
    [':'] = COLON,
    ['@'] = AT,
    ['/'] = SLASH,
    ['?'] = QUESTION,
    ['#'] = OTHER_DELIMITER,
    ['['] = OTHER_DELIMITER,
    [']'] = OTHER_DELIMITER,
};

static unsigned class_of(uint32_t point) {
    if (point < 0x80) {
        return ascii_is_alphanumeric((char)point) ? PLAIN : punctuation[point];
    }
    if (point < 0xA0 || is_surrogate(point) || (point >= 0xFDD0 && point <= 0xFDEF) ||
        (point >= 0xFFF0 && point <= 0xFFFF) || (point & 0xFFFF) >= 0xFFFE ||
        (point >= 0xE0000 && point < 0xE1000)) {
        return 0;
    }
    return (point >= 0xE000 && point <= 0xF8FF) || point >= 0xF0000 ? PRIVATE : INTERNATIONAL;
}

static bool take_escape(Text *rest) {
    if (rest->length < 3 || rest->bytes[0] != '%' || !is_hex_digit(rest->bytes[1]) ||
        !is_hex_digit(rest->bytes[2])) {
        return false;
    }
    advance(rest, 3);
    return true;
}

static void take_component(Text *rest, unsigned classes) {
    while (rest->length > 0) {
        size_t width = 0;
        if (class_of(utf8_next(*rest, &width)) & classes) {
            advance(rest, width);
        } else if (!take_escape(rest)) {
            return;
        }
    }
}

static bool is_scheme_byte(char byte) {
    return ascii_is_alphanumeric(byte) || is_one_of(byte, "+-.");
}

/* Takes nothing unless there is a scheme and its colon. */
static bool take_scheme(Text *rest) {
    Text after = *rest;
    take_while(&after, is_scheme_byte);
    if (!ascii_is_letter(peek(*rest)) || !take(&after, ':')) {
        return false;
    }
    *rest = after;
    return true;
}

static bool is_literal_byte(char byte) {
    return class_of((uint8_t)byte) & (PLAIN | COLON);
}

/* Takes what follows the opening bracket: an IPv6 address, or one of a future version. */
static bool take_ip_literal(Text *rest) {
    Text address = *rest;
    address.length = take_while(rest, is_literal_byte);
    if (!take(rest, ']')) {
        return false;
    }
    if (take(&address, 'v') || take(&address, 'V')) {
        return take_while(&address, is_hex_digit) > 0 && take(&address, '.') && address.length > 0;
    }
    return format_is_ipv6(address, NULL);
}

static bool take_authority(Text *rest, unsigned extra) {
    Text after_user = *rest;
    take_component(&after_user, PLAIN | COLON | extra);
    if (take(&after_user, '@')) {
        *rest = after_user;
    }
    if (!take(rest, '[')) {
        take_component(rest, PLAIN | extra);
    } else if (!take_ip_literal(rest)) {
        return false;
    }
    if (take(rest, ':')) {
        take_while(rest, ascii_is_digit);
    }
    return rest->length == 0 || is_one_of(peek(*rest), "/?#");
}

/* `extra` is INTERNATIONAL for an IRI, else 0. */
static bool is_reference(Text text, bool needs_scheme, unsigned extra) {
    bool has_scheme = take_scheme(&text);
    if (needs_scheme && !has_scheme) {
        return false;
    }
    if (text_starts_with(text, TEXT("//"))) {
        advance(&text, 2);
        if (!take_authority(&text, extra)) {
            return false;
        }
    } else if (!has_scheme) {
        /* A colon in the first segment would read as the end of a scheme. */
        take_component(&text, PLAIN | AT | extra);
        if (peek(text) == ':') {
            return false;
        }
    }
    take_component(&text, PATH | extra);
    if (take(&text, '?')) {
        take_component(&text, PATH | QUESTION | (extra ? extra | PRIVATE : 0));
    }
    if (take(&text, '#')) {
        take_component(&text, PATH | QUESTION | extra);
    }
    return text.length == 0;
}

bool format_is_uri(Text text, Arena *scratch) {
    (void)scratch;
    return is_reference(text, true, 0);
}

bool format_is_uri_reference(Text text, Arena *scratch) {
    (void)scratch;
    return is_reference(text, false, 0);
}

bool format_is_iri(Text text, Arena *scratch) {
    (void)scratch;
    return is_reference(text, true, INTERNATIONAL);
}

bool format_is_iri_reference(Text text, Arena *scratch) {
    (void)scratch;
    return is_reference(text, false, INTERNATIONAL);
}

static bool take_variable_name(Text *rest) {
    do {
        size_t pieces = 0;
        while (take_while(rest, ascii_is_alphanumeric) > 0 || take(rest, '_') ||
               take_escape(rest)) {
            pieces++;
        }
        if (pieces == 0) {
            return false;
        }
    } while (take(rest, '.'));
    return true;
}

/* Takes "*", a length from ":1" to ":9999", or nothing. */
static bool take_modifier(Text *rest) {
    if (take(rest, '*') || !take(rest, ':')) {
        return true;
    }
    size_t digits = peek(*rest) == '0' ? 0 : take_while(rest, ascii_is_digit);
    return digits >= 1 && digits <= 4;
}

/* Takes what follows the opening brace. The reserved operators belong to no level of template. */
static bool take_expression(Text *rest) {
    if (is_one_of(peek(*rest), "+#./;?&")) {
        advance(rest, 1);
    }
    do {
        if (!take_variable_name(rest) || !take_modifier(rest)) {
            return false;
        }
    } while (take(rest, ','));
    return take(rest, '}');
}

bool format_is_uri_template(Text text, Arena *scratch) {
    (void)scratch;
    take_component(&text, TEMPLATE_LITERAL);
    while (take(&text, '{')) {
        if (!take_expression(&text)) {
            return false;
        }
        take_component(&text, TEMPLATE_LITERAL);
    }
    return text.length == 0;
}
