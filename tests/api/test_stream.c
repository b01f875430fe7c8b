/* A live stream stops what can't pass, and otherwise gives what a check gives. */
#include <glob.h>

#include "api/fixture.h"
#include "support/engine.h"
#include "support/rationed.h"

#define PRICE                                                                                      \
    "{\"type\":\"object\",\"properties\":{\"currency\":{\"enum\":[\"EUR\",\"JPY\"]}},"             \
    "\"required\":[\"currency\"]}"
#define TOOLS                                                                                      \
    "[{\"name\":\"pay\",\"input_schema\":" PRICE "},{\"name\":\"wipe\",\"input_schema\":{}}]"
#define GOOD "{\"currency\":\"EUR\"}"
#define BAD_START "{\"currency\":\"Y"
#define BAD "{\"currency\":\"YEN\"}"
#define EVENT(delta, finish)                                                                       \
    "data: {\"object\":\"chat.completion.chunk\",\"choices\":[{\"index\":0,\"delta\":" delta       \
    ",\"finish_reason\":" finish "}]}\n\n"
#define BAD_TEXT EVENT("{\"content\":\"{\\\"currency\\\":\\\"Y\"}", "null")
#define CALL(index, name, arguments)                                                               \
    EVENT("{\"tool_calls\":[{\"index\":" index ",\"id\":\"c" index                                 \
          "\",\"function\":{\"name\":\"" name "\",\"arguments\":\"" arguments "\"}}]}",            \
          "null")
#define GOOD_ARGUMENTS "{\\\"currency\\\":\\\"EUR\\\"}"
#define END EVENT("{}", "\"tool_calls\"")

static assay_stream *open_stream(Gate gate, uint64_t flags) {
    assay_stream_options options = ASSAY_STREAM_OPTIONS_INIT;
    options.flags = flags;
    assay_stream *stream;
    assert_int_equal(assay_stream_create(gate.contract, &options, &stream), ASSAY_OK);
    return stream;
}

/* Returns how many bytes the stream took. Without a seed, each byte is a piece. */
static size_t feed(assay_stream *stream, assay_piece kind, Text reply, uint64_t *seed) {
    size_t taken = 0;
    assay_stream_reset(stream);
    while (taken < reply.length && assay_stream_can_pass(stream)) {
        size_t size = seed ? 1 + random_below(seed, 12) : 1;
        size = size < reply.length - taken ? size : reply.length - taken;
        assert_int_equal(assay_stream_feed(stream, kind, reply.bytes + taken, size), ASSAY_OK);
        taken += size;
    }
    return taken;
}

static const assay_result *finish(assay_stream *stream) {
    const assay_result *result;
    assert_int_equal(assay_stream_finish(stream, &result), ASSAY_OK);
    return result;
}

static const char *json_of(const assay_result *result) {
    assay_text json;
    assert_int_equal(assay_result_json(result, &json), ASSAY_OK);
    return json.bytes;
}

/* Returns whether the stream stopped before the reply's end. */
static bool hold_to_check(Gate gate, assay_stream *stream, Text reply, uint64_t *seed) {
    const assay_result *whole;
    assert_int_equal(assay_check(gate.checker, reply.bytes, reply.length, &whole), ASSAY_OK);
    size_t taken = feed(stream, ASSAY_PIECE_TEXT, reply, seed);
    if (assay_stream_can_pass(stream)) {
        assert_string_equal(json_of(finish(stream)), json_of(whole));
    } else if (assay_result_verdict(whole) != ASSAY_VERDICT_FAIL) {
        fail_msg("stopped at %zu: %.*s", taken, TEXT_ARGUMENTS(reply));
    } else {
        assert_int_equal(assay_result_verdict(finish(stream)), ASSAY_VERDICT_FAIL);
    }
    return taken < reply.length;
}

