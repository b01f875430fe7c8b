/* The public case generator. */
#include "report/cases.h"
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

static assay_status generate(const Contract *contract, const SchemaNode *root,
                             const CaseOptions *options, assay_string *json, assay_error *error) {
    CaseSet set;
    Buffer out = buffer_make(&contract->allocator);
    assay_status status = api_status(cases_generate(&set, &contract->schema, root, options));
    if (status == ASSAY_OK && set.outcome != CASES_MADE) {
        report_lack_of_cases(&out, &set);
        const char *message = buffer_string(&out);
        status = out.failed ? ASSAY_NO_MEMORY : api_fail(error, ASSAY_INVALID, message);
        buffer_free(&out);
    } else if (status == ASSAY_OK) {
        write_set(&out, &set);
        status = api_give_string(&out, json) ? ASSAY_OK : ASSAY_NO_MEMORY;
    }
    cases_free(&set);
    return status == ASSAY_NO_MEMORY ? api_fail_for_memory(error) : status;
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
        return api_fail(error, ASSAY_BAD_ARGUMENT, fault ? fault : "an argument is NULL");
    }
    const Contract *core = &contract->core;
    const SchemaNode *root = contract_schema_for(core, text_from_string(known.tool));
    if (!root) {
        return api_fail(error, ASSAY_BAD_ARGUMENT,
                        known.tool ? "the contract has no such tool"
                                   : "the contract has several tools; say which the cases are for");
    }
    size_t most = known.max_cases ? known.max_cases : DEFAULT_MOST_CASES;
    CaseOptions chosen = {.most_cases = most < UINT32_MAX ? (uint32_t)most : UINT32_MAX,
                          .asserts_formats = core->options.formats != FORMATS_OFF};
    const SchemaOptions *settings = &core->options.schema;
    JsonReader reader = json_reader_make(&core->allocator, settings->cpu, settings->limits.depth);
    assay_status status = read_example(&reader, known.example, &chosen, error);
    status = status == ASSAY_OK ? generate(core, root, &chosen, json, error) : status;
    json_reader_free(&reader);
    return status;
}
