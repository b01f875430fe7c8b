/* Finds the policy rule that applies to a signal.
 *
 * A document's values lie in one array in text order, so all that a rule's path covers is a sorted
 * list of ranges in that array. The list is built when the rule is first needed, and each later
 * question is a binary search. */
#include "finding/signal_rules.h"

#include "json/pointer.h"

typedef struct {
    bool is_known;
    size_t first;
    size_t end;
} RuleRanges;

/* The values that one match of a path covers. For a member, the range starts at its name. */
typedef struct {
    const JsonValue *start;
    const JsonValue *end;
} ValueRange;

SignalFilter signal_filter_make(const Allocator *allocator, const SignalRule *rules, size_t count) {
    return (SignalFilter){rules, count, NULL, buffer_make(allocator), buffer_make(allocator)};
}

void signal_filter_free(SignalFilter *filter) {
    buffer_free(&filter->rule_ranges);
    buffer_free(&filter->ranges);
}

static void follow(Buffer *ranges, const JsonValue *value, bool is_member, Text pointer) {
    Text token;
    if (!pointer_next_token(&pointer, &token)) {
        ValueRange range = {value - is_member, json_next(value)};
        buffer_append(ranges, (Text){(const char *)&range, sizeof range});
        return;
    }
    bool is_object = json_is(value, JSON_OBJECT);
    if (!text_is(token, "*")) {
        const JsonValue *part = pointer_step(value, token);
        if (part) {
            follow(ranges, part, is_object, pointer);
        }
        return;
    }
    for (const JsonValue *part = value + 1; part != json_next(value); part = json_next(part)) {
        part += is_object;
        follow(ranges, part, is_object, pointer);
    }
}

static const RuleRanges *ranges_of(SignalFilter *filter, size_t rule) {
    if (filter->rule_ranges.length == 0) {
        void *rule_ranges = buffer_extend(&filter->rule_ranges, filter->count * sizeof(RuleRanges));
        if (!rule_ranges) {
            return NULL;
        }
        memset(rule_ranges, 0, filter->rule_ranges.length);
    }
    RuleRanges *span = &BUFFER_ITEMS(&filter->rule_ranges, RuleRanges)[rule];
    if (!span->is_known) {
        size_t first = BUFFER_COUNT(&filter->ranges, ValueRange);
        follow(&filter->ranges, filter->root, false, filter->rules[rule].at);
        *span = (RuleRanges){true, first, BUFFER_COUNT(&filter->ranges, ValueRange)};
    }
    return span;
}

static bool rule_covers(SignalFilter *filter, size_t rule, const JsonValue *at) {
    const RuleRanges *span = ranges_of(filter, rule);
    size_t low = span ? span->first : 0;
    size_t high = span ? span->end : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        ValueRange range = BUFFER_ITEMS(&filter->ranges, ValueRange)[middle];
        if (at >= range.end) {
            low = middle + 1;
        } else if (at < range.start) {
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
        if (text_is(rule->code, code) && (rule->at.length == 0 || rule_covers(filter, index, at))) {
            return rule->severity;
        }
    }
    return usual;
}
