/* What envelopes give, and what is left alone as data. */
#include "quoted.h"
#include "reply/envelope.h"
#include "support/rationed.h"

static void append_answer(Buffer *out, const Answer *answer) {
    assert_non_null(answer->place);
    if (answer->tool.bytes) {
        buffer_format(out, "%.*s ", TEXT_ARGUMENTS(answer->tool));
    }
    if (answer->status != REPLY_OK) {
        assert_true(answer->message.length > 0);
        buffer_append_string(out, reply_status_name(answer->status));
    } else if (answer->value) {
        buffer_append_string(out, "value ");
        json_write_value(out, answer->value);
    } else {
        buffer_format(out, "text %.*s", TEXT_ARGUMENTS(answer->text));
    }
    buffer_append_byte(out, ';');
}

/* Each allocation is refused in turn, until the record opens. */
static void check_as(EnvelopeChoice choice, const char *source, const char *expected) {
    Reading reading = reading_make(0);
    const JsonValue *record = read_quoted(&reading, source);
    Status status = STATUS_NO_MEMORY;
    for (size_t ration = 0; status == STATUS_NO_MEMORY; ration++) {
        Rationed rationed = {.ration = ration};
        Allocator allocator = rationed_allocator(&rationed);
        Envelope envelope = envelope_make(&allocator);
        status = envelope_open(&envelope, record, choice, false);
        if (status == STATUS_OK && envelope.id) {
            buffer_format(&reading.out, "%.*s: ", TEXT_ARGUMENTS(json_text(envelope.id)));
        }
        size_t count = status == STATUS_OK ? BUFFER_COUNT(&envelope.answers, Answer) : 0;
        for (size_t index = 0; index < count; index++) {
            append_answer(&reading.out, &BUFFER_ITEMS(&envelope.answers, Answer)[index]);
        }
        envelope_free(&envelope);
        assert_int_equal(rationed.live, 0);
    }
    if (!text_is(buffer_text(&reading.out), expected)) {
        fail_msg("%s gave %s", source, buffer_string(&reading.out));
    }
    reading_free(&reading);
}

static void check(const char *source, const char *expected) {
    check_as(ENVELOPE_AUTO, source, expected);
}

TEST(each_choice_and_call_is_an_answer) {
    check("{'object':'chat.completion','choices':[{'finish_reason':'stop','message':{'content':'1',"
          "'tool_calls':null,'refusal':''}},{'finish_reason':'tool_calls',"
          "'message':{'content':'Hi','tool_calls':[{'id':'t','function':{'name':'f',"
          "'arguments':'[1]'}},{'function':{'name':'g'}}]}}]}",
          "text 1;f text [1];g text {};");
    check("{'type':'message','role':'assistant','stop_reason':'tool_use','content':[{'type':'text',"
          "'text':'1'},{'type':'tool_use','name':'f','input':[2]}]}",
          "f value [2];");
    check("{'stopReason':'tool_use','output':{'message':{'content':[{'text':'Hi'},"
          "{'toolUse':{'name':'f','input':{}}}]}}}",
          "f value {};");
    check("{'model':'m','done':true,'response':'1'}", "text 1;");
    check("{'jsonrpc':'2.0','id':4,'method':'tools/call','params':{'name':'f'}}", "4: f text {};");
    check("{'jsonrpc':'2.0','id':4,'result':{'content':[{'type':'text','text':'1'}],"
          "'structuredContent':{}}}",
          "4: value {};");
}

TEST(text_is_joined_without_reasoning) {
    check("{'candidates':[{'finish_reason':'STOP','content':{'parts':[{'thought':true,'text':'hm'},"
          "{'text':'[1','function_call':null},{'text':']'},{'thought_signature':'x',"
          "'text':null}]}}],'prompt_feedback':null}",
          "text [1];");
    check("{'object':'response','status':'completed','output':[{'type':'web_search_call'},"
          "{'type':'message','phase':'commentary','content':[{'type':'output_text','text':'2'}]},"
          "{'type':'message','content':[{'type':'output_text','text':'1'}]}]}",
          "text 1;");
}

TEST(only_a_clean_stop_passes) {
    check("{'object':'chat.completion','choices':[{'finish_reason':'length',"
          "'message':{'tool_calls':[{'id':'t','function':{'name':'f','arguments':'[1]'}},{'id':'t',"
          "'function':{'name':'f','arguments':'[1]'}}]}},{'finish_reason':'stop',"
          "'message':{'content':'1'}}]}",
          "f truncated;f truncated;text 1;");
    check("{'type':'message','role':'assistant','stop_reason':'pause_turn',"
          "'content':[{'type':'text','text':'1'}]}",
          "truncated;");
    check("{'type':'message','role':'assistant','stop_reason':null,'content':[{'type':'text',"
          "'text':'1'}]}",
          "truncated;");
    check("{'type':'message','role':'assistant','stop_reason':'novel','content':[{'type':'text',"
          "'text':'1'}]}",
          "provider_error;");
    check("{'type':'message','role':'assistant','stop_reason':7,'content':[{'type':'text',"
          "'text':'1'}]}",
          "provider_error;");
    check("{'type':'message','role':'assistant','stop_reason':'refusal','content':[]}", "refused;");
    check("{'candidates':[{'finishReason':'SAFETY'}]}", "refused;");
    check("{'object':'response','status':'completed','output':[{'type':'function_call','name':'f',"
          "'status':'incomplete'}]}",
          "f truncated;");
}

