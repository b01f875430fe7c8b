/* The signal stub_value: a placeholder where an answer should be. */
#include "content/scanner.h"

enum {
    LONGEST_FILL_IN_PROMPT = 24, /* Eight Chinese characters. */
    MOST_FILLER_WORDS = 4
};

/* Placeholders that are never a real answer. */
static const Text sure_stubs[] = {
    TEXT_INIT("todo"),
    TEXT_INIT("to-do"),
    TEXT_INIT("tbd"),
    TEXT_INIT("fixme"),
    TEXT_INIT("placeholder"),
    TEXT_INIT("placeholder text"),
    TEXT_INIT("placeholder value"),
    TEXT_INIT("to be determined"),
    TEXT_INIT("to be filled"),
    TEXT_INIT("to be filled in"),
    TEXT_INIT("your answer"),
    TEXT_INIT("your answer here"),
    TEXT_INIT("your text here"),
    TEXT_INIT("待定"),
    TEXT_INIT("待补充"),
    TEXT_INIT("待填写"),
    TEXT_INIT("待完善"),
    TEXT_INIT("占位"),
    TEXT_INIT("占位符"),
    TEXT_INIT("占位文本"),
    TEXT_INIT("示例"),
    TEXT_INIT("示例文本"),
    TEXT_INIT("示例内容"),
    TEXT_INIT("测试"),
    TEXT_INIT("测试文本"),
    TEXT_INIT("测试内容"),
    TEXT_INIT("プレースホルダー"),
    TEXT_INIT("サンプルテキスト"),
};

/* Placeholders that are sometimes a real answer. They may have a number after them. */
static const Text weak_stubs[] = {
    TEXT_INIT("test"),        TEXT_INIT("example"),      TEXT_INIT("n/a"),   TEXT_INIT("string"),
    TEXT_INIT("sample text"), TEXT_INIT("example text"), TEXT_INIT("dummy"), TEXT_INIT("foo"),
    TEXT_INIT("xxx"),         TEXT_INIT("不适用"),
};

/* These are placeholders only with a number after them, as in "item1". */
static const Text numbered_stubs[] = {
    TEXT_INIT("value"),
    TEXT_INIT("item"),
    TEXT_INIT("text"),
    TEXT_INIT("sample"),
};

/* A text that starts with one of these is a placeholder, however it goes on. */
static const Text filler_openings[] = {
    TEXT_INIT("lorem ipsum"),
};

/* In a short text, these ask for the field to be filled in. */
static const Text fill_in_prompts[] = {
    TEXT_INIT("此处填写"),
    TEXT_INIT("在此填写"),
};

/* A short text with this ending names what belongs in the field, as in "Summary goes here". */
static const Text filler_endings[] = {
    TEXT_INIT("goes here"),
};

/* A note to oneself about the field. Other text after "TODO:" may be a comment that is quoted. */
static const Text reminders[] = {
    TEXT_INIT("todo: write"),
    TEXT_INIT("todo: fill"),
};

/* How the text within a template's brackets starts or ends, as in <your answer>. */
static const Text slot_openings[] = {
    TEXT_INIT("your"),   TEXT_INIT("insert"), TEXT_INIT("enter"), TEXT_INIT("fill in"),
    TEXT_INIT("请填写"), TEXT_INIT("请输入"), TEXT_INIT("在此"),  TEXT_INIT("此处"),
};
static const Text slot_endings[] = {
    TEXT_INIT("here"),
};

/* Placeholders that are also reported, as low, inside a longer text. */
static const Text inner_stubs[] = {
    TEXT_INIT("todo"),        TEXT_INIT("tbd"),     TEXT_INIT("fixme"),  TEXT_INIT("placeholder"),
    TEXT_INIT("lorem ipsum"), TEXT_INIT("example"), TEXT_INIT("test"),   TEXT_INIT("n/a"),
    TEXT_INIT("待定"),        TEXT_INIT("待补充"),  TEXT_INIT("占位符"), TEXT_INIT("示例"),
    TEXT_INIT("测试"),
};

