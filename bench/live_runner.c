/* Measures the watcher, which checks a value as it arrives.
 *
 *     live_runner REAL_SCHEMAS.jsonl...
 *
 * It exits with 1 if a valid instance was stopped, or a final verdict differs from the evaluator's.
 */
#include "assay.h"
#include "eval/evaluator.h"
#include "finding/form.h"
#include "harness.h"
#include "live/watcher.h"
#include "schema/schema.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_PIECE = 16,
    TIMED_PIECE = 4,
    ROUNDS = 200
};

typedef struct {
    size_t valid;
    size_t invalid;
    size_t disagreeing;
    size_t inner; /* Invalid, with a fault below the top. */
    size_t inner_stopped;
    size_t same_finding; /* A finding has the code and the keyword location of one of check's. */
    size_t invalid_bytes;
    size_t saved_bytes;
    uint64_t seed;
} Tally;

static Watcher *make_watcher(void) {
    WatchOptions options = {.limits = DEFAULT_LIMITS, .asserts_formats = true};
    Watcher *watcher = watcher_create(&system_allocator, &options);
    if (!watcher) {
        harness_fail("out of memory");
    }
    return watcher;
}

static WatchState feed_at_random(Watcher *watcher, Text text, uint64_t *seed) {
    size_t used;
    while (text.length > 0) {
        *seed = hash_mix(*seed, text.length);
        size_t size = 1 + (size_t)(*seed % LONGEST_PIECE);
        size = size < text.length ? size : text.length;
        watcher_feed(watcher, text_slice(text, 0, size), &used);
        text = text_from(text, size);
    }
    return watcher_feed(watcher, TEXT(" "), &used);
}

static void tally_invalid(Tally *tally, Watcher *watcher, Text text, const FindingList *expected) {
    FindingList found = findings_make(&system_allocator, DEFAULT_LIMITS.findings);
    watcher_explain(watcher, &found);
    bool is_inner = false;
    bool is_same = false;
    for (size_t index = 0; index < findings_count(expected); index++) {
        const Finding *theirs = &findings_items(expected)[index];
        is_inner |= theirs->instance_location.length > 0;
        for (size_t other = 0; other < findings_count(&found); other++) {
            const Finding *ours = &findings_items(&found)[other];
            is_same |= strcmp(ours->code, theirs->code) == 0 &&
                       text_equal(ours->keyword_location, theirs->keyword_location);
        }
    }
    size_t read = watcher_text(watcher).length;
    tally->invalid++;
    tally->inner += is_inner;
    tally->inner_stopped += is_inner && read < text.length;
    tally->same_finding += is_same;
    tally->invalid_bytes += text.length;
    tally->saved_bytes += read < text.length ? text.length - read : 0;
    findings_free(&found);
}

static void watch_tests(Tally *tally, const SchemaNode *root, const JsonDocument *row, Text line) {
    Watcher *watcher = make_watcher();
    Evaluator evaluator = evaluator_make(&system_allocator, &DEFAULT_LIMITS);
    Trace trace = trace_make(&system_allocator);
    FormWriter writer = form_writer_make(&system_allocator, DEFAULT_LIMITS.depth);
    FindingList expected = findings_make(&system_allocator, DEFAULT_LIMITS.findings);
    evaluator.asserts_formats = true;
    JSON_EACH_ITEM(test, json_get(row->root, "tests")) {
        const JsonValue *data = json_get(test, "data");
        Text text = json_source(row, line, data);
        evaluator.steps = limits_step_budget(&DEFAULT_LIMITS, text.length);
        bool is_valid = evaluate_and_explain(&evaluator, root, data, &trace) == OUTCOME_VALID;
        watcher_begin(watcher, root);
        WatchState state = feed_at_random(watcher, text, &tally->seed);
        tally->disagreeing += state != (is_valid ? WATCH_WHOLE : WATCH_LOST);
        tally->valid += is_valid;
        if (!is_valid) {
            findings_clear(&expected);
            expected.document = row;
            expected.root = data;
            form_add_findings(&writer, &trace, FORM_VIOLATIONS, &expected);
            tally_invalid(tally, watcher, text, &expected);
        }
    }
    findings_free(&expected);
    form_writer_free(&writer);
    buffer_free(&trace.units);
    evaluator_free(&evaluator);
    watcher_free(watcher);
}

/* NULL if the schema is refused. Either way the caller frees `schema`. */
static const SchemaNode *compile(Schema *schema, Text text) {
    SchemaOptions options = {.dialect = DIALECT_2020_12, .limits = DEFAULT_LIMITS};
    const SchemaNode *root = NULL;
    bool is_compiled =
        schema_open(schema, &system_allocator, text, &options) == STATUS_OK &&
        schema_compile(schema, schema_text_root(schema), options.dialect, &root) == STATUS_OK;
    return is_compiled ? root : NULL;
}

