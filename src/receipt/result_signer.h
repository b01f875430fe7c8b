/* Gives results their receipts, one after another, on one thread. */
#ifndef ASSAY_RECEIPT_RESULT_SIGNER_H
#define ASSAY_RECEIPT_RESULT_SIGNER_H

#include "receipt/receipt.h"

/* What a receipt is signed with, and for. It borrows all three. */
typedef struct {
    const Signer *signer; /* NULL if nothing is to be signed. */
    const Contract *contract;
    const ContractDigests *digests;
} Signing;

typedef struct {
    ReceiptBuffers buffers;
    Buffer receipt;
    Result result;
} ResultSigner;

ResultSigner result_signer_make(const Allocator *allocator);
void result_signer_free(ResultSigner *signer);

/* Points `*result` at a copy that has its receipt, and lasts until the next call. It stays as it is
 * where there is no signer, or it was only validated. STATUS_INVALID means that the signer failed.
 */
Status result_sign(ResultSigner *signer, const Signing *signing, const Result **result);

#endif
