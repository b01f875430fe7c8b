/* Host names (RFC 1123, section 2.1) and internationalised ones (RFC 5890, section 2.3.2.3). */
#include "format/cursor.h"
#include "format/grammars.h"
#include "format/idna.h"
#include "text/utf8.h"

enum {
    MAX_NAME = 253,
    PREFIX_LENGTH = 4 /* Of "xn--". */
};

typedef struct {
    bool allows_unicode;
    bool allows_wide_dots;
    bool allows_unnormalized;
} NameRules;

/* What the labels so far add up to. */
typedef struct {
    size_t length; /* Of the ASCII form. */
    bool has_right_to_left;
    bool breaks_bidi_rule;
} Name;

static bool is_plain_byte(char byte) {
    return ascii_is_alphanumeric(byte) || byte == '-';
}

static bool take_dot(Text *rest, NameRules rules) {
    if (take(rest, '.')) {
        return true;
    }
    /* The ideographic, the fullwidth and the halfwidth ideographic full stop. */
    size_t width = 0;
    uint32_t point = rules.allows_wide_dots && rest->length > 0 ? utf8_next(*rest, &width) : 0;
    if (point != 0x3002 && point != 0xFF0E && point != 0xFF61) {
        return false;
    }
    advance(rest, width);
    return true;
}

static bool ends_label(Text rest, NameRules rules) {
    return rest.length == 0 || take_dot(&rest, rules);
}

/* Also writes the label's Punycode to `*encoded`. */
static bool add_u_label(Name *name, const Label *label, Label *encoded) {
    if (!idna_is_permitted(label) || !punycode_encode(label, encoded)) {
        return false;
    }
    name->length += PREFIX_LENGTH + encoded->length;
    name->has_right_to_left |= idna_is_right_to_left(label);
    name->breaks_bidi_rule |= !idna_meets_bidi_rule(label);
    return PREFIX_LENGTH + encoded->length <= MAX_LABEL;
}

/* An A-label is the one encoding of a valid U-label (RFC 5891, section 5.3). As `punycode` is not
 * empty and does not end in a hyphen, it decodes to more than ASCII. */
static bool add_a_label(Name *name, Text punycode) {
    Label written = {.length = punycode.length};
    for (size_t index = 0; index < punycode.length; index++) {
        written.points[index] = (uint32_t)ascii_to_lower(punycode.bytes[index]);
    }
    Label label, encoded;
    return punycode_decode(&written, &label) && add_u_label(name, &label, &encoded) &&
           idna_is_normalized(&label) && encoded.length == written.length &&
           memcmp(encoded.points, written.points, written.length * sizeof *written.points) == 0;
}

static bool add_ascii_label(Name *name, Text text) {
    if (text.length == 0 || text.length > MAX_LABEL || text.bytes[0] == '-' ||
        text.bytes[text.length - 1] == '-') {
        return false;
    }
    if (take_prefix_ignoring_case(&text, TEXT("xn--"))) {
        return add_a_label(name, text);
    }
    name->length += text.length;
    name->breaks_bidi_rule |= ascii_is_digit(text.bytes[0]);
    return true;
}

static bool take_u_label(Text *rest, NameRules rules, Name *name) {
    Label label = {.length = 0};
    while (!ends_label(*rest, rules)) {
        size_t width = 0;
        if (!label_append(&label, utf8_next(*rest, &width))) {
            return false;
        }
        advance(rest, width);
    }
    Label encoded;
    return add_u_label(name, &label, &encoded) &&
           (rules.allows_unnormalized || idna_is_normalized(&label));
}

static bool take_label(Text *rest, NameRules rules, Name *name) {
    Text start = *rest;
    size_t length = take_while(rest, is_plain_byte);
    if (ends_label(*rest, rules)) {
        return add_ascii_label(name, text_slice(start, 0, length));
    }
    *rest = start;
    return rules.allows_unicode && take_u_label(rest, rules, name);
}

static bool is_name(Text text, NameRules rules) {
    Name name = {0};
    while (take_label(&text, rules, &name) && name.length <= MAX_NAME) {
        if (!take_dot(&text, rules)) {
            return !(name.has_right_to_left && name.breaks_bidi_rule);
        }
        name.length++;
    }
    return false;
}

bool format_is_hostname(Text text, Arena *scratch) {
    (void)scratch;
    return is_name(text, (NameRules){.allows_unicode = false});
}

bool format_is_idn_hostname(Text text, Arena *scratch) {
    (void)scratch;
    return is_name(text, (NameRules){.allows_unicode = true, .allows_wide_dots = true});
}

bool format_is_idn_mail_domain(Text text) {
    return is_name(text, (NameRules){.allows_unicode = true, .allows_unnormalized = true});
}
