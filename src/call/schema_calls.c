/* The calls lint, convert and diff. */
#include "call/schema_calls.h"

#include "lint/lint.h"

/* The request's schema has made sure that a name is a target's. */
static Target target_of(const Call *call) {
    Target target = TARGET_NONE;
    if (call_text(call, "target").bytes) {
        target_from_name(call_text(call, "target"), &target);
    }
    return target;
}

Status call_run_lint(Call *call) {
    return lint_write_answer(&call->exchange.result, call->contract, target_of(call));
}

Status call_run_convert(Call *call) {
    const char *fault = NULL;
    Status status =
        answer_conversion(call->contract, target_of(call), &call->exchange.result, &fault);
    return fault ? call_refuse(call, call->request, fault) : status;
}

Status call_compare_contracts(Call *call, const Contract *old_contract,
                              const Contract *new_contract) {
    SchemaChange change = {old_contract, new_contract, call_is_set(call, "declared_only")};
    DiffVerdicts verdicts;
    const char *fault = NULL;
    Status status = answer_diff(&change, &call->exchange.result, &verdicts, &fault);
    return fault ? call_refuse(call, call->request, fault) : status;
}

/* A refusal says which of the two schemas is at fault. */
static Status compile_side(Call *call, const char *name, Contract *contract) {
    const JsonValue *schema = json_get(call->request, name);
    if (!schema) {
        return call_refuse(call, call->request, "give \"old\" and \"new\"");
    }
    Status status = call_compile(call, contract, call_source_of(call, schema), *call->host_options);
    if (status == STATUS_INVALID) {
        exchange_detail_pointer(&call->exchange, "request_location", call->request, schema);
    }
    return status;
}

Status call_run_diff(Call *call) {
    Contract old_contract = {0};
    Contract new_contract = {0};
    Status status = compile_side(call, "old", &old_contract);
    if (status == STATUS_OK) {
        status = compile_side(call, "new", &new_contract);
    }
    if (status == STATUS_OK) {
        status = call_compare_contracts(call, &old_contract, &new_contract);
    }
    contract_free(&old_contract);
    contract_free(&new_contract);
    return status;
}
