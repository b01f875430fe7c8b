/* Compiles a contract from a schema, or from the tools and the response format of a request. */
#include "gate/contract.h"

#include "gate/field_rules.h"
#include "gate/grounded.h"
#include "reply/definitions.h"
#include "reply/parameter_list.h"
#include "schema/declared.h"
#include "json/canonical.h"
#include "json/equal.h"
#include "json/pointer.h"

#define AS_NAME(id, name) [FORMATS_##id] = (name),

const char *format_mode_name(FormatMode mode) {
    static const char *const names[] = {FORMAT_MODES(AS_NAME)};
    return names[mode == FORMATS_BY_JOB ? FORMATS_HINT : mode];
}

ContractOptions contract_default_options(void) {
    return (ContractOptions){.schema = {.cpu = cpu_features(), .limits = DEFAULT_LIMITS}};
}

static bool is_doubtful(const SchemaNode *root) {
    bool has_unknown = false;
    if (!json_is(root->source, JSON_OBJECT)) {
        return false;
    }
    JSON_EACH_MEMBER(name, root->source) {
        Keyword keyword = keyword_find_in(json_text(name), root->language.dialect);
        if (keyword_table[keyword].group & GROUPS_THAT_CONSTRAIN) {
            return false;
        }
        has_unknown |= keyword == KEYWORD_NONE && !text_starts_with(json_text(name), TEXT("x-"));
    }
    return has_unknown;
}

static bool node_declares_role(const SchemaNode *node) {
    static const char padded[JSON_PADDING] = "role";
    const JsonValue name = {.tag = JSON_STRING, .length = sizeof "role" - 1, .text = padded};
    return node && (node_declares(node, &name) == DECLARED_YES ||
                    (node->shortcut->array &&
                     node_declares(node->shortcut->array->items, &name) == DECLARED_YES));
}

static bool declares_role(const Contract *contract) {
    return node_declares_role(contract->root) ||
           (contract->tool_count == 1 && node_declares_role(contract->tools->arguments));
}

static bool declares_error(const SchemaNode *root) {
    static const char padded[JSON_PADDING] = "error";
    const JsonValue name = {.tag = JSON_STRING, .length = sizeof "error" - 1, .text = padded};
    /* In doubt, a reply that looks like a provider's error fails as one. */
    return node_declares(root, &name) == DECLARED_YES;
}

/* Google's schemas name no dialect, but no other spells a type in capitals. */
static Dialect dialect_of(const Contract *contract, const JsonValue *schema, Dialect likely) {
    Dialect given = contract->options.schema.dialect;
    const JsonValue *type = json_get(schema, "type");
    bool is_google = likely == DIALECT_GOOGLE || json_is_string(type, "OBJECT") ||
                     json_is_string(type, "ARRAY") || json_is_string(type, "STRING");
    return given == DIALECT_UNSTATED && is_google ? DIALECT_GOOGLE : given;
}

static Status compile_value(Contract *contract, const JsonValue *value, Dialect likely,
                            const SchemaNode **node) {
    Schema *schema = &contract->schema;
    Status status = schema_compile(schema, value, dialect_of(contract, value, likely), node);
    if (status != STATUS_OK || !is_doubtful(*node)) {
        return status;
    }
    contract->is_doubtful = true;
    if (contract->options.is_for_check) {
        return schema_refuse(schema, value, DOUBTFUL_SCHEMA);
    }
    schema_warn(schema, value, DOUBTFUL_SCHEMA);
    return schema->arena.failed ? STATUS_NO_MEMORY : STATUS_OK;
}

static Status compile_parameter_list(Contract *contract, const JsonValue *list,
                                     const SchemaNode **node) {
    Buffer text = buffer_make(&contract->allocator);
    const JsonValue *unknown = parameter_list_write_schema(&text, list);
    Status status = STATUS_NO_MEMORY;
    if (unknown) {
        status = schema_refuse(&contract->schema, unknown,
                               "a parameter needs the type str, int, float, bool, list or dict");
    } else if (!text.failed) {
        status = schema_compile_text(&contract->schema, buffer_text(&text), DIALECT_2020_12, node);
    }
    buffer_free(&text);
    return status;
}

