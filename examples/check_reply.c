/* Compiles a contract once, checks three replies against it, and prints what was found.
 *
 *     cc examples/check_reply.c -Iinclude build/libassay.a -o check_reply
 *
 * Exits with 0 if each reply got the verdict that it should. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assay.h"

static const char schema[] =
    "{\"type\": \"object\", \"required\": [\"risk\", \"summary\"], \"properties\": {"
    "  \"risk\": {\"enum\": [\"low\", \"medium\", \"high\"]},"
    "  \"summary\": {\"type\": \"string\"}}}";

static const struct {
    const char *text;
    assay_verdict expected;
} replies[] = {
    {"{\"risk\": \"high\", \"summary\": \"The supplier may raise its prices without notice.\"}",
     ASSAY_VERDICT_PASS},
    {"{\"risk\": \"urgent\"}", ASSAY_VERDICT_FAIL},
    {"{\"risk\": \"low\", \"summary\": \"TODO\"}", ASSAY_VERDICT_FAIL},
};

/* A finding may quote the reply, whose control characters should not reach a terminal. */
static void print_text(assay_text text) {
    for (size_t index = 0; index < text.length; index++) {
        unsigned char byte = (unsigned char)text.bytes[index];
        putchar(byte < ' ' ? '?' : byte);
    }
}

static void print_result(const assay_result *result) {
    const char *sha256 = assay_result_sha256(result);
    printf("%s, sha256 %.12s\n", assay_verdict_name(assay_result_verdict(result)),
           sha256 ? sha256 : "none");
    for (size_t index = 0; index < assay_result_finding_count(result); index++) {
        const assay_finding *finding = assay_result_finding(result, index);
        printf("  %" PRIu64 ":%" PRIu64 ": %s at \"", finding->line, finding->column,
               finding->code);
        print_text(finding->instance_location);
        printf("\": ");
        print_text(finding->message);
        printf("\n");
    }
}

static bool check_replies(assay_checker *checker) {
    bool is_as_expected = true;
    for (size_t index = 0; index < sizeof replies / sizeof *replies; index++) {
        const char *text = replies[index].text;
        const assay_result *result;
        assay_status status = assay_check(checker, text, strlen(text), &result);
        if (status != ASSAY_OK) {
            fprintf(stderr, "no result: %s\n", assay_status_name(status));
            return false;
        }
        print_result(result);
        is_as_expected &= assay_result_verdict(result) == replies[index].expected;
    }
    return is_as_expected;
}

int main(void) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.formats = ASSAY_FORMATS_ASSERT;

    assay_contract *contract;
    assay_error error;
    if (assay_contract_compile(schema, strlen(schema), &options, &contract, &error) != ASSAY_OK) {
        fprintf(stderr, "schema:%" PRIu64 ":%" PRIu64 ": %s\n", error.line, error.column,
                error.message);
        return EXIT_FAILURE;
    }

    /* Threads would share the contract, and each make a checker of its own. */
    assay_checker *checker;
    bool succeeded = assay_checker_create(contract, &checker) == ASSAY_OK && check_replies(checker);

    assay_checker_free(checker);
    assay_contract_free(contract);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
