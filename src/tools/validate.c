/* json-schema-output-validate: the one evaluator, held to that contract's subset and limits.
 *
 * The contract counts numbers as doubles and visits members in UTF-16 order. The canonical form has
 * both properties, so the schema and the instance are rewritten to it, and then evaluated as usual.
 */
#include "tools/validate.h"

#include "eval/evaluator.h"
#include "schema/schema.h"
#include "text/double.h"
#include "json/canonical.h"

#include <float.h>

typedef struct {
    Exchange *call;
    JsonReader reader;
    Buffer schema_text; /* These two are in canonical form. */
    Buffer instance_text;
    bool wants_flag;
} Validation;

static Status refuse_limit(Exchange *call, const char *name, size_t most, const char *what) {
    exchange_detail_text(call, "limit", text_from_string(name));
    exchange_detail_count(call, "maximum", most);
    return exchange_refuse(call, "limit_exceeded", "%s exceeds the limit of %zu", what, most);
}

static Status refuse_depth(Exchange *call) {
    return refuse_limit(call, "max_json_depth", VALIDATE_JSON_DEPTH, "the nesting");
}

static Status refuse_evaluation_depth(Exchange *call) {
    return refuse_limit(call, "max_evaluation_depth", VALIDATE_EVALUATION_DEPTH,
                        "the nesting of schema applications");
}

static bool is_deeper(const JsonValue *value, uint32_t depth) {
    if (!json_is(value, JSON_CONTAINER) || depth == 0) {
        return json_is(value, JSON_CONTAINER);
    }
    JSON_EACH_ITEM(part, value) {
        if (is_deeper(part, depth - 1)) {
            return true;
        }
    }
    return false;
}

static const JsonValue *find_overflow(const JsonValue *root) {
    for (const JsonValue *value = root; value != json_next(root); value++) {
        double number = json_is(value, JSON_NUMBER) ? double_parse(json_text(value)) : 0;
        if (number > DBL_MAX || number < -DBL_MAX) {
            return value;
        }
    }
    return NULL;
}

static Status refuse_request(Exchange *call, const JsonValue *request, const JsonValue *at,
                             const char *message) {
    exchange_detail_pointer(call, "request_location", request, at);
    return exchange_refuse(call, "invalid_input", "%s", message);
}

static Status vet_request(Exchange *call, const JsonValue *request) {
    static const char *const members[] = {"schema", "instance", "output_format", NULL};
    const JsonValue *overflow = find_overflow(request);
    if (overflow) {
        return refuse_request(call, request, overflow, "a number is beyond the range of a double");
    }
    const JsonValue *schema = json_get(request, "schema");
    const JsonValue *instance = json_get(request, "instance");
    if (is_deeper(schema, VALIDATE_JSON_DEPTH) || is_deeper(instance, VALIDATE_JSON_DEPTH)) {
        return refuse_depth(call);
    }
    if (!schema || !instance) {
        return refuse_request(call, request, request,
                              "the request must be an object with \"schema\" and \"instance\"");
    }
    const JsonValue *unknown = json_find_other_member(request, members);
    if (unknown) {
        return refuse_request(call, request, unknown, "the request has an unknown member");
    }
    const JsonValue *format = json_get(request, "output_format");
    if (format && !json_is_string(format, "basic") && !json_is_string(format, "flag")) {
        return refuse_request(call, request, format, "the format must be \"basic\" or \"flag\"");
    }
    return STATUS_OK;
}

/* Lone surrogates have no canonical form, but are written all the same. */
static bool write_canonical(Buffer *out, const JsonValue *value) {
    Buffer scratch = buffer_make(out->allocator);
    CanonicalNotes notes;
    Status status = json_write_canonical(out, value, &scratch, &notes);
    buffer_free(&scratch);
    return status != STATUS_NO_MEMORY && !out->failed;
}

static Status read_request(Validation *validation) {
    Exchange *call = validation->call;
    if (call->request.length > VALIDATE_INPUT_BYTES) {
        return refuse_limit(call, "max_input_bytes", VALIDATE_INPUT_BYTES, "the request's size");
    }
    JsonDocument document;
    JsonError error;
    Status status = json_read(&validation->reader, call->request, &document, &error);
    if (status == STATUS_INVALID) {
        return exchange_refuse_syntax(call, "invalid_input", &error);
    }
    status = status == STATUS_LIMIT ? refuse_depth(call) : status;
    status = status == STATUS_OK ? vet_request(call, document.root) : status;
    if (status != STATUS_OK) {
        return status;
    }
    validation->wants_flag = json_is_string(json_get(document.root, "output_format"), "flag");
    return write_canonical(&validation->schema_text, json_get(document.root, "schema")) &&
                   write_canonical(&validation->instance_text, json_get(document.root, "instance"))
               ? STATUS_OK
               : STATUS_NO_MEMORY;
}

