/* contract-cases: the one generator, held to that contract's subset and budgets. */
#include "tools/cases.h"

#include "text/decimal.h"
#include "json/canonical.h"
#include "json/writer.h"

enum {
    /* The contract bounds its parts as compact JSON. This only keeps white space in check. */
    MOST_REQUEST_BYTES = 1 << 20
};

typedef struct {
    Exchange *call;
    const JsonValue *request;
    const JsonValue *schema;
    const JsonValue *example;
    int64_t most_cases;
    Buffer schema_text;
    Buffer scratch;
} CaseRequest;

static Status refuse(const CaseRequest *request, ContractFault fault) {
    Exchange *call = request->call;
    if (fault.at) {
        exchange_detail_pointer(call, "request_location", request->request, fault.at);
    }
    if (!fault.limit) {
        return exchange_refuse(call, fault.code, "%s", fault.message);
    }
    exchange_detail_text(call, "limit", text_from_string(fault.limit));
    exchange_detail_count(call, "maximum", fault.most);
    return exchange_refuse(call, fault.code, "%s: %s is at most %u", fault.message, fault.limit,
                           fault.most);
}

static ContractFault vet_shape(CaseRequest *request) {
    static const char *const members[] = {"schema", "valid_example", "max_cases", NULL};
    const JsonValue *root = request->request;
    request->schema = json_get(root, "schema");
    request->example = json_get(root, "valid_example");
    if (!json_is(request->schema, JSON_OBJECT) || !request->example) {
        return contract_fault("invalid_input",
                              "the request needs an object \"schema\" and a \"valid_example\"",
                              root);
    }
    const JsonValue *unknown = json_find_other_member(root, members);
    if (unknown) {
        return contract_fault("invalid_input", "the request has an unknown member", unknown);
    }
    const JsonValue *most = json_get(root, "max_cases");
    request->most_cases = CONTRACT_DEFAULT_CASES;
    if (most &&
        !(json_is(most, JSON_NUMBER) && decimal_to_int64(json_text(most), &request->most_cases) &&
          request->most_cases >= 2 && request->most_cases <= CONTRACT_CASES)) {
        return contract_fault("invalid_input",
                              "\"max_cases\" must be an integer from 2 to " SPELL(CONTRACT_CASES),
                              most);
    }
    return NO_CONTRACT_FAULT;
}

static ContractFault vet_parts(CaseRequest *request) {
    json_write_value(&request->schema_text, request->schema);
    if (request->schema_text.length > CONTRACT_SCHEMA_BYTES) {
        return contract_limit("schema_bytes", CONTRACT_SCHEMA_BYTES, request->schema);
    }
    json_write_value(&request->scratch, request->example);
    if (request->scratch.length > CONTRACT_SEED_BYTES) {
        return contract_limit("seed_bytes", CONTRACT_SEED_BYTES, request->example);
    }
    ContractFault fault = contract_vet_schema(request->schema, &request->scratch);
    return fault.code ? fault : contract_vet_instance(request->example);
}

static Status hash_schema(CaseRequest *request, Buffer *hex) {
    uint8_t digest[SHA256_BYTES];
    CanonicalNotes notes;
    Status status =
        json_hash_canonical(request->schema, request->call->cpu, &request->scratch, &notes, digest);
    if (status == STATUS_INVALID) {
        return refuse(
            request, contract_fault("invalid_schema", "this has no canonical form", notes.refused));
    }
    if (status == STATUS_OK) {
        buffer_append_hex(hex, digest, sizeof digest);
    }
    return status;
}

static Status choose_and_write(CaseRequest *request, const Schema *schema, const SchemaNode *root,
                               CaseSet *set) {
    Exchange *call = request->call;
    Buffer hex = buffer_make(call->allocator);
    Status status = hash_schema(request, &hex);
    ContractChoice choice = {.set = set, .schema_sha256 = buffer_string(&hex)};
    if (status == STATUS_OK) {
        status = hex.failed ? STATUS_NO_MEMORY
                            : contract_check_cases(&choice, schema, root, &set->arena);
    }
    if (status == STATUS_OK &&
        !contract_write_output(&call->result, &choice, (size_t)request->most_cases)) {
        call->http_status = HTTP_UNPROCESSABLE;
        status =
            call->result.failed
                ? STATUS_NO_MEMORY
                : exchange_refuse(call, "no_meaningful_cases",
                                  "no valid boundary case and isolated negative case were found "
                                  "that fit the output together");
    }
    buffer_free(&hex);
    return status;
}

static Status generate(CaseRequest *request, const Schema *schema, const SchemaNode *root) {
    CaseOptions options = {.example = request->example,
                           .most_cases = UINT32_MAX,
                           .most_candidates = CONTRACT_CANDIDATES,
                           .most_size = CONTRACT_STRING_LENGTH + 1,
                           .stays_within_example = true};
    CaseSet set;
    Status status = cases_generate(&set, schema, root, &options);
    if (status == STATUS_OK && set.outcome != CASES_MADE) {
        status =
            refuse(request, contract_fault("invalid_seed", "the example does not fit the schema",
                                           request->example));
    } else if (status == STATUS_OK) {
        status = choose_and_write(request, schema, root, &set);
    }
    cases_free(&set);
    return status;
}

static Status compile_and_generate(CaseRequest *request) {
    Exchange *call = request->call;
    SchemaOptions options = {.cpu = call->cpu, .limits = DEFAULT_LIMITS};
    Schema schema;
    const SchemaNode *root = NULL;
    Status status =
        schema_open(&schema, call->allocator, buffer_text(&request->schema_text), &options);
    if (status == STATUS_OK) {
        status = schema_compile(&schema, schema_text_root(&schema), DIALECT_2020_12, &root);
    }
    if (status == STATUS_OK) {
        status = generate(request, &schema, root);
    } else if (status != STATUS_NO_MEMORY) {
        status = exchange_refuse(call, "invalid_schema", "%s: %s", schema.error->pointer.bytes,
                                 schema.error->message.bytes);
    }
    schema_free(&schema);
    return status;
}

static Status answer(CaseRequest *request, JsonReader *reader) {
    Exchange *call = request->call;
    if (call->request.length > MOST_REQUEST_BYTES) {
        return refuse(request, contract_limit("request_bytes", MOST_REQUEST_BYTES, NULL));
    }
    JsonDocument document;
    JsonError error;
    Status status = json_read(reader, call->request, &document, &error);
    if (status == STATUS_LIMIT) {
        return refuse(request, contract_limit("request_depth", reader->max_depth, NULL));
    }
    if (status != STATUS_OK) {
        return status == STATUS_INVALID ? exchange_refuse_syntax(call, "invalid_input", &error)
                                        : status;
    }
    request->request = document.root;
    ContractFault fault = vet_shape(request);
    fault = fault.code ? fault : vet_parts(request);
    if (request->schema_text.failed || request->scratch.failed) {
        return STATUS_NO_MEMORY;
    }
    return fault.code ? refuse(request, fault) : compile_and_generate(request);
}

static Status run(Exchange *call) {
    JsonReader reader = json_reader_make(call->allocator, call->cpu, DEFAULT_LIMITS.depth);
    CaseRequest request = {.call = call,
                           .schema_text = buffer_make(call->allocator),
                           .scratch = buffer_make(call->allocator)};
    Status status = answer(&request, &reader);
    json_reader_free(&reader);
    buffer_free(&request.schema_text);
    buffer_free(&request.scratch);
    return status;
}

static const char description[] = {
#include "schemas/tools/contract-cases.json.inc"
};

const WireTool tool_cases = {"contract-cases", "0.1.1", {description, sizeof description}, run};