/* Punctuation that may surround a placeholder. */
static const Text opening_marks[] = {
    TEXT_INIT("<"), TEXT_INIT("["), TEXT_INIT("{"), TEXT_INIT("("),  TEXT_INIT("*"),
    TEXT_INIT("_"), TEXT_INIT("#"), TEXT_INIT(" "), TEXT_INIT("（"), TEXT_INIT("【"),
};
static const Text closing_marks[] = {
    TEXT_INIT(">"),  TEXT_INIT("]"),  TEXT_INIT("}"),  TEXT_INIT(")"), TEXT_INIT("*"),
    TEXT_INIT("_"),  TEXT_INIT("."),  TEXT_INIT("!"),  TEXT_INIT(":"), TEXT_INIT(" "),
    TEXT_INIT("）"), TEXT_INIT("】"), TEXT_INIT("。"), TEXT_INIT("…"),
};

typedef enum {
    STUB_NONE,
    STUB_WEAK,
    STUB_SURE,
} Stub;

static void add_endings(PhraseFilter *filter, PhraseList list) {
    for (size_t index = 0; index < list.count; index++) {
        Text ending =
            text_from(list.phrases[index], list.phrases[index].length - CONCERN_END_BYTES);
        phrase_filter_add(filter, (PhraseList){&ending, 1});
    }
}

void stubs_prepare(ContentScanner *scanner, PhraseList added) {
    const PhraseList openings[] = {
        added,
        PHRASES(sure_stubs),
        PHRASES(weak_stubs),
        PHRASES(numbered_stubs),
        PHRASES(filler_openings),
        PHRASES(fill_in_prompts),
        PHRASES(opening_marks),
    };
    for (size_t index = 0; index < COUNT_OF(openings); index++) {
        concerns_add_openings(&scanner->concerns, openings[index], CONCERN_STUB);
    }
    scanner->added_stubs = added;
    const PhraseList endings[] = {PHRASES(sure_stubs), PHRASES(weak_stubs),
                                  PHRASES(filler_openings), PHRASES(filler_endings),
                                  PHRASES(slot_endings)};
    for (size_t index = 0; index < COUNT_OF(endings); index++) {
        add_endings(&scanner->stub_endings, endings[index]);
    }
    sieve_add(&scanner->stub_words, PHRASES(inner_stubs));
    phrase_filter_add(&scanner->inner_stubs, PHRASES(inner_stubs));
}

static Text without_opening_marks(Text text) {
    size_t length = 1;
    while (length > 0 && text.length > 0 && !ascii_is_alphanumeric(text.bytes[0])) {
        length = phrases_match_start(PHRASES(opening_marks), text);
        text = text_from(text, length);
    }
    return text;
}

static Text without_closing_marks(Text text) {
    size_t length = 1;
    while (length > 0 && text.length > 0 && !ascii_is_alphanumeric(text.bytes[text.length - 1])) {
        length = phrases_match_end(PHRASES(closing_marks), text);
        text.length -= length;
    }
    return text;
}

/* Drops a short final number: "value1", "value 12" and "value_3" all give "value". A longer number
 * is likely to be real. */
static Text without_number(Text text) {
    Text stem = text;
    while (stem.length > 0 && text.length - stem.length < 3 &&
           ascii_is_digit(stem.bytes[stem.length - 1])) {
        stem.length--;
    }
    if (stem.length < text.length &&
        (text_ends_with(stem, TEXT(" ")) || text_ends_with(stem, TEXT("_")))) {
        stem.length--;
    }
    return stem;
}

static bool is_template_slot(Text text, Text inner) {
    static const struct {
        Text opening;
        Text closing;
    } brackets[] = {
        {TEXT_INIT("<"), TEXT_INIT(">")},
        {TEXT_INIT("["), TEXT_INIT("]")},
        {TEXT_INIT("{"), TEXT_INIT("}")},
        {TEXT_INIT("【"), TEXT_INIT("】")},
    };
    for (size_t index = 0; index < COUNT_OF(brackets); index++) {
        Text closing = brackets[index].closing;
        if (text_starts_with(text, brackets[index].opening) && text_ends_with(text, closing)) {
            return text_find(inner, closing) == TEXT_NOT_FOUND &&
                   (phrases_match_start(PHRASES(slot_openings), inner) > 0 ||
                    phrases_match_end(PHRASES(slot_endings), inner) > 0);
        }
    }
    return false;
}

