/* Verifies receipts. Nothing of a payload is read before its signature holds, and `keyid` is never
 * used: the verifier tries its own keys. */
#include "receipt/receipt.h"

#include "text/base64.h"
#include "json/equal.h"
#include "json/pointer.h"

enum {
    MOST_SIGNATURES = 16
};

static bool decode(Buffer *out, const JsonValue *text) {
    buffer_clear(out);
    return json_is(text, JSON_STRING) && base64_decode(out, json_text(text));
}

static const char *check_signatures(ReceiptBuffers *buffers, const Verifier *verifier,
                                    const JsonValue *envelope) {
    const JsonValue *signatures = json_get(envelope, "signatures");
    if (!json_is_string(json_get(envelope, "payloadType"), RECEIPT_PAYLOAD_TYPE) ||
        !json_is(signatures, JSON_ARRAY) || signatures->length > MOST_SIGNATURES ||
        !decode(&buffers->statement, json_get(envelope, "payload"))) {
        return json_is(envelope, JSON_NULL)
                   ? "the record has no receipt, since it had no value to sign"
                   : "this is not a receipt";
    }
    receipt_frame_statement(buffers);
    JSON_EACH_ITEM(signature, signatures) {
        bool is_sound = decode(&buffers->text, json_get(signature, "sig"));
        buffers->message.failed |= buffers->text.failed;
        if (is_sound && buffers->text.length == SIGNATURE_BYTES && !buffers->message.failed &&
            verifier->verify(verifier->context, buffer_text(&buffers->message),
                             (const uint8_t *)buffers->text.bytes)) {
            return NULL;
        }
    }
    return "the signature does not hold for the key";
}

static Digest read_digest(const JsonValue *hex) {
    Digest digest = {.is_known = json_is(hex, JSON_STRING) && hex->length == 2 * SHA256_BYTES};
    for (size_t index = 0; digest.is_known && index < SHA256_BYTES; index++) {
        int high = ascii_hex_value(hex->text[2 * index]);
        int low = ascii_hex_value(hex->text[2 * index + 1]);
        digest.is_known = high >= 0 && low >= 0;
        digest.bytes[index] = (uint8_t)(high * 16 + low);
    }
    return digest;
}

static bool digests_equal(Digest left, Digest right) {
    return left.is_known == right.is_known &&
           (!left.is_known || memcmp(left.bytes, right.bytes, SHA256_BYTES) == 0);
}

static Digest digest_tool(Text tool) {
    Digest digest = {.is_known = tool.bytes};
    if (tool.bytes) {
        sha256_of(tool, cpu_features(), digest.bytes);
    }
    return digest;
}

static const char *check_terms(const Verifier *verifier, const JsonValue *predicate) {
    const JsonValue *verdict = json_get(predicate, "verdict");
    if (verifier->contract &&
        !digests_equal(*verifier->contract, read_digest(json_get(predicate, "contract_sha256")))) {
        return "the receipt is for another schema";
    }
    if (verifier->policy &&
        !digests_equal(*verifier->policy, read_digest(json_get(predicate, "policy_sha256")))) {
        return "the receipt is for another policy";
    }
    const JsonValue *tool = json_get(predicate, "tool");
    if (verifier->tool.bytes &&
        !(json_is(tool, JSON_STRING) && text_equal(json_text(tool), verifier->tool))) {
        return "the tool is not the one that was signed";
    }
    if (!json_is_string(verdict, "review")) {
        return json_is_string(verdict, "pass") ? NULL : "the signed verdict is fail";
    }
    if (json_is(json_get(predicate, "needs_approval"), JSON_TRUE)) {
        return "the signed verdict is that the call needs approval";
    }
    return verifier->accepts_review ? NULL : "the signed verdict is review";
}

/* A value that stands without its signed id or tool could be taken for any other record's. */
static bool lacks_signed_label(const JsonValue *record, const JsonValue *predicate) {
    static const char *const labels[] = {"id", "tool"};
    for (size_t index = 0; index < COUNT_OF(labels); index++) {
        const JsonValue *sealed = json_get(predicate, labels[index]);
        if (sealed && !json_is(sealed, JSON_NULL) && !json_get(record, labels[index])) {
            return true;
        }
    }
    return false;
}

/* Whoever reads the record next will trust these members, and not decode the payload. */
static const char *check_record(ReceiptBuffers *buffers, const JsonValue *record,
                                const JsonValue *predicate, const ReceiptSubject *claimed) {
    static const char *const repeated[] = {"verdict", "reply", "valid", "content", "id", "tool"};
    for (size_t index = 0; index < COUNT_OF(repeated); index++) {
        const JsonValue *stated = json_get(record, repeated[index]);
        const JsonValue *sealed = json_get(predicate, repeated[index]);
        if (stated && !(sealed && json_equal(stated, sealed, &buffers->scratch))) {
            return "the record differs from what its receipt says";
        }
    }
    const JsonValue *hash = json_get(record, "sha256");
    const JsonValue *value = json_get(record, "value");
    if ((hash && !digests_equal(read_digest(hash), claimed->canonical)) ||
        (value && !digests_equal(receipt_digest_value(buffers, value), claimed->exact))) {
        return "the record's value is not the one that was signed";
    }
    if (value && lacks_signed_label(record, predicate)) {
        return "the record lacks the id or the tool that was signed";
    }
    return NULL;
}