static Status compile_defined(Contract *contract, const Definition *definition,
                              const SchemaNode **node) {
    if (definition->parameter_list) {
        return compile_parameter_list(contract, definition->parameter_list, node);
    }
    if (json_is(definition->schema, JSON_STRING)) {
        return schema_compile_text(&contract->schema, json_text(definition->schema),
                                   contract->options.schema.dialect, node);
    }
    if (definition->schema) {
        return compile_value(contract, definition->schema, definition->dialect, node);
    }
    Text implied = definition->name ? TEXT("{\"type\":\"object\",\"additionalProperties\":false}")
                                    : TEXT("{\"type\":\"object\"}");
    return schema_compile_text(&contract->schema, implied, DIALECT_2020_12, node);
}

/* A tool within a namespace is named "namespace.name". NO_TEXT if memory runs out. */
static Text full_name(Contract *contract, const Definition *definition) {
    if (!definition->group) {
        return json_text(definition->name);
    }
    Buffer joined = buffer_make(&contract->allocator);
    buffer_append(&joined, json_text(definition->group));
    buffer_append_string(&joined, ".");
    buffer_append(&joined, json_text(definition->name));
    Text name =
        joined.failed ? NO_TEXT : arena_copy_text(&contract->schema.arena, buffer_text(&joined));
    buffer_free(&joined);
    return name;
}

static bool are_same(const JsonValue *left, const JsonValue *right, Buffer *scratch) {
    return left && right ? json_equal(left, right, scratch) : left == right;
}

/* A conversation may offer a tool again, but only with the schemas that it had. */
static Status accept_repeat(Contract *contract, const Definition *first, const Definition *again) {
    Buffer scratch = buffer_make(&contract->allocator);
    bool is_repeat = again->may_repeat && are_same(first->schema, again->schema, &scratch) &&
                     are_same(first->parameter_list, again->parameter_list, &scratch) &&
                     are_same(first->result_schema, again->result_schema, &scratch);
    bool failed = scratch.failed;
    buffer_free(&scratch);
    if (failed) {
        return STATUS_NO_MEMORY;
    }
    return is_repeat ? STATUS_OK
                     : schema_refuse(&contract->schema, again->name, "two tools have this name");
}

/* `sources` holds the definition of each tool so far. */
static Status add_tool(Contract *contract, Tool *tools, const Definition **sources,
                       const Definition *definition) {
    Text name = full_name(contract, definition);
    void **slot = name.bytes
                      ? table_slot(&contract->tools_by_name, &contract->schema.arena, NULL, name)
                      : NULL;
    if (!slot) {
        return STATUS_NO_MEMORY;
    }
    if (*slot) {
        return accept_repeat(contract, sources[(Tool *)*slot - tools], definition);
    }
    sources[contract->tool_count] = definition;
    Tool *tool = &tools[contract->tool_count++];
    tool->name = name;
    *slot = tool;
    Status status = compile_defined(contract, definition, &tool->arguments);
    if (status == STATUS_OK && definition->result_schema) {
        status =
            compile_value(contract, definition->result_schema, definition->dialect, &tool->result);
    }
    return status;
}

/* A tool within a namespace also answers to its own name, unless another tool has that too. */
static Status add_short_names(Contract *contract, Tool *tools, const Definition **sources) {
    Arena *arena = &contract->schema.arena;
    Table owners = {0};
    for (size_t index = 0; index < contract->tool_count; index++) {
        void **owner = table_slot(&owners, arena, NULL, json_text(sources[index]->name));
        if (!owner) {
            return STATUS_NO_MEMORY;
        }
        *owner = *owner ? (void *)contract : &tools[index];
    }
    for (size_t index = 0; index < contract->tool_count; index++) {
        Text name = json_text(sources[index]->name);
        void **slot = table_slot(&contract->tools_by_name, arena, NULL, name);
        if (!slot) {
            return STATUS_NO_MEMORY;
        }
        if (!*slot && table_get(&owners, NULL, name) == &tools[index]) {
            *slot = &tools[index];
        }
    }
    return STATUS_OK;
}