/* The words of a text that has only letters and spaces; else 0. */
static size_t count_plain_words(Text text) {
    size_t count = 1;
    for (size_t offset = 0; offset < text.length; offset++) {
        if (!ascii_is_letter(text.bytes[offset]) && text.bytes[offset] != ' ') {
            return 0;
        }
        count += text.bytes[offset] == ' ';
    }
    return count;
}

/* Whether the text looks like an informal slot to fill in, such as "Your title here" or <a brief
 * summary>. */
static bool resembles_slot(Text text, Text inner, const JsonValue *name) {
    static const Text hint_names[] = {TEXT_INIT("placeholder"), TEXT_INIT("hint"),
                                      TEXT_INIT("usage")};
    size_t words = count_plain_words(inner);
    if (name && phrases_match_name(PHRASES(hint_names), name)) {
        return false;
    }
    if (text_starts_with(text, TEXT("<")) && text_ends_with(text, TEXT(">"))) {
        /* A word or two may be HTML, such as <input disabled>. */
        return words > 2 ||
               (words > 0 && name && name->length > 0 && inner.length >= name->length &&
                text_equal_ignoring_case(text_slice(inner, 0, name->length), json_text(name)));
    }
    if (phrases_match_start(PHRASES(fill_in_prompts), inner) > 0) {
        return inner.length <= LONGEST_FILL_IN_PROMPT;
    }
    if (phrases_match_end(PHRASES(filler_endings), inner) > 0) {
        return words > 0 && words <= MOST_FILLER_WORDS;
    }
    return words == 3 && phrases_match_start(PHRASES(slot_openings), inner) > 0 &&
           phrases_match_end(PHRASES(slot_endings), inner) > 0;
}

/* Whether the member's name makes a placeholder a real answer, as in {"type": "string"} and
 * {"status": "todo"}. It is still reported if the document has no real text. */
static bool suits_name(const JsonValue *name, Text text) {
    static const Text type_names[] = {TEXT_INIT("type"), TEXT_INIT("dtype"), TEXT_INIT("datatype")};
    static const Text state_names[] = {TEXT_INIT("status"), TEXT_INIT("state")};
    return name && ((text_equal_ignoring_case(text, TEXT("string")) &&
                     phrases_match_name(PHRASES(type_names), name)) ||
                    (text_is(text, "todo") && phrases_match_name(PHRASES(state_names), name)));
}

static Stub classify(PhraseList added, Text text, const JsonValue *name) {
    if (phrases_match_start(PHRASES(filler_openings), text) > 0 ||
        phrases_match_whole(added, text)) {
        return STUB_SURE;
    }
    if (text.length > LONGEST_STUB) {
        return STUB_NONE;
    }
    Text inner = without_closing_marks(without_opening_marks(text));
    Text stem = without_number(inner);
    if (phrases_match_whole(PHRASES(sure_stubs), stem) || phrases_match_whole(added, stem) ||
        phrases_match_whole(PHRASES(filler_openings), stem) || is_template_slot(text, inner)) {
        return STUB_SURE;
    }
    bool is_numbered = stem.length < inner.length;
    if (phrases_match_whole(PHRASES(weak_stubs), stem) ||
        (is_numbered && phrases_match_whole(PHRASES(numbered_stubs), stem)) ||
        phrases_match_start(PHRASES(reminders), text) > 0 || resembles_slot(text, inner, name)) {
        return STUB_WEAK;
    }
    return STUB_NONE;
}

static void report_whole(ContentScanner *scanner, const JsonValue *value, Severity severity,
                         bool shows_share) {
    if (!signal_begin(scanner, SIGNAL_STUB_VALUE, severity, value)) {
        return;
    }
    FindingList *findings = scanner->findings;
    const Evidence *evidence = &scanner->evidence;
    buffer_append_string(&findings->message, "the whole value is a placeholder: ");
    signal_quote(scanner, value);
    if (shows_share) {
        buffer_format(&findings->message, " (placeholders fill %zu of %zu text fields)",
                      evidence->stub_count, evidence->text_count);
        finding_add_count(findings, "placeholders", evidence->stub_count);
        finding_add_count(findings, "text_fields", evidence->text_count);
    }
    finding_end(findings);
}

