/* Passes a string to the rules that its concerns name. */
#include "content/scanner.h"

/* Returns whether the words repeat, and gives their count. */
static bool check_tokens(ContentScanner *scanner, const Place *place, Text text, size_t *count) {
    size_t most = text.length < WINDOW_TOKENS ? text.length : WINDOW_TOKENS;
    Token *room = (void *)buffer_reserve(&scanner->tokens, most * sizeof *room);
    Repetition repetition = {0};
    bool seeks_stub = scanner->takes_no_shortcuts || survey_find_stub(scanner, text).length > 0;
    for (size_t offset = 0; room && offset < text.length;) {
        Tokens window = {room, tokens_split(text, &offset, room, most)};
        seeks_stub = seeks_stub && !stubs_check_within(scanner, place, text, window);
        repetition_measure(scanner, text, window, &repetition);
    }
    *count = repetition.count;
    return repetition_check(scanner, place, &repetition);
}

/* Returns whether the words repeat. */
static bool check_words(ContentScanner *scanner, const Place *place, Text text, unsigned concerns) {
    Survey survey;
    bool repeats = false;
    if (scanner->takes_no_shortcuts || !survey_words(scanner, text, &survey)) {
        repeats = check_tokens(scanner, place, text, &survey.count);
    } else if (survey.stub.length > 0) {
        stubs_report_word(scanner, place, survey.stub);
    }
    if (!truncation_check_limit(scanner, place)) {
        truncation_check_prose(scanner, place, text, survey.count, concerns);
    }
    if (concerns & CONCERN_GAP) {
        gaps_check(scanner, place, text);
    }
    if (concerns & CONCERN_REFUSAL) {
        echoes_check_refusal(scanner, place, text);
    }
    return repeats;
}

/* Whether "here" may be the last word of a text, as in "Summary goes here...". */
static bool may_end_in_here(Text text) {
    size_t end = text.length;
    while (end > 0 && !ascii_is_alphanumeric(text.bytes[end - 1])) {
        end--;
    }
    const uint32_t here = (uint32_t)load_word("here\0\0\0");
    return end > sizeof here &&
           ((uint32_t)load_word(text.bytes + end - sizeof here) | 0x20202020) == here;
}

void texts_check(ContentScanner *scanner, const Place *place, Text text, unsigned concerns) {
    bool may_be_stub =
        (concerns & CONCERN_STUB) ||
        ((concerns & CONCERN_WORDS) && text.length <= LONGEST_STUB && may_end_in_here(text));
    if (may_be_stub && stubs_check_whole(scanner, place, text)) {
        return;
    }
    if (concerns & CONCERN_DAMAGE) {
        damage_check(scanner, place);
    }
    if (concerns & CONCERNS_OF_STAND_INS) {
        stand_ins_note(scanner, place, text, concerns);
    }
    if ((concerns & CONCERN_UNKNOWN) && text_says_unknown(text)) {
        scanner->evidence.may_say_unknown = true;
    }
    if ((concerns & CONCERN_NAME) && place->name && place->name->length == text.length) {
        echoes_check_name(scanner, place, text);
    }
    if (concerns & CONCERN_MARKER) {
        truncation_check_marker(scanner, place, text);
    }
    if (scanner->request->context) {
        prompt_echo_check(scanner, place, text);
    }
    bool repeats = (concerns & CONCERN_WORDS) && check_words(scanner, place, text, concerns);
    if (text.length >= LEAST_STUTTER_BYTES && !repeats) {
        stutter_check(scanner, place, text);
    }
}
