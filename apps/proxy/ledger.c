/* An unordered array of hashes and memos. It is searched from end to end, which its cap keeps
 * short. */
#include "proxy/ledger.h"

#include <stdlib.h>

enum {
    MOST_MEMOS = 16384
};

typedef struct {
    uint64_t hash;
    Memo *memo;
} Slot;

static void memo_destroy(Memo *memo) {
    if (memo->batch && --memo->batch->missing == 0) {
        buffer_free(&memo->batch->responses);
        free(memo->batch);
    }
    buffer_free(&memo->key);
    buffer_free(&memo->tool);
    buffer_free(&memo->text);
    catalog_release(memo->catalog);
    free(memo);
}

static bool forget_oldest(Ledger *ledger) {
    Memo *oldest = NULL;
    for (size_t index = 0; index < BUFFER_COUNT(&ledger->slots, Slot); index++) {
        Memo *memo = BUFFER_ITEMS(&ledger->slots, Slot)[index].memo;
        if (memo->is_dispensable && (!oldest || memo->age < oldest->age)) {
            oldest = memo;
        }
    }
    if (oldest) {
        ledger_remove(ledger, oldest);
    }
    return oldest != NULL;
}

Memo *ledger_add(Ledger *ledger, MemoKind kind, Text key) {
    bool has_room = BUFFER_COUNT(&ledger->slots, Slot) < MOST_MEMOS || forget_oldest(ledger);
    Memo *memo = has_room ? malloc(sizeof *memo) : NULL;
    if (!memo) {
        return NULL;
    }
    Buffer empty = buffer_make(&system_allocator);
    *memo = (Memo){.kind = kind,
                   .key = empty,
                   .tool = empty,
                   .text = empty,
                   .age = ledger->clock++,
                   .is_dispensable = kind != MEMO_REQUEST};
    buffer_append(&memo->key, key);
    Slot *slot = memo->key.failed ? NULL : BUFFER_PUSH(&ledger->slots, Slot);
    if (!slot) {
        memo_destroy(memo);
        return NULL;
    }
    *slot = (Slot){text_hash(key), memo};
    return memo;
}

Memo *ledger_find(const Ledger *ledger, MemoKind kind, Text key) {
    uint64_t hash = text_hash(key);
    for (size_t index = 0; index < BUFFER_COUNT(&ledger->slots, Slot); index++) {
        Slot slot = BUFFER_ITEMS(&ledger->slots, Slot)[index];
        if (slot.hash == hash && slot.memo->kind == kind &&
            text_equal(buffer_text(&slot.memo->key), key)) {
            return slot.memo;
        }
    }
    return NULL;
}

void ledger_remove(Ledger *ledger, Memo *memo) {
    Slot *slot = BUFFER_ITEMS(&ledger->slots, Slot);
    while (slot->memo != memo) {
        slot++;
    }
    ledger->slots.length -= sizeof(Slot);
    *slot = BUFFER_ITEMS(&ledger->slots, Slot)[BUFFER_COUNT(&ledger->slots, Slot)];
    memo_destroy(memo);
}

void ledger_free(Ledger *ledger) {
    for (size_t index = 0; index < BUFFER_COUNT(&ledger->slots, Slot); index++) {
        memo_destroy(BUFFER_ITEMS(&ledger->slots, Slot)[index].memo);
    }
    buffer_free(&ledger->slots);
}
