/* The signal repetitive_text, for text with no words to count: it ends in a few bytes repeated over
 * and over, as in "hahaha…" or "!!!!…". */
#include "content/scanner.h"

enum {
    LONGEST_PERIOD = 16,
    LONG_STUTTER_BYTES = 1000 /* This much counts even if it is less than half of the text. */
};

static size_t count_periodic_bytes(Text text, size_t period) {
    size_t start = text.length - period;
    while (start > 0 && text.bytes[start - 1] == text.bytes[start - 1 + period]) {
        start--;
    }
    return text.length - start;
}

void stutter_check(ContentScanner *scanner, const Place *place, Text text) {
    const char *last_word = text.bytes + text.length - sizeof(uint64_t);
    size_t period = 1;
    size_t length = 0;
    for (; period <= LONGEST_PERIOD && length < LEAST_STUTTER_BYTES; period++) {
        if (load_word(last_word - period) == load_word(last_word)) {
            length = count_periodic_bytes(text, period);
        }
    }
    /* Zeros pad binary data, in hexadecimal and in base64. */
    char last = text.bytes[text.length - 1];
    bool is_padding = length < text.length && (last == '0' || last == 'A');
    if (length < LEAST_STUTTER_BYTES || is_padding ||
        (2 * length < text.length && length < LONG_STUTTER_BYTES) ||
        schema_offers(scanner, place) ||
        !signal_begin(scanner, SIGNAL_REPETITIVE_TEXT, SEVERITY_MEDIUM, place->value)) {
        return;
    }
    FindingList *findings = scanner->findings;
    buffer_format(&findings->message, "the last %zu bytes repeat a few characters: ", length);
    finding_add_count(findings, "repeated_bytes", length);
    signal_quote(scanner, place->value);
    finding_end(findings);
}