/* A tool may well be asked to search for TODO. */
static bool may_be_argument(const ContentScanner *scanner, Text text) {
    static const Text searched_words[] = {TEXT_INIT("todo"), TEXT_INIT("fixme"), TEXT_INIT("tbd"),
                                          TEXT_INIT("placeholder"), TEXT_INIT("测试")};
    Text word = without_closing_marks(without_opening_marks(text));
    return scanner->request->is_tool_call && phrases_match_whole(PHRASES(searched_words), word) &&
           !phrases_match_whole(scanner->added_stubs, word);
}

/* A text that ends in a letter has no closing mark and no number, so it must end as a phrase does,
 * unless its opening alone settles the matter. This spares paths such as "test/main.c". */
static bool is_ruled_out(const ContentScanner *scanner, Text text) {
    return scanner->added_stubs.count == 0 && text.length >= CONCERN_END_BYTES &&
           ascii_is_letter(text.bytes[text.length - 1]) &&
           !phrase_filter_admits(&scanner->stub_endings,
                                 text.bytes + text.length - CONCERN_END_BYTES) &&
           phrases_match_start(PHRASES(fill_in_prompts), without_opening_marks(text)) == 0 &&
           phrases_match_start(PHRASES(filler_openings), text) == 0 &&
           phrases_match_start(PHRASES(reminders), text) == 0;
}

bool stubs_check_whole(ContentScanner *scanner, const Place *place, Text text) {
    if (!scanner->takes_no_shortcuts && is_ruled_out(scanner, text)) {
        return false;
    }
    Stub stub = classify(scanner->added_stubs, text, place->name);
    if (stub == STUB_NONE || schema_offers(scanner, place)) {
        return false;
    }
    if (suits_name(place->name, text) && !scanner->request->is_strict &&
        !phrases_match_whole(scanner->added_stubs, text)) {
        scanner->evidence.suited_count++;
        scanner->evidence.last_suited = place->value;
        return false;
    }
    scanner->evidence.stub_count++;
    if ((stub == STUB_SURE && !may_be_argument(scanner, text)) || scanner->request->is_strict) {
        report_whole(scanner, place->value, SEVERITY_HIGH, false);
        return true;
    }
    const JsonValue **held = BUFFER_PUSH(&scanner->weak_stubs, const JsonValue *);
    if (held) {
        *held = place->value;
    }
    return true;
}

void stubs_finish(ContentScanner *scanner) {
    const Evidence *evidence = &scanner->evidence;
    /* One such word alone does not fail a call. */
    bool is_lone_argument =
        scanner->request->is_tool_call && evidence->stub_count + evidence->suited_count == 1;
    if (evidence->last_suited && !is_lone_argument &&
        evidence->stub_count + evidence->suited_count == evidence->text_count) {
        report_whole(scanner, evidence->last_suited, SEVERITY_HIGH, false);
    }
    bool fill_half = !is_lone_argument && 2 * evidence->stub_count >= evidence->text_count;
    const JsonValue **held = BUFFER_ITEMS(&scanner->weak_stubs, const JsonValue *);
    for (size_t index = 0; index < BUFFER_COUNT(&scanner->weak_stubs, const JsonValue *); index++) {
        report_whole(scanner, held[index], fill_half ? SEVERITY_HIGH : SEVERITY_MEDIUM, true);
    }
}

Text stubs_word_at(Text text) {
    return text_slice(text, 0, phrases_match_start(PHRASES(inner_stubs), text));
}

void stubs_report_word(ContentScanner *scanner, const Place *place, Text word) {
    if (!schema_offers(scanner, place) &&
        signal_begin(scanner, SIGNAL_STUB_VALUE, SEVERITY_LOW, place->value)) {
        buffer_append_string(&scanner->findings->message, "the text has the placeholder word ");
        signal_quote_part(scanner, "word", word);
        finding_end(scanner->findings);
    }
}

bool stubs_check_within(ContentScanner *scanner, const Place *place, Text text, Tokens tokens) {
    for (size_t index = 0; index < tokens.count; index++) {
        size_t offset = tokens.items[index].offset;
        if (LIKELY(!phrase_filter_admits(&scanner->inner_stubs, text.bytes + offset))) {
            continue;
        }
        Text word = stubs_word_at(text_from(text, offset));
        if (word.length > 0) {
            stubs_report_word(scanner, place, word);
            return true;
        }
    }
    return false;
}
