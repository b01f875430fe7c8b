/* Loads what a service needs, and finds each call its contract and keys. */
#include "host/service/service.h"

#include "host/files/folder.h"
#include "host/keys/ed25519.h"
#include "host/platform/platform.h"

#include <stdlib.h>

/* The name without its extension; NO_TEXT for a file that is no schema. */
static Text contract_name(const char *file) {
    static const Text extensions[] = {TEXT_INIT(".json"), TEXT_INIT(".yaml"), TEXT_INIT(".yml")};
    Text name = text_from_string(file);
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        if (text_ends_with(name, extensions[index])) {
            return text_slice(name, 0, name.length - extensions[index].length);
        }
    }
    return NO_TEXT;
}

static LoadOutcome compile_file(const Service *service, const char *path, Contract *contract) {
    const ServiceOptions *options = &service->options;
    ContractFiles files = {.schema = path, .policy = options->policy_path};
    LoadOutcome outcome =
        schema_file_compile(contract, files, &options->contract, &options->loading);
    /* What compiling had to say was for the operator, but results are for clients. */
    contract->options.schema.limits.surface = SURFACE_SERVICE;
    if (outcome != LOAD_OK) {
        *contract = (Contract){0};
    }
    return outcome;
}

static LoadOutcome load_contract(Service *service, const char *path, Text name) {
    Lease namesake = contract_store_find_name(&service->store, name);
    if (namesake.stored) {
        contract_store_release(&service->store, namesake, false);
        messenger_error(&service->options.loading.messenger, "two files give the contract \"%.*s\"",
                        TEXT_ARGUMENTS(name));
        return LOAD_UNUSABLE;
    }
    StoredContract *stored = stored_contract_create();
    StoredContract **slot = stored ? BUFFER_PUSH(&service->store.named, StoredContract *) : NULL;
    if (!slot) {
        free(stored);
        messenger_error(&service->options.loading.messenger, "out of memory");
        return LOAD_FAILED;
    }
    *slot = stored;
    stored->name = strdup(name.bytes);
    if (stored->name) {
        stored->name[name.length] = '\0';
    }
    LoadOutcome outcome = compile_file(service, path, &stored->contract);
    if (outcome == LOAD_OK &&
        !(stored->name && receipt_digest_contract(&stored->contract, &stored->digests))) {
        messenger_error(&service->options.loading.messenger, "out of memory");
        return LOAD_FAILED;
    }
    return outcome;
}

static LoadOutcome load_contracts(Service *service, const char *folder) {
    Arena arena = arena_make(&system_allocator);
    Buffer paths = buffer_make(&system_allocator);
    int error = folder_list(folder, &arena, &paths);
    LoadOutcome outcome = error == 0 ? LOAD_OK : LOAD_FAILED;
    if (error != 0) {
        messenger_error(&service->options.loading.messenger, "can't read the folder %s: %s", folder,
                        strerror(error));
    }
    for (size_t index = 0; outcome == LOAD_OK && index < BUFFER_COUNT(&paths, const char *);
         index++) {
        const char *path = BUFFER_ITEMS(&paths, const char *)[index];
        Text name = contract_name(path + path_name_offset(text_from_string(path)));
        outcome = name.bytes ? load_contract(service, path, name) : LOAD_OK;
    }
    buffer_free(&paths);
    arena_free(&arena);
    return outcome;
}

/* Compiling it once now shows its faults with their lines, and not in every response. */
static LoadOutcome load_policy(Service *service, const char *path) {
    Contract contract;
    LoadOutcome outcome = compile_file(service, "true", &contract);
    contract_free(&contract);
    service->policy = side_file_make(path, "the policy");
    if (outcome == LOAD_OK && !side_file_read(&service->policy, &service->options.loading)) {
        return LOAD_UNUSABLE;
    }
    service->options.contract.policy = buffer_text(&service->policy.text);
    return outcome;
}

