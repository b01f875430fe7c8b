/* The rules for one label: contexts (RFC 5892, appendix A) and direction (RFC 5893). */
#include "format/idna.h"
#include "text/unicode.h"

enum {
    MIDDLE_DOT = 0xB7,
    GREEK_KERAIA = 0x375,
    HEBREW_GERESH = 0x5F3,
    HEBREW_GERSHAYIM = 0x5F4,
    ARABIC_ZERO = 0x660,
    EXTENDED_ARABIC_ZERO = 0x6F0,
    ZERO_WIDTH_NON_JOINER = 0x200C,
    ZERO_WIDTH_JOINER = 0x200D,
    KATAKANA_MIDDLE_DOT = 0x30FB,

    VIRAMA_CLASS = 9,
};

static bool is_between_joining_letters(const Label *label, size_t index) {
    unsigned before = IDNA_TRANSPARENT;
    for (size_t place = index; place > 0 && (before & IDNA_TRANSPARENT); place--) {
        before = idna_traits(label->points[place - 1]);
    }
    unsigned after = IDNA_TRANSPARENT;
    for (size_t place = index + 1; place < label->length && (after & IDNA_TRANSPARENT); place++) {
        after = idna_traits(label->points[place]);
    }
    return (before & IDNA_JOINS_NEXT) && (after & IDNA_JOINS_PREVIOUS);
}

static bool has_japanese(const Label *label) {
    for (size_t index = 0; index < label->length; index++) {
        uint32_t point = label->points[index];
        if (unicode_script_is(point, "Hira") || unicode_script_is(point, "Kana") ||
            unicode_script_is(point, "Hani")) {
            return true;
        }
    }
    return false;
}

static bool has_digit(const Label *label, uint32_t zero) {
    for (size_t index = 0; index < label->length; index++) {
        if (label->points[index] >= zero && label->points[index] <= zero + 9) {
            return true;
        }
    }
    return false;
}

static bool fits_context(const Label *label, size_t index) {
    uint32_t before = index > 0 ? label->points[index - 1] : 0;
    uint32_t after = index + 1 < label->length ? label->points[index + 1] : 0;
    switch (label->points[index]) {
    case '-':
        return before && after && !(index == 2 && after == '-');
    case MIDDLE_DOT:
        return before == 'l' && after == 'l';
    case GREEK_KERAIA:
        return unicode_script_is(after, "Grek");
    case HEBREW_GERESH:
    case HEBREW_GERSHAYIM:
        return unicode_script_is(before, "Hebr");
    case ZERO_WIDTH_NON_JOINER:
        return idna_combining_class(before) == VIRAMA_CLASS ||
               is_between_joining_letters(label, index);
    case ZERO_WIDTH_JOINER:
        return idna_combining_class(before) == VIRAMA_CLASS;
    case KATAKANA_MIDDLE_DOT:
        return has_japanese(label);
    default:
        return true;
    }
}

bool idna_is_permitted(const Label *label) {
    for (size_t index = 0; index < label->length; index++) {
        if (!(idna_traits(label->points[index]) & IDNA_ALLOWED) || !fits_context(label, index)) {
            return false;
        }
    }
    return !unicode_is_mark(label->points[0]) &&
           !(has_digit(label, ARABIC_ZERO) && has_digit(label, EXTENDED_ARABIC_ZERO));
}

static unsigned bidi_class(uint32_t point) {
    return idna_traits(point) & BIDI_MASK;
}

static bool has_class(const Label *label, unsigned wanted) {
    for (size_t index = 0; index < label->length; index++) {
        if (bidi_class(label->points[index]) == wanted) {
            return true;
        }
    }
    return false;
}

bool idna_is_right_to_left(const Label *label) {
    return has_class(label, BIDI_RIGHT_TO_LEFT) || has_class(label, BIDI_ARABIC_NUMBER);
}

bool idna_meets_bidi_rule(const Label *label) {
    size_t end = label->length - 1;
    while (end > 0 && bidi_class(label->points[end]) == BIDI_MARK) {
        end--;
    }
    unsigned first = bidi_class(label->points[0]);
    unsigned last = bidi_class(label->points[end]);
    bool ends_well = last == first || last == BIDI_EUROPEAN_NUMBER || last == BIDI_ARABIC_NUMBER;
    if (first == BIDI_LEFT_TO_RIGHT) {
        return ends_well && !idna_is_right_to_left(label);
    }
    return first == BIDI_RIGHT_TO_LEFT && ends_well && !has_class(label, BIDI_LEFT_TO_RIGHT) &&
           !(has_class(label, BIDI_EUROPEAN_NUMBER) && has_class(label, BIDI_ARABIC_NUMBER));
}
