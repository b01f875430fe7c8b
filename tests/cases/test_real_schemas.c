/* The generator on the real schemas of the corpora. */
#include <glob.h>
#include <stdio.h>

#include "cases/generated.h"

typedef struct {
    size_t schemas;
    size_t with_value;
} Tally;

static void run_row(Tally *tally, Text line) {
    Parsed parsed;
    const JsonValue *row = parse(&parsed, line);
    Buffer schema = text_of(json_get(row, "schema"));
    Generated generated;
    generate(&generated, buffer_text(&schema),
             (CaseOptions){.most_cases = 8, .asserts_formats = true, .most_candidates = 200});
    tally->schemas++;
    tally->with_value += generated.set.outcome == CASES_MADE;
    if (generated.set.outcome != CASES_MADE) {
        printf("no valid value: %.*s\n", TEXT_ARGUMENTS(json_text(json_get(row, "id"))));
    }
    generated_free(&generated);
    buffer_free(&schema);
    parsed_free(&parsed);
}

TEST(nearly_every_real_schema_gets_a_valid_value) {
    Buffer pattern = buffer_make(&system_allocator);
    const char *folder = corpus_path("real-schemas");
    buffer_format(&pattern, "%s/*.jsonl", folder);
    glob_t files;
    assert_int_equal(glob(buffer_string(&pattern), 0, NULL, &files), 0);
    Tally tally = {0};
    for (size_t index = 0; index < files.gl_pathc; index++) {
        Buffer content = read_file(files.gl_pathv[index]);
        Text rest = buffer_text(&content);
        for (Text line; next_line(&rest, &line);) {
            run_row(&tally, line);
        }
        buffer_free(&content);
    }
    globfree(&files);
    buffer_free(&pattern);
    assert_true(tally.schemas > 0 && tally.with_value * 100 >= tally.schemas * 99);
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN(nearly_every_real_schema_gets_a_valid_value)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
