/* Finding the JSON in a reply, through the public API. The schema admits anything, so only the
 * search stands between a broken reply and a pass. */
#include <assay.h>

#include "support/support.h"

enum {
    GENERATED_VALUES = 150,
    DEEPEST_VALUE = 3,
    MOST_PARTS = 4,
    HOSTILE_BYTES = 4 << 20,
};

typedef struct {
    assay_contract *contract;
    assay_checker *checker;
    Buffer reply;
} Gate;

static Gate gate_open(void) {
    Gate gate = {.reply = buffer_make(&system_allocator)};
    assert_int_equal(assay_contract_compile("true", strlen("true"), NULL, &gate.contract, NULL),
                     ASSAY_OK);
    assert_int_equal(assay_checker_create(gate.contract, &gate.checker), ASSAY_OK);
    return gate;
}

static void gate_close(Gate *gate) {
    buffer_free(&gate->reply);
    assay_checker_free(gate->checker);
    assay_contract_free(gate->contract);
}

/* `expected` is the value as compact JSON, or the name of the outcome that says why there is none.
 * Checks the gate's reply, and empties it for the next. */
static void expect(Gate *gate, const char *expected) {
    Text reply = buffer_text(&gate->reply);
    const assay_result *result;
    assay_text value;
    assert_false(gate->reply.failed);
    assert_int_equal(assay_check(gate->checker, reply.bytes, reply.length, &result), ASSAY_OK);
    assert_int_equal(assay_result_value_json(result, &value), ASSAY_OK);
    assay_reply outcome = assay_result_reply(result);
    const char *found = outcome == ASSAY_REPLY_OK ? value.bytes : assay_reply_name(outcome);
    if (strcmp(found, expected) != 0) {
        fail_msg("expected %s, got %.300s, for: %.300s", expected, found,
                 buffer_string(&gate->reply));
    }
    if (outcome != ASSAY_REPLY_OK) {
        assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
        assert_null(value.bytes);
    }
    buffer_clear(&gate->reply);
}

#define ONE "{\"n\":1}"
#define TWO "{\"n\":2}"

static const struct {
    const char *reply;
    const char *expected;
} cases[] = {
    /* Fences. */
    {"```json\n" ONE "\n```", ONE},
    {"```\r\n" ONE "\r\n```\r\n", ONE},
    {"~~~JSON\n" ONE "\n~~~", ONE},
    {"```json " ONE "```", ONE},
    {"```json\n" ONE, ONE},
    {"```json\n42\n```", "42"},
    {"```python\nx = " TWO "\n```\n" ONE, ONE},
    {"```json\n{\"a\":\"```\"}\n```", "{\"a\":\"```\"}"},
    /* Prose. */
    {"Here it is: " ONE ". Anything else?", ONE},
    {"Dear {customer}, [see annex] and [1]: " ONE, ONE},
    {"Use rows[0] or [2](notes.md) in " ONE, ONE},
    {"The primes are [2, 3].", "[2,3]"},
    {ONE " or, again, { \"n\": 1 }", ONE},
    /* Reasoning. */
    {"<think>Perhaps " TWO "</think>" ONE, ONE},
    {"Perhaps " TWO " or {\"n\": </think>\n" ONE, ONE},
    {"<think>{\"a\":\"</think>\"}</think>" ONE, ONE},
    {"[THINK]" TWO "[/THINK]<answer>" ONE "</answer>", ONE},
    {"So: {\"a\":\"<think>\"}", "{\"a\":\"<think>\"}"},
    /* No answer. */
    {"<think>Perhaps " ONE, "truncated"},
    {"{\"items\":[" ONE ",", "truncated"},
    {"```json\n{\"a\":" ONE "\n```", "truncated"},
    {ONE " and then {\"n\":", "truncated"},
    {"```json\n", "truncated"},
    {"```json\n42", "truncated"},
    {"{'n': 1}", "syntax"},
    {"So: {name: " ONE "}", "syntax"},
    {"```json\n[" ONE ",]\n```", "syntax"},
    {"{\"n\": NaN}", "syntax"},
    {"{\"a\": \"two\nlines\"}", "syntax"},
    {"{\u201Cn\u201D: 1}", "syntax"},
    {ONE "}", "syntax"},
    {"\"a\": " ONE, "syntax"},
    {"", "no_json"},
    {"I can't help with that.", "no_json"},
    {"The answer is 42.", "no_json"},
    {"- [ ] Pay the invoice", "no_json"},
    {"<think>" ONE "</think>", "no_json"},
    {"```python\nx = " ONE "\n```", "no_json"},
    {ONE " " TWO, "ambiguous"},
    {"Not " TWO " but\n```json\n" ONE "\n```", "ambiguous"},
    {"```json\n" ONE "\n```\n```json\n" TWO "\n```", "ambiguous"},
    {ONE " {\"n\":2,\"n\":1}", "ambiguous"},
};

