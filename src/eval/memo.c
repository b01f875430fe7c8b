/* The memo's hash table. A dynamic scope lives on the stack, where addresses are used again, so
 * it is known by a number: each link has an entry, keyed by its resource and the number so far. */
#include "eval/memo.h"

#include "eval/modes.h"

enum {
    FIRST_SLOTS = 64
};

static bool keys_equal(const MemoKey *left, const MemoKey *right) {
    return left->schema == right->schema && left->value == right->value &&
           left->purpose == right->purpose && left->scope == right->scope;
}

/* The key's entry, or the empty slot where it belongs. */
static MemoEntry *find_slot(const Buffer *slots, const MemoKey *key) {
    size_t mask = BUFFER_COUNT(slots, MemoEntry) - 1;
    uint64_t hash = hash_mix(hash_mix(key->purpose, (uintptr_t)key->schema), (uintptr_t)key->value);
    for (size_t index = (size_t)(hash_mix(hash, key->scope) >> 32);; index++) {
        MemoEntry *entry = &BUFFER_ITEMS(slots, MemoEntry)[index & mask];
        if (!entry->key.schema || keys_equal(&entry->key, key)) {
            return entry;
        }
    }
}

static bool make_empty(Buffer *slots, size_t bytes) {
    buffer_clear(slots);
    void *room = buffer_extend(slots, bytes);
    if (room) {
        memset(room, 0, bytes);
    }
    return room;
}

static bool grow(EvalMemo *memo) {
    Buffer larger = buffer_make(memo->slots.allocator);
    if (!make_empty(&larger, 2 * memo->slots.length)) {
        return false;
    }
    for (size_t index = 0; index < BUFFER_COUNT(&memo->slots, MemoEntry); index++) {
        const MemoEntry *entry = &BUFFER_ITEMS(&memo->slots, MemoEntry)[index];
        if (entry->key.schema) {
            *find_slot(&larger, &entry->key) = *entry;
        }
    }
    buffer_free(&memo->slots);
    memo->slots = larger;
    return true;
}

static MemoEntry *add_entry(EvalMemo *memo, const MemoKey *key) {
    if (2 * memo->count >= BUFFER_COUNT(&memo->slots, MemoEntry) && !grow(memo)) {
        return NULL;
    }
    MemoEntry *entry = find_slot(&memo->slots, key);
    if (!entry->key.schema) {
        *entry = (MemoEntry){.key = *key, .number = (uint32_t)++memo->count};
    }
    return entry;
}

static MemoKey key_of_link(const DynamicScope *scope, uint32_t number) {
    return (MemoKey){.schema = scope->resource, .purpose = PURPOSE_SCOPE, .scope = number};
}

const MemoEntry *eval_memo_find(const EvalMemo *memo, MemoKey key, const DynamicScope *scope) {
    if (memo->count == 0) {
        return NULL;
    }
    for (; scope; scope = scope->outer) {
        MemoKey link = key_of_link(scope, key.scope);
        const MemoEntry *entry = find_slot(&memo->slots, &link);
        if (!entry->key.schema) {
            return NULL;
        }
        key.scope = entry->number;
    }
    const MemoEntry *entry = find_slot(&memo->slots, &key);
    return entry->key.schema ? entry : NULL;
}

MemoEntry *eval_memo_add(EvalMemo *memo, MemoKey key, const DynamicScope *scope) {
    if (memo->count == 0 || memo->count + memo->flags.length / sizeof(MemoEntry) > memo->most) {
        memo->count = 0;
        buffer_clear(&memo->flags);
        if (!make_empty(&memo->slots, FIRST_SLOTS * sizeof(MemoEntry))) {
            return NULL;
        }
    }
    for (; scope; scope = scope->outer) {
        MemoKey link = key_of_link(scope, key.scope);
        const MemoEntry *entry = add_entry(memo, &link);
        if (!entry) {
            return NULL;
        }
        key.scope = entry->number;
    }
    return add_entry(memo, &key);
}