TEST(unknown_calls_and_damaged_envelopes_fail) {
    check("{'object':'chat.completion','choices':[{'finish_reason':'stop','message':{'content':'1',"
          "'tool_calls':[{'type':'novel'}]}}]}",
          "no_json;");
    check("{'type':'message','role':'assistant','stop_reason':'tool_use','content':[{'type':'text',"
          "'text':'1'},{'type':'tool_use','input':{}}]}",
          "provider_error;");
    check("{'object':'chat.completion','choices':[]}", "no_json;");
    check("{'object':'chat.completion','choices':[null]}", "no_json;");
    check("{'jsonrpc':'2.0','id':4,'result':{}}", "4: no_json;");
    check("{'object':'chat.completion'}", "no_json;");
    check("{'type':'message','stop_reason':'end_turn'}", "no_json;");
    check("{'usageMetadata':{'promptTokenCount':3}}", "no_json;");
    check("{'choices':[{'message':{'content':'1'}}]}", "truncated;");
}

TEST(stream_fragments_fail) {
    check("{'object':'chat.completion.chunk'}", "truncated;");
    check("{'type':'response.output_text.delta','delta':'1'}", "truncated;");
    check("{'type':'content_block_delta'}", "truncated;");
    check("{'model':'m','done':false,'response':'1'}", "truncated;");
    check("{'contentBlockDelta':{'delta':{'text':'1'}}}", "truncated;");
}

TEST(batch_records_keep_their_ids) {
    check("{'custom_id':1,'response':{'status_code':500,'body':{'object':'chat.completion',"
          "'choices':[{'finish_reason':'stop','text':'1'}]}}}",
          "1: provider_error;");
    check("{'custom_id':1,'response':{'status_code':200,'body':{'n':1}}}", "1: provider_error;");
    check("{'custom_id':1,'response':null,'error':null}", "1: provider_error;");
    check("{'custom_id':1,'result':{'type':'succeeded'}}", "1: provider_error;");
    check("{'key':1,'error':{'code':3,'message':'bad'}}", "1: provider_error;");
    check("{'recordId':1,'modelInput':{}}", "1: provider_error;");
    check("{'recordId':1,'modelOutput':{'type':'message','role':'assistant',"
          "'stop_reason':'end_turn','content':[{'type':'text','text':'1'}]}}",
          "1: text 1;");
    check("{'recordId':1,'modelOutput':{'results':[{'outputText':'1',"
          "'completionReason':'LENGTH'}]}}",
          "1: truncated;");
}

TEST(look_alike_data_stays_data) {
    check("[1]", "");
    check("{'candidates':[]}", "");
    check("{'candidates':[{'name':'Robin','content':'CV'}]}", "");
    check("{'choices':['a','b']}", "");
    check("{'type':'message','content':'Hi'}", "");
    check("{'model':'Civic','done':true}", "");
    check("{'key':'a','response':{'text':'Hi'}}", "");
    check("{'custom_id':'a','result':{'type':'invoice'}}", "");
    check("{'error':'none','total':3}", "");
    check("{'error':null}", "");
}

TEST(a_named_provider_is_demanded) {
    check_as(ENVELOPE_ANY, "{'n':1}", "provider_error;");
    check_as(
        ENVELOPE_OPENAI,
        "{'type':'message','role':'assistant','stop_reason':'end_turn','content':[{'type':'text',"
        "'text':'1'}]}",
        "provider_error;");
    check_as(
        ENVELOPE_BEDROCK,
        "{'type':'message','role':'assistant','stop_reason':'end_turn','content':[{'type':'text',"
        "'text':'1'}]}",
        "text 1;");
    check_as(
        ENVELOPE_NONE,
        "{'type':'message','role':'assistant','stop_reason':'end_turn','content':[{'type':'text',"
        "'text':'1'}]}",
        "");
}

TEST(an_error_is_quoted_unless_the_schema_declares_one) {
    Reading reading = reading_make(0);
    Envelope envelope = envelope_make(&system_allocator);
    const JsonValue *record = read_quoted(&reading, "{'error':{'code':429,'message':'Slow down'}}");
    assert_int_equal(envelope_open(&envelope, record, ENVELOPE_AUTO, false), STATUS_OK);
    assert_text_equal(BUFFER_ITEMS(&envelope.answers, Answer)->message,
                      "the provider reported an error: \"Slow down\"");
    assert_int_equal(envelope_open(&envelope, record, ENVELOPE_AUTO, true), STATUS_OK);
    assert_int_equal(envelope.answers.length, 0);
    envelope_free(&envelope);
    reading_free(&reading);
}

TEST(a_bare_call_holds_nothing_else) {
    static const struct {
        const char *source;
        bool is_call;
    } cases[] = {
        {"{'name':'f','arguments':{}}", true},
        {"{'type':'tool_use','id':'t','name':'f','input':{}}", true},
        {"{'type':'function','function':{'name':'f','arguments':'{}'}}", true},
        {"{'name':'f'}", false},
        {"{'name':'f','args':[1]}", false},
        {"{'name':'f','input':'x','age':3}", false},
        {"[]", false},
    };
    Reading reading = reading_make(0);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Answer call = {0};
        const JsonValue *value = read_quoted(&reading, cases[index].source);
        assert_int_equal(envelope_read_bare_call(value, &call), cases[index].is_call);
        assert_int_equal(text_is(call.tool, "f"), cases[index].is_call);
    }
    reading_free(&reading);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(each_choice_and_call_is_an_answer),
        RUN(text_is_joined_without_reasoning),
        RUN(only_a_clean_stop_passes),
        RUN(unknown_calls_and_damaged_envelopes_fail),
        RUN(stream_fragments_fail),
        RUN(batch_records_keep_their_ids),
        RUN(look_alike_data_stays_data),
        RUN(a_named_provider_is_demanded),
        RUN(an_error_is_quoted_unless_the_schema_declares_one),
        RUN(a_bare_call_holds_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
