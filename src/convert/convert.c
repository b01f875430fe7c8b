/* Converts each schema of a contract within its document, holds the result to the target's limits,
 * and writes the answer. */
#include "convert/converter.h"
#include "lint/lint.h"
#include "reply/definitions.h"
#include "json/writer.h"

enum {
    MOST_SCHEMAS = 100000
};

bool convert_adds_nulls(Target target) {
    return target != TARGET_NONE && target_trait(target, TRAIT_OPTIONAL_MEMBER) != SUPPORT_FULL;
}

static const SchemaNode *node_of(Converter *converter, const Definition *definition) {
    if (!definition->name) {
        return converter->contract->root;
    }
    Buffer name = buffer_make(converter->arena.allocator);
    if (definition->group) {
        buffer_format(&name, "%.*s.", TEXT_ARGUMENTS(json_text(definition->group)));
    }
    buffer_append(&name, json_text(definition->name));
    const SchemaNode *node =
        name.failed ? NULL : contract_schema_for(converter->contract, buffer_text(&name));
    buffer_free(&name);
    return node;
}

/* A schema that was given within a string goes back into one. */
static void write_defined(Converter *converter, Buffer *out, const Definition *definition) {
    const SchemaNode *node = node_of(converter, definition);
    Buffer json = buffer_make(out->allocator);
    if (node) {
        convert_root(converter, &json, node, definition->name != NULL);
    }
    if (!node || json.failed) {
        converter->status = STATUS_NO_MEMORY;
    } else if (json_is(definition->schema, JSON_STRING)) {
        json_write_string(out, buffer_text(&json));
    } else {
        buffer_append(out, buffer_text(&json));
    }
    buffer_free(&json);
}

/* `defined` has the Definition of each value that is a schema. */
static void write_document(Converter *converter, Buffer *out, const Table *defined,
                           const JsonValue *value) {
    const Definition *definition = table_get(defined, value, TEXT(""));
    if (definition) {
        write_defined(converter, out, definition);
    } else if (json_is(value, JSON_OBJECT)) {
        buffer_append_byte(out, '{');
        JSON_EACH_MEMBER(name, value) {
            json_write_comma(out);
            json_write_string(out, json_text(name));
            buffer_append_byte(out, ':');
            write_document(converter, out, defined, json_value_of(name));
        }
        buffer_append_byte(out, '}');
    } else if (json_is(value, JSON_ARRAY)) {
        buffer_append_byte(out, '[');
        JSON_EACH_ITEM(item, value) {
            json_write_comma(out);
            write_document(converter, out, defined, item);
        }
        buffer_append_byte(out, ']');
    } else {
        json_write_value(out, value);
    }
}

static void write_given(Converter *converter, Buffer *out) {
    const Contract *contract = converter->contract;
    Buffer found = buffer_make(out->allocator);
    DefinitionError error = {NULL, NULL};
    DocumentKind kind = definitions_find(contract->given, &found, &error);
    Table defined = {0};
    for (size_t index = 0; !found.failed && index < BUFFER_COUNT(&found, Definition); index++) {
        Definition *definition = &BUFFER_ITEMS(&found, Definition)[index];
        void **slot = table_slot(&defined, &converter->arena, definition->schema, TEXT(""));
        if (slot) {
            *slot = definition;
        }
    }
    if (found.failed) {
        converter->status = STATUS_NO_MEMORY;
    } else if (kind == DOCUMENT_HAS_DEFINITIONS) {
        write_document(converter, out, &defined, contract->given);
    } else {
        convert_root(converter, out, contract->root, false);
    }
    buffer_free(&found);
}

static void refuse_result(Converter *converter, Text cause) {
    const Contract *contract = converter->contract;
    Buffer message = buffer_make(converter->arena.allocator);
    buffer_format(&message, "once converted: %.*s", TEXT_ARGUMENTS(cause));
    converter_refuse(converter, contract->root ? contract->root : contract->tools->arguments,
                     "rejected", buffer_string(&message));
    converter->status = message.failed ? STATUS_NO_MEMORY : converter->status;
    buffer_free(&message);
}

static void refuse_lint_errors(Converter *converter, const Contract *result) {
    const SchemaOptions *options = &result->options.schema;
    Buffer answer = buffer_make(&result->allocator);
    JsonReader reader = json_reader_make(&result->allocator, options->cpu, DEFAULT_LIMITS.depth);
    JsonDocument document;
    JsonError error;
    if (lint_write_answer(&answer, result, converter->target) != STATUS_OK ||
        json_read(&reader, buffer_text(&answer), &document, &error) != STATUS_OK) {
        converter->status = STATUS_NO_MEMORY;
    } else if (!json_is(json_get(document.root, "ok"), JSON_TRUE)) {
        const JsonValue *findings = json_get(document.root, "findings");
        JSON_EACH_ITEM(finding, findings) {
            if (json_is_string(json_get(finding, "severity"), "error")) {
                refuse_result(converter, json_text(json_get(finding, "message")));
            }
        }
        refuse_result(converter, TEXT("the target would reject it"));
    }
    json_reader_free(&reader);
    buffer_free(&answer);
}

/* Only the result tells whether the target's limits on size are kept. */
static void check_result(Converter *converter, Text json) {
    ContractOptions options = contract_default_options();
    options.schema.limits = converter->contract->options.schema.limits;
    Contract result;
    Status status = contract_compile(&result, converter->arena.allocator, json, &options);
    if (status == STATUS_OK) {
        refuse_lint_errors(converter, &result);
    } else if (status == STATUS_NO_MEMORY) {
        converter->status = status;
    } else {
        refuse_result(converter, contract_error(&result)->message);
    }
    contract_free(&result);
}

static void write_answer(const Converter *converter, Buffer *out, Text schema) {
    Text notes = buffer_text(&converter->notes);
    buffer_format(out, "{\"target\":\"%s\",", target_name(converter->target));
    if (converter->status != STATUS_OK) {
        buffer_format(out, "\"converted\":false,\"refusal\":%.*s}", TEXT_ARGUMENTS(notes));
        return;
    }
    buffer_format(out, "\"converted\":true,\"schema\":%.*s,\"given_up\":[%.*s]",
                  TEXT_ARGUMENTS(schema), TEXT_ARGUMENTS(notes));
    if (converter->note_count > MOST_NOTES) {
        json_write_count_member(out, "omitted", converter->note_count - MOST_NOTES);
    }
    buffer_append_byte(out, '}');
}

Status convert_write_json(Buffer *out, const Contract *contract, Target target) {
    const Allocator *allocator = &contract->allocator;
    const Limits *limits = &contract->options.schema.limits;
    Converter converter = {.contract = contract,
                           .target = target,
                           .arena = arena_make(allocator),
                           .evaluator = evaluator_make(allocator, limits),
                           .notes = buffer_make(allocator),
                           .schemas_left = MOST_SCHEMAS};
    converter.evaluator.steps = limits_step_budget(limits, contract_size(contract));
    Buffer schema = buffer_make(allocator);
    write_given(&converter, &schema);
    if (schema.failed || converter.arena.failed) {
        converter.status = STATUS_NO_MEMORY;
    }
    if (converter.status == STATUS_OK) {
        check_result(&converter, buffer_text(&schema));
    }
    if (converter.status != STATUS_NO_MEMORY) {
        write_answer(&converter, out, buffer_text(&schema));
    }
    buffer_free(&schema);
    buffer_free(&converter.notes);
    evaluator_free(&converter.evaluator);
    arena_free(&converter.arena);
    return out->failed ? STATUS_NO_MEMORY : converter.status;
}
