/* The signal truncation: text that was cut off. It is judged mainly by how a string ends. */
#include "content/scanner.h"

#include "text/utf8.h"

enum {
    TAIL_BYTES = 400,
    QUOTED_CHARACTERS = 40,
    /* Tokens needed before an ellipsis, since "Loading..." is only a label. */
    LEAST_TRAILING_TOKENS = 3,
    LEAST_SENTENCE_TOKENS = 5,
    LEAST_OPEN_LINE_TOKENS = 6, /* Fewer may be a signature or a verdict. */
};

static const Text cut_markers[] = {
    TEXT_INIT("[truncated]"),        TEXT_INIT("(truncated)"), TEXT_INIT("<truncated>"),
    TEXT_INIT("[output truncated]"), TEXT_INIT("[已截断]"),    TEXT_INIT("（已截断）"),
    TEXT_INIT("\xEF\xBF\xBD"),
};

/* In a title these are ordinary: "Table 2 (continued)". */
static const Text continuation_markers[] = {
    TEXT_INIT("(continued)"),  TEXT_INIT("[continued]"), TEXT_INIT("(to be continued)"),
    TEXT_INIT("（未完待续）"), TEXT_INIT("（续）"),
};

static const Text trailing_marks[] = {
    TEXT_INIT("..."),      TEXT_INIT("…"), TEXT_INIT("continued"), TEXT_INIT("to be continued."),
    TEXT_INIT("未完待续"),
};

/* No sentence ends in one of these. */
static const Text dangling_words[] = {
    TEXT_INIT(","),        TEXT_INIT("the"),     TEXT_INIT("a"),         TEXT_INIT("an"),
    TEXT_INIT("and"),      TEXT_INIT("or"),      TEXT_INIT("but"),       TEXT_INIT("because"),
    TEXT_INIT("although"), TEXT_INIT("whereas"), TEXT_INIT("unless"),    TEXT_INIT("whether"),
    TEXT_INIT("which"),    TEXT_INIT("if"),      TEXT_INIT("than"),      TEXT_INIT("of"),
    TEXT_INIT("to"),       TEXT_INIT("with"),    TEXT_INIT("for"),       TEXT_INIT("from"),
    TEXT_INIT("by"),       TEXT_INIT("in"),      TEXT_INIT("into"),      TEXT_INIT("at"),
    TEXT_INIT("as"),       TEXT_INIT("such as"), TEXT_INIT("including"), TEXT_INIT("is"),
    TEXT_INIT("are"),      TEXT_INIT("its"),     TEXT_INIT("their"),     TEXT_INIT("，"),
    TEXT_INIT("、"),       TEXT_INIT("因为"),    TEXT_INIT("但是"),      TEXT_INIT("以及"),
    TEXT_INIT("并且"),     TEXT_INIT("而且"),    TEXT_INIT("包括"),
};

/* A field whose name ends in one of these words holds a title, or quoted text or code, which need
 * not end like a sentence. */
static const Text title_names[] = {
    TEXT_INIT("title"),   TEXT_INIT("titles"), TEXT_INIT("heading"), TEXT_INIT("headline"),
    TEXT_INIT("subject"), TEXT_INIT("name"),   TEXT_INIT("label"),   TEXT_INIT("caption"),
};
static const Text verbatim_names[] = {
    TEXT_INIT("quote"),   TEXT_INIT("quotes"),   TEXT_INIT("quotation"), TEXT_INIT("excerpt"),
    TEXT_INIT("snippet"), TEXT_INIT("citation"), TEXT_INIT("preview"),   TEXT_INIT("code"),
    TEXT_INIT("command"), TEXT_INIT("sql"),      TEXT_INIT("query"),     TEXT_INIT("pattern"),
    TEXT_INIT("diff"),
};

static const Text quotation_openings[] = {
    TEXT_INIT("\""), TEXT_INIT("'"), TEXT_INIT("“"),   TEXT_INIT("‘"), TEXT_INIT("«"),
    TEXT_INIT("「"), TEXT_INIT(">"), TEXT_INIT("..."), TEXT_INIT("…"),
};

