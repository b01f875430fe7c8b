/* Writes receipts, and the digests that they hold. */
#include "gate/receipt.h"

#include "gate/drift.h"
#include "text/base64.h"
#include "json/exact.h"
#include "json/pointer.h"
#include "json/writer.h"

ReceiptDesk receipt_desk_make(const Allocator *allocator) {
    Buffer empty = buffer_make(allocator);
    /* A value of the greatest depth may stand within a record. */
    JsonReader reader = json_reader_make(allocator, cpu_features(), DEFAULT_LIMITS.depth + 2);
    return (ReceiptDesk){empty, empty, empty, empty, reader, reader};
}

void receipt_desk_free(ReceiptDesk *desk) {
    buffer_free(&desk->statement);
    buffer_free(&desk->message);
    buffer_free(&desk->text);
    buffer_free(&desk->scratch);
    json_reader_free(&desk->reader);
    json_reader_free(&desk->holder_reader);
}

void receipt_desk_frame(ReceiptDesk *desk) {
    desk->message.length = 0;
    buffer_format(&desk->message, "DSSEv1 %zu " RECEIPT_PAYLOAD_TYPE " %zu ",
                  sizeof RECEIPT_PAYLOAD_TYPE - 1, desk->statement.length);
    buffer_append(&desk->message, buffer_text(&desk->statement));
    desk->message.failed |= desk->statement.failed;
}

Digest receipt_desk_digest(ReceiptDesk *desk, const JsonValue *value) {
    Digest digest = {.is_known = value};
    if (value && !json_hash_exact(value, &desk->text, &desk->scratch, digest.bytes)) {
        desk->message.failed = true;
    }
    return digest;
}

static Digest digest_of(const Buffer *text) {
    Digest digest = {.is_known = true};
    sha256_of(buffer_text(text), cpu_features(), digest.bytes);
    return digest;
}

/* The pointer to the schema, and then each document as it was loaded. Their URIs are left out, so
 * that the files may move. */
static void write_documents(ReceiptDesk *desk, const Contract *contract) {
    Buffer *out = &desk->text;
    pointer_append_path(&desk->statement, schema_text_root(&contract->schema), contract->given);
    buffer_append_byte(out, '[');
    json_write_string(out, buffer_text(&desk->statement));
    for (const SchemaDocument *document = contract->schema.documents; document;
         document = document->next) {
        if (document->json.root) {
            json_write_comma(out);
            json_write_exact(out, document->json.root, &desk->scratch);
        }
    }
    buffer_append_byte(out, ']');
}

bool receipt_digest_contract(const Contract *contract, ContractDigests *digests) {
    ReceiptDesk desk = receipt_desk_make(&contract->allocator);
    ContractHash hash = {0};
    write_documents(&desk, contract);
    bool is_whole =
        drift_hash_contract(contract, &hash) && !desk.text.failed && !desk.statement.failed;
    digests->schema.is_known = hash.is_known;
    memcpy(digests->schema.bytes, hash.sha256, SHA256_BYTES);
    digests->contract = digest_of(&desk.text);
    digests->policy = receipt_desk_digest(&desk, policy_source(&contract->policy));
    is_whole = is_whole && !desk.message.failed;
    receipt_desk_free(&desk);
    return is_whole;
}

static void write_digest(Buffer *out, const char *name, Digest digest) {
    json_write_name(out, name);
    buffer_append_string(out, digest.is_known ? "\"" : "null");
    if (digest.is_known) {
        buffer_append_hex(out, digest.bytes, SHA256_BYTES);
        buffer_append_byte(out, '"');
    }
}

static const char *spell(bool flag) {
    return flag ? "true" : "false";
}

/* Those options that can change a verdict, in canonical form. */
static Digest digest_options(ReceiptDesk *desk, const ContractOptions *options,
                             const Reading *reading) {
    static const char *const formats[] = {"hint", "off", "hint", "assert"};
    Dialect dialect = options->schema.dialect;
    buffer_clear(&desk->text);
    buffer_format(&desk->text, "{\"bare\":%s,\"dialect\":\"%s\",\"formats\":\"%s\",\"strict\":%s}",
                  spell(reading->is_bare), dialect == DIALECT_UNSTATED ? "" : dialect_name(dialect),
                  formats[options->formats], spell(options->is_strict));
    desk->message.failed |= desk->text.failed;
    return digest_of(&desk->text);
}

static void write_verdicts(Buffer *out, const Result *result) {
    static const char *const validities[] = {"null", "true", "false"};
    buffer_format(out, "\"verdict\":\"%s\",\"reply\":\"%s\",\"valid\":%s",
                  verdict_name(result->verdict), reply_status_name(result->reply),
                  validities[result->validity]);
    json_write_text_member(out, "content", text_from_string(content_verdict_name(result->content)));
    buffer_format(out, ",\"needs_approval\":%s", spell(result->needs_approval));
    json_write_value_member(out, "id", result->id);
    json_write_text_member(out, "tool", result->tool);
}

static void write_statement(ReceiptDesk *desk, const Contract *contract,
                            const ContractDigests *digests, const Result *result) {
    Buffer *out = &desk->statement;
    buffer_append_string(out, "{\"_type\":\"" RECEIPT_STATEMENT_TYPE "\","
                              "\"subject\":[{\"name\":\"value\",\"digest\":{\"sha256\":\"");
    buffer_append_hex(out, result->sha256, SHA256_BYTES);
    buffer_append_string(out,
                         "\"}}],\"predicateType\":\"" RECEIPT_PREDICATE_TYPE "\",\"predicate\":{");
    write_verdicts(out, result);
    write_digest(out, "exact_sha256", receipt_desk_digest(desk, result->value));
    write_digest(out, "schema_sha256", digests->schema);
    write_digest(out, "contract_sha256", digests->contract);
    write_digest(out, "policy_sha256", digests->policy);
    write_digest(out, "options_sha256",
                 digest_options(desk, &contract->options, &result->record->reading));
}

Status receipt_write(ReceiptDesk *desk, const Signer *signer, const Contract *contract,
                     const ContractDigests *digests, const Result *result, Buffer *out) {
    if (!result->has_sha256) {
        buffer_append_string(out, "null");
        return out->failed ? STATUS_NO_MEMORY : STATUS_OK;
    }
    buffer_clear(&desk->statement);
    buffer_clear(&desk->message);
    write_statement(desk, contract, digests, result);
    buffer_format(&desk->statement, ",\"assay_version\":\"%s\"}}", signer->version);
    receipt_desk_frame(desk);
    if (desk->message.failed) {
        return STATUS_NO_MEMORY;
    }
    uint8_t signature[SIGNATURE_BYTES];
    if (!signer->sign(signer->context, buffer_text(&desk->message), signature)) {
        return STATUS_INVALID;
    }
    buffer_append_string(out, "{\"payloadType\":\"" RECEIPT_PAYLOAD_TYPE "\",\"payload\":\"");
    base64_encode(out, buffer_text(&desk->statement));
    buffer_append_string(out, "\",\"signatures\":[{\"keyid\":\"");
    key_write_id(out, signer->public_key);
    buffer_append_string(out, "\",\"sig\":\"");
    base64_encode(out, (Text){(const char *)signature, sizeof signature});
    buffer_append_string(out, "\"}]}");
    return out->failed ? STATUS_NO_MEMORY : STATUS_OK;
}