static Status compile_definitions(Contract *contract, const Definition *definitions, size_t count) {
    Tool *tools = ARENA_ARRAY(&contract->schema.arena, Tool, count);
    const Definition **sources = ARENA_ARRAY(&contract->schema.arena, const Definition *, count);
    Status status = tools && sources ? STATUS_OK : STATUS_NO_MEMORY;
    contract->tools = tools;
    for (size_t index = 0; index < count && status == STATUS_OK; index++) {
        const Definition *definition = &definitions[index];
        if (definition->name) {
            status = add_tool(contract, tools, sources, definition);
        } else if (contract->root) {
            status = schema_refuse(&contract->schema, definition->place,
                                   "this is a second response format; choose one with #/pointer");
        } else {
            status = compile_defined(contract, definition, &contract->root);
        }
    }
    if (!contract->root && contract->tool_count == 1) {
        contract->root = tools[0].arguments;
    }
    return status == STATUS_OK ? add_short_names(contract, tools, sources) : status;
}

static Status compile_given(Contract *contract) {
    Buffer found = buffer_make(&contract->allocator);
    DefinitionError error = {NULL, NULL};
    DocumentKind kind = definitions_find(contract->given, &found, &error);
    Status status;
    if (found.failed) {
        status = STATUS_NO_MEMORY;
    } else if (kind == DOCUMENT_IS_UNUSABLE) {
        status = schema_refuse(&contract->schema, error.place, "%s", error.cause);
    } else if (kind == DOCUMENT_HAS_DEFINITIONS) {
        status = compile_definitions(contract, BUFFER_ITEMS(&found, Definition),
                                     BUFFER_COUNT(&found, Definition));
    } else {
        status = compile_value(contract, contract->given, DIALECT_UNSTATED, &contract->root);
    }
    buffer_free(&found);
    return status;
}

static Status compile_policy(Contract *contract) {
    ContractOptions *options = &contract->options;
    Policy *policy = &contract->policy;
    Status status =
        policy_compile(policy, &contract->allocator, options->policy, options->schema.limits);
    options->is_strict |= policy->is_strict;
    options->expects_calls |= policy->permissions.are_set;
    status = status == STATUS_OK ? field_rules_compile(contract) : status;
    return status;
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
    contract->given = pointer_follow(schema_text_root(schema), options->pointer);
    if (!contract->given) {
        return schema_refuse(schema, schema_text_root(schema), "there is nothing at #%.*s",
                             TEXT_ARGUMENTS(options->pointer));
    }
    status = compile_given(contract);
    contract->declares_error = status == STATUS_OK && declares_error(contract->root);
    contract->declares_role = status == STATUS_OK && declares_role(contract);
    status = status == STATUS_OK && options->policy.bytes ? compile_policy(contract) : status;
    return status == STATUS_OK ? grounded_compile(contract) : status;
}

void contract_free(Contract *contract) {
    policy_free(&contract->policy);
    schema_free(&contract->schema);
}

size_t contract_size(const Contract *contract) {
    return schema_size(&contract->schema) + policy_size(&contract->policy);
}

bool contract_hash(const Contract *contract, ContractHash *hash) {
    Buffer scratch = buffer_make(&contract->allocator);
    CanonicalNotes notes;
    Status status =
        json_hash_canonical(contract->given, cpu_features(), &scratch, &notes, hash->sha256);
    buffer_free(&scratch);
    hash->is_known = status == STATUS_OK;
    return status != STATUS_NO_MEMORY;
}