static bool load_keys(Service *service) {
    const ServiceOptions *options = &service->options;
    const Messenger *messenger = &options->loading.messenger;
    if (options->private_key_path) {
        if (!signing_key_load(&service->key, options->private_key_path, messenger)) {
            return false;
        }
        buffer_append(&service->public_keys,
                      (Text){(const char *)service->key.signer.public_key, KEY_BYTES});
    }
    return options->public_key_paths->length == 0 ||
           public_keys_load(&service->public_keys, options->public_key_paths, messenger);
}

/* A body's values and results take many times its size, so the default grows with its limit. */
static size_t most_memory(const Service *service) {
    enum {
        BYTES_PER_BODY_BYTE = 128
    };
    if (service->options.most_memory_bytes) {
        return service->options.most_memory_bytes;
    }
    size_t body = service_body_bytes(service);
    body = body < DEFAULT_BODY_BYTES ? DEFAULT_BODY_BYTES : body;
    return body > SIZE_MAX / BYTES_PER_BODY_BYTE ? SIZE_MAX : body * BYTES_PER_BODY_BYTE;
}

LoadOutcome service_open(Service *service, const ServiceOptions *options) {
    *service = (Service){.options = *options, .public_keys = buffer_make(&system_allocator)};
    service->options.contract.is_for_check = false;
    contract_store_open(&service->store);
    service->options.loading.allocator = &service->pool.allocator;
    if (!meter_pool_open(&service->pool, most_memory(service)) ||
        request_shapes_compile(&service->shapes, &system_allocator) != STATUS_OK) {
        messenger_error(&service->options.loading.messenger, "out of memory");
        return LOAD_FAILED;
    }
    LoadOutcome outcome = load_keys(service) ? LOAD_OK : LOAD_FAILED;
    if (outcome == LOAD_OK && options->policy_path) {
        outcome = load_policy(service, options->policy_path);
    }
    if (outcome == LOAD_OK && options->contracts_path) {
        outcome = load_contracts(service, options->contracts_path);
    }
    return outcome;
}

void service_close(Service *service) {
    contract_store_close(&service->store);
    schema_free(&service->shapes.schema);
    side_file_free(&service->policy);
    signing_key_forget(&service->key);
    buffer_free(&service->public_keys);
    meter_pool_close(&service->pool);
}

Call service_make_call(Service *service) {
    return call_make(&service->pool.allocator, *service_limits(service), SURFACE_SERVICE);
}

#define ERROR_BODY(code, message)                                                                  \
    "{\"error\":{\"code\":\"" code "\",\"message\":\"" message "\",\"details\":{}}}"

Refusal service_refusal(const Meter *meter) {
    static const Refusal refusals[] = {
        [METER_OUT_OF_TIME] = {HTTP_UNPROCESSABLE,
                               ERROR_BODY("limit_exceeded",
                                          "the request takes longer than the limit (--timeout)")},
        [METER_TOO_LARGE] = {HTTP_UNPROCESSABLE,
                             ERROR_BODY("limit_exceeded",
                                        "the request needs more memory than one may have (half of "
                                        "--max-memory); split it")},
        [METER_CROWDED] =
            {HTTP_UNAVAILABLE,
             ERROR_BODY("busy",
                        "other requests hold the server's memory (--max-memory); try again")},
    };
    return refusals[meter->state];
}

static Status lease_by_name(Service *service, Call *call, const JsonValue *name, Lease *lease) {
    const JsonValue *option = call_contract_option(call);
    if (option) {
        return call_refuse(call, option, "a named contract has the server's options");
    }
    *lease = contract_store_find_name(&service->store, json_text(name));
    if (!lease->stored) {
        call->exchange.http_status = HTTP_NOT_FOUND;
        return exchange_refuse(&call->exchange, "contract_not_found",
                               "the server has no such contract");
    }
    return STATUS_OK;
}

