/* Takes JSON through the gate, and sums up what the content layer said of it. */
#ifndef ASSAY_TESTS_CONTENT_HARNESS_H
#define ASSAY_TESTS_CONTENT_HARNESS_H

#include "support/support.h"

#include "gate/checker.h"

/* In the JSON of these tests a backtick stands for a double quote. */
typedef struct {
    const char *schema; /* NULL for `true`. */
    const char *value;
    const char *signals; /* "code severity pointer", joined by "; ". NULL for any. */
    ContentVerdict verdict;
    const char *message; /* Of the first finding, where it matters. */
    const char *params;
    bool is_strict;
} Example;

static inline Buffer with_quotes(const char *json) {
    Buffer text = buffer_make(&system_allocator);
    for (; *json; json++) {
        buffer_append_byte(&text, *json == '`' ? '"' : *json);
    }
    return text;
}

static inline void assert_json_text(Text text, const char *json) {
    if (json) {
        Buffer expected = with_quotes(json);
        assert_text_equal(text, buffer_string(&expected));
        buffer_free(&expected);
    }
}

static inline void compare_result(void *context, const Result *result) {
    const Example *example = context;
    Buffer signals = buffer_make(&system_allocator);
    for (size_t index = 0; index < result->finding_count; index++) {
        const Finding *finding = &result->findings[index];
        buffer_format(&signals, "%s%s %s%s%s", index > 0 ? "; " : "", finding->code,
                      severity_name(finding->severity),
                      finding->instance_location.length > 0 ? " " : "",
                      finding->instance_location.bytes);
    }
    if (result->content != example->verdict ||
        (example->signals && !text_is(buffer_text(&signals), example->signals))) {
        const char *verdict = content_verdict_name(result->content);
        fail_msg("%.300s gave \"%.300s\" and %s", example->value, buffer_string(&signals),
                 verdict ? verdict : "no verdict");
    }
    if (example->message || example->params) {
        assert_true(result->finding_count > 0);
        assert_json_text(result->findings[0].message, example->message);
        assert_json_text(result->findings[0].params, example->params);
    }
    buffer_free(&signals);
}

static inline void check_example(Example example) {
    Buffer schema = with_quotes(example.schema ? example.schema : "true");
    Buffer value = with_quotes(example.value);
    ContractOptions options = contract_default_options();
    options.is_strict = example.is_strict;
    Contract contract;
    assert_int_equal(contract_compile(&contract, &system_allocator, buffer_text(&schema), &options),
                     STATUS_OK);
    Checker *checker = checker_create(&contract);
    assert_non_null(checker);
    Record record = {.text = buffer_text(&value), .position = {1, 1}};
    /* The second run shows that nothing is carried over from one record to the next. */
    for (int run = 0; run < 2; run++) {
        ResultSink sink = {compare_result, &example};
        assert_int_equal(checker_run(checker, JOB_CHECK, &record, sink), STATUS_OK);
    }
    checker_destroy(checker);
    contract_free(&contract);
    buffer_free(&value);
    buffer_free(&schema);
}

static inline void expect(const char *schema, const char *value, const char *signals,
                          ContentVerdict verdict) {
    check_example(
        (Example){.schema = schema, .value = value, .signals = signals, .verdict = verdict});
}

static inline void expect_nothing(const char *schema, const char *value) {
    expect(schema, value, "", CONTENT_PRESENT);
}

/* The text as the member "a" of a document that has two sound strings besides. */
static inline void expect_of_text(const char *text, const char *signal, ContentVerdict verdict) {
    Buffer value = buffer_make(&system_allocator);
    Buffer signals = buffer_make(&system_allocator);
    buffer_format(&value, "{`a`:`%s`,`b`:`Oslo`,`c`:`Lima`}", text);
    buffer_format(&signals, "%s%s", signal, *signal ? " /a" : "");
    expect(NULL, buffer_string(&value), buffer_string(&signals), verdict);
    buffer_free(&signals);
    buffer_free(&value);
}

#define EXPECT_OF_TEXTS(signal, verdict, ...)                                                      \
    do {                                                                                           \
        const char *const texts[] = {__VA_ARGS__};                                                 \
        for (size_t index = 0; index < COUNT_OF(texts); index++) {                                 \
            expect_of_text(texts[index], signal, verdict);                                         \
        }                                                                                          \
    } while (false)

#endif
