/* How signals are reported, and how they add up to a verdict. */
#include "content/scanner.h"

#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 60
};

#define AS_ROW(id, code, kind) {code, kind},
static const struct {
    const char *code;
    SignalKind kind;
} signal_table[] = {CONTENT_SIGNALS(AS_ROW)};

bool signal_begin(ContentScanner *scanner, Signal signal, Severity severity, const JsonValue *at) {
    Evidence *evidence = &scanner->evidence;
    severity =
        signal_filter_apply(scanner->request->filter, signal_table[signal].code, severity, at);
    if (severity > evidence->worst) {
        evidence->worst = severity;
    }
    if (severity == SEVERITY_MEDIUM) {
        evidence->medium_kinds |= signal_table[signal].kind;
    }
    return finding_begin(scanner->findings, LAYER_CONTENT, signal_table[signal].code, severity, at);
}

ContentVerdict signals_verdict(const ContentScanner *scanner) {
    const Evidence *evidence = &scanner->evidence;
    bool has_two_kinds = (evidence->medium_kinds & (evidence->medium_kinds - 1)) != 0;
    if (evidence->worst == SEVERITY_HIGH || has_two_kinds) {
        return CONTENT_EMPTY;
    }
    Severity least_thin = scanner->request->is_strict ? SEVERITY_LOW : SEVERITY_MEDIUM;
    return evidence->worst >= least_thin ? CONTENT_THIN : CONTENT_PRESENT;
}

void signal_quote(ContentScanner *scanner, const JsonValue *value) {
    Buffer *message = &scanner->findings->message;
    size_t start = message->length;
    json_write_excerpt(message, value, EXCERPT_CHARACTERS);
    finding_add_text(scanner->findings, "excerpt", text_from(buffer_text(message), start));
}

void signal_quote_part(ContentScanner *scanner, const char *name, Text part) {
    json_write_string(&scanner->findings->message, part);
    finding_add_text(scanner->findings, name, part);
}

const char *content_verdict_name(ContentVerdict verdict) {
    static const char *const names[] = {
        [CONTENT_UNJUDGED] = NULL,
        [CONTENT_PRESENT] = "CONTENT_PRESENT",
        [CONTENT_THIN] = "THIN_CONTENT",
        [CONTENT_EMPTY] = "VALID_BUT_EMPTY",
    };
    return names[verdict];
}
