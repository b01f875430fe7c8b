/* The contracts of a service: those that it loaded by name, and a bounded cache of those that
 * requests brought. Each keeps some idle checkers. Any thread may use the store. */
#ifndef ASSAY_HOST_SERVICE_CONTRACT_STORE_H
#define ASSAY_HOST_SERVICE_CONTRACT_STORE_H

#include "gate/checker.h"
#include "receipt/receipt.h"

#include <pthread.h>

enum {
    MOST_CACHED_CONTRACTS = 256,
    MOST_IDLE_CHECKERS = 4
};

typedef struct StoredContract {
    Contract contract;
    ContractDigests digests;
    char *name; /* NULL for one that a request brought; that has a key instead. */
    uint8_t key[SHA256_BYTES];
    size_t bytes; /* That it holds, about. */

    /* The store's lock guards the rest. */
    size_t holders; /* Leases, and the store itself. */
    uint64_t last_use;
    Checker *idle[MOST_IDLE_CHECKERS];
    size_t idle_count;
} StoredContract;

typedef struct {
    Buffer named; /* StoredContract *, fixed once the service runs. */
    pthread_mutex_t lock;
    StoredContract *cached[MOST_CACHED_CONTRACTS];
    size_t cached_count;
    size_t cached_bytes;
    uint64_t hits;
    uint64_t misses;
} ContractStore;

/* A contract in use. `checker` is NULL if memory ran out. */
typedef struct {
    StoredContract *stored;
    Checker *checker;
} Lease;

void contract_store_open(ContractStore *store);
void contract_store_close(ContractStore *store);

/* Zeroed and with one holder, to be compiled in place; or NULL. */
StoredContract *stored_contract_create(void);
void stored_contract_destroy(StoredContract *stored);

/* `stored` is NULL if there is none. */
Lease contract_store_find_name(ContractStore *store, Text name);
Lease contract_store_find_key(ContractStore *store, const uint8_t key[SHA256_BYTES]);

/* Takes over a new contract, and puts out those that were used longest ago. */
Lease contract_store_add(ContractStore *store, StoredContract *stored);

/* A checker keeps the memory of its largest input, so after a large one it is not kept. */
void contract_store_release(ContractStore *store, Lease lease, bool keeps_checker);

#endif
