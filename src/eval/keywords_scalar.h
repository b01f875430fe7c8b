/* The keywords for any type, for numbers and for strings. Part of keywords.h. */
#ifndef ASSAY_EVAL_KEYWORDS_SCALAR_H
#define ASSAY_EVAL_KEYWORDS_SCALAR_H

#include "eval/apply.h"
#include "eval/value_set.h"
#include "text/decimal.h"
#include "text/digits.h"
#include "text/utf8.h"

static ALWAYS_INLINE bool check_type(Evaluator *evaluator, const SchemaNode *node,
                                     const JsonValue *value) {
    if (LIKELY(value->tag & node->types)) {
        return true;
    }
    if ((value->tag & JSON_DECIMAL) && node->takes_whole_decimal &&
        spend_unseen(evaluator, value->length / BYTES_PER_STEP) &&
        decimal_is_integer(json_text(value))) {
        return true;
    }
    return FAULT(.keyword = node->types ? KEYWORD_TYPE : KEYWORD_NONE);
}

static NEVER_INLINE bool check_value_sets(Evaluator *evaluator, const SchemaNode *node,
                                          const JsonValue *value) {
    return (!node->enumeration || value_set_holds(evaluator, node->enumeration, value) ||
            FAULT(.keyword = KEYWORD_ENUM)) &&
           (!node->constant || value_set_holds(evaluator, node->constant, value) ||
            FAULT(.keyword = KEYWORD_CONST));
}

static bool check_multiple(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value) {
    const JsonValue *divisor = node->number->multiple_of;
    bool is_multiple = false;
    int64_t uncounted = INT64_MAX;
    Status status =
        decimal_is_multiple(json_text(value), json_text(divisor), &evaluator->scratch,
                            is_literal(evaluator) ? &uncounted : &evaluator->steps, &is_multiple);
    if (status != STATUS_OK) {
        return eval_halt(evaluator,
                         status == STATUS_LIMIT ? OUTCOME_OUT_OF_STEPS : OUTCOME_NO_MEMORY);
    }
    return is_multiple || FAULT(.keyword = KEYWORD_MULTIPLE_OF, .subject = divisor);
}

static inline bool is_within(const NumberBound *bound, const JsonValue *value) {
    int order = decimal_compare(json_text(value), json_text(bound->limit));
    return order == 0 ? !bound->is_exclusive : (order < 0) == bound->is_upper;
}

/* Most numbers are settled by the digits before their point. False says nothing. */
static ALWAYS_INLINE bool is_in_safe_range(const NumberRules *rules, const JsonValue *value) {
    bool is_negative = value->text[0] == '-';
    const char *digits = value->text + is_negative;
    unsigned count = (unsigned)__builtin_ctz(digits_find_others(digits));
    if (UNLIKELY(!(value->tag & JSON_NO_EXPONENT) || count > DIGITS_IN_WORD)) {
        return false;
    }
    int32_t has_fraction = (value->tag & JSON_DECIMAL) != 0;
    int32_t whole = (int32_t)digits_value(digits, count);
    int32_t below = whole - is_negative * (2 * whole + has_fraction);
    return (below >= rules->safe_least) & (below + has_fraction <= rules->safe_most);
}

static NEVER_INLINE bool check_number(Evaluator *evaluator, const SchemaNode *node,
                                      const JsonValue *value) {
    const NumberRules *rules = node->number;
    bool goes_on = !rules->multiple_of || check_multiple(evaluator, node, value);
    for (uint32_t index = 0; goes_on && index < rules->bound_count; index++) {
        const NumberBound *bound = &rules->bounds[index];
        goes_on =
            spend_unseen(evaluator, (value->length + bound->limit->length) / BYTES_PER_STEP) &&
            (is_within(bound, value) || FAULT(.keyword = bound->keyword, .subject = bound->limit));
    }
    return goes_on;
}

static inline bool matches_pattern(Evaluator *evaluator, const Pattern *pattern,
                                   const JsonValue *string) {
    if (!spend_unseen(evaluator, 1 + string->length / BYTES_PER_STEP)) {
        return false;
    }
    RegexOutcome outcome = regex_search(pattern->regex, json_text(string),
                                        &evaluator->regex_scratch, &evaluator->steps);
    if (UNLIKELY(outcome > REGEX_MATCH)) {
        return eval_halt(evaluator,
                         outcome == REGEX_OUT_OF_STEPS ? OUTCOME_OUT_OF_STEPS : OUTCOME_NO_MEMORY);
    }
    return outcome == REGEX_MATCH;
}

static inline bool check_length(Evaluator *evaluator, const SchemaNode *node,
                                const JsonValue *value) {
    CountRange range = node->string->length;
    /* A code point takes one to four bytes, which mostly settles it without counting. */
    if (value->length <= range.most && (value->length + 3) / 4 >= range.least) {
        return true;
    }
    return spend_unseen(evaluator, value->length / BYTES_PER_STEP) &&
           check_count(evaluator, node, value, (uint32_t)utf8_count(json_text(value)), range,
                       KEYWORD_MAX_LENGTH, KEYWORD_MIN_LENGTH);
}

static bool check_format(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value) {
    if (!evaluator->asserts_formats && !node->string->format_always_asserts) {
        return true;
    }
    arena_reset(&evaluator->format_scratch);
    const Format *format = node->string->format;
    bool is_accepted = format->accepts(json_text(value), &evaluator->format_scratch);
    evaluator->has_refused_format |= !is_accepted;
    if (!is_accepted && format->is_beyond_limit &&
        format->is_beyond_limit(json_text(value), &evaluator->format_scratch)) {
        return eval_halt(evaluator, OUTCOME_TOO_DEEP);
    }
    if (evaluator->format_scratch.failed) {
        return eval_halt(evaluator, OUTCOME_NO_MEMORY);
    }
    return spend_unseen(evaluator, value->length) &&
           (is_accepted || FAULT(.keyword = KEYWORD_FORMAT));
}

static NEVER_INLINE bool check_string(Evaluator *evaluator, const SchemaNode *node,
                                      const JsonValue *value) {
    const StringRules *rules = node->string;
    return check_length(evaluator, node, value) &&
           (!rules->pattern.regex || matches_pattern(evaluator, &rules->pattern, value) ||
            FAULT(.keyword = KEYWORD_PATTERN)) &&
           (!rules->format || check_format(evaluator, node, value));
}

#endif
