/* The memo's hash table. A dynamic scope lives on the stack, where addresses are used again, so
 * it is known by a number: each link has an entry, keyed by its resource and the number so far. */
#include "eval/memo.h"

#include "eval/modes.h"

enum {
    FIRST_SLOTS = 64,
    RANKS = 35 /* A size has at most 33 bits. */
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

/* The number of bits in the size of an entry's value. Scopes rank above all values. */
static unsigned rank_of(const MemoEntry *entry) {
    if (!entry->key.value) {
        return RANKS - 1;
    }
    unsigned rank = 0;
    for (size_t size = (size_t)(json_next(entry->key.value) - entry->key.value); size; size /= 2) {
        rank++;
    }
    return rank;
}

static size_t flag_count_of(const MemoEntry *entry) {
    return (entry->key.purpose & PURPOSE_FLAGS) && entry->goes_on ? entry->key.value->length : 0;
}

/* Moves the entries of at least that rank into a table of `bytes`, and forgets the others. */
static bool rebuild(EvalMemo *memo, size_t bytes, unsigned least_rank) {
    Buffer slots = buffer_make(memo->slots.allocator);
    Buffer flags = buffer_make(memo->slots.allocator);
    if (!make_empty(&slots, bytes)) {
        return false;
    }
    memo->count = 0;
    for (size_t index = 0; index < BUFFER_COUNT(&memo->slots, MemoEntry); index++) {
        MemoEntry entry = BUFFER_ITEMS(&memo->slots, MemoEntry)[index];
        if (!entry.key.schema || (least_rank > 0 && rank_of(&entry) < least_rank)) {
            continue;
        }
        size_t start = flags.length;
        if (flag_count_of(&entry) > 0) {
            buffer_append(&flags, (Text){memo->flags.bytes + entry.flags, flag_count_of(&entry)});
        }
        entry.flags = start;
        *find_slot(&slots, &entry.key) = entry;
        memo->count++;
    }
    buffer_free(&memo->slots);
    buffer_free(&memo->flags);
    memo->slots = slots;
    memo->flags = flags;
    return !flags.failed;
}

/* Forgets at least half, from the smallest values up, since those are the cheapest to do again. */
static bool forget_small_values(EvalMemo *memo) {
    size_t weights[RANKS] = {0};
    for (size_t index = 0; index < BUFFER_COUNT(&memo->slots, MemoEntry); index++) {
        const MemoEntry *entry = &BUFFER_ITEMS(&memo->slots, MemoEntry)[index];
        if (entry->key.schema) {
            weights[rank_of(entry)] += sizeof *entry + flag_count_of(entry);
        }
    }
    unsigned least_rank = RANKS;
    for (size_t kept = 0; least_rank > 0; least_rank--) {
        kept += weights[least_rank - 1] / sizeof(MemoEntry);
        if (kept > memo->most / 2) {
            break;
        }
    }
    return rebuild(memo, memo->slots.length, least_rank);
}

static MemoEntry *add_entry(EvalMemo *memo, const MemoKey *key) {
    if (2 * memo->count >= BUFFER_COUNT(&memo->slots, MemoEntry) &&
        !rebuild(memo, 2 * memo->slots.length, 0)) {
        return NULL;
    }
    MemoEntry *entry = find_slot(&memo->slots, key);
    if (!entry->key.schema) {
        *entry = (MemoEntry){.key = *key, .number = key->value ? 0 : ++memo->scope_count};
        memo->count++;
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
    if (memo->count + memo->flags.length / sizeof(MemoEntry) > memo->most && memo->count > 0 &&
        !forget_small_values(memo)) {
        return NULL;
    }
    if (memo->count == 0) {
        memo->scope_count = 0;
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
