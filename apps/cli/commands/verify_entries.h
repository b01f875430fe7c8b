/* Reduces receipts and inputs to entries of one size, which `verify` then pairs in order. */
#ifndef ASSAY_CLI_COMMANDS_VERIFY_ENTRIES_H
#define ASSAY_CLI_COMMANDS_VERIFY_ENTRIES_H

#include "cli/records.h"
#include "receipt/receipt.h"

typedef struct {
    ReceiptSubject subject;
    Text source; /* Lasts as long as the settings. */
    uint64_t line;
} VerifyEntry;

/* Each appends to `entries`. False, with a complaint, if an input or memory failed. */
bool verify_read_receipts(const Settings *settings, const Verifier *verifier, Buffer *entries);
bool verify_read_inputs(const Settings *settings, const Contract *finder, Buffer *entries);

#endif
