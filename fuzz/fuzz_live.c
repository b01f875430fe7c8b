/* A reply in pieces against the same reply whole. The input is a schema, a tab and the reply. */
#include "fuzz.h"
#include "reply/extract_marks.h"

/* Such a tag may show that what was stopped was reasoning, which is a stated exception. */
static bool closes_reasoning(Text reply) {
    for (size_t offset = 0; offset < reply.length; offset++) {
        Tag tag = tag_at(reply, offset);
        if (tag.kind == TAG_REASONING && tag.closes) {
            return true;
        }
    }
    return false;
}

static const assay_result *feed(assay_stream *stream, assay_piece kind, Text reply) {
    size_t size = 1 + reply.length % 7;
    assay_stream_reset(stream);
    for (size_t offset = 0; offset < reply.length; offset += size) {
        size_t length = reply.length - offset < size ? reply.length - offset : size;
        REQUIRE(assay_stream_feed(stream, kind, reply.bytes + offset, length) == ASSAY_OK);
    }
    assay_text json;
    REQUIRE(assay_stream_partial(stream, &json) == ASSAY_OK);
    if (json.bytes) {
        require_json(json.bytes, json.length);
    }
    while (assay_stream_next_element(stream, NULL, &json) == ASSAY_OK && json.bytes) {
        require_json(json.bytes, json.length);
    }
    const assay_result *result;
    REQUIRE(assay_stream_finish(stream, &result) == ASSAY_OK);
    require_sound_result(NULL, result);
    REQUIRE(assay_stream_can_pass(stream) || assay_result_verdict(result) == ASSAY_VERDICT_FAIL);
    return result;
}

static Text json_of(const assay_result *result) {
    assay_text json;
    REQUIRE(assay_result_json(result, &json) == ASSAY_OK);
    return (Text){json.bytes, json.length};
}

static void compare(const assay_contract *contract, Text reply) {
    assay_stream_options options = ASSAY_STREAM_OPTIONS_INIT;
    options.flags = ASSAY_STREAM_ALLOW_RUNAWAY | ASSAY_STREAM_SINGLE;
    options.elements = "/*";
    assay_checker *checker;
    assay_stream *stream;
    const assay_result *whole;
    REQUIRE(assay_checker_create(contract, &checker) == ASSAY_OK);
    REQUIRE(assay_stream_create(contract, &options, &stream) == ASSAY_OK);
    REQUIRE(assay_check(checker, reply.bytes, reply.length, &whole) == ASSAY_OK);
    const assay_result *live = feed(stream, ASSAY_PIECE_TEXT, reply);
    if (assay_stream_can_pass(stream)) {
        REQUIRE(text_equal(json_of(live), json_of(whole)));
    } else {
        REQUIRE(assay_result_verdict(whole) == ASSAY_VERDICT_FAIL || closes_reasoning(reply));
    }
    feed(stream, ASSAY_PIECE_AUTO, reply);
    assay_stream_free(stream);
    assay_checker_free(checker);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text reply = input_of(data, size);
    Text schema = take_part(&reply);
    assay_options options = fuzz_options();
    assay_contract *contract;
    if (assay_contract_compile(schema.bytes, schema.length, &options, &contract, NULL) ==
        ASSAY_OK) {
        compare(contract, reply);
        assay_contract_free(contract);
    }
    return 0;
}
