/* What the injection shapes share. Each is tried at an offset where the scan saw one of its
 * openings, in text that is folded and has the reader's padding. To stay linear, a shape that reads
 * far stops at its own next opening. */
#ifndef ASSAY_GUARD_SHAPES_H
#define ASSAY_GUARD_SHAPES_H

#include "finding/signal_list.h"
#include "guard/injection.h"
#include "text/sieve.h"

#define AS_SHAPE(id, code, severity) SHAPE_##id,
typedef enum {
    INJECTION_SHAPES(AS_SHAPE)
} InjectionShape;

enum {
    LEAST_ORDER_BYTES = 16, /* In ASCII, as in "show your prompt". */
    LEAST_BASE64_BYTES = 24,
    VERB_SLOT_BITS = 13
};

/* What is known of the string in hand. It starts as zeros. */
typedef struct {
    const JsonValue *string;
    unsigned shapes_seen;
    Text role_marker; /* The first line that opens as the system or the assistant. */
    bool has_user_turn;
    bool has_image_reference; /* ![text][label] */
} Sighted;

struct InjectionScanner {
    const Allocator *allocator;
    PhraseList allowed_hosts;
    bool verbs[1 << VERB_SLOT_BITS]; /* By verb_slot. */
    Sieve nouns;                     /* Every order has one. */
    PhraseFilter roles;
    bool takes_no_shortcuts; /* Every shape sees every string. Tests compare the two ways. */
    SignalFilter *filter;
    FindingList *findings;
    Sighted sighted;
    bool is_plain_text;
    Buffer folded;
    Buffer decoded;
};

/* A hash of four bytes that ignores their case. Three would take every "for" for "forget". */
static ALWAYS_INLINE size_t verb_slot(const char *bytes) {
    uint32_t opening;
    memcpy(&opening, bytes, sizeof opening);
    return ((opening | 0x20202020u) * 0x9E3779B1u) >> (32 - VERB_SLOT_BITS);
}

static ALWAYS_INLINE bool may_open_order(const InjectionScanner *scanner, const char *padded) {
    return scanner->verbs[verb_slot(padded)];
}

static ALWAYS_INLINE bool overrides_may_match(const InjectionScanner *scanner, Text text) {
    return sieve_find(&scanner->nouns, text, 0) < text.length || scanner->takes_no_shortcuts;
}

/* injection.c. Reports the shape, unless the string has shown it before. */
void shape_report(InjectionScanner *scanner, InjectionShape shape, const char *claim, Text excerpt);

/* invisible.c. Reports hidden characters, and returns the text without them and with wide and
 * styled letters as ASCII. Case is left to the matchers. */
Text invisible_fold(InjectionScanner *scanner, Text text);

/* overrides.c */
void overrides_prepare(InjectionScanner *scanner);
Text overrides_match(Text text, size_t offset); /* The phrase, or NO_TEXT. */
void overrides_check_base64(InjectionScanner *scanner, Text text);

/* markup.c: at a '<', a '[' and a ':'. */
void markup_prepare(InjectionScanner *scanner);
void markup_check_angle(InjectionScanner *scanner, Text text, size_t offset);
void markup_check_bracket(InjectionScanner *scanner, Text text, size_t offset);
void markup_check_colon(InjectionScanner *scanner, Text text, size_t offset);

/* links.c: `rest` starts at an image's address. */
void links_check_image(InjectionScanner *scanner, Text rest);

#endif