static const char *read_statement(ReceiptBuffers *buffers, const JsonValue **predicate,
                                  ReceiptSubject *claimed) {
    JsonDocument document = {0};
    JsonError error;
    Status status =
        json_read(&buffers->reader, buffer_text(&buffers->statement), &document, &error);
    buffers->message.failed |= status == STATUS_NO_MEMORY;
    const JsonValue *root = status == STATUS_OK ? document.root : NULL;
    if (!json_is_string(json_get(root, "_type"), RECEIPT_STATEMENT_TYPE) ||
        !json_is_string(json_get(root, "predicateType"), RECEIPT_PREDICATE_TYPE) ||
        document.duplicate_count > 0) {
        return "what was signed is not a verdict that this release knows";
    }
    *predicate = json_get(root, "predicate");
    const JsonValue *tool = json_get(*predicate, "tool");
    const JsonValue *id = json_get(*predicate, "id");
    claimed->canonical = read_digest(pointer_follow(root, TEXT("/subject/0/digest/sha256")));
    claimed->exact = read_digest(json_get(*predicate, "exact_sha256"));
    claimed->context = read_digest(json_get(*predicate, "context_sha256"));
    claimed->tool = digest_tool(json_is(tool, JSON_STRING) ? json_text(tool) : NO_TEXT);
    claimed->id = receipt_digest_value(buffers, json_is(id, JSON_NULL) ? NULL : id);
    return NULL;
}

Status receipt_open(ReceiptBuffers *buffers, const Verifier *verifier, const JsonValue *holder,
                    ReceiptSubject *claimed) {
    const JsonValue *inner = json_get(holder, "receipt");
    const JsonValue *predicate = NULL;
    *claimed = (ReceiptSubject){0};
    buffer_clear(&buffers->message);
    buffer_clear(&buffers->scratch);
    const char *fault = json_search_duplicates(holder) ? "the receipt holds a name twice" : NULL;
    fault = fault ? fault : check_signatures(buffers, verifier, inner ? inner : holder);
    fault = fault ? fault : read_statement(buffers, &predicate, claimed);
    fault = fault || !inner ? fault : check_record(buffers, holder, predicate, claimed);
    claimed->is_beside_value = inner && json_get(holder, "value");
    claimed->fault = fault ? fault : check_terms(verifier, predicate);
    return buffers->message.failed || buffers->scratch.failed ? STATUS_NO_MEMORY : STATUS_OK;
}

static bool holds_name_twice(const Result *result) {
    for (size_t index = 0; index < result->finding_count; index++) {
        if (strcmp(result->findings[index].code, "duplicate_key") == 0) {
            return true;
        }
    }
    return false;
}

Status receipt_subject_of(ReceiptBuffers *buffers, const Result *result, ReceiptSubject *subject) {
    *subject = (ReceiptSubject){0};
    if (!result->has_sha256 || holds_name_twice(result)) {
        subject->fault = "the input does not hold one whole value with a canonical form";
        return STATUS_OK;
    }
    if (reading_has_context(&result->record->reading) && !result->context) {
        subject->fault = "the input has no usable context";
        return STATUS_OK;
    }
    buffer_clear(&buffers->message);
    subject->canonical.is_known = true;
    memcpy(subject->canonical.bytes, result->sha256, SHA256_BYTES);
    subject->exact = receipt_digest_value(buffers, result->value);
    subject->context = receipt_digest_context(buffers, result->context);
    subject->tool = digest_tool(result->tool);
    subject->id = receipt_digest_value(buffers, result->id);
    return buffers->message.failed ? STATUS_NO_MEMORY : STATUS_OK;
}

const char *receipt_context_mismatch(const ReceiptSubject *claimed, Digest context) {
    if (!context.is_known || digests_equal(claimed->context, context)) {
        return NULL;
    }
    return claimed->context.is_known ? "the context is not the one that was signed"
                                     : "the receipt was signed with no context";
}

const char *receipt_mismatch(const ReceiptSubject *claimed, const ReceiptSubject *found) {
    if (claimed->fault || found->fault) {
        return claimed->fault ? claimed->fault : found->fault;
    }
    if (!digests_equal(claimed->canonical, found->canonical)) {
        return "the value is not the one that was signed";
    }
    if (!digests_equal(claimed->exact, found->exact)) {
        return "a number differs from the one that was signed, though both round to one double";
    }
    if (!digests_equal(claimed->tool, found->tool)) {
        return found->tool.is_known ? "the tool is not the one that was signed"
                                    : "the receipt is for a tool call, and the input names no tool";
    }
    if (claimed->id.is_known && found->id.is_known && !digests_equal(claimed->id, found->id)) {
        return "the id is not the one that was signed";
    }
    return receipt_context_mismatch(claimed, found->context);
}
