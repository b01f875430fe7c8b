/* The official test suite and the real schemas, through every mode of the evaluator. */
#include <glob.h>

#include "support/engine.h"
#include "support/support.h"

typedef struct {
    Dialect dialect;
    bool asserts_formats;
    size_t tests;
    size_t wrong;
    size_t refused;
} Run;

static const struct {
    const char *folder;
    Dialect dialect;
} drafts[] = {
    {"draft4", DIALECT_DRAFT4},        {"draft6", DIALECT_DRAFT6},
    {"draft7", DIALECT_DRAFT7},        {"draft2019-09", DIALECT_2019_09},
    {"draft2020-12", DIALECT_2020_12},
};

/* A group has a schema and its tests, and a description or an id. */
static void run_group(Run *run, const char *path, const JsonValue *group) {
    const JsonValue *name = json_get(group, json_get(group, "id") ? "id" : "description");
    Buffer schema = text_of(json_get(group, "schema"));
    Engine engine;
    engine_open(&engine, buffer_text(&schema), run->dialect);
    engine.asserts_formats = run->asserts_formats;
    if (engine.status != STATUS_OK) {
        const SchemaNote *error = engine.schemas[0].error;
        print_error("%s: %.*s: %s: %s\n", path, TEXT_ARGUMENTS(json_text(name)),
                    error->pointer.bytes, error->message.bytes);
        run->wrong++;
        run->refused++;
    }
    size_t index = 0;
    JSON_EACH_ITEM(test, json_get(group, "tests")) {
        bool is_valid = json_is(json_get(test, "valid"), JSON_TRUE);
        if (engine.status == STATUS_OK && engine_outcome(&engine, json_get(test, "data")) !=
                                              (is_valid ? OUTCOME_VALID : OUTCOME_INVALID)) {
            print_error("%s: %.*s: test %zu is labelled %s\n", path,
                        TEXT_ARGUMENTS(json_text(name)), index, is_valid ? "valid" : "invalid");
            run->wrong++;
        }
        index++;
    }
    run->tests += index;
    engine_close(&engine);
    buffer_free(&schema);
}

static void run_suite_file(Run *run, const char *path, Text content) {
    Parsed parsed;
    const JsonValue *groups = parse(&parsed, content);
    JSON_EACH_ITEM(group, groups) {
        run_group(run, path, group);
    }
    parsed_free(&parsed);
}

static void run_files(Run *run, const char *pattern, void (*run_file)(Run *, const char *, Text)) {
    glob_t found;
    if (glob(corpus_path(pattern), 0, NULL, &found) != 0) {
        return;
    }
    for (size_t index = 0; index < found.gl_pathc; index++) {
        Buffer content = read_file(found.gl_pathv[index]);
        run_file(run, found.gl_pathv[index], buffer_text(&content));
        buffer_free(&content);
    }
    globfree(&found);
}

static void run_drafts(Run *run, const char *files) {
    corpus_path("json-schema-test-suite");
    for (size_t index = 0; index < COUNT_OF(drafts); index++) {
        Buffer pattern = buffer_make(&system_allocator);
        buffer_format(&pattern, "json-schema-test-suite/tests/%s/%s", drafts[index].folder, files);
        run->dialect = drafts[index].dialect;
        run_files(run, buffer_string(&pattern), run_suite_file);
        buffer_free(&pattern);
    }
}

TEST(every_required_test_of_the_official_suite_passes) {
    Run run = {0};
    run_drafts(&run, "*.json");
    assert_int_equal(run.wrong, 0);
    assert_true(run.tests >= 4942);
}

TEST(every_optional_test_of_the_official_suite_passes) {
    Run run = {0};
    /* Draft 7's content.json asserts contentMediaType, which later drafts forbid. */
    run_drafts(&run, "optional/[!c]*.json");
    run_drafts(&run, "optional/cross-draft.json");
    run.asserts_formats = true;
    run_drafts(&run, "optional/format/*.json");
    assert_int_equal(run.wrong, 0);
    assert_true(run.tests >= 3375);
}

static void run_real_file(Run *run, const char *path, Text content) {
    for (Text line; next_line(&content, &line);) {
        Parsed parsed;
        run_group(run, path, parse(&parsed, line));
        parsed_free(&parsed);
    }
}

TEST(real_schemas_compile_and_agree_with_their_labels) {
    Run run = {.asserts_formats = true};
    run_files(&run, "real-schemas/*.jsonl", run_real_file);
    assert_int_equal(run.refused, 0);
    assert_int_equal(run.wrong, 0);
    assert_true(run.tests > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(every_required_test_of_the_official_suite_passes),
        RUN(every_optional_test_of_the_official_suite_passes),
        RUN(real_schemas_compile_and_agree_with_their_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
