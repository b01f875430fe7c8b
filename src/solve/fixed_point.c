/* Converts between JSON numbers and fixed point. */
#include "solve/fixed_point.h"

#include "text/decimal_parts.h"

enum {
    FIXED_DIGITS = 15
};

int fixed_places(Text number, int most) {
    DecimalParts parts = decimal_split(number);
    int64_t places = parts.sign == 0 ? 0 : (int64_t)parts.count - decimal_scale(&parts);
    return places > 0 && places <= most ? (int)places : 0;
}

Fixed fixed_from_text(Text number, int places) {
    DecimalParts parts = decimal_split(number);
    if (parts.sign == 0) {
        return (Fixed){0, true};
    }
    int64_t digits = decimal_scale(&parts) + places;
    if (digits > FIXED_DIGITS) {
        return (Fixed){parts.sign * FIXED_MOST, false};
    }
    int64_t whole = digits > 0 ? (int64_t)decimal_take_digits(&parts.digits, (size_t)digits) : 0;
    bool is_exact = (int64_t)parts.count <= digits;
    return (Fixed){parts.sign > 0 ? whole : -whole - !is_exact, is_exact};
}

void fixed_write(Buffer *out, int64_t number, int places) {
    uint64_t magnitude = (uint64_t)(number < 0 ? -number : number);
    uint64_t one = 1;
    for (int place = 0; place < places; place++) {
        one *= 10;
    }
    buffer_append_string(out, number < 0 ? "-" : "");
    buffer_append_unsigned(out, magnitude / one);
    magnitude %= one;
    buffer_append_string(out, magnitude > 0 ? "." : "");
    while (magnitude > 0 && one >= 10) {
        one /= 10;
        buffer_append_byte(out, (char)('0' + magnitude / one));
        magnitude %= one;
    }
}

int64_t fixed_floor_quotient(int64_t number, int64_t divisor) {
    return number / divisor - (number % divisor < 0);
}

int64_t fixed_common_multiple(int64_t left, int64_t right) {
    if (left == 0) {
        return right;
    }
    int64_t common = left;
    for (int64_t rest = right; rest != 0;) {
        int64_t next = common % rest;
        common = rest;
        rest = next;
    }
    return right <= 0 || left / common > FIXED_MOST / right ? FIXED_MOST : left / common * right;
}
