/* The grounding layer: looks for each string and number of the grounded parts in the context.
 *
 * The pointers first mark the values that they lead to. One walk then goes through the whole value,
 * so that each part is searched for once and in the order of the text, however pointers overlap. */
#include "finding/signal_list.h"
#include "gate/pipeline.h"
#include "text/utf8.h"
#include "json/equal.h"
#include "json/pointer.h"
#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 60,
    NEAREST_CHARACTERS = 200
};

static void mark(Checker *checker, const JsonValue *value, Text pointer) {
    Text token;
    if (!pointer_next_token(&pointer, &token)) {
        memset(checker->grounded.bytes + (value - checker->result.value), true,
               (size_t)(json_next(value) - value));
        return;
    }
    if (!text_is(token, "*")) {
        const JsonValue *part = pointer_step(value, token);
        if (part) {
            mark(checker, part, pointer);
        }
        return;
    }
    for (const JsonValue *part = value + 1; part != json_next(value); part = json_next(part)) {
        part += json_is(value, JSON_OBJECT);
        mark(checker, part, pointer);
    }
}

bool judge_mark_grounded(Checker *checker) {
    const Contract *contract = checker->contract;
    const JsonValue *root = checker->result.value;
    buffer_clear(&checker->grounded);
    if (!buffer_extend(&checker->grounded, (size_t)(json_next(root) - root))) {
        checker->is_out_of_memory = true;
        return false;
    }
    memset(checker->grounded.bytes, false, checker->grounded.length);
    for (size_t index = 0; index < contract->grounded_count; index++) {
        mark(checker, root, contract->grounded[index]);
    }
    return true;
}

/* Such a value comes from the schema, and so is no invention. */
static bool is_offered(Checker *checker, const JsonValue *value) {
    const bool *used = checker->contract->schema.used;
    if (checker->result.validity != VALIDITY_VALID ||
        !(used[KEYWORD_ENUM] || used[KEYWORD_CONST] || used[KEYWORD_DEFAULT])) {
        return false;
    }
    const SchemaMatch *match = matches_of(&checker->matches, value);
    for (; match; match = match->next) {
        const JsonValue *fallback = node_keyword(match->node, KEYWORD_DEFAULT);
        if (match->node->enumeration || match->node->constant ||
            (fallback && json_equal(value, fallback, &checker->canonical_scratch))) {
            return true;
        }
    }
    return false;
}

static Span span_of(Checker *checker, const GroundMatch *match) {
    Arena *texts = &checker->findings.texts;
    Span span = {
        .kind = match->kind, .text = match->text, .start = match->start, .end = match->end};
    if (match->part) {
        Buffer *pointer = &checker->canonical_scratch;
        buffer_clear(pointer);
        context_append_pointer(checker->context.index, match, pointer);
        texts->failed |= pointer->failed;
        span.context_location = cut_copy(texts, buffer_text(pointer));
    }
    return span;
}

static void add_span(Checker *checker, const GroundMatch *match) {
    Span span = span_of(checker, match);
    span.instance_location = cut_copy(&checker->findings.texts, buffer_text(&checker->path));
    buffer_append(&checker->spans, (Text){(const char *)&span, sizeof span});
}

static void add_nearest(Checker *checker, const GroundMatch *match) {
    FindingList *findings = &checker->findings;
    Span span = span_of(checker, match);
    Text shown = utf8_prefix(span.text, NEAREST_CHARACTERS);
    buffer_append_string(&findings->message, "; the nearest text is ");
    json_write_string(&findings->message, shown);
    finding_add_text(findings, "nearest", shown);
    if (span.context_location.bytes) {
        finding_add_text(findings, "context_location", span.context_location);
    }
    finding_add_count(findings, "start", span.start);
    finding_add_count(findings, "end", span.start + shown.length);
}

static void report(Checker *checker, const JsonValue *value, const GroundMatch *match) {
    FindingList *findings = &checker->findings;
    const char *code = SIGNAL_CODE_UNGROUNDED;
    Severity severity = signal_filter_apply(&checker->filter, code, SEVERITY_HIGH, value);
    if (!finding_begin(findings, LAYER_GROUNDING, code, severity, value)) {
        return;
    }
    json_write_excerpt(&findings->message, value, EXCERPT_CHARACTERS);
    finding_add_text(findings, "excerpt", buffer_text(&findings->message));
    buffer_append_string(&findings->message,
                         match->capped ? " was not found in the context within the limit on work"
                                       : " is not in the context");
    if (match->text.length > 0) {
        add_nearest(checker, match);
    }
    finding_end(findings);
}

static void search(Checker *checker, const JsonValue *value) {
    GroundMatch match;
    if (context_find(checker->context.index, value, &match) != STATUS_OK) {
        checker->is_out_of_memory = true;
    } else if (match.kind == GROUND_MISSING) {
        report(checker, value, &match);
    } else if (checker->run.record->reading.wants_spans) {
        add_span(checker, &match);
    }
}

static bool needs_source(const Checker *checker, const JsonValue *value) {
    return checker->grounded.bytes[value - checker->result.value] &&
           json_is(value, JSON_STRING | JSON_NUMBER) && !text_is_blank(json_text(value));
}

static void walk(Checker *checker, const JsonValue *value) {
    bool is_container = json_is(value, JSON_CONTAINER);
    if ((!is_container && !needs_source(checker, value)) || is_offered(checker, value)) {
        return;
    }
    if (!is_container) {
        search(checker, value);
        return;
    }
    size_t length = checker->path.length;
    const JsonValue *part = value + 1;
    for (size_t index = 0; index < value->length; index++) {
        if (json_is(value, JSON_OBJECT)) {
            pointer_append_name(&checker->path, json_text(part++));
        } else {
            pointer_append_index(&checker->path, index);
        }
        walk(checker, part);
        checker->path.length = length;
        part = json_next(part);
    }
}

void judge_grounding(Checker *checker) {
    buffer_clear(&checker->spans);
    buffer_clear(&checker->path);
    walk(checker, checker->result.value);
    checker->is_out_of_memory |= checker->spans.failed || checker->path.failed ||
                                 checker->matches.outcome == OUTCOME_NO_MEMORY;
    checker->result.spans = BUFFER_ITEMS(&checker->spans, Span);
    checker->result.span_count = BUFFER_COUNT(&checker->spans, Span);
}
