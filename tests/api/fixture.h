/* A contract with its checker, and the replies that the API's tests share. */
#ifndef ASSAY_TESTS_API_FIXTURE_H
#define ASSAY_TESTS_API_FIXTURE_H

#include "assay.h"
#include "support/support.h"

/* The two arguments that the API takes for a text. */
#define WITH_LENGTH(string) (string), strlen(string)

#define DEMO PROJECT_ROOT "/examples/contract-review/"

typedef struct {
    assay_contract *contract;
    assay_checker *checker;
} Gate;

static inline Gate gate_open(const char *schema, const assay_options *options) {
    Gate gate;
    assay_error error;
    if (assay_contract_compile(WITH_LENGTH(schema), options, &gate.contract, &error) != ASSAY_OK) {
        fail_msg("%s: %s", schema, error.message);
    }
    assert_int_equal(assay_checker_create(gate.contract, &gate.checker), ASSAY_OK);
    return gate;
}

static inline Gate gate_open_demo(const assay_options *options) {
    Buffer schema = read_file(DEMO "schema.json");
    Gate gate = gate_open(buffer_string(&schema), options);
    buffer_free(&schema);
    return gate;
}

static inline void gate_close(Gate gate) {
    assay_checker_free(gate.checker);
    assay_contract_free(gate.contract);
}

static inline const assay_result *check(Gate gate, const char *reply) {
    const assay_result *result;
    assert_int_equal(assay_check(gate.checker, WITH_LENGTH(reply), &result), ASSAY_OK);
    return result;
}

static inline bool is_valid(Gate gate, const char *json) {
    bool valid;
    assert_int_equal(assay_is_valid(gate.checker, WITH_LENGTH(json), &valid), ASSAY_OK);
    return valid;
}

/* Serves one document, "urn:example:count". */
static inline bool load_count(void *context, const char *uri, assay_text *document) {
    (void)context;
    bool is_known = strcmp(uri, "urn:example:count") == 0;
    const char *text = is_known ? "{\"type\": \"integer\", \"minimum\": 0}" : "not on the shelf";
    *document = (assay_text){WITH_LENGTH(text)};
    return is_known;
}

#endif
