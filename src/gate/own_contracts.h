/* The contracts that records bring with them, compiled once and kept in bounded memory. */
#ifndef ASSAY_GATE_OWN_CONTRACTS_H
#define ASSAY_GATE_OWN_CONTRACTS_H

#include "gate/contract.h"

enum {
    MOST_OWN_CONTRACTS = 64,
    MOST_OWN_CONTRACT_BYTES = 16 << 20
};

typedef struct {
    uint8_t key[SHA256_BYTES]; /* The hash of its text. */
    Status status;             /* Of compiling it, so that a bad schema is also tried only once. */
    Contract contract;
} OwnContract;

/* A zeroed one is empty. */
typedef struct {
    OwnContract *entries[MOST_OWN_CONTRACTS]; /* The one last used comes first. */
    size_t count;
    size_t bytes;
} OwnContracts;

/* NULL if the text with this key is not kept. */
const OwnContract *own_contracts_find(OwnContracts *kept, const uint8_t key[SHA256_BYTES]);

/* Compiles the text under the options and the policy of `given`. Any earlier entry may be freed.
 * NULL if memory ran out. */
const OwnContract *own_contracts_add(OwnContracts *kept, const Contract *given,
                                     const uint8_t key[SHA256_BYTES], Text text);

void own_contracts_free(OwnContracts *kept, const Allocator *allocator);

#endif
