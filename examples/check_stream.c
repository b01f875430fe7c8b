/* Checks a reply while it arrives, shows its rows as they close, and stops at the first fault.
 *
 *     cc examples/check_stream.c -Iinclude build/libassay.a -o check_stream
 *
 * Exits with 0 if the reply was stopped before its end, as it should be. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assay.h"

static const char schema[] =
    "{\"type\": \"object\", \"properties\": {\"rows\": {\"type\": \"array\", \"items\": {"
    "  \"type\": \"object\", \"properties\": {\"currency\": {\"enum\": [\"EUR\", \"JPY\"]}}}}}}";

/* These stand for what a model sends. */
static const char *const pieces[] = {"{\"rows\": [{\"curr", "ency\": \"EUR\", \"amount\": 12}, ",
                                     "{\"currency\": \"Y", "EN\", \"amount\": 900}", "]}"};
static const size_t piece_count = sizeof pieces / sizeof *pieces;

static void show_rows(assay_stream *stream) {
    assay_text pointer;
    assay_text row;
    while (assay_stream_next_element(stream, &pointer, &row) == ASSAY_OK && row.bytes) {
        printf("provisional %s: %s\n", pointer.bytes, row.bytes);
    }
}

static bool follow_reply(assay_stream *stream) {
    size_t taken = 0;
    while (taken < piece_count && assay_stream_can_pass(stream)) {
        const char *piece = pieces[taken++];
        /* A lack of memory stops the stream too, and shows again when it is finished. */
        assay_stream_feed(stream, ASSAY_PIECE_TEXT, piece, strlen(piece));
        show_rows(stream);
    }
    /* A real program would close its connection here. */
    const assay_result *result;
    assay_text feedback;
    if (assay_stream_finish(stream, &result) != ASSAY_OK ||
        assay_result_feedback(result, &feedback) != ASSAY_OK) {
        return false;
    }
    printf("%s after %zu of %zu pieces\n%s\n", assay_verdict_name(assay_result_verdict(result)),
           taken, piece_count, feedback.bytes);
    return taken < piece_count && assay_result_verdict(result) == ASSAY_VERDICT_FAIL;
}

int main(void) {
    assay_contract *contract;
    assay_error error;
    if (assay_contract_compile(schema, strlen(schema), NULL, &contract, &error) != ASSAY_OK) {
        fprintf(stderr, "schema: %s\n", error.message);
        return EXIT_FAILURE;
    }
    assay_stream_options options = ASSAY_STREAM_OPTIONS_INIT;
    options.elements = "/rows/*";
    assay_stream *stream;
    bool succeeded =
        assay_stream_create(contract, &options, &stream) == ASSAY_OK && follow_reply(stream);

    assay_stream_free(stream);
    assay_contract_free(contract);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