TEST(a_reply_stops_at_the_byte_that_loses_it) {
    static const struct {
        const char *schema;
        const char *lost;
        const char *code;
    } rows[] = {
        {PRICE, BAD_START, "enum"},
        {PRICE, "Here it is:\n```json\n" BAD_START, "enum"},
        {PRICE, "<think>" GOOD " or [1]?</think>\n" BAD_START, "enum"},
        {PRICE, "As {name} says in [1] and [this](x): " BAD_START, "enum"},
        {PRICE, "{\"currency\":\"EUR\",\"currency\"", "duplicate_key"},
        {PRICE, "{\"currency\":\"EUR\";", "syntax"},
        {TOOLS, "<tool_call>{\"name\": \"pya\"", "unknown_tool"},
        {TOOLS, "{\"name\":\"pay\",\"arguments\":" BAD_START, "enum"},
        {TOOLS, "[TOOL_CALLS]pay[ARGS]" GOOD "[TOOL_CALLS]pay[ARGS]" BAD_START, "enum"},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        Gate gate = gate_open(rows[row].schema, NULL);
        assay_stream *stream = open_stream(gate, 0);
        Text lost = text_from_string(rows[row].lost);
        assert_int_equal(feed(stream, ASSAY_PIECE_TEXT, lost, NULL), lost.length);
        assert_false(assay_stream_can_pass(stream));
        assert_string_equal(assay_result_finding(finish(stream), 0)->code, rows[row].code);
        assay_text output;
        assert_int_equal(assay_result_output(finish(stream), ASSAY_OUTPUT_BASIC, &output),
                         ASSAY_OK);
        assert_non_null(strstr(output.bytes, "\"valid\":false"));
        assay_stream_free(stream);
        gate_close(gate);
    }
}

TEST(no_mixture_of_marks_stops_what_passes) {
    static const char *const schemas[] = {
        PRICE, TOOLS, "[{\"name\":\"pay\",\"input_schema\":" PRICE "}]",
        "{\"type\":\"array\",\"items\":{\"type\":\"boolean\"}}", "{\"type\":\"string\"}"};
    static const char *const marks[] = {GOOD,
                                        GOOD,
                                        BAD,
                                        "[true]",
                                        "[1]",
                                        "[1, 2",
                                        "[\"a\"]",
                                        "[ ]",
                                        "[",
                                        "]",
                                        "{",
                                        "}",
                                        "(",
                                        ")",
                                        "\"",
                                        "\"a b\"",
                                        " ",
                                        "\n",
                                        "word",
                                        "`",
                                        "```",
                                        "```json\n",
                                        "```python\n",
                                        "\n```\n",
                                        ("<think>" BAD "</think>"),
                                        "<think a=[1,2]>x</think>",
                                        "[think]{}[/think]",
                                        "<answer>",
                                        "</answer>",
                                        "<tool_call>",
                                        "</tool_call>",
                                        "[TOOL_CALLS]",
                                        "wipe[ARGS]",
                                        "<function=wipe>",
                                        ("{\"name\":\"pay\",\"arguments\":" GOOD "}"),
                                        "{\"x\":null,\"name\":\"wipe\",\"args\":{}}"};
    uint64_t seed = 17;
    Buffer reply = buffer_make(&system_allocator);
    for (size_t index = 0; index < COUNT_OF(schemas); index++) {
        Gate gate = gate_open(schemas[index], NULL);
        assay_stream *stream = open_stream(gate, ASSAY_STREAM_SINGLE);
        for (size_t round = 0; round < 20000; round++) {
            buffer_clear(&reply);
            for (size_t count = 1 + random_below(&seed, 6); count > 0; count--) {
                buffer_append_string(&reply, marks[random_below(&seed, COUNT_OF(marks))]);
            }
            hold_to_check(gate, stream, buffer_text(&reply), round % 2 ? &seed : NULL);
        }
        assay_stream_free(stream);
        gate_close(gate);
    }
    buffer_free(&reply);
}

/* The stream must stop with this finding; or with none, go on to a valid value. */
static void expect(Gate gate, uint64_t flags, assay_piece kind, const char *reply,
                   const char *stop_code) {
    assay_stream *stream = open_stream(gate, flags);
    feed(stream, kind, text_from_string(reply), NULL);
    assert_int_equal(assay_stream_can_pass(stream), !stop_code);
    if (stop_code) {
        assert_string_equal(assay_result_finding(finish(stream), 0)->code, stop_code);
    } else {
        assert_true(assay_result_valid(finish(stream)));
    }
    assay_stream_free(stream);
}

