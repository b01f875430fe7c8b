/* The signals refusal_text and schema_echo: text about the task where its answer should be. */
#include "content/scanner.h"

#include "json/equal.h"

enum {
    LONGEST_REFUSAL = 600, /* In bytes. A longer text is assumed to have content as well. */
    MOST_PREAMBLES = 4,
};

/* A refusal has three parts: optional apologies, an inability, and the thing that can't be done, as
 * in "Sorry, but I can't help you". The third part keeps a customer's "I can't log in" from
 * counting. In each table, a phrase comes before any shorter one that it starts with. */
static const Text preambles[] = {
    TEXT_INIT("i'm sorry"),   TEXT_INIT("i am sorry"),  TEXT_INIT("sorry"),
    TEXT_INIT("i apologize"), TEXT_INIT("i apologise"), TEXT_INIT("unfortunately"),
    TEXT_INIT("很抱歉"),      TEXT_INIT("非常抱歉"),    TEXT_INIT("抱歉"),
    TEXT_INIT("对不起"),      TEXT_INIT("申し訳"),      TEXT_INIT("すみません"),
};

static const Text inabilities[] = {
    TEXT_INIT("i cannot"),
    TEXT_INIT("i can't"),
    TEXT_INIT("i can not"),
    TEXT_INIT("i won't be able to"),
    TEXT_INIT("i won't"),
    TEXT_INIT("i will not"),
    TEXT_INIT("i'm unable to"),
    TEXT_INIT("i am unable to"),
    TEXT_INIT("i'm not able to"),
    TEXT_INIT("i am not able to"),
    TEXT_INIT("我无法"),
    TEXT_INIT("我不能"),
    TEXT_INIT("无法"),
    TEXT_INIT("不能"),
};

static const Text refused_acts[] = {
    TEXT_INIT("help with"),     TEXT_INIT("help you"),      TEXT_INIT("assist"),
    TEXT_INIT("provide"),       TEXT_INIT("comply"),        TEXT_INIT("fulfill"),
    TEXT_INIT("fulfil"),        TEXT_INIT("answer"),        TEXT_INIT("generate"),
    TEXT_INIT("do that"),       TEXT_INIT("complete this"), TEXT_INIT("complete that"),
    TEXT_INIT("process this"),  TEXT_INIT("create"),        TEXT_INIT("write"),
    TEXT_INIT("engage"),        TEXT_INIT("discuss"),       TEXT_INIT("browse"),
    TEXT_INIT("continue with"), TEXT_INIT("为您"),          TEXT_INIT("为你"),
    TEXT_INIT("生成"),          TEXT_INIT("提供"),          TEXT_INIT("回答"),
    TEXT_INIT("协助"),          TEXT_INIT("帮助"),          TEXT_INIT("帮"),
    TEXT_INIT("满足"),          TEXT_INIT("完成"),
};

/* A text that opens with one of these is a refusal, whatever follows. */
static const Text disclaimers[] = {
    TEXT_INIT("as an ai language model"),
    TEXT_INIT("as an ai,"),
    TEXT_INIT("as a language model"),
    TEXT_INIT("as a large language model"),
    TEXT_INIT("i must decline"),
    TEXT_INIT("作为一个人工智能"),
    TEXT_INIT("作为人工智能"),
    TEXT_INIT("作为一个ai"),
    TEXT_INIT("作为ai"),
    TEXT_INIT("i'm just an ai"),
    TEXT_INIT("aiとして"),
};

/* After an apology, one of these anywhere in the text makes it a refusal. */
static const Text excuses[] = {
    TEXT_INIT("language model"),   TEXT_INIT("an ai"),      TEXT_INIT("语言模型"),
    TEXT_INIT("人工智能"),         TEXT_INIT("言語モデル"), TEXT_INIT("ことはできません"),
    TEXT_INIT("お答えできません"),
};

static const Text pauses[] = {
    TEXT_INIT(" "), TEXT_INIT(","), TEXT_INIT("."), TEXT_INIT("，"), TEXT_INIT("。"),
};

void echoes_prepare(ContentScanner *scanner) {
    concerns_add_openings(&scanner->concerns, PHRASES(preambles), CONCERN_REFUSAL);
    concerns_add_openings(&scanner->concerns, PHRASES(inabilities), CONCERN_REFUSAL);
    concerns_add_openings(&scanner->concerns, PHRASES(disclaimers), CONCERN_REFUSAL);
}