TEST(each_reply_gives_its_value_or_the_reason_for_none) {
    Gate gate = gate_open();
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        buffer_append_string(&gate.reply, cases[index].reply);
        expect(&gate, cases[index].expected);
    }
    gate_close(&gate);
}

/* The strings hold what a careless search would take for an answer, a fence or a tag. */
static const char *const scalars[] = {
    "0",
    "-12.5e-3",
    "1E+2",
    "true",
    "false",
    "null",
    "\"\"",
    "\"caf\u00E9 \U0001F600\"",
    "\"\\ud83d\\ude00\\\\\"",
    "\"{}\"",
    "\"] [1, 2] }\"",
    "\"```json\\n{\\\"n\\\":1}\\n```\"",
    "\"</think>[3]\"",
    "\"<answer>{}</answer>\"",
};

static void append_space(Buffer *out, uint64_t *seed) {
    static const char *const spaces[] = {"", "", " ", "\n  ", "\r\n"};
    buffer_append_string(out, spaces[random_below(seed, COUNT_OF(spaces))]);
}

static void append_container(Buffer *out, uint64_t *seed, size_t depth) {
    bool is_object = random_below(seed, 2) == 0;
    size_t count = random_below(seed, MOST_PARTS + 1);
    buffer_append_byte(out, is_object ? '{' : '[');
    for (size_t index = 0; index < count; index++) {
        buffer_append_string(out, index > 0 ? "," : "");
        append_space(out, seed);
        if (is_object) {
            buffer_format(out, "\"k%zu\":", index);
            append_space(out, seed);
        }
        if (depth < DEEPEST_VALUE && random_below(seed, 3) == 0) {
            append_container(out, seed, depth + 1);
        } else {
            buffer_append_string(out, scalars[random_below(seed, COUNT_OF(scalars))]);
        }
    }
    append_space(out, seed);
    buffer_append_byte(out, is_object ? '}' : ']');
}

typedef struct {
    const char *before;
    const char *after;
} Setting;

static const Setting settings[] = {
    {"", ""},
    {"```json\n", ""},
    {"```json\n", "\n```"},
    {"```\n", "\n```\n"},
    {"Here it is: ", ""},
    {"Here it is:\n```json\n", "\n```\nAnything else?"},
    {"<think>Perhaps " ONE "</think>\n", ""},
};

/* A sound value comes first, and would pass if the cut one were taken for prose. */
static const Setting decoys[] = {
    {"Not " ONE " but ", ""},
    {"Not " ONE " but\n```\n", "\n```"},
    {"Not " ONE " but\n```json\n", "\n```"},
};

static const assay_result *check_within(Gate *gate, Setting setting, Text value) {
    const assay_result *result;
    buffer_clear(&gate->reply);
    buffer_format(&gate->reply, "%s%.*s%s", setting.before, TEXT_ARGUMENTS(value), setting.after);
    assert_false(gate->reply.failed);
    assert_int_equal(assay_check(gate->checker, gate->reply.bytes, gate->reply.length, &result),
                     ASSAY_OK);
    return result;
}

