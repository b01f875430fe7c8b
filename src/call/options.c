/* Tells a contract's options from a call's. A request to a service holds both, but a binding takes
 * them apart, and there one in the wrong place would seem to have taken effect. */
#include "call/call.h"

static const char *const contract_options[] = {"pointer", "resources", "dialect",  "formats",
                                               "strict",  "policy",    "grounded", "target"};

/* A binding takes these as arguments, and passes them beside the request. */
static const char *const arguments[] = {"schema",   "contract", "text",
                                        "instance", "response", "key"};

static bool is_among(Text name, const char *const *names, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (text_is(name, names[index])) {
            return true;
        }
    }
    return false;
}

/* To lint and convert, "target" says what to do, and nothing about how replies are read. */
static bool is_contract_option(const Call *call, Text name) {
    Text operation = text_from_string(operation_name(call->operation));
    if (text_is(name, "target") && (text_is(operation, "lint") || text_is(operation, "convert"))) {
        return false;
    }
    return is_among(name, contract_options, COUNT_OF(contract_options));
}

const JsonValue *call_contract_option(const Call *call) {
    const JsonValue *found = NULL;
    for (size_t index = 0; !found && index < COUNT_OF(contract_options); index++) {
        if (is_contract_option(call, text_from_string(contract_options[index]))) {
            found = json_get(call->request, contract_options[index]);
        }
    }
    return found;
}

void call_contract_key(const Call *call, uint8_t key[SHA256_BYTES]) {
    Sha256 hash;
    sha256_begin(&hash, call->exchange.cpu);
    for (size_t index = 0; index <= COUNT_OF(contract_options); index++) {
        const char *name = index < COUNT_OF(contract_options) ? contract_options[index] : "schema";
        const JsonValue *value = json_get(call->request, name);
        sha256_add(&hash, value ? call_source_of(call, value) : TEXT(""));
        sha256_add(&hash, TEXT("\0"));
    }
    sha256_end(&hash, key);
}

Status call_refuse_misplaced(Call *call, bool is_compiling) {
    JSON_EACH_MEMBER(name, call->request) {
        Text text = json_text(name);
        bool is_for_contract = is_contract_option(call, text);
        if (is_for_contract != is_compiling || is_among(text, arguments, COUNT_OF(arguments))) {
            return exchange_refuse(&call->exchange, "invalid_input", "%s has no option \"%.*s\"%s",
                                   is_compiling ? "compile" : operation_name(call->operation),
                                   TEXT_ARGUMENTS(text),
                                   is_for_contract ? "; give it to compile" : "");
        }
    }
    return STATUS_OK;
}
