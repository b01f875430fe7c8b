/* The public case generator. */
#include "report/cases.h"
#include "api/answers.h"
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"
#include "json/writer.h"

static void write_set(Buffer *out, const CaseSet *set) {
    buffer_append_string(out, "{\"cases\":[");
    for (size_t index = 0; index < set->case_count; index++) {
        json_write_comma(out);
        report_case_json(out, set, index);
    }
    buffer_append_string(out, "],\"coverage\":");
    report_coverage_json(out, set);
    buffer_append_byte(out, '}');
}

Status answer_cases(const Contract *contract, Text tool, CaseOptions options, Buffer *out) {
    const SchemaNode *root = contract_schema_for(contract, tool);
    if (!root) {
        buffer_append_string(
            out, tool.bytes ? "the contract has no such tool"
                            : "the contract has several tools; say which the cases are for");
        return out->failed ? STATUS_NO_MEMORY : STATUS_INVALID;
    }
    options.asserts_formats = contract->options.formats != FORMATS_OFF;
    CaseSet set;
    Status status = cases_generate(&set, &contract->schema, root, &options);
    if (status == STATUS_OK && set.outcome != CASES_MADE) {
        report_lack_of_cases(out, &set);
        status = STATUS_INVALID;
    } else if (status == STATUS_OK) {
        write_set(out, &set);
    }
    cases_free(&set);
    return out->failed ? STATUS_NO_MEMORY : status;
}

static assay_status generate(const Contract *contract, Text tool, CaseOptions options,
                             assay_string *json, assay_error *error) {
    Buffer out = buffer_make(&contract->allocator);
    Status status = answer_cases(contract, tool, options, &out);
    if (status == STATUS_OK) {
        return api_give_string(&out, json) ? ASSAY_OK : api_fail_for_memory(error);
    }
    const char *reason = buffer_string(&out);
    assay_status failure = status == STATUS_INVALID && !out.failed
                               ? api_fail(error, ASSAY_INVALID, "no_cases", reason)
                               : api_fail_for_memory(error);
    buffer_free(&out);
    return failure;
}

static assay_status read_example(JsonReader *reader, assay_text example, CaseOptions *options,
                                 assay_error *error) {
    if (!example.bytes) {
        return ASSAY_OK;
    }
    Text text = {example.bytes, example.length};
    JsonDocument document;
    JsonError fault;
    Status status = json_read(reader, text, &document, &fault);
    if (status == STATUS_OK) {
        options->example = document.root;
        return ASSAY_OK;
    }
    return api_fail_to_read(error, status, text, &fault);
}

assay_status assay_cases(const assay_contract *contract, const assay_case_options *options,
                         assay_string *json, assay_error *error) {
    api_error_clear(error);
    if (json) {
        *json = (assay_string){.bytes = NULL};
    }
    assay_case_options known = ASSAY_CASE_OPTIONS_INIT;
    const char *fault = API_COPY_SIZED(options, &known, max_cases);
    if (!contract || !json || fault) {
        return api_fail_for_argument(error, fault ? fault : "an argument is NULL");
    }
    const Contract *core = &contract->core;
    size_t most = known.max_cases ? known.max_cases : DEFAULT_MOST_CASES;
    CaseOptions chosen = {.most_cases = most < UINT32_MAX ? (uint32_t)most : UINT32_MAX};
    const SchemaOptions *settings = &core->options.schema;
    JsonReader reader = json_reader_within(&core->allocator, settings->cpu, &settings->limits);
    assay_status status = read_example(&reader, known.example, &chosen, error);
    status = status == ASSAY_OK ? generate(core, text_from_string(known.tool), chosen, json, error)
                                : status;
    json_reader_free(&reader);
    return status;
}
