/* A result belongs to its checker, so the receipt goes into a copy. */
#include "receipt/result_signer.h"

ResultSigner result_signer_make(const Allocator *allocator) {
    return (ResultSigner){.buffers = receipt_buffers_make(allocator),
                          .receipt = buffer_make(allocator)};
}

void result_signer_free(ResultSigner *signer) {
    receipt_buffers_free(&signer->buffers);
    buffer_free(&signer->receipt);
}

Status result_sign(ResultSigner *signer, const Signing *signing, const Result **result) {
    if (!signing->signer || (*result)->job != JOB_CHECK) {
        return STATUS_OK;
    }
    buffer_clear(&signer->receipt);
    Status status = receipt_write(&signer->buffers, signing->signer, signing->contract,
                                  signing->digests, *result, &signer->receipt);
    if (status == STATUS_OK) {
        signer->result = **result;
        signer->result.receipt = buffer_text(&signer->receipt);
        *result = &signer->result;
    }
    return status;
}