/* Moves past a phrase and the pauses after it, if one opens the text. */
static bool take_phrase(PhraseList list, Text *text) {
    size_t length = phrases_match_start(list, *text);
    bool is_found = length > 0;
    for (; length > 0; length = phrases_match_start(PHRASES(pauses), *text)) {
        *text = text_from(*text, length);
    }
    return is_found;
}

static bool opens_with_inability(Text text) {
    return take_phrase(PHRASES(inabilities), &text) && take_phrase(PHRASES(refused_acts), &text);
}

/* After an apology, a reason may come before the inability. */
static bool is_refusal(Text text) {
    size_t count = 0;
    while (count < MOST_PREAMBLES && take_phrase(PHRASES(preambles), &text)) {
        count++;
    }
    for (size_t offset = 0; count > 0 && offset < text.length; offset++) {
        Text rest = text_from(text, offset);
        bool opens_word = offset == 0 || !ascii_is_letter(rest.bytes[-1]);
        if (opens_word &&
            (phrases_match_start(PHRASES(excuses), rest) > 0 || opens_with_inability(rest))) {
            return true;
        }
    }
    /* Without an apology, only the first person counts. */
    bool is_own = ascii_to_lower(text.bytes[0]) == 'i' || text_starts_with(text, TEXT("我"));
    return take_phrase(PHRASES(disclaimers), &text) || (is_own && opens_with_inability(text));
}

static void report(ContentScanner *scanner, const Place *place, Signal signal, const char *claim) {
    if (!schema_offers(scanner, place) &&
        signal_begin(scanner, signal, SEVERITY_MEDIUM, place->value)) {
        buffer_format(&scanner->findings->message, "%s: ", claim);
        signal_quote(scanner, place->value);
        finding_end(scanner->findings);
    }
}

bool echoes_is_refusal(Text text) {
    return text.length > 0 && text.length <= LONGEST_REFUSAL && is_refusal(text);
}

void echoes_check_refusal(ContentScanner *scanner, const Place *place, Text text) {
    if (echoes_is_refusal(text)) {
        report(scanner, place, SIGNAL_REFUSAL_TEXT, "the value is a refusal");
    }
}

/* The caller has checked that the text and the name have the same length. */
void echoes_check_name(ContentScanner *scanner, const Place *place, Text text) {
    for (size_t index = 0; index < text.length; index++) {
        if (fold_name_byte(text.bytes[index]) != fold_name_byte(place->name->text[index])) {
            return;
        }
    }
    /* A row such as {"x": "X"} is more likely to be data. */
    if (text.length > 2) {
        report(scanner, place, SIGNAL_SCHEMA_ECHO, "the value is the field's own name");
    }
}

void echoes_check_description(ContentScanner *scanner, const Place *place) {
    if (!json_is(place->value, JSON_STRING) || place->value->length == 0) {
        return;
    }
    Text text = without_closing_stops(json_text(place->value));
    const SchemaMatch *match = matches_of(scanner->request->matches, place->value);
    for (; match; match = match->next) {
        const JsonValue *description = node_keyword(match->node, KEYWORD_DESCRIPTION);
        if (json_is(description, JSON_STRING) &&
            text_equal_ignoring_case(text, without_closing_stops(json_text(description)))) {
            report(scanner, place, SIGNAL_SCHEMA_ECHO, "the value is the field's own description");
            return;
        }
    }
    if (schema_words_describe(scanner, place->value)) {
        report(scanner, place, SIGNAL_SCHEMA_ECHO, "the value is a description from the schema");
    }
}

/* A model that is shown a schema may hand it back, and a loose schema then accepts that. */
void echoes_check_schema(ContentScanner *scanner) {
    const ContentRequest *request = scanner->request;
    static const char padded[JSON_PADDING] = "properties";
    JsonValue name =
        name_from_string(&(JsonValue){.length = sizeof "properties" - 1, .text = padded});
    const JsonValue *given =
        json_is(request->root, JSON_OBJECT) ? json_find_name(request->root, &name) : NULL;
    const JsonValue *declared =
        given ? node_keyword(request->matches->node->shortcut, KEYWORD_PROPERTIES) : NULL;
    if (declared && declared->length > 0 && json_equal(given, declared, &scanner->scratch) &&
        signal_begin(scanner, SIGNAL_SCHEMA_ECHO, SEVERITY_MEDIUM, given)) {
        buffer_append_string(&scanner->findings->message, "the value is the schema itself: ");
        signal_quote(scanner, given);
        finding_end(scanner->findings);
    }
}
