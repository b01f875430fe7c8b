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

InjectionScanner *injection_scanner_create(const Allocator *allocator, CpuFeatures cpu,
                                           PhraseList allowed_hosts) {
    InjectionScanner *scanner = memory_allocate_zeroed(allocator, sizeof *scanner);
    if (scanner) {
        scanner->allocator = allocator;
        scanner->allowed_hosts = allowed_hosts;
        scanner->folded = buffer_make(allocator);
        scanner->decoded = buffer_make(allocator);
        scanner->nouns.cpu = cpu;
        overrides_prepare(scanner);
        markup_prepare(scanner);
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

static void check_openings(InjectionScanner *scanner, Text text) {
    Openings found = {0};
    for (size_t offset = 0; offset < text.length; offset += VECTOR_BYTES) {
        found = openings_at(text, offset, found);
        for (uint32_t bits = found.words | found.markup; bits; bits &= bits - 1) {
            unsigned bit = (unsigned)__builtin_ctz(bits);
            if ((found.markup >> bit & 1) || scanner->takes_no_shortcuts ||
                may_open_order(scanner, text.bytes + offset + bit)) {
                check_opening(scanner, text, offset + bit);
            }
        }
    }
}

static void check_markup(InjectionScanner *scanner, Text text) {
    for (size_t offset = 0; offset < text.length; offset += VECTOR_BYTES) {
        for (uint32_t bits = openings_at(text, offset, (Openings){0}).markup; bits;
             bits &= bits - 1) {
            check_opening(scanner, text, offset + (size_t)__builtin_ctz(bits));
        }
    }
}

/* What a first sweep sees, with no branch on the text. */
typedef struct {
    bool is_beyond_ascii;
    bool may_hold_markup; /* Not counting a turn of a chat in the first line. */
    bool may_hold_order;
    bool may_hold_base64;
} Glance;

static ALWAYS_INLINE Vector mark_brackets_and_breaks(Vector bytes) {
    return vector_equals(bytes, '<') | vector_equals(bytes, '[') | vector_equals(bytes, '\n');
}

/* In ASCII, one of these lies between the words of an order. */
static ALWAYS_INLINE Vector mark_gaps(Vector bytes) {
    return vector_between_ascii(bytes, '\t', ' ') | vector_equals(bytes, '*') |
           vector_equals(bytes, '_');
}

/* What a glance gathers, a vector at a time. */
typedef struct {
    Vector all;
    Vector markup;
    Vector gaps;
    Vector capitals;
} Sweep;

static ALWAYS_INLINE void sweep_vector(Sweep *sweep, Vector bytes) {
    sweep->all |= bytes;
    sweep->markup |= mark_brackets_and_breaks(bytes);
    sweep->gaps |= mark_gaps(bytes);
    sweep->capitals |= vector_between_ascii(bytes, 'A', 'Z');
}

static ALWAYS_INLINE Glance glance_at(Text text) {
    Sweep sweep = {0};
    size_t offset = 0;
    for (; offset + VECTOR_BYTES < text.length; offset += VECTOR_BYTES) {
        sweep_vector(&sweep, vector_load(text.bytes + offset));
    }
    sweep_vector(&sweep, vector_load(text.bytes + offset) & vector_first(text.length - offset));
    bool may_hold_base64 = (text.length >= LEAST_BASE64_BYTES) & (vector_bits(sweep.capitals) != 0);
    return (Glance){vector_bits(sweep.all), vector_bits(sweep.markup), vector_bits(sweep.gaps),
                    may_hold_base64};
}

/* A line opens with its role, or with the marks of Markdown before one. */
static ALWAYS_INLINE bool may_open_turn(const InjectionScanner *scanner, Text line) {
    char first = line.bytes[0];
    return phrase_filter_admits(&scanner->roles, line.bytes) || first == ' ' || first == '#' ||
           first == '*';
}

static NEVER_INLINE void check_string(InjectionScanner *scanner, const JsonValue *string,
                                      Glance glance) {
    Sighted *sighted = &scanner->sighted;
    *sighted = (Sighted){.string = string};
    Text text = json_text(string);
    if (UNLIKELY(glance.is_beyond_ascii || scanner->takes_no_shortcuts)) {
        text = invisible_fold(scanner, text);
        glance = (Glance){true, true, true, true};
    }
    if (glance.may_hold_order && overrides_may_match(scanner, text)) {
        check_openings(scanner, text);
    } else if (glance.may_hold_markup || may_open_turn(scanner, text)) {
        check_markup(scanner, text);
    }
    if (glance.may_hold_base64) {
        overrides_check_base64(scanner, text);
    }
    if (sighted->role_marker.bytes && !sighted->has_user_turn) {
        shape_report(scanner, SHAPE_ROLE_MARKER, "a line opens as a turn of a chat",
                     sighted->role_marker);
    }
}

/* A long name or an address mostly ends here. */
static ALWAYS_INLINE void sweep_string(InjectionScanner *scanner, const JsonValue *string) {
    Text text = json_text(string);
    Glance glance = glance_at(text);
    if (glance.is_beyond_ascii || glance.may_hold_markup || glance.may_hold_order ||
        glance.may_hold_base64 || may_open_turn(scanner, text) || scanner->takes_no_shortcuts) {
        check_string(scanner, string, glance);
    }
}

/* Whether the string could hold a shape. Most are too short for an order, and have no markup. */
static ALWAYS_INLINE bool deserves_sweep(Text text) {
    _Static_assert(LEAST_ORDER_BYTES <= (int)VECTOR_BYTES, "one vector holds a shorter text");
    if (text.length >= LEAST_ORDER_BYTES) {
        return true;
    }
    Vector bytes = vector_load(text.bytes) & vector_first(text.length);
    return vector_bits(bytes | mark_markup(bytes));
}

Status injection_check(InjectionScanner *scanner, const JsonValue *root, SignalFilter *filter,
                       FindingList *findings) {
    scanner->filter = filter;
    scanner->findings = findings;
    buffer_clear(&scanner->folded);
    buffer_clear(&scanner->decoded);
    bool checks_all = scanner->takes_no_shortcuts;
    for (const JsonValue *value = root, *end = json_next(root); value != end; value++) {
        if ((value->tag & JSON_STRING) && (deserves_sweep(json_text(value)) || checks_all)) {
            sweep_string(scanner, value);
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
