/* Ties the policy's rules across fields to the contract's schemas, and applies them. */
#include "gate/field_rules.h"

#include "gate/pipeline.h"

static Status compile_rule(Contract *contract, const JsonValue *source, FieldRule *rule) {
    Schema *policy = &contract->policy.document;
    const JsonValue *tool = json_get(source, "tool");
    const SchemaNode *schema = contract_schema_for(contract, tool ? json_text(tool) : NO_TEXT);
    if (!schema && tool) {
        return schema_refuse(policy, tool, "there is no tool named \"%.*s\"",
                             TEXT_ARGUMENTS(json_text(tool)));
    }
    if (!schema) {
        return schema_refuse(policy, source, "there are several tools; name one with \"tool\"");
    }
    contract->options.expects_calls |= tool != NULL;
    return rule_read(rule, policy, source, schema);
}

/* A call of a tool that its record does not offer fails anyway. */
static bool is_for_other_records(const Contract *contract, const JsonValue *source) {
    const JsonValue *tool = json_get(source, "tool");
    return contract->options.is_from_record && tool &&
           !contract_schema_for(contract, json_text(tool));
}

Status field_rules_compile(Contract *contract) {
    Policy *policy = &contract->policy;
    const JsonValue *list = json_get(policy_source(policy), "rules");
    if (!list) {
        return STATUS_OK;
    }
    FieldRule *rules = ARENA_ARRAY(&policy->document.arena, FieldRule, list->length + 1);
    if (!rules) {
        return STATUS_NO_MEMORY;
    }
    policy->field_rules = rules;
    size_t index = 0;
    JSON_EACH_ITEM(source, list) {
        index++;
        if (is_for_other_records(contract, source)) {
            continue;
        }
        FieldRule *rule = &rules[policy->field_rule_count];
        Status status = compile_rule(contract, source, rule);
        if (status != STATUS_OK) {
            return status;
        }
        rule->index = index - 1;
        policy->field_rule_count++;
    }
    return STATUS_OK;
}

/* Each tool that the contract defines has a schema of its own. Others have only their names. */
static bool applies(const FieldRule *rule, const Checker *checker) {
    if (!rule->tool || checker->contract->tool_count > 0) {
        return rule->schema == checker->schema;
    }
    Text tool = json_text(rule->tool);
    return text_equal(tool, checker->result.tool) || text_equal(tool, checker->full_name);
}

void field_rules_judge(Checker *checker, const JsonValue *value) {
    const Policy *policy = &checker->contract->policy;
    for (size_t index = 0; index < policy->field_rule_count; index++) {
        const FieldRule *rule = &policy->field_rules[index];
        if (applies(rule, checker)) {
            checker->is_out_of_memory |=
                !rule_check(rule, value, &checker->canonical_scratch, &checker->findings);
        }
    }
}