TEST(each_exception_has_its_switch) {
    Gate gate = gate_open(PRICE, NULL);
    expect(gate, 0, ASSAY_PIECE_TEXT, BAD "</think>" GOOD, "enum");
    expect(gate, ASSAY_STREAM_UNTAGGED_REASONING, ASSAY_PIECE_TEXT, BAD "</think>" GOOD, NULL);
    expect(gate, ASSAY_STREAM_UNTAGGED_REASONING, ASSAY_PIECE_TEXT, GOOD "</think>" BAD, "enum");
    static const char *const units[] = {"{\"a\":1},", " \n"};
    for (size_t index = 0; index < COUNT_OF(units); index++) {
        Buffer reply = buffer_make(&system_allocator);
        buffer_append_string(&reply, "{\"currency\":\"EUR\",\"rows\":[");
        while (reply.length < 6000) {
            buffer_append_string(&reply, units[index]);
        }
        buffer_append_string(&reply, "1]}");
        expect(gate, 0, ASSAY_PIECE_TEXT, buffer_string(&reply), "runaway");
        expect(gate, ASSAY_STREAM_ALLOW_RUNAWAY, ASSAY_PIECE_TEXT, buffer_string(&reply), NULL);
        buffer_free(&reply);
    }
    gate_close(gate);
}

TEST(events_stop_for_text_tools_and_errors) {
    Gate plain = gate_open(PRICE, NULL);
    assay_options options = ASSAY_OPTIONS_INIT;
    options.policy =
        (assay_text){WITH_LENGTH("{\"permissions\":{\"allow\":[{\"tool\":\"pay\"}]}}")};
    Gate tools = gate_open(TOOLS, &options);
    for (assay_piece kind = ASSAY_PIECE_WIRE; kind <= ASSAY_PIECE_AUTO; kind += 2) {
        expect(plain, 0, kind, BAD_TEXT, "enum");
        expect(plain, 0, kind, "data: {\"error\":{\"message\":\"busy\"}}\n\n", "provider_error");
        expect(tools, 0, kind, BAD_TEXT CALL("0", "pay", GOOD_ARGUMENTS) END, NULL);
        expect(tools, 0, kind, CALL("0", "pya", "{"), "unknown_tool");
        expect(tools, 0, kind, CALL("0", "wipe", "{"), "denied");
    }
    gate_close(plain);
    gate_close(tools);
}

static void count_result(void *count, const assay_result *result) {
    *(size_t *)count += result != NULL;
}

TEST(several_calls_give_all_results_or_the_worst) {
    Gate gate = gate_open(TOOLS, NULL);
    assay_stream *stream = open_stream(gate, 0);
    feed(stream, ASSAY_PIECE_WIRE, TEXT(CALL("0", "pay", "{") CALL("1", "pay", GOOD_ARGUMENTS) END),
         NULL);
    size_t count = 0;
    assert_int_equal(assay_stream_finish_each(stream, count_result, &count), ASSAY_OK);
    assert_int_equal(count, 2);
    assert_string_equal(assay_result_call_id(finish(stream)).bytes, "c0");
    assert_int_equal(assay_stream_feed(stream, ASSAY_PIECE_WIRE, "x", 1), ASSAY_BAD_ARGUMENT);
    assay_stream_free(stream);
    gate_close(gate);
}

TEST(the_partial_value_and_elements_come_as_they_close) {
    Gate gate = gate_open("true", NULL);
    assay_stream_options options = ASSAY_STREAM_OPTIONS_INIT;
    options.elements = "/rows/*";
    assay_stream *stream;
    assert_int_equal(assay_stream_create(gate.contract, &options, &stream), ASSAY_OK);
    feed(stream, ASSAY_PIECE_TEXT, TEXT("```json\n{\"rows\":[[1],\"tw"), NULL);
    assay_text pointer;
    assay_text json;
    assert_int_equal(assay_stream_partial(stream, &json), ASSAY_OK);
    assert_string_equal(json.bytes, "{\"rows\":[[1],\"tw\"]}");
    assert_int_equal(assay_stream_next_element(stream, &pointer, &json), ASSAY_OK);
    assert_string_equal(pointer.bytes, "/rows/0");
    assert_string_equal(json.bytes, "[1]");
    assert_int_equal(assay_stream_next_element(stream, &pointer, &json), ASSAY_OK);
    assert_null(json.bytes);
    assay_stream_free(stream);
    gate_close(gate);
}