void truncation_prepare(ContentScanner *scanner) {
    static const Text dots[] = {TEXT_INIT("."), TEXT_INIT("…")};
    ConcernTables *tables = &scanner->concerns;
    concerns_add_endings(tables, PHRASES(cut_markers), CONCERN_MARKER);
    concerns_add_endings(tables, PHRASES(continuation_markers), CONCERN_MARKER);
    concerns_add_endings(tables, PHRASES(dots), CONCERN_MARKER);
    concerns_add_endings(tables, PHRASES(trailing_marks), CONCERN_TRAILING);
    for (size_t index = 0; index < COUNT_OF(dangling_words); index++) {
        /* A word dangles only after a space, which makes one of two letters long enough. */
        Text word = dangling_words[index];
        const char spaced[] = {' ', word.bytes[0], word.bytes[1], '\0'};
        word = word.length == 2 ? text_from_string(spaced) : word;
        concerns_add_endings(tables, (PhraseList){&word, 1}, CONCERN_DANGLING);
    }
}

/* The end of the text, from the start of a character. */
static Text tail_of(Text text, size_t most_bytes) {
    size_t start = text.length > most_bytes ? text.length - most_bytes : 0;
    while (start < text.length && utf8_is_continuation(text.bytes[start])) {
        start++;
    }
    return text_from(text, start);
}

static Text last_line(Text text) {
    Text line = tail_of(text, TAIL_BYTES);
    for (size_t end; (end = text_find_byte(line, '\n')) != TEXT_NOT_FOUND;) {
        line = text_from(line, end + 1);
    }
    return line;
}

static bool looks_like_code(Text line) {
    static const Text code_marks[] = {
        TEXT_INIT("{"),  TEXT_INIT("}"),   TEXT_INIT("="),  TEXT_INIT("`"),
        TEXT_INIT("</"), TEXT_INIT("();"), TEXT_INIT("):"), TEXT_INIT("->"),
    };
    if (text_starts_with(line, TEXT("  ")) || text_starts_with(line, TEXT("\t"))) {
        return true;
    }
    for (size_t index = 0; index < COUNT_OF(code_marks); index++) {
        if (text_find(line, code_marks[index]) != TEXT_NOT_FOUND) {
            return true;
        }
    }
    return false;
}

/* Title case: more than one capitalised word, and no long word that is not. */
static bool looks_like_title(Text line, Tokens tokens) {
    size_t capitalised = 0;
    for (size_t index = 0; index < tokens.count; index++) {
        Text word = text_from(line, tokens.items[index].offset);
        size_t lower = 0;
        while (lower < word.length && ascii_is_lower(word.bytes[lower])) {
            lower++;
        }
        if (lower > 3) {
            return false;
        }
        capitalised += ascii_is_upper(word.bytes[0]);
    }
    return capitalised > 1 && 2 * capitalised > tokens.count;
}

static bool ends_in_prose(const Place *place, Text text, size_t least_tokens) {
    if (phrases_match_name(PHRASES(title_names), place->name) ||
        phrases_match_name(PHRASES(verbatim_names), place->name) ||
        phrases_match_start(PHRASES(quotation_openings), text) > 0) {
        return false;
    }
    Text line = last_line(text);
    Token room[LEAST_PARAGRAPH_TOKENS];
    size_t offset = 0;
    Tokens tokens = {room, tokens_split(line, &offset, room, COUNT_OF(room))};
    return tokens.count >= least_tokens && !looks_like_code(line) &&
           !looks_like_title(line, tokens);
}

static void report(ContentScanner *scanner, const Place *place, Signal signal, Severity severity,
                   const char *claim) {
    if (schema_offers(scanner, place) || !signal_begin(scanner, signal, severity, place->value)) {
        return;
    }
    Text text = text_trim(json_text(place->value));
    size_t start = text.length;
    for (size_t count = 0; count < QUOTED_CHARACTERS && start > 0; count++) {
        utf8_previous(text, &start);
    }
    buffer_format(&scanner->findings->message, "%s: ", claim);
    signal_quote_part(scanner, "ending", text_from(text, start));
    finding_end(scanner->findings);
}

