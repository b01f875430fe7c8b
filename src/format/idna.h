/* Labels of internationalised domain names (IDNA2008, RFC 5890 to 5893). */
#ifndef ASSAY_FORMAT_IDNA_H
#define ASSAY_FORMAT_IDNA_H

#include "base/text.h"

enum {
    MAX_LABEL = 63 /* In bytes of the ASCII form. A label never has more code points than that. */
};

typedef struct {
    uint32_t points[MAX_LABEL];
    size_t length;
} Label;

/* The traits of a code point: a bidirectional class in the low bits, and flags. */
enum {
    BIDI_NEUTRAL,
    BIDI_LEFT_TO_RIGHT,
    BIDI_RIGHT_TO_LEFT,
    BIDI_ARABIC_NUMBER,
    BIDI_EUROPEAN_NUMBER,
    BIDI_MARK,
    BIDI_MASK = 7,

    IDNA_ALLOWED = 1 << 3,     /* PVALID, CONTEXTJ or CONTEXTO. The others have no traits. */
    IDNA_MAY_COMPOSE = 1 << 4, /* May compose with an earlier character. */
    IDNA_JOINS_NEXT = 1 << 5,
    IDNA_JOINS_PREVIOUS = 1 << 6,
    IDNA_TRANSPARENT = 1 << 7, /* Ignored when deciding whether letters join. */
};

unsigned idna_traits(uint32_t point);
unsigned idna_combining_class(uint32_t point);

/* Whether a label of allowed code points is in Normalization Form C. */
bool idna_is_normalized(const Label *label);

/* RFC 5891, sections 4.2.2 to 4.2.3.3: code points, hyphens, leading marks and contexts.
 * Here and below, the label is not empty. */
bool idna_is_permitted(const Label *label);

/* RFC 5893: in a name that has a right-to-left label, every label must meet the rule. */
bool idna_is_right_to_left(const Label *label);
bool idna_meets_bidi_rule(const Label *label);

/* RFC 3492, in lower case and without the prefix. Both fail if the result exceeds MAX_LABEL. */
bool punycode_encode(const Label *label, Label *encoded);
bool punycode_decode(const Label *encoded, Label *label);

static inline bool label_append(Label *label, uint32_t point) {
    if (label->length == MAX_LABEL) {
        return false;
    }
    label->points[label->length++] = point;
    return true;
}

#endif
