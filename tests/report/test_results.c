/* A result, as a record and for people. */
#include "support/support.h"

#include "report/result_json.h"
#include "report/result_text.h"

static const Record record = {.source = TEXT_INIT("runs.jsonl"), .position = {3, 1}};

static const Finding findings[] = {
    {.layer = LAYER_CONTENT,
     .severity = SEVERITY_HIGH,
     .code = "uniform_list",
     .instance_location = TEXT_INIT("/findings"),
     .message = TEXT_INIT("5 of 5 items are identical"),
     .params = TEXT_INIT("{\"identical\":5,\"count\":5}"),
     .position = {3, 14}},
    {.layer = LAYER_CONTENT,
     .severity = SEVERITY_LOW,
     .code = "blank_string",
     .instance_location = TEXT_INIT("/\x1b"),
     .message = TEXT_INIT("blank"),
     .position = {3, 90}},
};

static const Result hollow = {.record = &record,
                              .verdict = VERDICT_FAIL,
                              .validity = VALIDITY_VALID,
                              .content = CONTENT_EMPTY,
                              .findings = findings,
                              .finding_count = 2};

typedef void (*Renderer)(Buffer *out, const Result *result, const ReportOptions *options);

static void expect(Renderer render, Result result, ReportOptions options, const char *expected) {
    Buffer out = buffer_make(&system_allocator);
    render(&out, &result, &options);
    assert_text_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(the_record_has_every_member_and_counts_what_is_left_out) {
    Result result = hollow;
    result.finding_count = 1;
    result.findings_omitted = 4;
    expect(report_result_json, result, (ReportOptions){0},
           "{\"source\":\"runs.jsonl\",\"line\":3,\"id\":null,\"index\":0,\"tool\":null,"
           "\"call_id\":null,\"verdict\":\"fail\",\"reply\":\"ok\",\"valid\":true,"
           "\"content\":\"VALID_BUT_EMPTY\",\"sha256\":null,\"findings\":[{\"layer\":\"content\","
           "\"code\":\"uniform_list\",\"severity\":\"high\",\"instance_location\":\"/findings\","
           "\"line\":3,\"column\":14,\"message\":\"5 of 5 items are identical\","
           "\"params\":{\"identical\":5,\"count\":5}}],\"findings_omitted\":4}");
}

TEST(a_validation_has_no_content_or_hash) {
    expect(report_result_json, (Result){.job = JOB_VALIDATE, .record = &(Record){.text = NO_TEXT}},
           (ReportOptions){.with_value = true},
           "{\"source\":null,\"line\":null,\"id\":null,\"index\":0,\"tool\":null,\"call_id\":null,"
           "\"verdict\":\"pass\",\"reply\":\"ok\",\"valid\":null,\"findings\":[],\"value\":null}");
}

#define HIGH_LINE                                                                                  \
    "runs.jsonl:3:14: fail: /findings: uniform_list: 5 of 5 items are identical "                  \
    "(VALID_BUT_EMPTY)\n"

TEST(people_see_passes_and_low_findings_only_if_they_ask) {
    ReportOptions verbose = {.is_verbose = true};
    expect(report_result_text, hollow, (ReportOptions){0}, HIGH_LINE);
    expect(report_result_text, hollow, verbose,
           HIGH_LINE "runs.jsonl:3:90: note: /\\u001b: blank_string: blank (VALID_BUT_EMPTY)\n");
    expect(report_result_text, (Result){.record = &record}, (ReportOptions){0}, "");
    expect(report_result_text, (Result){.record = &record}, verbose, "runs.jsonl:3:1: pass\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_record_has_every_member_and_counts_what_is_left_out),
        RUN(a_validation_has_no_content_or_hash),
        RUN(people_see_passes_and_low_findings_only_if_they_ask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
