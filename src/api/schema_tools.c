/* The public questions about schemas themselves: lint, convert and diff. */
#include "api/answers.h"
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"
#include "convert/convert.h"
#include "lint/lint.h"

#define AS_LISTED_NAME(id, name) " " name
#define NO_SUCH_TARGET "the target must be one of:" TARGETS(AS_LISTED_NAME)

Status answer_conversion(const Contract *contract, Target target, Buffer *out, const char **fault) {
    if (contract->options.formats == FORMATS_OFF) {
        *fault = "a schema can't be converted while its formats are off";
        return STATUS_INVALID;
    }
    /* A refusal is an answer too, as a failed verdict is. */
    Status status = convert_write_json(out, contract, target);
    return status == STATUS_INVALID ? STATUS_OK : status;
}

Status answer_diff(const SchemaChange *change, Buffer *out, DiffVerdicts *verdicts,
                   const char **fault) {
    const Contract *before = change->old_contract;
    const Contract *after = change->new_contract;
    DiffOptions options = {.asserts_formats = before->options.formats == FORMATS_ASSERT,
                           .is_declared_only = change->is_declared_only};
    if (options.asserts_formats != (after->options.formats == FORMATS_ASSERT)) {
        *fault = "formats must be asserted in both schemas or in neither";
        return STATUS_INVALID;
    }
    /* The wrong file would take every value, and so seem compatible with anything. */
    if (before->is_doubtful || after->is_doubtful) {
        *fault = before->is_doubtful ? "the old schema: " DOUBTFUL_SCHEMA
                                     : "the new schema: " DOUBTFUL_SCHEMA;
        return STATUS_INVALID;
    }
    return diff_contracts(before, after, &options, out, verdicts);
}

static void clear(assay_string *json, assay_error *error) {
    api_error_clear(error);
    if (json) {
        *json = (assay_string){.bytes = NULL};
    }
}

static assay_status give(Status status, const char *fault, Buffer *out, assay_string *json,
                         assay_error *error) {
    if (status == STATUS_OK) {
        return api_give_string(out, json) ? ASSAY_OK : api_fail_for_memory(error);
    }
    buffer_free(out);
    return fault ? api_fail_for_argument(error, fault) : api_fail_for_memory(error);
}

assay_status assay_lint(const assay_contract *contract, const char *target, assay_string *json,
                        assay_error *error) {
    clear(json, error);
    if (!contract || !json) {
        return api_fail_for_argument(error, "an argument is NULL");
    }
    Target chosen = TARGET_NONE;
    if (target && !target_from_name(text_from_string(target), &chosen)) {
        return api_fail_for_argument(error, NO_SUCH_TARGET);
    }
    Buffer out = buffer_make(&contract->core.allocator);
    return give(lint_write_answer(&out, &contract->core, chosen), NULL, &out, json, error);
}

assay_status assay_convert(const assay_contract *contract, const char *target, assay_string *json,
                           assay_error *error) {
    clear(json, error);
    if (!contract || !json) {
        return api_fail_for_argument(error, "an argument is NULL");
    }
    Target chosen = TARGET_NONE;
    if (!target || !target_from_name(text_from_string(target), &chosen)) {
        return api_fail_for_argument(error, NO_SUCH_TARGET);
    }
    Buffer out = buffer_make(&contract->core.allocator);
    const char *fault = NULL;
    Status status = answer_conversion(&contract->core, chosen, &out, &fault);
    return give(status, fault, &out, json, error);
}

assay_status assay_diff(const assay_contract *old_contract, const assay_contract *new_contract,
                        unsigned flags, assay_string *json, assay_error *error) {
    clear(json, error);
    if (!old_contract || !new_contract || !json) {
        return api_fail_for_argument(error, "an argument is NULL");
    }
    if (flags & ~ASSAY_DIFF_DECLARED_ONLY) {
        return api_fail_for_argument(error, "a flag is unknown");
    }
    SchemaChange change = {&old_contract->core, &new_contract->core,
                           flags & ASSAY_DIFF_DECLARED_ONLY};
    Buffer out = buffer_make(&old_contract->core.allocator);
    DiffVerdicts verdicts;
    const char *fault = NULL;
    Status status = answer_diff(&change, &out, &verdicts, &fault);
    return give(status, fault, &out, json, error);
}
