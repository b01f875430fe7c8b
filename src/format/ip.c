/* IP addresses, by the grammar of RFC 3986, section 3.2.2. */
#include "format/cursor.h"
#include "format/grammars.h"

enum {
    IPV6_GROUPS = 8
};

/* A leading zero is refused, as many parsers would read the number as octal. */
static bool take_octet(Text *rest) {
    Text digits = *rest;
    digits.length = take_while(rest, ascii_is_digit);
    if (digits.length == 0 || digits.length > 3 || (digits.length > 1 && peek(digits) == '0')) {
        return false;
    }
    return digits.length < 3 || text_compare(digits, TEXT("255")) <= 0;
}

bool format_is_ipv4(Text text, Arena *scratch) {
    (void)scratch;
    for (int dot = 0; dot < 3; dot++) {
        if (!take_octet(&text) || !take(&text, '.')) {
            return false;
        }
    }
    return take_octet(&text) && text.length == 0;
}

/* Adds the 16-bit groups of a list without "::" to `*count`. The list may be empty. */
static bool count_groups(Text text, bool may_end_in_ipv4, size_t *count) {
    if (text.length == 0) {
        return true;
    }
    do {
        Text group = text;
        size_t digits = take_while(&text, is_hex_digit);
        if (peek(text) == '.') {
            *count += 2;
            return may_end_in_ipv4 && format_is_ipv4(group, NULL);
        }
        if (digits == 0 || digits > 4) {
            return false;
        }
        ++*count;
    } while (take(&text, ':'));
    return text.length == 0;
}

bool format_is_ipv6(Text text, Arena *scratch) {
    (void)scratch;
    size_t count = 0;
    size_t gap = text_find(text, TEXT("::"));
    if (gap == TEXT_NOT_FOUND) {
        return count_groups(text, true, &count) && count == IPV6_GROUPS;
    }
    return count_groups(text_slice(text, 0, gap), false, &count) &&
           count_groups(text_from(text, gap + 2), true, &count) && count < IPV6_GROUPS;
}