/* Text after the cut may make it look broken instead of cut off. */
static void expect_every_cut_to_fail(Gate *gate, Setting setting, Text value) {
    for (size_t length = 1; length < value.length; length++) {
        const assay_result *result = check_within(gate, setting, text_slice(value, 0, length));
        assay_reply outcome = assay_result_reply(result);
        bool is_broken = outcome == ASSAY_REPLY_SYNTAX && setting.after[0] != '\0';
        if (outcome != ASSAY_REPLY_TRUNCATED && !is_broken) {
            fail_msg("got %s for: %s", assay_reply_name(outcome), buffer_string(&gate->reply));
        }
        assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
    }
}

static void expect_whole_to_be_found(Gate *gate, Setting setting, Text value) {
    char hash[ASSAY_SHA256_SIZE];
    assert_int_equal(assay_hash(value.bytes, value.length, NULL, hash, NULL), ASSAY_OK);
    const char *found = assay_result_sha256(check_within(gate, setting, value));
    if (!found || strcmp(found, hash) != 0) {
        fail_msg("the value was not found in: %s", buffer_string(&gate->reply));
    }
}

TEST(a_value_is_found_whole_and_fails_when_cut_at_any_byte) {
    Gate gate = gate_open();
    Buffer value = buffer_make(&system_allocator);
    uint64_t seed = 1;
    for (size_t round = 0; round < GENERATED_VALUES; round++) {
        buffer_clear(&value);
        append_container(&value, &seed, 1);
        if (text_is(buffer_text(&value), "[ ]")) {
            continue; /* In prose, this is a checkbox. */
        }
        for (size_t index = 0; index < COUNT_OF(settings); index++) {
            expect_whole_to_be_found(&gate, settings[index], buffer_text(&value));
            expect_every_cut_to_fail(&gate, settings[index], buffer_text(&value));
        }
        for (size_t index = 0; index < COUNT_OF(decoys); index++) {
            expect_every_cut_to_fail(&gate, decoys[index], buffer_text(&value));
        }
    }
    buffer_free(&value);
    gate_close(&gate);
}

/* At this size, a search that starts afresh from each mark would not finish. */
static const struct {
    const char *opening;
    const char *repeated;
    const char *ending;
    const char *expected;
} hostile[] = {
    {"", "see [a or {b; ", "", "no_json"},
    {"", "see [a or {b; ", ONE, ONE},
    {"So: ", "[", "x", "no_json"},
    {"So: ", "[", "", "limit_exceeded"},
    {"So: ", "{\"a\":", "", "limit_exceeded"},
    {"So: [", ONE ",", "", "truncated"},
    {"So: {\"a\":\"", "[1] ", "", "truncated"},
    {"", "{'a':1} ", ONE, "syntax"},
    {"", "as in [1] ", ONE, ONE},
    {"", "```json\n" ONE "\n```\n", "", ONE},
    {"", "```json\n" ONE "\n```\n", TWO, "ambiguous"},
    {"", "```sh\nls\n```\n", ONE, ONE},
    {"", "```json\n", "", "truncated"},
    {"", "`", "", "no_json"},
    {"", "<think>", ONE, "truncated"},
    {"", TWO "</think>", ONE, ONE},
    {"<think>", "{a: ", "</think>" ONE, ONE},
};

TEST(megabytes_of_brackets_fences_and_tags_end_in_the_right_outcome) {
    Gate gate = gate_open();
    for (size_t index = 0; index < COUNT_OF(hostile); index++) {
        buffer_append_string(&gate.reply, hostile[index].opening);
        while (gate.reply.length < HOSTILE_BYTES && !gate.reply.failed) {
            buffer_append_string(&gate.reply, hostile[index].repeated);
        }
        buffer_append_string(&gate.reply, hostile[index].ending);
        expect(&gate, hostile[index].expected);
    }
    gate_close(&gate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(each_reply_gives_its_value_or_the_reason_for_none),
        RUN(a_value_is_found_whole_and_fails_when_cut_at_any_byte),
        RUN(megabytes_of_brackets_fences_and_tags_end_in_the_right_outcome),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
