/* Reads the keywords for numbers and for strings, and the counts and patterns that others share. */
#include "schema/compiler.h"
#include "text/decimal.h"
#include "text/double.h"
#include "text/utf8.h"

/* Beyond every number that is compared with the safe range. */
enum {
    FAR_NUMBER = 1000000000
};

static bool is_plain_digits(Text text) {
    for (size_t index = 0; index < text.length; index++) {
        if (!ascii_is_digit(text.bytes[index])) {
            return false;
        }
    }
    return text.length == 1 || (text.length > 1 && text.bytes[0] != '0');
}

/* No value is as long as NO_MOST, so a larger count behaves just as that does. */
static uint32_t read_count(Compiler *compiler, const JsonValue *value) {
    Text text = json_text(value);
    bool is_number = json_is(value, JSON_NUMBER) || is_plain_digits(text);
    if (!is_number || decimal_sign(text) < 0 || !decimal_is_integer(text)) {
        compiler_refuse(compiler, value, "a count must be a whole number, zero or more, got %.*s",
                        TEXT_ARGUMENTS(utf8_prefix(text, 40)));
        return 0;
    }
    int64_t count = 0;
    return decimal_to_int64(text, &count) && count < NO_MOST ? (uint32_t)count : NO_MOST;
}

CountRange compiler_read_range(Compiler *compiler, const JsonValue *least, const JsonValue *most) {
    CountRange range = {least ? read_count(compiler, least) : 0, NO_MOST};
    if (most) {
        range.most = read_count(compiler, most);
    }
    return range;
}

Pattern compiler_read_pattern(Compiler *compiler, const JsonValue *text) {
    void **slot = compiler_slot(compiler, &compiler->patterns, NULL, json_text(text));
    if (!slot) {
        return (Pattern){text, NULL};
    }
    const Regex *regex = *slot;
    RegexError error = {0, ""};
    Status status =
        regex ? STATUS_OK
              : regex_compile(compiler->arena, json_text(text), REGEX_LOOSE, &regex, &error);
    if (status == STATUS_INVALID) {
        compiler_refuse(compiler, text, "a malformed regular expression, at character %zu: %s",
                        utf8_count(text_slice(json_text(text), 0, error.offset)) + 1,
                        error.message);
    } else if (status == STATUS_LIMIT) {
        compiler_refuse_at_limit(compiler, text, error.message);
    } else if (status == STATUS_NO_MEMORY) {
        compiler->status = status;
    }
    *slot = (void *)regex;
    return (Pattern){text, regex};
}

static void add_bound(NumberRules *rules, NumberBound bound) {
    if (bound.limit) {
        rules->bounds[rules->bound_count++] = bound;
    }
}

static void read_bounds(Compiler *compiler, const NodeBuilder *builder, NumberRules *rules,
                        const Keywords *keywords, bool is_upper) {
    Keyword plain = is_upper ? KEYWORD_MAXIMUM : KEYWORD_MINIMUM;
    Keyword exclusive = is_upper ? KEYWORD_EXCLUSIVE_MAXIMUM : KEYWORD_EXCLUSIVE_MINIMUM;
    const JsonValue *exclusion = keywords->of[exclusive];
    Dialect dialect = builder->node.language.dialect;
    bool is_flag = json_is(exclusion, JSON_BOOLEAN);
    if (is_flag && !dialect_in(dialect, IN_DRAFT4 | IN_LENIENT)) {
        compiler_refuse(compiler, exclusion,
                        "in %s \"%s\" is the bound itself; true or false is draft 4's spelling",
                        dialect_name(dialect), keyword_name(exclusive));
    } else if (is_flag && !keywords->of[plain]) {
        compiler_refuse_or_warn(compiler, &builder->node, exclusion,
                                "\"%s\" means nothing without \"%s\"", keyword_name(exclusive),
                                keyword_name(plain));
    } else if (exclusion && !is_flag && dialect_in(dialect, IN_DRAFT4)) {
        compiler_refuse_or_warn(
            compiler, &builder->node, exclusion, "in %s \"%s\" is true or false, beside \"%s\"",
            dialect_name(dialect), keyword_name(exclusive), keyword_name(plain));
    }
    add_bound(rules,
              (NumberBound){keywords->of[plain], plain, is_upper, json_is(exclusion, JSON_TRUE)});
    add_bound(rules, (NumberBound){is_flag ? NULL : exclusion, exclusive, is_upper, true});
}