/* Fails each allocation in turn, until there is a result. */
static assay_verdict verdict_on_a_ration(const char *reply) {
    Rationed rationed = {.ration = SIZE_MAX};
    Allocator allocator = rationed_allocator(&rationed);
    assay_options options = ASSAY_OPTIONS_INIT;
    options.allocator = (assay_allocator){allocator.resize, allocator.release, allocator.context};
    Gate gate = gate_open(TOOLS, &options);
    size_t live = rationed.live;
    assay_verdict verdict = ASSAY_VERDICT_FAIL;
    assay_status status = ASSAY_NO_MEMORY;
    for (size_t ration = 0; status == ASSAY_NO_MEMORY; ration++) {
        rationed.ration = ration;
        assay_stream *stream;
        const assay_result *result = NULL;
        status = assay_stream_create(gate.contract, NULL, &stream);
        if (status == ASSAY_OK) {
            assay_stream_feed(stream, ASSAY_PIECE_AUTO, WITH_LENGTH(reply));
            status = assay_stream_finish(stream, &result);
        }
        verdict = assay_result_verdict(result);
        assay_stream_free(stream);
        assert_int_equal(rationed.live, live);
    }
    assert_int_equal(status, ASSAY_OK);
    gate_close(gate);
    return verdict;
}

TEST(a_lack_of_memory_leaks_nothing_and_changes_no_verdict) {
    assert_int_equal(verdict_on_a_ration(CALL("0", "pay", GOOD_ARGUMENTS) END), ASSAY_VERDICT_PASS);
    assert_int_equal(verdict_on_a_ration(CALL("0", "pay", "[1")), ASSAY_VERDICT_FAIL);
    assert_int_equal(verdict_on_a_ration("[1] <function=pay>" BAD), ASSAY_VERDICT_FAIL);
    assert_int_equal(verdict_on_a_ration("<function=pay>" GOOD), ASSAY_VERDICT_PASS);
}

/* Returns how many of the row's replies were stopped early. */
static size_t hold_row(const JsonValue *row, uint64_t *seed) {
    Buffer text = text_of(json_get(row, "schema"));
    Gate gate = {0};
    size_t stopped = 0;
    if (assay_contract_compile(text.bytes, text.length, NULL, &gate.contract, NULL) == ASSAY_OK) {
        assert_int_equal(assay_checker_create(gate.contract, &gate.checker), ASSAY_OK);
        assay_stream *stream = open_stream(gate, ASSAY_STREAM_SINGLE | ASSAY_STREAM_ALLOW_RUNAWAY);
        const JsonValue *input = json_get(row, "input");
        const JsonValue *tests = json_get(row, "tests");
        for (size_t index = 0; tests && index < tests->length; index++) {
            buffer_free(&text);
            text = text_of(json_get(json_item(tests, index), "data"));
            stopped += hold_to_check(gate, stream, buffer_text(&text), seed);
        }
        if (json_is(input, JSON_STRING)) {
            stopped += hold_to_check(gate, stream, json_text(input), seed);
        }
        assay_stream_free(stream);
    }
    gate_close(gate);
    buffer_free(&text);
    return stopped;
}

static size_t hold_corpus(const char *path) {
    Buffer file = read_file(path);
    uint64_t seed = 1;
    size_t stopped = 0;
    for (Text rest = buffer_text(&file), line; next_line(&rest, &line);) {
        Parsed row;
        stopped += hold_row(parse(&row, line), &seed);
        parsed_free(&row);
    }
    buffer_free(&file);
    return stopped;
}

TEST(on_the_corpora_a_stream_agrees_with_a_check) {
    size_t stopped = hold_corpus(corpus_path("field-cases.jsonl"));
    glob_t files;
    assert_int_equal(glob(corpus_path("real-schemas/*.jsonl"), 0, NULL, &files), 0);
    for (size_t index = 0; index < files.gl_pathc; index++) {
        stopped += hold_corpus(files.gl_pathv[index]);
    }
    globfree(&files);
    assert_true(stopped > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_reply_stops_at_the_byte_that_loses_it),
        RUN(no_mixture_of_marks_stops_what_passes),
        RUN(each_exception_has_its_switch),
        RUN(events_stop_for_text_tools_and_errors),
        RUN(several_calls_give_all_results_or_the_worst),
        RUN(the_partial_value_and_elements_come_as_they_close),
        RUN(a_lack_of_memory_leaks_nothing_and_changes_no_verdict),
        RUN(on_the_corpora_a_stream_agrees_with_a_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
