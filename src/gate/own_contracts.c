/* A list in the order of use, from whose end entries are dropped. It stays within its limits on
 * count and on bytes, except that one entry alone may be as large as any schema. */
#include "gate/own_contracts.h"

#include "json/writer.h"

/* Moves the entries before `place` back by one, over the one that is there. */
static void put_first(OwnContracts *kept, size_t place, OwnContract *entry) {
    for (; place > 0; place--) {
        kept->entries[place] = kept->entries[place - 1];
    }
    kept->entries[0] = entry;
}

const OwnContract *own_contracts_find(OwnContracts *kept, const uint8_t key[SHA256_BYTES]) {
    for (size_t place = 0; place < kept->count; place++) {
        OwnContract *entry = kept->entries[place];
        if (memcmp(entry->key, key, SHA256_BYTES) == 0) {
            put_first(kept, place, entry);
            return entry;
        }
    }
    return NULL;
}

static void free_entry(OwnContract *entry, const Allocator *allocator) {
    contract_free(&entry->contract);
    memory_release(allocator, entry);
}

static void drop_last(OwnContracts *kept, const Allocator *allocator) {
    OwnContract *entry = kept->entries[--kept->count];
    kept->bytes -= contract_size(&entry->contract);
    free_entry(entry, allocator);
}

/* A record is data, so its schema gets no loader: its references can reach no file. */
static ContractOptions inherit_options(const Contract *given, Text policy) {
    ContractOptions options = given->options;
    options.schema.loader = (SchemaLoader){0};
    options.schema.uri = TEXT("");
    options.pointer = TEXT("");
    options.policy = policy;
    options.is_from_record = true;
    return options;
}

static OwnContract *compile_entry(const Contract *given, Text text) {
    const Allocator *allocator = &given->allocator;
    const JsonValue *source = policy_source(&given->policy);
    Buffer policy = buffer_make(allocator);
    if (source) {
        json_write_value(&policy, source);
    }
    OwnContract *entry = policy.failed ? NULL : memory_resize(allocator, NULL, sizeof *entry);
    if (entry) {
        ContractOptions options = inherit_options(given, source ? buffer_text(&policy) : NO_TEXT);
        entry->status = contract_compile(&entry->contract, allocator, text, &options);
    }
    buffer_free(&policy);
    if (entry && entry->status == STATUS_NO_MEMORY) {
        free_entry(entry, allocator);
        return NULL;
    }
    return entry;
}

const OwnContract *own_contracts_add(OwnContracts *kept, const Contract *given,
                                     const uint8_t key[SHA256_BYTES], Text text) {
    OwnContract *entry = compile_entry(given, text);
    if (!entry) {
        return NULL;
    }
    memcpy(entry->key, key, SHA256_BYTES);
    kept->bytes += contract_size(&entry->contract);
    while (kept->count == MOST_OWN_CONTRACTS ||
           (kept->count > 0 && kept->bytes > MOST_OWN_CONTRACT_BYTES)) {
        drop_last(kept, &given->allocator);
    }
    put_first(kept, kept->count++, entry);
    return entry;
}

void own_contracts_free(OwnContracts *kept, const Allocator *allocator) {
    while (kept->count > 0) {
        drop_last(kept, allocator);
    }
}
