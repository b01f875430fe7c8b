/* Checks a file of replies through a batch. It prints each result record, and then the summary.
 *
 *     check_file [SCHEMA_TEXT FILE]
 *
 * With no arguments it checks examples/replies.jsonl, from the project's root.
 */
#include <assay.h>

#include <stdio.h>
#include <string.h>

static void print_result(void *context, const assay_result *result) {
    (void)context;
    assay_text json;
    if (assay_result_json(result, &json) == ASSAY_OK) {
        puts(json.bytes);
    }
}

/* A batch keeps its first failure, so only the last status needs a test. */
static bool check_file(const assay_contract *contract, const char *name, FILE *file) {
    assay_batch_options options = ASSAY_BATCH_OPTIONS_INIT;
    options.callback = print_result;
    assay_batch *batch;
    assay_batch_create(contract, &options, &batch);
    assay_batch_begin_input(batch, name, ASSAY_INPUT_AUTO);
    char piece[4096];
    for (size_t length; (length = fread(piece, 1, sizeof piece, file)) > 0;) {
        assay_batch_feed(batch, piece, length);
    }
    assay_error error;
    assay_text summary;
    if (assay_batch_finish(batch, &error) != ASSAY_OK) {
        (void)fprintf(stderr, "%s: %s\n", name, error.message);
    } else if (assay_batch_summary(batch, &summary) == ASSAY_OK) {
        puts(summary.bytes);
    }
    bool has_passed = assay_batch_passed(batch) && !ferror(file);
    assay_batch_free(batch);
    return has_passed;
}

int main(int count, char **arguments) {
    const char *schema = count == 3 ? arguments[1] : "{\"type\": \"object\"}";
    const char *name = count == 3 ? arguments[2] : "examples/replies.jsonl";
    FILE *file = fopen(name, "rb");
    if (!file) {
        perror(name);
        return 2;
    }
    assay_contract *contract;
    assay_error error;
    int status = 2;
    if (assay_contract_compile(schema, strlen(schema), NULL, &contract, &error) == ASSAY_OK) {
        status = check_file(contract, name, file) ? 0 : 1;
    } else {
        (void)fprintf(stderr, "the schema: %s\n", error.message);
    }
    assay_contract_free(contract);
    (void)fclose(file);
    return status;
}
