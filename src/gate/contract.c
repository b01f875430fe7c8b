/* Compiles a contract. */
#include "gate/contract.h"

#include "json/pointer.h"

ContractOptions contract_default_options(void) {
    return (ContractOptions){.schema = {.cpu = cpu_features(), .limits = DEFAULT_LIMITS}};
}

Status contract_compile(Contract *contract, const Allocator *allocator, Text text,
                        const ContractOptions *options) {
    *contract = (Contract){.allocator = *allocator, .options = *options};
    contract->options.schema.ignores_formats = options->formats == FORMATS_OFF;
    Schema *schema = &contract->schema;
    Status status = schema_open(schema, &contract->allocator, text, &contract->options.schema);
    if (status != STATUS_OK) {
        return status;
    }
    const JsonValue *value = pointer_follow(schema_text_root(schema), options->pointer);
    if (!value) {
        return schema_refuse(schema, schema_text_root(schema), "there is nothing at #%.*s",
                             TEXT_ARGUMENTS(options->pointer));
    }
    contract->given = value;
    return schema_compile(schema, value, options->schema.dialect, &contract->root);
}

void contract_free(Contract *contract) {
    schema_free(&contract->schema);
}