/* Markers may have dots after them: "[truncated]...". */
static bool ends_in_marker(const Place *place, Text text) {
    while (text.length > 1 && text.bytes[text.length - 1] == '.') {
        text.length--;
    }
    if (ascii_is_alphanumeric(text.bytes[text.length - 1])) {
        return false;
    }
    return phrases_match_end(PHRASES(cut_markers), text) > 0 ||
           (phrases_match_end(PHRASES(continuation_markers), text) > 0 &&
            !phrases_match_name(PHRASES(title_names), place->name));
}

void truncation_check_marker(ContentScanner *scanner, const Place *place, Text text) {
    if (ends_in_marker(place, text)) {
        report(scanner, place, SIGNAL_TRUNCATION, SEVERITY_HIGH,
               "the text ends in a mark of a cut");
    } else if (text_equal(text, TEXT("...")) || text_equal(text, TEXT("…"))) {
        report(scanner, place, SIGNAL_TRUNCATION, SEVERITY_MEDIUM, "the text is only an ellipsis");
    }
}

/* Only a lower-case word counts, since "plan A" and "Portland, OR" are complete. */
static bool ends_in_dangling_word(Text text) {
    size_t length = phrases_match_end(PHRASES(dangling_words), text);
    if (length == 0 || length == text.length) {
        return false;
    }
    const char *word = text.bytes + text.length - length;
    return !ascii_is_letter(word[0]) || (ascii_is_lower(word[0]) && word[-1] == ' ');
}

/* Whether the line closes earlier sentences, but stops at a plain word. */
static bool leaves_last_sentence_open(Text line) {
    size_t end = line.length;
    if (is_cjk(utf8_previous(line, &end))) {
        return text_find(line, TEXT("。")) != TEXT_NOT_FOUND;
    }
    end = line.length;
    while (end > 0 && ascii_is_lower(line.bytes[end - 1])) {
        end--;
    }
    if (end == 0 || end == line.length || line.bytes[end - 1] != ' ') {
        return false;
    }
    /* Three small letters before the stop rule out "Dr. Lee" and "e.g. Paris". */
    for (size_t stop = 3; stop + 2 < end; stop++) {
        const char *at = line.bytes + stop;
        if (at[0] == '.' && at[1] == ' ' && ascii_is_upper(at[2]) && ascii_is_lower(at[-1]) &&
            ascii_is_lower(at[-2]) && ascii_is_lower(at[-3])) {
            return true;
        }
    }
    return false;
}

bool text_closes_sentence(Text text) {
    static const Text stops[] = {TEXT_INIT("."),  TEXT_INIT("!"),  TEXT_INIT("?"),
                                 TEXT_INIT("。"), TEXT_INIT("！"), TEXT_INIT("？")};
    return phrases_match_end(PHRASES(stops), text) > 0;
}

/* Whether the line before closes its sentence, and this one stops at a word. A label with a short
 * value, such as "Final verdict: the second", is whole. */
static bool leaves_last_line_open(Text text, Text line) {
    size_t end = line.length;
    uint32_t last = utf8_previous(line, &end);
    Text before = text_slice(text, 0, text.length - line.length);
    size_t word = line.length;
    while (word > 0 && ascii_is_lower(line.bytes[word - 1])) {
        word--;
    }
    bool is_plain_word = word > 1 && word < line.length && line.bytes[word - 1] == ' ' &&
                         text_find_byte(line, ':') == TEXT_NOT_FOUND;
    return (is_cjk(last) || is_plain_word) && text_ends_with(before, TEXT("\n")) &&
           text_closes_sentence(text_trim(before));
}

static size_t count_occurrences(Text text, Text needle) {
    size_t count = 0;
    for (size_t at; (at = text_find(text, needle)) != TEXT_NOT_FOUND; count++) {
        text = text_from(text, at + needle.length);
    }
    return count;
}

/* JSON without its closing bracket, a code fence without its end, or a parenthesis that the last
 * line opens. */
