/* Writes receipts, and the digests that they hold. */
#include "receipt/receipt.h"

#include "text/base64.h"
#include "json/exact.h"
#include "json/pointer.h"
#include "json/writer.h"

ReceiptBuffers receipt_buffers_make(const Allocator *allocator) {
    Buffer empty = buffer_make(allocator);
    /* A value of the greatest depth may stand within a record. */
    JsonReader reader = json_reader_make(allocator, cpu_features(), DEFAULT_LIMITS.depth + 2);
    return (ReceiptBuffers){empty, empty, empty, empty, reader, reader};
}

void receipt_buffers_free(ReceiptBuffers *buffers) {
    buffer_free(&buffers->statement);
    buffer_free(&buffers->message);
    buffer_free(&buffers->text);
    buffer_free(&buffers->scratch);
    json_reader_free(&buffers->reader);
    json_reader_free(&buffers->holder_reader);
}

void receipt_frame_statement(ReceiptBuffers *buffers) {
    buffers->message.length = 0;
    buffer_format(&buffers->message, "DSSEv1 %zu " RECEIPT_PAYLOAD_TYPE " %zu ",
                  sizeof RECEIPT_PAYLOAD_TYPE - 1, buffers->statement.length);
    buffer_append(&buffers->message, buffer_text(&buffers->statement));
    buffers->message.failed |= buffers->statement.failed;
}

Digest receipt_digest_value(ReceiptBuffers *buffers, const JsonValue *value) {
    Digest digest = {.is_known = value};
    if (value && !json_hash_exact(value, &buffers->text, &buffers->scratch, digest.bytes)) {
        buffers->message.failed = true;
    }
    return digest;
}

Digest receipt_digest_context(ReceiptBuffers *buffers, ContextCache *context) {
    Digest digest = {.is_known = context};
    if (context && !context_cache_digest(context, digest.bytes)) {
        buffers->message.failed = true;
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
static void write_documents(ReceiptBuffers *buffers, const Contract *contract) {
    Buffer *out = &buffers->text;
    pointer_append_path(&buffers->statement, schema_text_root(&contract->schema), contract->given);
    buffer_append_byte(out, '[');
    json_write_string(out, buffer_text(&buffers->statement));
    for (const SchemaDocument *document = contract->schema.documents; document;
         document = document->next) {
        if (document->json.root) {
            json_write_comma(out);
            json_write_exact(out, document->json.root, &buffers->scratch);
        }
    }
    buffer_append_byte(out, ']');
}

bool receipt_digest_contract(const Contract *contract, ContractDigests *digests) {
    ReceiptBuffers buffers = receipt_buffers_make(&contract->allocator);
    ContractHash hash = {0};
    write_documents(&buffers, contract);
    bool is_whole =
        contract_hash(contract, &hash) && !buffers.text.failed && !buffers.statement.failed;
    digests->schema.is_known = hash.is_known;
    memcpy(digests->schema.bytes, hash.sha256, SHA256_BYTES);
    digests->contract = digest_of(&buffers.text);
    digests->policy = receipt_digest_value(&buffers, policy_source(&contract->policy));
    is_whole = is_whole && !buffers.message.failed;
    receipt_buffers_free(&buffers);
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

/* The member is left out where there are none, so that earlier receipts keep their digest. */
static void write_grounded(Buffer *out, const ContractOptions *options) {
    if (options->grounded_count == 0) {
        return;
    }
    buffer_append_string(out, ",\"grounded\":[");
    for (size_t index = 0; index < options->grounded_count; index++) {
        json_write_comma(out);
        json_write_string(out, options->grounded[index]);
    }
    buffer_append_byte(out, ']');
}

/* Those options that can change a verdict, in canonical form. */
static Digest digest_options(ReceiptBuffers *buffers, const ContractOptions *options,
                             const Reading *reading) {
    Dialect dialect = options->schema.dialect;
    buffer_clear(&buffers->text);
    buffer_format(&buffers->text, "{\"bare\":%s,\"dialect\":\"%s\",\"formats\":\"%s\"",
                  spell(reading->is_bare), dialect == DIALECT_UNSTATED ? "" : dialect_name(dialect),
                  format_mode_name(options->formats));
    write_grounded(&buffers->text, options);
    buffer_format(&buffers->text, ",\"strict\":%s}", spell(options->is_strict));
    buffers->message.failed |= buffers->text.failed;
    return digest_of(&buffers->text);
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

static void write_statement(ReceiptBuffers *buffers, const Contract *contract,
                            const ContractDigests *digests, const Result *result) {
    Buffer *out = &buffers->statement;
    buffer_append_string(out, "{\"_type\":\"" RECEIPT_STATEMENT_TYPE "\","
                              "\"subject\":[{\"name\":\"value\",\"digest\":{\"sha256\":\"");
    buffer_append_hex(out, result->sha256, SHA256_BYTES);
    buffer_append_string(out,
                         "\"}}],\"predicateType\":\"" RECEIPT_PREDICATE_TYPE "\",\"predicate\":{");
    write_verdicts(out, result);
    write_digest(out, "exact_sha256", receipt_digest_value(buffers, result->value));
    write_digest(out, "schema_sha256", digests->schema);
    write_digest(out, "contract_sha256", digests->contract);
    write_digest(out, "policy_sha256", digests->policy);
    write_digest(out, "options_sha256",
                 digest_options(buffers, &contract->options, &result->record->reading));
    if (result->context) {
        write_digest(out, "context_sha256", receipt_digest_context(buffers, result->context));
    }
}

Status receipt_write(ReceiptBuffers *buffers, const Signer *signer, const Contract *contract,
                     const ContractDigests *digests, const Result *result, Buffer *out) {
    if (!result->has_sha256) {
        buffer_append_string(out, "null");
        return out->failed ? STATUS_NO_MEMORY : STATUS_OK;
    }
    ContractDigests own_digests;
    if (result->own_contract) {
        contract = result->own_contract;
        digests = &own_digests;
        if (!receipt_digest_contract(contract, &own_digests)) {
            return STATUS_NO_MEMORY;
        }
    }
    buffer_clear(&buffers->statement);
    buffer_clear(&buffers->message);
    write_statement(buffers, contract, digests, result);
    buffer_format(&buffers->statement, ",\"assay_version\":\"%s\"}}", signer->version);
    receipt_frame_statement(buffers);
    if (buffers->message.failed) {
        return STATUS_NO_MEMORY;
    }
    uint8_t signature[SIGNATURE_BYTES];
    if (!signer->sign(signer->context, buffer_text(&buffers->message), signature)) {
        return STATUS_INVALID;
    }
    buffer_append_string(out, "{\"payloadType\":\"" RECEIPT_PAYLOAD_TYPE "\",\"payload\":\"");
    base64_encode(out, buffer_text(&buffers->statement));
    buffer_append_string(out, "\",\"signatures\":[{\"keyid\":\"");
    key_write_id(out, signer->public_key);
    buffer_append_string(out, "\",\"sig\":\"");
    base64_encode(out, (Text){(const char *)signature, sizeof signature});
    buffer_append_string(out, "\"}]}");
    return out->failed ? STATUS_NO_MEMORY : STATUS_OK;
}
