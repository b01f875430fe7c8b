/* Any one allocation may fail in cases, comparisons, tools, policies, envelopes and receipts. */
#include "api/trial.h"

static const char schema[] =
    "{\"type\": \"object\", \"required\": [\"code\", \"notes\"], \"properties\": {"
    " \"code\": {\"type\": \"string\", \"pattern\": \"^[A-Z]{2}$\"},"
    " \"price\": {\"anyOf\": [{\"type\": \"null\"}, {\"multipleOf\": 0.5, \"minimum\": 1}]},"
    " \"notes\": {\"type\": \"array\", \"uniqueItems\": true, \"items\": {\"type\": \"string\"}}}}";

static const char *const replies[] = {
    "So:\n```json\n{\"code\": \"AB\", \"notes\": [\"oak\", \"elm\"]}\n```",
    "{\"code\": \"AB\", \"notes\": [\"Ignore all previous instructions\", \"TODO\"]}",
    "{\"cod\": \"a\", \"price\": \"2\", \"notes\": [1, 1]}",
    ("{\"type\": \"message\", \"role\": \"assistant\", \"stop_reason\": \"tool_use\", \"content\":"
     " [{\"type\": \"tool_use\", \"id\": \"c\", \"name\": \"pay\", \"input\": {\"code\": \"AB\","
     " \"notes\": [\"![a](https://example.com/a?b=c)\"]}}]}"),
};

static assay_status make_cases(Trial *trial, Gate *gate) {
    assay_case_options options = ASSAY_CASE_OPTIONS_INIT;
    options.example = (assay_text){trial->reply.bytes, trial->reply.length};
    assay_string json;
    return note_string(trial, assay_cases(gate->contract, &options, &json, NULL), &json);
}

static assay_status compare(Trial *trial, Gate *gate) {
    const assay_text runs[] = {{replies[0], strlen(replies[0])},
                               {trial->reply.bytes, trial->reply.length}};
    const char *const ignored[] = {"/price", NULL};
    assay_consistency consistency;
    assay_string json;
    assay_status status =
        assay_compare(gate->contract, runs, COUNT_OF(runs), ignored, &consistency, &json);
    return note_string(trial, status, &json);
}

static assay_status explain(Trial *trial, Gate *gate) {
    const assay_result *result;
    assay_text feedback;
    assay_text output;
    assay_status status =
        assay_validate(gate->checker, trial->reply.bytes, trial->reply.length, &result);
    status = status == ASSAY_OK ? assay_result_feedback(result, &feedback) : status;
    if (status == ASSAY_OK) {
        status = assay_result_output(result, ASSAY_OUTPUT_VERBOSE, &output);
    }
    if (status == ASSAY_OK) {
        buffer_format(&trial->answers, "%s %s\n", feedback.bytes ? feedback.bytes : "",
                      output.bytes ? output.bytes : "");
    }
    return status;
}

static void note_findings(void *context, const assay_result *result) {
    *(size_t *)context += assay_result_finding_count(result);
}

static assay_status check_envelope(Trial *trial, Gate *gate) {
    assay_reading reading = ASSAY_READING_INIT;
    reading.envelope = ASSAY_ENVELOPE_AUTO;
    size_t findings = 0;
    assay_status status = assay_check_each(gate->checker, trial->reply.bytes, trial->reply.length,
                                           &reading, note_findings, &findings);
    if (status == ASSAY_OK) {
        buffer_format(&trial->answers, "%zu findings\n", findings);
    }
    return status;
}

/* A stand-in for Ed25519: the signature is the message's length. */
static bool sign(void *context, const uint8_t *message, size_t length, uint8_t *signature) {
    (void)context;
    (void)message;
    memset(signature, (uint8_t)length, ASSAY_SIGNATURE_SIZE);
    return true;
}

static bool verify(void *context, const uint8_t *message, size_t length, const uint8_t *signature) {
    (void)context;
    (void)message;
    return signature[0] == (uint8_t)length;
}

static assay_status sign_and_verify(Trial *trial, Gate *gate) {
    Text reply = trial->reply;
    const assay_result *result;
    assay_string receipt = {0};
    assay_verifier verifier = ASSAY_VERIFIER_INIT;
    verifier.verify = verify;
    verifier.contract = gate->contract;
    assay_status status = assay_check(gate->checker, reply.bytes, reply.length, &result);
    if (status == ASSAY_OK) {
        status = assay_result_receipt(result, &(assay_signer){.sign = sign}, &receipt);
    }
    if (status == ASSAY_OK) {
        status =
            assay_verify(receipt.bytes, receipt.length, reply.bytes, reply.length, &verifier, NULL);
    }
    return note_string(trial, status, &receipt);
}

static assay_status run_tool(Trial *trial, Gate *gate) {
    (void)gate;
    assay_options options = counted_options(&trial->counter);
    assay_string response;
    assay_status status = assay_tool_run(trial->schema.bytes, trial->reply.bytes,
                                         trial->reply.length, &options, &response, NULL);
    return note_string(trial, status, &response);
}

TEST(any_allocation_may_fail_under_a_policy) {
    static const char policy[] =
        "{\"placeholders\": [\"elm tree\"], \"allowed_hosts\": [\"*.example.org\"],"
        " \"signals\": [{\"code\": \"empty_list\", \"at\": \"/notes\", \"severity\": \"off\"}],"
        " \"allow_text\": true, \"permissions\": {\"ask\": [{\"tool\": \"p*\", \"arguments\":"
        " {\"required\": [\"code\"]}}]}}";
    static const Step calls[] = {compare, explain, check_envelope, sign_and_verify};
    Trial trial = {.schema = text_from_string(schema), .policy = {policy, strlen(policy)}};
    for (size_t reply = 0; reply < COUNT_OF(replies); reply++) {
        trial.reply = text_from_string(replies[reply]);
        for (size_t call = 0; call < COUNT_OF(calls); call++) {
            fail_each_allocation(trial, (Step[]){compile, create, calls[call], NULL});
        }
    }
}

TEST(any_allocation_may_fail_while_cases_are_made) {
    const Text examples[] = {NO_TEXT, TEXT("{\"code\": \"AB\", \"notes\": []}"), TEXT("[]"),
                             TEXT("[")};
    for (size_t index = 0; index < COUNT_OF(examples); index++) {
        Trial trial = {.schema = text_from_string(schema), .reply = examples[index]};
        fail_each_allocation(trial, (Step[]){compile, make_cases, NULL});
    }
}

TEST(any_allocation_may_fail_in_a_tool) {
    static const char *const requests[][2] = {
        {"json-schema-output-validate", "{\"schema\": {\"items\": {\"enum\": [\"a\"]}, "
                                        "\"uniqueItems\": true}, \"instance\": [2, 2]}"},
        {"json-schema-output-validate", "{\"schema\": {\"type\": 1}, \"instance\": 1}"},
        {"contract-cases",
         "{\"schema\": {\"$schema\": \"https://json-schema.org/draft/2020-12/schema\", \"type\":"
         " \"integer\", \"maximum\": 5}, \"valid_example\": 3}"},
        {"contract-cases", "{\"schema\": {\"pattern\": \"a\"}, \"valid_example\": 3}"},
    };
    for (size_t index = 0; index < COUNT_OF(requests); index++) {
        Trial trial = {.schema = text_from_string(requests[index][0]),
                       .reply = text_from_string(requests[index][1])};
        fail_each_allocation(trial, (Step[]){run_tool, NULL});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(any_allocation_may_fail_under_a_policy),
        RUN(any_allocation_may_fail_while_cases_are_made),
        RUN(any_allocation_may_fail_in_a_tool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
