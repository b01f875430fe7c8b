/* Lends contracts. One that is put out of the cache lives on until its last lease ends. */
#include "host/service/contract_store.h"

#include <stdlib.h>

enum {
    MOST_CACHED_BYTES = 64 << 20
};

void contract_store_open(ContractStore *store) {
    *store =
        (ContractStore){.named = buffer_make(&system_allocator), .lock = PTHREAD_MUTEX_INITIALIZER};
}

void contract_store_close(ContractStore *store) {
    for (size_t index = 0; index < BUFFER_COUNT(&store->named, StoredContract *); index++) {
        stored_contract_destroy(BUFFER_ITEMS(&store->named, StoredContract *)[index]);
    }
    for (size_t index = 0; index < store->cached_count; index++) {
        stored_contract_destroy(store->cached[index]);
    }
    buffer_free(&store->named);
}

StoredContract *stored_contract_create(void) {
    StoredContract *stored = calloc(1, sizeof *stored);
    if (stored) {
        stored->holders = 1;
    }
    return stored;
}

void stored_contract_destroy(StoredContract *stored) {
    for (size_t index = 0; index < stored->idle_count; index++) {
        checker_destroy(stored->idle[index]);
    }
    contract_free(&stored->contract);
    free(stored->name);
    free(stored);
}

/* Called with the lock, which it gives up. */
static Lease lend(ContractStore *store, StoredContract *stored) {
    Lease lease = {stored, NULL};
    if (stored) {
        stored->holders++;
        stored->last_use = store->hits + store->misses;
        lease.checker = stored->idle_count > 0 ? stored->idle[--stored->idle_count] : NULL;
    }
    pthread_mutex_unlock(&store->lock);
    if (stored && !lease.checker) {
        lease.checker = checker_create(&stored->contract);
    }
    return lease;
}

Lease contract_store_find_name(ContractStore *store, Text name) {
    StoredContract *found = NULL;
    for (size_t index = 0; !found && index < BUFFER_COUNT(&store->named, StoredContract *);
         index++) {
        StoredContract *stored = BUFFER_ITEMS(&store->named, StoredContract *)[index];
        found = text_is(name, stored->name) ? stored : NULL;
    }
    pthread_mutex_lock(&store->lock);
    return lend(store, found);
}

Lease contract_store_find_key(ContractStore *store, const uint8_t key[SHA256_BYTES]) {
    StoredContract *found = NULL;
    pthread_mutex_lock(&store->lock);
    for (size_t index = 0; !found && index < store->cached_count; index++) {
        found =
            memcmp(store->cached[index]->key, key, SHA256_BYTES) == 0 ? store->cached[index] : NULL;
    }
    ++*(found ? &store->hits : &store->misses);
    return lend(store, found);
}

static void put_out_oldest(ContractStore *store) {
    size_t oldest = 0;
    for (size_t index = 1; index < store->cached_count; index++) {
        oldest = store->cached[index]->last_use < store->cached[oldest]->last_use ? index : oldest;
    }
    StoredContract *stored = store->cached[oldest];
    store->cached[oldest] = store->cached[--store->cached_count];
    store->cached_bytes -= stored->bytes;
    if (--stored->holders == 0) {
        stored_contract_destroy(stored);
    }
}

Lease contract_store_add(ContractStore *store, StoredContract *stored) {
    pthread_mutex_lock(&store->lock);
    while (store->cached_count == MOST_CACHED_CONTRACTS ||
           (store->cached_count > 0 && store->cached_bytes + stored->bytes > MOST_CACHED_BYTES)) {
        put_out_oldest(store);
    }
    store->cached[store->cached_count++] = stored;
    store->cached_bytes += stored->bytes;
    return lend(store, stored);
}

void contract_store_release(ContractStore *store, Lease lease, bool keeps_checker) {
    StoredContract *stored = lease.stored;
    if (!keeps_checker) {
        checker_destroy(lease.checker);
        lease.checker = NULL;
    }
    pthread_mutex_lock(&store->lock);
    if (lease.checker && stored->idle_count < MOST_IDLE_CHECKERS) {
        stored->idle[stored->idle_count++] = lease.checker;
    } else {
        checker_destroy(lease.checker); /* While the contract is still held. */
    }
    bool is_last = --stored->holders == 0;
    pthread_mutex_unlock(&store->lock);
    if (is_last) {
        stored_contract_destroy(stored);
    }
}
