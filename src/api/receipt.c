/* Public receipts. The caller brings Ed25519, so that the library needs only libc. */
#include "receipt/receipt.h"
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"

static bool call_signer(void *context, Text message, uint8_t signature[SIGNATURE_BYTES]) {
    const assay_signer *signer = context;
    return signer->sign(signer->context, (const uint8_t *)message.bytes, message.length, signature);
}

assay_status assay_result_receipt(const assay_result *result, const assay_signer *signer,
                                  assay_string *receipt) {
    if (receipt) {
        *receipt = (assay_string){.bytes = NULL};
    }
    if (!result || !signer || !signer->sign || !receipt) {
        return ASSAY_BAD_ARGUMENT;
    }
    assay_checker *owner = result->owner;
    const Contract *contract = &owner->contract->core;
    owner->has_digests = owner->has_digests || receipt_digest_contract(contract, &owner->digests);
    if (!owner->has_digests) {
        return ASSAY_NO_MEMORY;
    }
    Signer core = {.sign = call_signer, .context = (void *)signer, .version = ASSAY_VERSION};
    memcpy(core.public_key, signer->public_key, KEY_BYTES);
    ReceiptBuffers buffers = receipt_buffers_make(&contract->allocator);
    Buffer out = buffer_make(&owner->contract->allocator);
    Status status = receipt_write(&buffers, &core, contract, &owner->digests, &result->core, &out);
    receipt_buffers_free(&buffers);
    if (status != STATUS_OK) {
        buffer_free(&out);
        return api_status(status);
    }
    return api_give_string(&out, receipt) ? ASSAY_OK : ASSAY_NO_MEMORY;
}

static bool call_verifier(void *context, Text message, const uint8_t signature[SIGNATURE_BYTES]) {
    const assay_verifier *verifier = context;
    return verifier->verify(verifier->context, (const uint8_t *)message.bytes, message.length,
                            signature);
}

static assay_status verify(const assay_verifier *given, const Allocator *allocator, Text receipt,
                           const Record *record, assay_error *error) {
    const Contract *contract = given->contract ? &given->contract->core : NULL;
    ContractDigests digests;
    if (contract && !receipt_digest_contract(contract, &digests)) {
        return api_fail_for_memory(error);
    }
    Verifier verifier = {.verify = call_verifier,
                         .context = (void *)given,
                         .contract = contract ? &digests.contract : NULL,
                         .policy = contract && digests.policy.is_known ? &digests.policy : NULL,
                         .accepts_review = given->accept_review};
    const char *fault = NULL;
    if (receipt_verify_text(allocator, &verifier, receipt, record, &fault) != STATUS_OK) {
        return api_fail_for_memory(error);
    }
    return fault ? api_fail(error, ASSAY_INVALID, "not_verified", fault) : ASSAY_OK;
}

assay_status assay_verify(const char *receipt, size_t receipt_length, const char *reply,
                          size_t reply_length, const assay_verifier *verifier, assay_error *error) {
    api_error_clear(error);
    assay_verifier known = ASSAY_VERIFIER_INIT;
    Record record = {.position = FIRST_POSITION};
    Text text;
    if (API_COPY_SIZED(verifier, &known, accept_review) || !known.verify ||
        (known.flags & ~KNOWN_VERIFIER_FLAGS) || !api_read_text(receipt, receipt_length, &text) ||
        !api_read_text(reply, reply_length, &record.text) ||
        !api_read_reading(known.reading, &record.reading)) {
        return api_fail_for_argument(error, "an argument is NULL or out of range");
    }
    return verify(&known, known.contract ? &known.contract->allocator : &system_allocator, text,
                  &record, error);
}

assay_status assay_key_read(const char *pem, size_t length, bool is_private,
                            uint8_t key[ASSAY_KEY_SIZE], assay_error *error) {
    api_error_clear(error);
    Text text;
    if (!key || !api_read_text(pem, length, &text)) {
        return api_fail_for_argument(error, "an argument is NULL");
    }
    const char *fault = key_read(&text, is_private ? KEY_PRIVATE : KEY_PUBLIC, key);
    return fault ? api_fail(error, ASSAY_INVALID, "invalid_key", fault) : ASSAY_OK;
}
