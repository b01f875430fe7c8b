/* The table of signals, and how they add up to a verdict. */
#include "content/scanner.h"

#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 60
};

/* Signals are grouped into kinds. Medium signals of two different kinds make the verdict
 * CONTENT_EMPTY. */
typedef enum {
    KIND_NONE = 0,
    KIND_UNIFORM = 1 << 0,
    KIND_STUB = 1 << 1,
    /* Blanks and defaults are one kind, because a provider's strict mode makes every field required
     * and so causes both. */
    KIND_UNFILLED = 1 << 2,
    KIND_CUT = 1 << 3,
    KIND_REPETITIVE = 1 << 4,
    KIND_FIRST_OPTION = 1 << 5,
    KIND_REFUSAL = 1 << 6,
    KIND_ECHO = 1 << 7,
} Kind;

static const struct {
    const char *code;
    Kind kind;
} signal_table[] = {
    [SIGNAL_UNIFORM_LIST] = {"uniform_list", KIND_UNIFORM},
    [SIGNAL_UNIFORM_FIELDS] = {"uniform_fields", KIND_UNIFORM},
    [SIGNAL_STUB_VALUE] = {"stub_value", KIND_STUB},
    [SIGNAL_BLANK_STRING] = {"blank_string", KIND_UNFILLED},
    [SIGNAL_EMPTY_LIST] = {"empty_list", KIND_UNFILLED},
    [SIGNAL_EMPTY_OBJECT] = {"empty_object", KIND_UNFILLED},
    [SIGNAL_TRUNCATION] = {"truncation", KIND_CUT},
    [SIGNAL_UNFINISHED_SENTENCE] = {"truncation", KIND_NONE},
    [SIGNAL_REPETITIVE_TEXT] = {"repetitive_text", KIND_REPETITIVE},
    [SIGNAL_SCHEMA_DEFAULT] = {"schema_default", KIND_UNFILLED},
    [SIGNAL_ENUM_FIRST_VALUE] = {"enum_first_value", KIND_FIRST_OPTION},
    [SIGNAL_REFUSAL_TEXT] = {"refusal_text", KIND_REFUSAL},
    [SIGNAL_SCHEMA_ECHO] = {"schema_echo", KIND_ECHO},
};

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