static Status write_result(const Validation *validation, const Trace *trace) {
    Exchange *call = validation->call;
    Buffer *out = &call->result;
    buffer_format(out, "{\"valid\":%s", trace->fault_count == 0 ? "true" : "false");
    if (!validation->wants_flag) {
        buffer_format(out, ",\"truncated\":%s,\"errors\":[",
                      trace->fault_count > VALIDATE_ERRORS ? "true" : "false");
        if (trace->fault_count > 0) {
            validate_write_units(out, trace);
        }
        buffer_append_byte(out, ']');
    }
    buffer_append_byte(out, '}');
    if (out->length > VALIDATE_OUTPUT_BYTES) {
        return refuse_limit(call, "max_output_bytes", VALIDATE_OUTPUT_BYTES, "the output's size");
    }
    return STATUS_OK;
}

static Status evaluate_instance(Validation *validation, const SchemaNode *root) {
    Exchange *call = validation->call;
    JsonDocument document;
    JsonError error;
    if (json_read(&validation->reader, buffer_text(&validation->instance_text), &document,
                  &error) != STATUS_OK) {
        return STATUS_NO_MEMORY;
    }
    Evaluator evaluator = evaluator_make(call->allocator, &DEFAULT_LIMITS);
    evaluator.steps = VALIDATE_WORK;
    evaluator.max_depth = VALIDATE_EVALUATION_DEPTH;
    Trace trace = trace_make(call->allocator);
    trace.is_literal = true;
    trace.is_depth_exact = true;
    trace.unions = UNIONS_OPAQUE;
    trace.stops_at_fault = validation->wants_flag;
    trace.most_faults = VALIDATE_ERRORS;
    Outcome outcome = evaluate_and_explain(&evaluator, root, document.root, &trace);
    Status status = STATUS_NO_MEMORY;
    if (outcome == OUTCOME_OUT_OF_STEPS) {
        status = refuse_limit(call, "max_evaluation_work", VALIDATE_WORK, "the work");
    } else if (outcome == OUTCOME_TOO_DEEP) {
        status = refuse_evaluation_depth(call);
    } else if (outcome != OUTCOME_NO_MEMORY) {
        status = write_result(validation, &trace);
    }
    evaluator_free(&evaluator);
    buffer_free(&trace.units);
    return status;
}

static Status compile(Exchange *call, Schema *schema, const SchemaNode **root) {
    Status status = schema_compile(schema, schema_text_root(schema), DIALECT_2020_12, root);
    if (status == STATUS_INVALID) {
        exchange_detail_text(call, "schema_location", schema->error->pointer);
        return exchange_refuse(call, "invalid_input", "%s", schema->error->message.bytes);
    }
    return status == STATUS_LIMIT ? refuse_evaluation_depth(call) : status;
}

static Status apply_schema(Validation *validation) {
    Exchange *call = validation->call;
    SchemaOptions options = {.dialect = DIALECT_2020_12,
                             .ignores_formats = true,
                             .is_unindexed = true,
                             .allows_loops = true,
                             .cpu = call->cpu,
                             .limits = DEFAULT_LIMITS};
    Schema schema;
    const SchemaNode *root = NULL;
    Status status =
        schema_open(&schema, call->allocator, buffer_text(&validation->schema_text), &options);
    status = status == STATUS_OK ? validate_vet_schema(call, schema_text_root(&schema))
                                 : STATUS_NO_MEMORY;
    status = status == STATUS_OK ? compile(call, &schema, &root) : status;
    status = status == STATUS_OK ? evaluate_instance(validation, root) : status;
    schema_free(&schema);
    return status;
}

static Status run(Exchange *call) {
    Validation validation = {
        .call = call,
        .reader = json_reader_make(call->allocator, call->cpu, DEFAULT_LIMITS.depth),
        .schema_text = buffer_make(call->allocator),
        .instance_text = buffer_make(call->allocator),
    };
    Status status = read_request(&validation);
    status = status == STATUS_OK ? apply_schema(&validation) : status;
    json_reader_free(&validation.reader);
    buffer_free(&validation.schema_text);
    buffer_free(&validation.instance_text);
    return status;
}

static const char description[] = {
#include "schemas/tools/json-schema-output-validate.json.inc"
};

const WireTool tool_validate = {
    "json-schema-output-validate", "1.0.0", {description, sizeof description}, run};
