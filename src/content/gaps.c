/* Gaps within a text that is otherwise real: a slot that was never filled, as in "Dear [Your
 * Name]", and a comment that stands in place of code. Each scan jumps to one byte, and reads a
 * bounded stretch after it. */
#include "content/scanner.h"

enum {
    LONGEST_SLOT = 60, /* In bytes. */
    LONGEST_OMISSION = 100,
};

static const Text slot_openings[] = {TEXT_INIT("your"), TEXT_INIT("insert"), TEXT_INIT("fill in")};
static const Text slot_endings[] = {TEXT_INIT("name"), TEXT_INIT("goes here")};

/* Fields in which brackets are syntax, or slots are wanted. */
static const Text template_names[] = {
    TEXT_INIT("template"), TEXT_INIT("placeholder"), TEXT_INIT("usage"), TEXT_INIT("pattern"),
    TEXT_INIT("sql"),      TEXT_INIT("query"),       TEXT_INIT("code"),  TEXT_INIT("formula"),
};

/* Fields that are meant to hold only a part of a file. */
static const Text partial_names[] = {
    TEXT_INIT("edit"),    TEXT_INIT("diff"),    TEXT_INIT("patch"),
    TEXT_INIT("snippet"), TEXT_INIT("excerpt"),
};

static const Text omitted_parts[] = {
    TEXT_INIT("rest of"),   TEXT_INIT("the rest"),        TEXT_INIT("existing"),
    TEXT_INIT("remaining"), TEXT_INIT("the remaining"),   TEXT_INIT("previous"),
    TEXT_INIT("other"),     TEXT_INIT("everything else"), TEXT_INIT("其余"),
};

static const Text omission_endings[] = {
    TEXT_INIT("unchanged"),   TEXT_INIT("the same"),  TEXT_INIT("as before"), TEXT_INIT("omitted"),
    TEXT_INIT("for brevity"), TEXT_INIT("code here"), TEXT_INIT("goes here"), TEXT_INIT("不变"),
};

static void report(ContentScanner *scanner, const Place *place, Signal signal, const char *claim,
                   Text part) {
    if (!schema_offers(scanner, place) &&
        signal_begin(scanner, signal, SEVERITY_MEDIUM, place->value)) {
        buffer_format(&scanner->findings->message, "%s: ", claim);
        signal_quote_part(scanner, "excerpt", part);
        finding_end(scanner->findings);
    }
}

/* The slot that opens the text, with its brackets, or nothing. A Markdown link is no slot, nor is a
 * mark of redaction in capitals, such as [FIRST NAME]. */
static Text slot_at(Text text) {
    size_t end = 1;
    while (end < text.length && end < LONGEST_SLOT &&
           (ascii_is_letter(text.bytes[end]) || text.bytes[end] == ' ' || text.bytes[end] == '_' ||
            text.bytes[end] == '\'')) {
        end++;
    }
    Text inner = text_slice(text, 1, end);
    Text rest = text_from(text, end);
    if (!text_starts_with(rest, TEXT("]")) || text_starts_with(rest, TEXT("](")) ||
        text_starts_with(rest, TEXT("][")) || inner.length == 0) {
        return NO_TEXT;
    }
    /* One word is a slot only if it is like [your_name], since [name] may be an index. */
    if (text_find_byte(inner, ' ') == TEXT_NOT_FOUND) {
        bool is_yours = inner.length > sizeof "your" &&
                        text_equal_ignoring_case(text_slice(inner, 0, 4), TEXT("your"));
        return is_yours ? text_slice(text, 0, end + 1) : NO_TEXT;
    }
    bool is_slot = phrases_match_start(PHRASES(slot_openings), inner) > 0 ||
                   (phrases_match_end(PHRASES(slot_endings), inner) > 0 &&
                    ascii_is_lower(inner.bytes[inner.length - 1]));
    return is_slot ? text_slice(text, 0, end + 1) : NO_TEXT;
}

static void check_slots(ContentScanner *scanner, const Place *place, Text text) {
    for (size_t at; (at = text_find_byte(text, '[')) != TEXT_NOT_FOUND;) {
        Text slot = slot_at(text_from(text, at));
        if (slot.length > 0) {
            if (!phrases_match_name(PHRASES(template_names), place->name)) {
                report(scanner, place, SIGNAL_STUB_VALUE, "the text has an unfilled slot", slot);
            }
            return;
        }
        text = text_from(text, at + 1);
    }
}

static const char comment_marks[] = "/#*<!->.([{}]) ";

static bool is_comment_mark(char byte) {
    return !ascii_is_alphanumeric(byte) && byte != '\0' && strchr(comment_marks, byte);
}

/* A gap beyond the first byte needs a bracket or a line break, which concerns.h marks. */
void gaps_prepare(ContentScanner *scanner) {
    for (const char *mark = comment_marks; *mark; mark++) {
        scanner->concerns.by_first_byte[(uint8_t)*mark] |= CONCERN_GAP;
    }
}

/* Whether a line is a comment such as "// ... existing code ..." or "# The rest is unchanged". */
static bool is_omission(Text line) {
    /* One dash or star opens an item of a list. */
    if (line.length > LONGEST_OMISSION || line.length < 2 || !is_comment_mark(line.bytes[0]) ||
        (line.bytes[1] == ' ' && line.bytes[0] != '#')) {
        return false;
    }
    Text words = line;
    while (words.length > 0 && is_comment_mark(words.bytes[0])) {
        words = text_from(words, 1);
    }
    while (words.length > 0 && is_comment_mark(words.bytes[words.length - 1])) {
        words.length--;
    }
    return phrases_match_start(PHRASES(omitted_parts), words) > 0 &&
           (phrases_match_end(PHRASES(omission_endings), words) > 0 ||
            text_find(line, TEXT("...")) != TEXT_NOT_FOUND);
}

static void check_omissions(ContentScanner *scanner, const Place *place, Text text) {
    for (;;) {
        size_t end = text_find_byte(text, '\n');
        Text line = end == TEXT_NOT_FOUND ? text : text_trim(text_slice(text, 0, end));
        if (is_omission(line)) {
            if (!phrases_match_name(PHRASES(partial_names), place->name)) {
                report(scanner, place, SIGNAL_TRUNCATION, "a comment stands in place of code",
                       line);
            }
            return;
        }
        if (end == TEXT_NOT_FOUND) {
            return;
        }
        text = text_from(text, end + 1);
        while (text_starts_with(text, TEXT(" ")) || text_starts_with(text, TEXT("\t"))) {
            text = text_from(text, 1);
        }
    }
}

void gaps_check(ContentScanner *scanner, const Place *place, Text text) {
    check_slots(scanner, place, text);
    check_omissions(scanner, place, text);
}
