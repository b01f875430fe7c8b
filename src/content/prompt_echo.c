/* The signal prompt_echo: the prompt given back in place of an answer.
 *
 * A value that stands in the context is usually just a good extraction. It counts only if it is
 * nearly all of the context, or the instruction at either end of it, or the question that closes
 * it. Grounded parts, tools' arguments and members that are named for a copy are meant to repeat
 * the context, and never count. */
#include "content/scanner.h"

enum {
    LEAST_ECHO_BYTES = 16,
    LEAST_COPIED_BYTES = 100, /* A shorter context may well be all answer. */
    COPIED_PERCENT = 85,
    MOST_EDGE_BYTES = 24, /* Room for a label such as "Instruction: ", or for closing marks. */
};

static const Text courtesies[] = {TEXT_INIT("please ")};

static const Text instructions[] = {
    TEXT_INIT("you are a "),         TEXT_INIT("you are an "),
    TEXT_INIT("your task is"),       TEXT_INIT("extract "),
    TEXT_INIT("summarize "),         TEXT_INIT("summarise "),
    TEXT_INIT("classify "),          TEXT_INIT("translate "),
    TEXT_INIT("analyze the "),       TEXT_INIT("analyse the "),
    TEXT_INIT("answer the "),        TEXT_INIT("return only "),
    TEXT_INIT("respond "),           TEXT_INIT("given the "),
    TEXT_INIT("read the following"), TEXT_INIT("review the following"),
};

static const Text names_for_copies[] = {
    TEXT_INIT("question"), TEXT_INIT("query"),    TEXT_INIT("queries"),  TEXT_INIT("prompt"),
    TEXT_INIT("input"),    TEXT_INIT("instruct"), TEXT_INIT("request"),  TEXT_INIT("task"),
    TEXT_INIT("original"), TEXT_INIT("source"),   TEXT_INIT("text"),     TEXT_INIT("quot"),
    TEXT_INIT("evidence"), TEXT_INIT("excerpt"),  TEXT_INIT("citation"), TEXT_INIT("passage"),
    TEXT_INIT("correct"),  TEXT_INIT("transcri"), TEXT_INIT("message"),  TEXT_INIT("body"),
};

static bool is_named_for_copy(const Place *place) {
    Text name = place->name ? json_text(place->name) : NO_TEXT;
    for (size_t offset = 0; offset < name.length; offset++) {
        if (phrases_match_start(PHRASES(names_for_copies), text_from(name, offset)) > 0) {
            return true;
        }
    }
    return false;
}

static bool is_instruction(Text text) {
    text = text_from(text, phrases_match_start(PHRASES(courtesies), text));
    return phrases_match_start(PHRASES(instructions), text) > 0;
}

static bool is_most_of(size_t bytes, size_t context_bytes) {
    return context_bytes >= LEAST_COPIED_BYTES &&
           (uint64_t)bytes * 100 >= (uint64_t)context_bytes * COPIED_PERCENT;
}

/* What the value repeats, or NULL. */
static const char *find_echo(ContentScanner *scanner, const Place *place, Text text) {
    const ContentRequest *request = scanner->request;
    GroundMatch match;
    if (context_find(request->context, place->value, &match) != STATUS_OK) {
        scanner->scratch.failed = true;
        return NULL;
    }
    if (match.kind == GROUND_MISSING) {
        return NULL;
    }
    size_t length = match.part ? match.part->length : request->context_bytes;
    bool is_at_end = length - match.end <= MOST_EDGE_BYTES;
    if (is_most_of(match.end - match.start, request->context_bytes)) {
        return "the context";
    }
    if (is_instruction(text) && (match.start <= MOST_EDGE_BYTES || is_at_end)) {
        return "the instruction";
    }
    return is_at_end && text_ends_with(text, TEXT("?")) ? "the question" : NULL;
}

void prompt_echo_check(ContentScanner *scanner, const Place *place, Text text) {
    const ContentRequest *request = scanner->request;
    bool may_echo = is_most_of(text.length, request->context_bytes) || is_instruction(text) ||
                    text_ends_with(text, TEXT("?"));
    if (!may_echo || text.length < LEAST_ECHO_BYTES || request->is_tool_call ||
        request->grounded[place->value - request->root] || is_named_for_copy(place)) {
        return;
    }
    const char *repeated = find_echo(scanner, place, text);
    if (repeated && !schema_offers(scanner, place) &&
        signal_begin(scanner, SIGNAL_PROMPT_ECHO, SEVERITY_MEDIUM, place->value)) {
        buffer_format(&scanner->findings->message, "the value only repeats %s: ", repeated);
        signal_quote(scanner, place->value);
        finding_end(scanner->findings);
    }
}
