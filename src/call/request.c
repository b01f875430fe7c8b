/* Reads a request, and compiles the contract that it describes. */
#include "call/call.h"
#include "convert/convert.h"

#include "gate/first_fault.h"

static const char request_schemas[] = {
#include "schemas/requests.json.inc"
};

const char *operation_name(Operation operation) {
    static const char *const names[] = {"check",   "validate", "compare", "cases", "batch", "lint",
                                        "convert", "hash",     "verify",  "scan",  "diff"};
    return names[operation];
}

Operation operation_by_name(Text name) {
    Operation operation = OPERATION_CHECK;
    while (operation < OPERATION_COUNT && !text_is(name, operation_name(operation))) {
        operation++;
    }
    return operation;
}

Status request_shapes_compile(RequestShapes *shapes, const Allocator *allocator) {
    Schema *schema = &shapes->schema;
    Status status = schema_open(schema, allocator, (Text){request_schemas, sizeof request_schemas},
                                &(SchemaOptions){.cpu = cpu_features(), .limits = DEFAULT_LIMITS});
    for (Operation each = OPERATION_CHECK; each < OPERATION_COUNT && status == STATUS_OK; each++) {
        const JsonValue *shape =
            json_get(json_get(schema_text_root(schema), "$defs"), operation_name(each));
        status = schema_compile(schema, shape, DIALECT_2020_12, &shapes->roots[each]);
    }
    return status;
}

Call call_make(const Allocator *allocator, Limits limits, Surface surface) {
    enum {
        LEVELS_AROUND_A_VALUE = 3
    };
    limits.surface = surface;
    Call call = {
        .exchange = exchange_make(allocator),
        .limits = limits,
        .reader = json_reader_make(allocator, cpu_features(), limits.depth + LEVELS_AROUND_A_VALUE),
        .result_signer = result_signer_make(allocator),
        .scratch = buffer_make(allocator)};
    call.reader.surface = surface;
    return call;
}

void call_free(Call *call) {
    exchange_free(&call->exchange);
    json_reader_free(&call->reader);
    result_signer_free(&call->result_signer);
    buffer_free(&call->scratch);
}

Status call_refuse(Call *call, const JsonValue *at, const char *message) {
    exchange_detail_pointer(&call->exchange, "request_location", call->request, at);
    return exchange_refuse(&call->exchange, "invalid_input", "%s", message);
}

Status call_refuse_size(Call *call) {
    call->exchange.http_status = HTTP_UNPROCESSABLE;
    return exchange_refuse(&call->exchange, "limit_exceeded",
                           "the answer would be too large; split the request");
}

bool call_is_set(const Call *call, const char *name) {
    return json_is(json_get(call->request, name), JSON_TRUE);
}

Text call_text(const Call *call, const char *name) {
    const JsonValue *string = json_get(call->request, name);
    return string ? json_text(string) : NO_TEXT;
}

static Text context_of(const Call *call) {
    const JsonValue *context = json_get(call->request, "context");
    if (!context) {
        return NO_TEXT;
    }
    return json_is(context, JSON_STRING) ? json_text(context) : call_source_of(call, context);
}

Status call_require_context(Call *call, const Contract *contract) {
    Reading reading = call_reading(call, ENVELOPE_NONE);
    if (contract->grounded_count == 0 || reading_has_context(&reading)) {
        return STATUS_OK;
    }
    return call_refuse(call, call->request,
                       WITH_OPTION(call->limits.surface, NO_CONTEXT, OPTION_CONTEXT));
}

Reading call_reading(const Call *call, EnvelopeChoice envelope) {
    Reading reading = {.envelope = envelope,
                       .at = call_text(call, "at"),
                       .id = call_text(call, "id"),
                       .tool = call_text(call, "tool"),
                       .context = context_of(call),
                       .group_by = call_text(call, "group_by"),
                       .context_at = call_text(call, "context_at"),
                       .expected = call_text(call, "expected"),
                       .schema_at = call_text(call, "schema_at"),
                       .wants_spans = call_is_set(call, "spans"),
                       .is_bare = call_is_set(call, "bare"),
                       .skips_missing = call_is_set(call, "skip_missing"),
                       .refuses_responses = !call_text(call, "envelope").bytes};
    if (call_text(call, "envelope").bytes) {
        envelope_choice_from_name(call_text(call, "envelope"), &reading.envelope);
    }
    return reading;
}

ReportOptions call_report_options(const Call *call) {
    return (ReportOptions){.with_value = call_is_set(call, "value"),
                           .with_feedback = call_is_set(call, "feedback")};
}