static bool leaves_bracket_open(Text text) {
    char last = text.bytes[text.length - 1];
    if (text.bytes[0] == '{' || text.bytes[0] == '[') {
        char second = text_trim(text_from(text, 1)).bytes[0];
        if (second == '"' || (text.bytes[0] == '[' && second == '{')) {
            return last != '}' && last != ']';
        }
    }
    Text line = last_line(text);
    size_t openings = count_occurrences(line, TEXT("(")) - count_occurrences(line, TEXT(":("));
    return (ascii_is_alphanumeric(last) && openings > count_occurrences(line, TEXT(")"))) ||
           count_occurrences(text, TEXT("```")) % 2 == 1;
}

/* Notes in a list often go without their last full stop. */
static bool is_within_list(const ContentScanner *scanner, const Place *place) {
    size_t depth = BUFFER_COUNT(&scanner->stack, Place);
    return json_is(place->parent, JSON_ARRAY) ||
           (depth > 0 &&
            json_is(BUFFER_ITEMS(&scanner->stack, Place)[depth - 1].value, JSON_ARRAY));
}

static bool stops_halfway(const ContentScanner *scanner, const Place *place, Text text,
                          size_t token_count, unsigned concerns) {
    bool dangles = (concerns & CONCERN_DANGLING) && ends_in_dangling_word(text);
    /* The space for the next word is already there, as in "The answer is ". */
    if (dangles && text_ends_with(json_text(place->value), TEXT(" "))) {
        return ends_in_prose(place, text, LEAST_TRAILING_TOKENS);
    }
    if (token_count < LEAST_SENTENCE_TOKENS || text.bytes[text.length - 1] == '.') {
        return false;
    }
    if (dangles) {
        return ends_in_prose(place, text, LEAST_SENTENCE_TOKENS);
    }
    if (token_count < LEAST_PARAGRAPH_TOKENS || text_closes_sentence(text)) {
        return false;
    }
    Text line = last_line(text);
    return (!is_within_list(scanner, place) && leaves_last_sentence_open(line) &&
            ends_in_prose(place, text, LEAST_PARAGRAPH_TOKENS)) ||
           (leaves_last_line_open(text, line) &&
            ends_in_prose(place, text, LEAST_OPEN_LINE_TOKENS)) ||
           (!phrases_match_name(PHRASES(verbatim_names), place->name) && leaves_bracket_open(text));
}

/* A grammar closes a string when it reaches `maxLength`, wherever the sentence has got to. */
bool truncation_check_limit(ContentScanner *scanner, const Place *place) {
    const Clues *clues = &scanner->clues;
    Text text = json_text(place->value);
    if (LIKELY(text.length < clues->least_limit) || text_closes_sentence(text_trim(text))) {
        return false;
    }
    size_t length = 0;
    for (size_t offset = 0; offset < text.length; offset++) {
        length += !utf8_is_continuation(text.bytes[offset]);
    }
    if (!(clues->slots[length % COUNT_OF(clues->slots)] & CLUE_LIMIT)) {
        return false;
    }
    const SchemaMatch *match = matches_of(scanner->request->matches, place->value);
    for (; match; match = match->next) {
        const StringRules *rules = match->node->string;
        if (rules && rules->length.most == length && rules->length.least < length &&
            !rules->format) {
            report(scanner, place, SIGNAL_TRUNCATION, SEVERITY_MEDIUM,
                   "the text stops at exactly its maxLength");
            return true;
        }
    }
    return false;
}

void truncation_check_prose(ContentScanner *scanner, const Place *place, Text text,
                            size_t token_count, unsigned concerns) {
    if (token_count < LEAST_TRAILING_TOKENS) {
        return;
    }
    if ((concerns & CONCERN_TRAILING) && phrases_match_end(PHRASES(trailing_marks), text) > 0) {
        if (!ends_in_marker(place, text) && ends_in_prose(place, text, LEAST_TRAILING_TOKENS)) {
            report(scanner, place, SIGNAL_TRUNCATION, SEVERITY_MEDIUM, "the text trails off");
        }
    } else if (stops_halfway(scanner, place, text, token_count, concerns)) {
        report(scanner, place, SIGNAL_UNFINISHED_SENTENCE, SEVERITY_MEDIUM,
               "the text stops halfway");
    }
}
