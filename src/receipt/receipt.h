/* Receipts: a DSSE envelope around an in-toto statement of a verdict. docs/reference/receipts.md
 * has the format, which later releases must go on reading. */
#ifndef ASSAY_RECEIPT_RECEIPT_H
#define ASSAY_RECEIPT_RECEIPT_H

#include "gate/contract.h"
#include "gate/result.h"
#include "receipt/keys.h"

#define RECEIPT_PAYLOAD_TYPE "application/vnd.in-toto+json"
#define RECEIPT_STATEMENT_TYPE "https://in-toto.io/Statement/v1"
#define RECEIPT_PREDICATE_TYPE "urn:assay:verdict:v1"

typedef struct {
    bool is_known;
    uint8_t bytes[SHA256_BYTES];
} Digest;

typedef struct {
    Digest schema;   /* Canonical, of the schema as it was given. */
    Digest contract; /* Exact, of the schema with all that it references. */
    Digest policy;
} ContractDigests;

/* False if memory ran out. */
bool receipt_digest_contract(const Contract *contract, ContractDigests *digests);

/* One thread's reusable memory. */
typedef struct {
    Buffer statement;
    Buffer message; /* The bytes that are signed. */
    Buffer text;
    Buffer scratch;
    JsonReader reader;        /* For a statement, */
    JsonReader holder_reader; /* and for the envelope or record around it. */
} ReceiptBuffers;

ReceiptBuffers receipt_buffers_make(const Allocator *allocator);
void receipt_buffers_free(ReceiptBuffers *buffers);

/* Puts the signed bytes for `buffers->statement` in `buffers->message`. */
void receipt_frame_statement(ReceiptBuffers *buffers);

/* The exact digest of a value, or none for NULL. A lack of memory shows in `buffers->message`. */
Digest receipt_digest_value(ReceiptBuffers *buffers, const JsonValue *value);

/* The same for a context. */
Digest receipt_digest_context(ReceiptBuffers *buffers, ContextCache *context);

/* ---- receipt.c: signing ---- */

typedef struct {
    bool (*sign)(void *context, Text message, uint8_t signature[SIGNATURE_BYTES]);
    void *context;
    uint8_t public_key[KEY_BYTES];
    const char *version; /* Of assay. */
} Signer;

/* Appends the envelope, or null for a result with no hash. STATUS_INVALID means that the signer
 * failed. */
Status receipt_write(ReceiptBuffers *buffers, const Signer *signer, const Contract *contract,
                     const ContractDigests *digests, const Result *result, Buffer *out);

/* ---- verify.c ---- */

/* What a receipt binds of a value. It borrows nothing. */
typedef struct {
    const char *fault; /* Why nothing can be verified; a constant string, or NULL. */
    Digest canonical;
    Digest exact;
    Digest tool;
    Digest id;
    Digest context;
    bool is_beside_value; /* The record that held the receipt holds that value too. */
} ReceiptSubject;

typedef struct {
    /* Whether one of the verifier's own keys made this signature. */
    bool (*verify)(void *context, Text message, const uint8_t signature[SIGNATURE_BYTES]);
    void *context;
    const Digest *contract; /* These two are NULL unless they are to be bound. */
    const Digest *policy;
    Text tool; /* That the receipt must be for, or NO_TEXT. */
    bool accepts_review;
} Verifier;

/* Checks all that does not depend on the value. `holder` is an envelope, or a record with the
 * member "receipt", whose own members must then agree with what was signed. Fails only for memory.
 */
Status receipt_open(ReceiptBuffers *buffers, const Verifier *verifier, const JsonValue *holder,
                    ReceiptSubject *claimed);

/* Of a result of JOB_CHECK. Fails only for memory. */
Status receipt_subject_of(ReceiptBuffers *buffers, const Result *result, ReceiptSubject *subject);

/* NULL if the receipt holds for the subject; else why not, as a constant string. */
const char *receipt_mismatch(const ReceiptSubject *claimed, const ReceiptSubject *found);

/* The part of that which concerns the context. Without a known digest, nothing is bound. */
const char *receipt_context_mismatch(const ReceiptSubject *claimed, Digest context);

/* ---- match.c ---- */

/* As receipt_open, from JSON text. */
Status receipt_open_text(ReceiptBuffers *buffers, const Verifier *verifier, Text text,
                         ReceiptSubject *claimed);

/* Compiles a contract that only finds values. As for contract_compile, contract_free must follow.
 */
Status receipt_compile_finder(Contract *contract, const Allocator *allocator, Limits limits,
                              bool expects_calls);

/* All of it, for one receipt and one record. `*fault` is NULL only if the receipt holds. */
Status receipt_verify_text(const Allocator *allocator, const Verifier *verifier, Text receipt,
                           const Record *record, const char **fault);

#endif
