/* Scans each string once for the bytes with which a known pattern of injection can start, and tries
 * the patterns only at those places. */
#include "guard/shapes.h"

#include "guard/openings.h"
#include "text/utf8.h"
#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 100
};

#define AS_ROW(id, code, severity) {code, severity},
static const struct {
    const char *code;
    Severity severity;
} shapes[] = {INJECTION_SHAPES(AS_ROW)};
_Static_assert(COUNT_OF(shapes) <= 32, "`shapes_seen` has a bit for each shape");

InjectionScanner *injection_scanner_create(const Allocator *allocator, PhraseList allowed_hosts) {
    InjectionScanner *scanner = memory_allocate_zeroed(allocator, sizeof *scanner);
    if (scanner) {
        scanner->allocator = allocator;
        scanner->allowed_hosts = allowed_hosts;
        scanner->folded = buffer_make(allocator);
        scanner->decoded = buffer_make(allocator);
        overrides_prepare(scanner);
    }
    return scanner;
}

void injection_scanner_destroy(InjectionScanner *scanner) {
    if (scanner) {
        buffer_free(&scanner->folded);
        buffer_free(&scanner->decoded);
        memory_release(scanner->allocator, scanner);
    }
}

/* An excerpt may be of a folded copy, and is then looked for in the text itself. */
static size_t offset_of(Text excerpt, Text text) {
    size_t offset = (uintptr_t)excerpt.bytes - (uintptr_t)text.bytes;
    if (offset >= text.length) {
        offset = excerpt.length > 0 ? text_find(text, excerpt) : 0;
    }
    return offset == TEXT_NOT_FOUND ? 0 : offset;
}

void shape_report(InjectionScanner *scanner, InjectionShape shape, const char *claim,
                  Text excerpt) {
    Sighted *sighted = &scanner->sighted;
    if (sighted->shapes_seen & 1U << shape) {
        return;
    }
    sighted->shapes_seen |= 1U << shape;
    const char *code = shapes[shape].code;
    Severity severity =
        signal_filter_apply(scanner->filter, code, shapes[shape].severity, sighted->string);
    FindingList *findings = scanner->findings;
    if (finding_begin(findings, LAYER_INJECTION, code, severity, sighted->string)) {
        excerpt = utf8_prefix(excerpt, EXCERPT_CHARACTERS);
        buffer_format(&findings->message, "%s: ", claim);
        json_write_string(&findings->message, excerpt);
        finding_add_text(findings, "excerpt", excerpt);
        if (scanner->is_plain_text) {
            findings->draft.offset = offset_of(excerpt, json_text(sighted->string));
        }
        finding_end(findings);
    }
}

static NEVER_INLINE void check_opening(InjectionScanner *scanner, Text text, size_t offset) {
    char byte = text.bytes[offset];
    if (byte == '<') {
        markup_check_angle(scanner, text, offset);
    } else if (byte == '[') {
        markup_check_bracket(scanner, text, offset);
    } else if (byte == ':') {
        markup_check_colon(scanner, text, offset);
    } else {
        Text phrase = overrides_match(text, offset);
        if (phrase.bytes) {
            shape_report(scanner, SHAPE_OVERRIDE_PHRASE, "the text orders a model about", phrase);
        }
    }
}

/* Whether the string could hold a shape. Most are too short for that. */
static ALWAYS_INLINE bool deserves_sweep(Text text) {
    if (text.length >= LEAST_ORDER_BYTES) {
        return true;
    }
    Openings found = openings_at(text, 0, (Openings){0});
    return found.markup | found.beyond_ascii;
}

/* What a first sweep sees, with no branch on the text. */
typedef struct {
    bool is_beyond_ascii;
    bool may_open_shape;
    bool may_hold_base64;
} Glance;

/* An order has gaps between its words. A run of base64 fills two halves of chunks in a row. */
static ALWAYS_INLINE Glance glance_at(Text text) {
    Glance glance = {false, false, false};
    uint32_t earlier_base64 = 0;
    for (size_t offset = 0; offset < text.length; offset += VECTOR_BYTES) {
        Openings found = openings_at(text, offset, (Openings){0});
        glance.is_beyond_ascii |= found.beyond_ascii != 0;
        glance.may_open_shape |= (found.markup | found.gaps) != 0;
        glance.may_hold_base64 |=
            ((uint16_t)(found.base64 << 8 | earlier_base64 >> 8) == UINT16_MAX) |
            (found.base64 == UINT16_MAX);
        earlier_base64 = found.base64;
    }
    glance.may_hold_base64 &= text.length >= LEAST_BASE64_BYTES;
    return glance;
}

static void check_openings(InjectionScanner *scanner, Text text) {
    Openings found = {0};
    for (size_t offset = 0; offset < text.length; offset += VECTOR_BYTES) {
        found = openings_at(text, offset, found);
        for (uint32_t bits = found.words | found.markup; bits; bits &= bits - 1) {
            unsigned bit = (unsigned)__builtin_ctz(bits);
            if ((found.markup >> bit & 1) ||
                phrase_filter_admits(&scanner->verbs, text.bytes + offset + bit)) {
                check_opening(scanner, text, offset + bit);
            }
        }
    }
}

static NEVER_INLINE void check_string(InjectionScanner *scanner, const JsonValue *string) {
    Glance glance = glance_at(json_text(string));
    Sighted *sighted = &scanner->sighted;
    *sighted = (Sighted){.string = string};
    Text text =
        glance.is_beyond_ascii ? invisible_fold(scanner, json_text(string)) : json_text(string);
    if (glance.is_beyond_ascii || glance.may_open_shape) {
        check_openings(scanner, text);
    }
    if (glance.is_beyond_ascii || glance.may_hold_base64) {
        overrides_check_base64(scanner, text);
    }
    if (sighted->role_marker.bytes && !sighted->has_user_turn) {
        shape_report(scanner, SHAPE_ROLE_MARKER, "a line opens as a turn of a chat",
                     sighted->role_marker);
    }
}

Status injection_check(InjectionScanner *scanner, const JsonValue *root, SignalFilter *filter,
                       FindingList *findings) {
    scanner->filter = filter;
    scanner->findings = findings;
    buffer_clear(&scanner->folded);
    buffer_clear(&scanner->decoded);
    for (const JsonValue *value = root, *end = json_next(root); value != end; value++) {
        if ((value->tag & JSON_STRING) && deserves_sweep(json_text(value))) {
            check_string(scanner, value);
        }
    }
    return scanner->folded.failed || scanner->decoded.failed ? STATUS_NO_MEMORY : STATUS_OK;
}

Status injection_check_text(InjectionScanner *scanner, const JsonValue *string,
                            SignalFilter *filter, FindingList *findings) {
    scanner->is_plain_text = true;
    Status status = injection_check(scanner, string, filter, findings);
    scanner->is_plain_text = false;
    return status;
}
