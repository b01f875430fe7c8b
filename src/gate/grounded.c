/* A pointer that leads nowhere would check nothing and pass all, so it is refused. */
#include "gate/grounded.h"

#include "schema/reach.h"
#include "json/pointer.h"

/* With several tools, it is enough that the arguments of one can have it. */
static bool can_have(const Contract *contract, Text pointer) {
    bool is_found = contract->root && schema_can_have(contract->root, pointer);
    for (size_t index = 0; !is_found && index < contract->tool_count; index++) {
        is_found = schema_can_have(contract->tools[index].arguments, pointer);
    }
    return is_found;
}

/* An error goes to `place` in `document`. */
static Status vet(const Contract *contract, Text pointer, Schema *document,
                  const JsonValue *place) {
    if (!pointer_is_valid(pointer)) {
        return schema_refuse(document, place, "the grounded part \"%.*s\" is not a JSON Pointer",
                             TEXT_ARGUMENTS(pointer));
    }
    if (!can_have(contract, pointer)) {
        return schema_refuse(document, place, "the schema has no place for the grounded part %.*s",
                             TEXT_ARGUMENTS(pointer));
    }
    return STATUS_OK;
}

Status grounded_compile(Contract *contract) {
    ContractOptions *options = &contract->options;
    Arena *arena = &contract->schema.arena;
    const JsonValue *listed = json_get(policy_source(&contract->policy), "grounded");
    size_t count = options->grounded_count + (listed ? listed->length : 0);
    if (count == 0) {
        return STATUS_OK;
    }
    Text *pointers = ARENA_ARRAY(arena, Text, count);
    Status status = pointers ? STATUS_OK : STATUS_NO_MEMORY;
    size_t index = 0;
    for (; status == STATUS_OK && index < options->grounded_count; index++) {
        pointers[index] = arena_copy_text(arena, options->grounded[index]);
        status = vet(contract, options->grounded[index], &contract->schema, contract->given);
    }
    for (; listed && status == STATUS_OK && index < count; index++) {
        const JsonValue *item = &listed[1 + index - options->grounded_count];
        pointers[index] = json_text(item);
        status = vet(contract, pointers[index], &contract->policy.document, item);
    }
    options->grounded = contract->grounded = pointers;
    contract->grounded_count = count;
    return arena->failed ? STATUS_NO_MEMORY : status;
}
