/* A key, a receipt or a statement, and a reply. Every signature is taken to hold, so that what lies
 * behind it is reached. */
#include "fuzz.h"

#include "receipt/receipt.h"
#include "text/base64.h"

static bool answer(void *context, const uint8_t *message, size_t length,
                   const uint8_t signature[ASSAY_SIGNATURE_SIZE]) {
    (void)message;
    (void)length;
    (void)signature;
    return context;
}

static void verify(Text receipt, Text reply) {
    assay_verifier verifier = ASSAY_VERIFIER_INIT;
    verifier.verify = answer;
    REQUIRE(assay_verify(receipt.bytes, receipt.length, reply.bytes, reply.length, &verifier,
                         NULL) == ASSAY_INVALID);
    verifier.context = &verifier;
    REQUIRE(assay_verify(receipt.bytes, receipt.length, reply.bytes, reply.length, &verifier,
                         NULL) <= ASSAY_INVALID);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char signature[ASSAY_SIGNATURE_SIZE];
    Text reply = input_of(data, size);
    Text first = take_part(&reply);
    uint8_t key[ASSAY_KEY_SIZE];
    REQUIRE(assay_key_read(first.bytes, first.length, size % 2, key, NULL) <= ASSAY_INVALID);
    verify(first, reply);
    Buffer record = buffer_make(&system_allocator);
    buffer_append_string(&record, "{\"id\":1,\"receipt\":{\"payloadType\":\"" RECEIPT_PAYLOAD_TYPE
                                  "\",\"payload\":\"");
    base64_encode(&record, first);
    buffer_append_string(&record, "\",\"signatures\":[{\"sig\":\"");
    base64_encode(&record, (Text){signature, sizeof signature});
    buffer_append_string(&record, "\"}]}}");
    verify(buffer_text(&record), reply);
    buffer_free(&record);
    return 0;
}