/* A whole number that meets the bound and is near it, or FAR_NUMBER for a bound beyond that. */
static int32_t whole_within(const NumberBound *bound) {
    Text text = json_text(bound->limit);
    double limit = double_parse(text);
    if (limit > (double)FAR_NUMBER || limit < -(double)FAR_NUMBER) {
        return limit > 0 ? FAR_NUMBER : -FAR_NUMBER;
    }
    /* Rounding and truncation each move the limit by less than one. */
    int32_t margin = decimal_is_integer(text) ? bound->is_exclusive : 2;
    return (int32_t)limit + (bound->is_upper ? -margin : margin);
}

static void index_bounds(NumberRules *rules) {
    rules->safe_least = -FAR_NUMBER;
    rules->safe_most = FAR_NUMBER;
    for (uint32_t index = 0; index < rules->bound_count; index++) {
        int32_t whole = whole_within(&rules->bounds[index]);
        if (rules->bounds[index].is_upper) {
            rules->safe_most = whole < rules->safe_most ? whole : rules->safe_most;
        } else {
            rules->safe_least = whole > rules->safe_least ? whole : rules->safe_least;
        }
    }
}

void compiler_read_number_rules(Compiler *compiler, NodeBuilder *builder,
                                const Keywords *keywords) {
    NumberRules *rules = COMPILER_NEW(compiler, NumberRules);
    if (!rules) {
        return;
    }
    rules->multiple_of = keywords->of[KEYWORD_MULTIPLE_OF];
    if (rules->multiple_of && decimal_sign(json_text(rules->multiple_of)) <= 0) {
        compiler_refuse(compiler, rules->multiple_of, "\"multipleOf\" must be above zero");
    }
    read_bounds(compiler, builder, rules, keywords, true);
    read_bounds(compiler, builder, rules, keywords, false);
    rules->safe_least = FAR_NUMBER;
    if (!rules->multiple_of && !compiler->schema->options.is_unindexed) {
        index_bounds(rules);
    }
    builder->node.number = rules;
}

static void read_format(Compiler *compiler, const NodeBuilder *builder, StringRules *rules,
                        const JsonValue *name) {
    rules->format_always_asserts =
        builder->node.language.vocabularies & VOCABULARY_FORMAT_ASSERTION;
    if (compiler->schema->options.ignores_formats && !rules->format_always_asserts) {
        return;
    }
    rules->format = format_find(json_text(name));
    if (!rules->format && rules->format_always_asserts) {
        compiler_refuse(compiler, name,
                        "the meta-schema asserts formats, and \"%.*s\" is not a known one",
                        TEXT_ARGUMENTS(json_text(name)));
    }
}

void compiler_read_string_rules(Compiler *compiler, NodeBuilder *builder,
                                const Keywords *keywords) {
    StringRules read = {.length = compiler_read_range(compiler, keywords->of[KEYWORD_MIN_LENGTH],
                                                      keywords->of[KEYWORD_MAX_LENGTH])};
    if (keywords->of[KEYWORD_PATTERN]) {
        read.pattern = compiler_read_pattern(compiler, keywords->of[KEYWORD_PATTERN]);
    }
    if (keywords->of[KEYWORD_FORMAT]) {
        read_format(compiler, builder, &read, keywords->of[KEYWORD_FORMAT]);
    }
    bool constrains =
        read.length.least > 0 || read.length.most < NO_MOST || read.pattern.regex || read.format;
    StringRules *rules = constrains ? COMPILER_NEW(compiler, StringRules) : NULL;
    if (rules) {
        *rules = read;
        builder->node.string = rules;
    }
}
