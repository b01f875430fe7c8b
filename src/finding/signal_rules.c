/* Finds the rule that holds for a signal. */
#include "finding/signal_rules.h"

#include "json/pointer.h"

typedef struct {
    bool is_known;
    size_t first;
    size_t end;
} Span;

/* A member's reach starts at its name. */
typedef struct {
    const JsonValue *start;
    const JsonValue *end;
} Reach;

SignalFilter signal_filter_make(const Allocator *allocator, const SignalRule *rules, size_t count) {
    return (SignalFilter){rules, count, NULL, buffer_make(allocator), buffer_make(allocator)};
}

void signal_filter_free(SignalFilter *filter) {
    buffer_free(&filter->spans);
    buffer_free(&filter->reaches);
}

static void follow(Buffer *reaches, const JsonValue *value, bool is_member, Text pointer) {
    Text token;
    if (!pointer_next_token(&pointer, &token)) {
        Reach reach = {value - is_member, json_next(value)};
        buffer_append(reaches, (Text){(const char *)&reach, sizeof reach});
        return;
    }
    bool is_object = json_is(value, JSON_OBJECT);
    if (!text_is(token, "*")) {
        const JsonValue *part = pointer_step(value, token);
        if (part) {
            follow(reaches, part, is_object, pointer);
        }
        return;
    }
    for (const JsonValue *part = value + 1; part != json_next(value); part = json_next(part)) {
        part += is_object;
        follow(reaches, part, is_object, pointer);
    }
}

static const Span *span_of(SignalFilter *filter, size_t rule) {
    if (filter->spans.length == 0) {
        void *spans = buffer_extend(&filter->spans, filter->count * sizeof(Span));
        if (!spans) {
            return NULL;
        }
        memset(spans, 0, filter->spans.length);
    }
    Span *span = &BUFFER_ITEMS(&filter->spans, Span)[rule];
    if (!span->is_known) {
        size_t first = BUFFER_COUNT(&filter->reaches, Reach);
        follow(&filter->reaches, filter->root, false, filter->rules[rule].at);
        *span = (Span){true, first, BUFFER_COUNT(&filter->reaches, Reach)};
    }
    return span;
}

static bool reaches(SignalFilter *filter, size_t rule, const JsonValue *at) {
    const Span *span = span_of(filter, rule);
    size_t low = span ? span->first : 0;
    size_t high = span ? span->end : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        Reach reach = BUFFER_ITEMS(&filter->reaches, Reach)[middle];
        if (at >= reach.end) {
            low = middle + 1;
        } else if (at < reach.start) {
            high = middle;
        } else {
            return true;
        }
    }
    return false;
}

Severity signal_filter_apply(SignalFilter *filter, const char *code, Severity usual,
                             const JsonValue *at) {
    for (size_t index = filter->count; index-- > 0;) {
        const SignalRule *rule = &filter->rules[index];
        if (text_is(rule->code, code) && (rule->at.length == 0 || reaches(filter, index, at))) {
            return rule->severity;
        }
    }
    return usual;
}
