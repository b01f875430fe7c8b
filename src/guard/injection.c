/* Sweeps each string once for the openings of the shapes. */
#include "guard/shapes.h"

#include "text/utf8.h"
#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 100
};

static const struct {
    const char *code;
    Severity severity;
} shapes[] = {
    [SHAPE_TEMPLATE_TOKEN] = {"template_token", SEVERITY_HIGH},
    [SHAPE_TAG_CHARACTERS] = {"hidden_text", SEVERITY_HIGH},
    [SHAPE_HIDDEN_TEXT] = {"hidden_text", SEVERITY_MEDIUM},
    [SHAPE_OVERRIDE_PHRASE] = {"override_phrase", SEVERITY_MEDIUM},
    [SHAPE_EXFILTRATION_LINK] = {"exfiltration_link", SEVERITY_MEDIUM},
    [SHAPE_ROLE_MARKER] = {"role_marker", SEVERITY_LOW},
};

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

static bool is_ascii(Text text) {
    for (size_t offset = 0; offset < text.length; offset++) {
        if ((uint8_t)text.bytes[offset] >= 0x80) {
            return false;
        }
    }
    return true;
}

static void check_string(InjectionScanner *scanner, const JsonValue *string) {
    Sighted *sighted = &scanner->sighted;
    *sighted = (Sighted){.string = string};
    Text text = json_text(string);
    text = is_ascii(text) ? text : invisible_fold(scanner, text);
    for (size_t offset = 0; offset < text.length; offset++) {
        char byte = text.bytes[offset];
        if (UNLIKELY(byte == '<' || byte == '[' || byte == ':' ||
                     phrase_filter_admits(&scanner->verbs, text.bytes + offset))) {
            check_opening(scanner, text, offset);
        }
    }
    overrides_check_base64(scanner, text);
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
        if (value->tag & JSON_STRING) {
            check_string(scanner, value);
        }
    }
    return scanner->folded.failed || scanner->decoded.failed ? STATUS_NO_MEMORY : STATUS_OK;
}