static void watch_file(Tally *tally, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        harness_fail("a file of the corpus can't be opened");
    }
    JsonReader reader = json_reader_make(&system_allocator, 0, DEFAULT_LIMITS.depth);
    char *bytes = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&bytes, &capacity, file)) > 0;) {
        Text line = {bytes, (size_t)length};
        JsonDocument row;
        JsonError error;
        if (json_read(&reader, line, &row, &error) != STATUS_OK) {
            harness_fail("a line of the corpus is not JSON");
        }
        Schema schema;
        const SchemaNode *root =
            compile(&schema, json_source(&row, line, json_get(row.root, "schema")));
        if (root) {
            watch_tests(tally, root, &row, line);
        }
        schema_free(&schema);
    }
    free(bytes);
    json_reader_free(&reader);
    fclose(file);
}

static const char rows_schema[] =
    "{\"type\":\"object\",\"required\":[\"rows\"],\"additionalProperties\":false,\"properties\":{"
    "\"rows\":{\"type\":\"array\",\"items\":{\"type\":\"object\",\"additionalProperties\":false,"
    "\"required\":[\"sku\",\"note\",\"price\",\"currency\"],\"properties\":{"
    "\"sku\":{\"type\":\"string\",\"pattern\":\"^[A-Z]-[0-9]+$\"},"
    "\"note\":{\"type\":\"string\",\"maxLength\":200},"
    "\"price\":{\"type\":\"number\",\"minimum\":0},"
    "\"currency\":{\"enum\":[\"EUR\",\"GBP\",\"USD\"]}}}}}}";

static Buffer make_reply(size_t length) {
    Buffer reply = buffer_make(&system_allocator);
    buffer_append_string(&reply, "{\"rows\": [");
    for (size_t row = 1; reply.length < length; row++) {
        buffer_format(&reply,
                      "%s{\"sku\": \"K-%zu\", \"note\": \"Crate %zu left the depot on day %zu\", "
                      "\"price\": %zu.5, \"currency\": \"%s\"}",
                      row > 1 ? ", " : "", row, row * 7, row % 28, row * 31 % 977,
                      row % 3 ? "EUR" : "USD");
    }
    buffer_append_string(&reply, "]}");
    return reply;
}

static double time_watch(Watcher *watcher, const SchemaNode *root, Text text) {
    double start = harness_seconds();
    WatchState state = WATCH_ALIVE;
    watcher_begin(watcher, root);
    for (size_t offset = 0, used; offset < text.length; offset += TIMED_PIECE) {
        size_t end = offset + TIMED_PIECE < text.length ? offset + TIMED_PIECE : text.length;
        state = watcher_feed(watcher, text_slice(text, offset, end), &used);
    }
    if (state != WATCH_WHOLE) {
        harness_fail("the timed reply was stopped");
    }
    return harness_seconds() - start;
}

static double time_check(assay_checker *checker, Text text) {
    double start = harness_seconds();
    const assay_result *result;
    if (assay_check(checker, text.bytes, text.length, &result) != ASSAY_OK ||
        !assay_result_valid(result)) {
        harness_fail("the timed reply is invalid");
    }
    return harness_seconds() - start;
}

static double least(double left, double right) {
    return left < right ? left : right;
}

static void measure_speed(void) {
    Schema schema;
    const SchemaNode *root = compile(&schema, text_from_string(rows_schema));
    assay_contract *contract;
    assay_checker *checker;
    if (assay_contract_compile(rows_schema, sizeof rows_schema - 1, NULL, &contract, NULL) ||
        assay_checker_create(contract, &checker)) {
        harness_fail("the timed schema is refused");
    }
    Watcher *watcher = make_watcher();
    Buffer reply = make_reply(20000);
    Buffer longer = make_reply(200000);
    double checked = 1;
    double watched = 1;
    double watched_longer = 1;
    for (size_t round = 0; round < ROUNDS; round++) {
        checked = least(checked, time_check(checker, buffer_text(&reply)));
        watched = least(watched, time_watch(watcher, root, buffer_text(&reply)));
        watched_longer = least(watched_longer, time_watch(watcher, root, buffer_text(&longer)));
    }
    printf("20 KB in 4-byte pieces: %.0f us, %.2f times one check\n", watched * 1e6,
           watched / checked);
    printf("ten times the length: %.1f times the time\n", watched_longer / watched);
    buffer_free(&reply);
    buffer_free(&longer);
    watcher_free(watcher);
    assay_checker_free(checker);
    assay_contract_free(contract);
    schema_free(&schema);
}

static double percent(size_t part, size_t whole) {
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

int main(int argc, char **argv) {
    Tally tally = {.seed = 1};
    for (int index = 1; index < argc; index++) {
        watch_file(&tally, argv[index]);
    }
    printf("%zu valid and %zu invalid instances; %zu verdicts differ\n", tally.valid, tally.invalid,
           tally.disagreeing);
    printf("with an inner fault: %zu, of which %.1f%% stopped before their end\n", tally.inner,
           percent(tally.inner_stopped, tally.inner));
    printf("bytes saved of the invalid: %.1f%%\n", percent(tally.saved_bytes, tally.invalid_bytes));
    printf("with a finding that check gives too: %.1f%%\n",
           percent(tally.same_finding, tally.invalid));
    measure_speed();
    return tally.disagreeing > 0;
}
