/* The signals blank_string, empty_list and empty_object. */
#include "content/scanner.h"

#include "text/unicode.h"
#include "text/utf8.h"

/* Fields that are expected to be empty when all is well. */
static const Text fault_names[] = {
    TEXT_INIT("errors"),
    TEXT_INIT("warnings"),
    TEXT_INIT("error"),
    TEXT_INIT("warning"),
};

static bool is_invisible(uint32_t code_point) {
    if (is_cjk(code_point)) {
        return false;
    }
    if (unicode_is_space(code_point)) {
        return true;
    }
    return code_point >= 0x80 && unicode_category(code_point) == UNICODE_CF;
}

bool text_is_blank(Text text) {
    for (size_t offset = 0; offset < text.length;) {
        if (!is_invisible(utf8_next(text, &offset))) {
            return false;
        }
    }
    return true;
}

bool blank_is_expected(const Place *place) {
    return place_is_member(place) && phrases_match_name(PHRASES(fault_names), place->name);
}

static Signal signal_for(const JsonValue *value) {
    if (value->tag & JSON_STRING) {
        return SIGNAL_BLANK_STRING;
    }
    return value->tag & JSON_ARRAY ? SIGNAL_EMPTY_LIST : SIGNAL_EMPTY_OBJECT;
}

static const char *describe(const JsonValue *value) {
    if (value->tag & JSON_STRING) {
        return value->length > 0 ? "string is only white space" : "string is empty";
    }
    return value->tag & JSON_ARRAY ? "list is empty" : "object is empty";
}

/* Whether the schema says `minItems: 0` of this empty list, which makes it an answer. */
static bool is_declared_answer(ContentScanner *scanner, const JsonValue *value) {
    const ContentRequest *request = scanner->request;
    if (!json_is(value, JSON_ARRAY) || request->is_strict ||
        !request->schema->used[KEYWORD_MIN_ITEMS]) {
        return false;
    }
    /* Since the empty list is valid, any `minItems` that applies to it is 0. */
    for (const SchemaMatch *match = matches_of(request->matches, value); match;
         match = match->next) {
        if (node_keyword(match->node, KEYWORD_MIN_ITEMS)) {
            return true;
        }
    }
    return false;
}

static bool is_unfilled(ContentScanner *scanner, const JsonValue *value) {
    if (json_is(value, JSON_CONTAINER)) {
        return value->length == 0 && !is_declared_answer(scanner, value);
    }
    return json_is(value, JSON_STRING) && text_is_blank(json_text(value));
}

/* A strict mode requires every member, so a few blanks beside real content are honest gaps. So
 * are empty collections beside one that was filled. The root must be an object. */
static bool is_half_blank(ContentScanner *scanner) {
    Evidence *evidence = &scanner->evidence;
    if (evidence->has_weighed_blanks) {
        return evidence->is_half_blank;
    }
    evidence->has_weighed_blanks = true;
    const JsonValue *root = scanner->request->root;
    size_t blanks = 0;
    size_t empty_collections = 0;
    bool has_filled_collection = false;
    JSON_EACH_MEMBER(name, root) {
        const JsonValue *value = json_value_of(name);
        bool is_collection = json_is(value, JSON_CONTAINER);
        bool is_blank =
            !phrases_match_name(PHRASES(fault_names), name) && is_unfilled(scanner, value);
        blanks += is_blank;
        empty_collections += is_blank && is_collection;
        has_filled_collection |= is_collection && value->length > 0;
    }
    blanks -= has_filled_collection ? empty_collections : 0;
    evidence->is_half_blank = 2 * blanks >= root->length;
    return evidence->is_half_blank;
}

static bool is_answer(ContentScanner *scanner, const Place *place) {
    return blank_is_expected(place) || is_declared_answer(scanner, place->value);
}

static void report_blank(ContentScanner *scanner, const Place *place, bool is_all) {
    bool is_required = schema_requires(scanner, place);
    bool matters = is_required && !is_answer(scanner, place) &&
                   (scanner->request->is_strict ||
                    (place->parent == scanner->request->root && is_half_blank(scanner)));
    Severity severity = matters ? SEVERITY_MEDIUM : SEVERITY_LOW;
    if (!signal_begin(scanner, signal_for(place->value), is_all ? SEVERITY_HIGH : severity,
                      place->value)) {
        return;
    }
    FindingList *findings = scanner->findings;
    buffer_format(&findings->message, "the %s%s%s", is_required ? "required " : "",
                  describe(place->value), is_all ? ", and the document holds nothing else" : "");
    buffer_append_string(finding_add_param(findings, "required"), is_required ? "true" : "false");
    finding_end(findings);
}

void blanks_check(ContentScanner *scanner, const Place *place) {
    Evidence *evidence = &scanner->evidence;
    /* Since they are valid, empty arguments mean that the tool requires none. */
    bool is_bare_call =
        scanner->request->is_tool_call && !place->parent && json_is(place->value, JSON_OBJECT);
    if (is_bare_call || schema_offers(scanner, place)) {
        evidence->has_content = true;
        return;
    }
    evidence->has_content = evidence->has_content || is_answer(scanner, place);
    if (evidence->has_content || evidence->first_blank.value) {
        report_blank(scanner, place, false);
    } else {
        evidence->first_blank = *place;
    }
}

/* Reports a document that holds only nulls. Tool calls are exempt, because a provider's strict mode
 * writes null for each argument that is left out. */
static void check_all_null(ContentScanner *scanner) {
    const JsonValue *root = scanner->request->root;
    const Place *null = &scanner->evidence.first_null;
    if (!null->parent || scanner->request->is_tool_call || blank_is_expected(null) ||
        schema_offers_value(scanner, null->value) || schema_offers_value(scanner, root)) {
        return;
    }
    if (signal_begin(scanner, signal_for(root), SEVERITY_HIGH, root)) {
        buffer_append_string(&scanner->findings->message, "the document holds nothing but null: ");
        signal_quote(scanner, root);
        finding_end(scanner->findings);
    }
}

void blanks_finish(ContentScanner *scanner) {
    const Evidence *evidence = &scanner->evidence;
    if (evidence->first_blank.value) {
        report_blank(scanner, &evidence->first_blank, !evidence->has_content);
    } else if (!evidence->has_content) {
        check_all_null(scanner);
    }
}