static Status lease_by_schema(Service *service, Call *call, Text schema, Lease *lease) {
    uint8_t key[SHA256_BYTES];
    call_contract_key(call, key);
    *lease = contract_store_find_key(&service->store, key);
    if (lease->stored) {
        return STATUS_OK;
    }
    StoredContract *stored = stored_contract_create();
    if (!stored) {
        return STATUS_NO_MEMORY;
    }
    Status status = call_compile(call, &stored->contract, schema, service->options.contract);
    if (status == STATUS_OK && !receipt_digest_contract(&stored->contract, &stored->digests)) {
        status = STATUS_NO_MEMORY;
    }
    if (status != STATUS_OK) {
        stored_contract_destroy(stored);
        return status;
    }
    memcpy(stored->key, key, sizeof key);
    stored->bytes = contract_size(&stored->contract);
    *lease = contract_store_add(&service->store, stored);
    return STATUS_OK;
}

static Status lease_contract(Service *service, Call *call, Lease *lease) {
    if (call->operation == OPERATION_DIFF) {
        return STATUS_OK; /* It compiles its own two. */
    }
    if (call->operation == OPERATION_SCAN) {
        return lease_by_schema(service, call, TEXT("true"), lease); /* Only the policy matters. */
    }
    const JsonValue *schema = json_get(call->request, "schema");
    const JsonValue *name = json_get(call->request, "contract");
    /* Without a schema such an option would go unheeded, and seem to have been checked. */
    bool needs_one = operation_needs_contract(call->operation) || call_contract_option(call);
    if ((schema && name) || (!schema && !name && needs_one)) {
        return call_refuse(call, call->request, "give exactly one of \"schema\" and \"contract\"");
    }
    if (name) {
        return lease_by_name(service, call, name, lease);
    }
    return schema ? lease_by_schema(service, call, call_source_of(call, schema), lease) : STATUS_OK;
}

static bool holds_key(const Buffer *keys, const uint8_t key[KEY_BYTES]) {
    for (size_t offset = 0; offset < keys->length; offset += KEY_BYTES) {
        if (memcmp(keys->bytes + offset, key, KEY_BYTES) == 0) {
            return true;
        }
    }
    return false;
}

static Status run_verifying(Service *service, Call *call) {
    const JsonValue *given = json_get(call->request, "key");
    uint8_t key[KEY_BYTES];
    Buffer own_key = {.bytes = (char *)key, .length = sizeof key};
    Text pem = given ? json_text(given) : NO_TEXT;
    const char *fault = given ? key_read(&pem, KEY_PUBLIC, key) : NULL;
    if (!given && service->public_keys.length == 0) {
        fault = "give \"key\", since the server has no key of its own";
    } else if (given && !fault && service->options.public_key_paths->length > 0 &&
               !holds_key(&service->public_keys, key)) {
        fault = "this server has the keys that it trusts, which a request can't add to";
    } else if (ed25519_start() != NULL) {
        fault = "the server was built without libsodium";
    }
    if (fault) {
        return call_refuse(call, given ? given : call->request, fault);
    }
    call->verifier = (Verifier){.verify = public_keys_verify,
                                .context = given ? &own_key : &service->public_keys};
    Status status = call_run(call);
    call->verifier.context = NULL;
    return status;
}

Status service_answer(Service *service, Call *call, Operation operation, Text request,
                      const Meter *meter) {
    Lease lease = {NULL, NULL};
    Status status = call_read(call, &service->shapes, operation, request);
    status = status == STATUS_OK ? lease_contract(service, call, &lease) : status;
    if (lease.stored) {
        call->contract = &lease.stored->contract;
        call->digests = &lease.stored->digests;
        call->checker = lease.checker;
        status = lease.checker ? status : STATUS_NO_MEMORY;
    }
    call->signer = service->options.private_key_path ? &service->key.signer : NULL;
    call->host_options = &service->options.contract;
    call->tells_warnings = true;
    if (status == STATUS_OK) {
        status = operation == OPERATION_VERIFY ? run_verifying(service, call) : call_run(call);
    }
    if (lease.stored) {
        bool is_small = request.length <= LARGE_REQUEST_BYTES && !meter_is_large(meter);
        contract_store_release(&service->store, lease, is_small);
    }
    return status;
}