Status call_read(Call *call, const RequestShapes *shapes, Operation operation, Text request) {
    exchange_begin(&call->exchange, request);
    call->operation = operation;
    call->subject = NO_TEXT;
    call->stream = NULL;
    call->contract = NULL;
    call->verdict = VERDICT_PASS;
    JsonError error;
    Status status = json_read(&call->reader, request, &call->document, &error);
    if (status != STATUS_OK) {
        const char *code = status == STATUS_LIMIT ? "limit_exceeded" : "invalid_input";
        return status == STATUS_NO_MEMORY ? status
                                          : exchange_refuse_syntax(&call->exchange, code, &error);
    }
    call->request = call->document.root;
    if (json_had_duplicates(call->request)) {
        return call_refuse(call, call->request, "the request holds a name twice");
    }
    if (json_get(call->request, "context") && json_get(call->request, "context_at")) {
        return call_refuse(call, call->request, "give only one of \"context\" and \"context_at\"");
    }
    const JsonValue *place = NULL;
    buffer_clear(&call->scratch);
    status = first_fault(shapes->roots[operation], &call->document, &place, &call->scratch);
    return status == STATUS_INVALID ? call_refuse(call, place, buffer_string(&call->scratch))
                                    : status;
}

/* The request's own documents are all that its schema can reach. */
static bool load_resource(void *context, Text uri, Text *text) {
    const Call *call = context;
    const JsonValue *found = json_find(json_get(call->request, "resources"), uri);
    *text =
        found ? call_source_of(call, found) : TEXT("it is not among the resources that were given");
    return found;
}

static Text text_of(const JsonValue *string) {
    return string ? json_text(string) : TEXT("");
}

/* The list lasts until the scratch is next used. */
static Status read_grounded(Call *call, const JsonValue *list, ContractOptions *options) {
    buffer_clear(&call->scratch);
    JSON_EACH_ITEM(item, list) {
        Text pointer = json_text(item);
        buffer_append(&call->scratch, (Text){(const char *)&pointer, sizeof pointer});
    }
    options->grounded = BUFFER_ITEMS(&call->scratch, Text);
    options->grounded_count = BUFFER_COUNT(&call->scratch, Text);
    return call->scratch.failed ? STATUS_NO_MEMORY : STATUS_OK;
}

static Status read_options(Call *call, ContractOptions *options) {
    const JsonValue *request = call->request;
    const JsonValue *policy = json_get(request, "policy");
    if (policy && options->policy.bytes) {
        return call_refuse(call, policy, "this server has a policy, which a request can't replace");
    }
    options->policy = policy ? call_source_of(call, policy) : options->policy;
    options->is_strict |= json_is(json_get(request, "strict"), JSON_TRUE);
    for (FormatMode mode = FORMATS_OFF; mode <= FORMATS_ASSERT; mode++) {
        if (mode > options->formats &&
            json_is_string(json_get(request, "formats"), format_mode_name(mode))) {
            options->formats = mode;
        }
    }
    Target target = TARGET_NONE;
    if (json_get(request, "target") &&
        target_from_name(text_of(json_get(request, "target")), &target)) {
        options->reads_nulls_as_absent = convert_adds_nulls(target);
    }
    if (json_get(request, "dialect")) {
        dialect_from_name(text_of(json_get(request, "dialect")), &options->schema.dialect);
    }
    options->pointer = text_of(json_get(request, "pointer"));
    options->schema.limits.surface = call->limits.surface;
    options->schema.uri = TEXT("");
    options->schema.loader = (SchemaLoader){load_resource, call};
    const JsonValue *grounded = json_get(request, "grounded");
    return grounded ? read_grounded(call, grounded, options) : STATUS_OK;
}

Status call_compile(Call *call, Contract *contract, Text schema, ContractOptions options) {
    Exchange *exchange = &call->exchange;
    *contract = (Contract){0};
    Status status = read_options(call, &options);
    if (status != STATUS_OK) {
        return status;
    }
    status = contract_compile(contract, exchange->allocator, schema, &options);
    if (status == STATUS_OK || status == STATUS_NO_MEMORY) {
        return status;
    }
    const SchemaNote *note = contract_error(contract);
    exchange->http_status = HTTP_UNPROCESSABLE;
    exchange_detail_text(exchange, "uri", note->uri);
    exchange_detail_text(exchange, "pointer", note->pointer);
    exchange_detail_count(exchange, "line", note->position.line);
    exchange_detail_count(exchange, "column", note->position.column);
    return exchange_refuse(exchange, contract_error_code(contract), "%.*s",
                           TEXT_ARGUMENTS(note->message));
}
