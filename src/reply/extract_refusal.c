/* A refusal is a denial and a verb of service: "I can't" and "help". It stands if it is about the
 * whole request, or if the prose also calls something an example. */
#include "reply/extract_refusal.h"

#include "base/compiler.h"
#include "reply/extract_marks.h"

static const char *const denials[] = {
    "i can't ",         "i cannot ",         "i can not ",         "i won't be able to ",
    "i won't ",         "i will not ",       "i'm unable to ",     "i am unable to ",
    "i'm not able to ", "i am not able to ", "i must decline to ", "i'm not allowed to ",
    "i refuse to "};

static const char *const services[] = {
    "help you with", "help with", "help",     "assist you with", "assist with", "assist",
    "comply with",   "comply",    "fulfill",  "fulfil",          "provide",     "do",
    "answer",        "complete",  "generate", "create",          "produce",     "share",
    "give",          "process",   "access",   "extract",         "disclose"};

static const char *const whole_requests[] = {" that request", " this request", " your request",
                                             " the request",  " that",         " this"};

static const char *const example_signs[] = {
    "an example", "example:",      "example of",      "would look", "might look",
    "could look", "a sample",      "hypothetical",    "fictional",  "made-up",
    "a template", "the format is", "for illustration"};

/* The offset after `phrase`, or 0. Case is ignored, and an apostrophe may be curly. */
static size_t after_phrase(Text text, size_t offset, const char *phrase) {
    for (; *phrase; phrase++) {
        if (*phrase == '\'' && text_starts_with(text_from(text, offset), TEXT("\u2019"))) {
            offset += TEXT("\u2019").length;
        } else if (ascii_to_lower(byte_at(text, offset)) == *phrase) {
            offset++;
        } else {
            return 0;
        }
    }
    return ascii_is_letter(phrase[-1]) && ascii_is_letter(byte_at(text, offset)) ? 0 : offset;
}

static size_t after_any(Text text, size_t offset, const char *const *phrases, size_t count) {
    size_t end = 0;
    char first = ascii_to_lower(byte_at(text, offset));
    for (size_t index = 0; index < count && end == 0; index++) {
        end = phrases[index][0] == first ? after_phrase(text, offset, phrases[index]) : 0;
    }
    return end;
}

#define AFTER_ANY(text, offset, phrases) after_any(text, offset, phrases, COUNT_OF(phrases))

void refusal_notice(Refusal *refusal, Text text, size_t offset) {
    char before = byte_at(text, offset - 1);
    if (!ascii_is_letter(text.bytes[offset]) || ascii_is_letter(before)) {
        return;
    }
    refusal->offers_example |= AFTER_ANY(text, offset, example_signs) > 0;
    /* Quoted words are someone else's. */
    size_t end = before == '"' ? 0 : AFTER_ANY(text, offset, denials);
    end = end ? AFTER_ANY(text, end, services) : 0;
    if (end == 0 || after_phrase(text, end, " but")) {
        return;
    }
    refusal->offset = refusal->declines ? refusal->offset : offset;
    refusal->declines = true;
    size_t object_end = AFTER_ANY(text, end, whole_requests);
    end = object_end ? object_end : end;
    refusal->declines_outright |= byte_is_among(byte_at(text, end), ".!") || ends_line(text, end);
}
