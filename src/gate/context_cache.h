/* The context that a checker last saw. It is kept, with its index and its digest, for as long as
 * the next record brings the same one. */
#ifndef ASSAY_GATE_CONTEXT_CACHE_H
#define ASSAY_GATE_CONTEXT_CACHE_H

#include "ground/context.h"
#include "text/sha256.h"
#include "json/reader.h"

typedef struct {
    Buffer text;         /* A copy, so that the caller's may go. */
    bool is_loaded;      /* The members below describe `text`. */
    const char *lasting; /* The caller's bytes, if they are known not to change; or NULL. */
    JsonReader reader;
    const JsonValue *root; /* NULL for plain text. */
    Context *index;
    size_t text_bytes; /* Of the plain text, or of the values that are strings. */
    bool is_indexed;
    bool has_digest;
    uint8_t digest[SHA256_BYTES];
} ContextCache;

ContextCache context_cache_make(const Allocator *allocator, uint32_t max_depth);
void context_cache_free(ContextCache *cache);

/* A JSON object, array or string is taken as JSON, and all else as plain text. `is_lasting`
 * promises that the bytes stay as they are until the cache is freed, which spares comparing them.
 * Fails only for memory. */
Status context_cache_load(ContextCache *cache, Text text, bool is_lasting);

/* Makes `cache->index` ready to search. STATUS_LIMIT says that the context is too large. */
Status context_cache_index(ContextCache *cache);

/* The SHA-256 of plain text, or the exact digest of JSON. Receipts hold it, so it must never
 * change. False if memory ran out. */
bool context_cache_digest(ContextCache *cache, uint8_t digest[SHA256_BYTES]);

#endif
