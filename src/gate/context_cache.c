/* Loading only copies and reads a context. Its index and its digest wait until they are needed. */
#include "gate/context_cache.h"

#include "json/exact.h"

ContextCache context_cache_make(const Allocator *allocator, uint32_t max_depth) {
    return (ContextCache){.text = buffer_make(allocator),
                          .reader = json_reader_make(allocator, cpu_features(), max_depth)};
}

void context_cache_free(ContextCache *cache) {
    buffer_free(&cache->text);
    json_reader_free(&cache->reader);
    if (cache->index) {
        context_free(cache->index);
    }
}

/* JSON that holds a name twice stays text, since reading it would drop a value. */
static Status read_json(ContextCache *cache) {
    Text text = text_trim(buffer_text(&cache->text));
    if (text.length == 0 || text_find_byte(TEXT("{[\""), text.bytes[0]) == TEXT_NOT_FOUND) {
        return STATUS_OK;
    }
    JsonDocument document;
    JsonError error;
    Status status = json_read(&cache->reader, text, &document, &error);
    if (status == STATUS_OK && document.duplicate_count == 0) {
        cache->root = document.root;
    }
    return status == STATUS_NO_MEMORY ? status : STATUS_OK;
}

static bool holds(const ContextCache *cache, Text text, bool is_lasting) {
    if (!cache->is_loaded || text.length != cache->text.length) {
        return false;
    }
    return (is_lasting && text.bytes == cache->lasting) ||
           text_equal(text, buffer_text(&cache->text));
}

Status context_cache_load(ContextCache *cache, Text text, bool is_lasting) {
    if (!holds(cache, text, is_lasting)) {
        cache->is_indexed = cache->has_digest = false;
        cache->root = NULL;
        buffer_clear(&cache->text);
        buffer_append(&cache->text, text);
        cache->is_loaded = !cache->text.failed && read_json(cache) == STATUS_OK;
    }
    cache->lasting = is_lasting ? text.bytes : NULL;
    return cache->is_loaded ? STATUS_OK : STATUS_NO_MEMORY;
}

static size_t count_string_bytes(const JsonValue *value) {
    size_t bytes = json_is(value, JSON_STRING) ? value->length : 0;
    for (const JsonValue *part = value + 1; part != json_next(value); part = json_next(part)) {
        part += json_is(value, JSON_OBJECT);
        bytes += count_string_bytes(part);
    }
    return bytes;
}

Status context_cache_index(ContextCache *cache) {
    if (cache->is_indexed) {
        return STATUS_OK;
    }
    cache->index = cache->index ? cache->index : context_new(cache->text.allocator);
    if (!cache->index) {
        return STATUS_NO_MEMORY;
    }
    Status status = cache->root ? context_set_json(cache->index, cache->root)
                                : context_set_text(cache->index, buffer_text(&cache->text));
    cache->text_bytes = cache->root ? count_string_bytes(cache->root) : cache->text.length;
    cache->is_indexed = status == STATUS_OK;
    return status;
}

static bool make_digest(ContextCache *cache) {
    if (!cache->root) {
        sha256_of(buffer_text(&cache->text), cpu_features(), cache->digest);
        return true;
    }
    Buffer text = buffer_make(cache->text.allocator);
    Buffer scratch = buffer_make(cache->text.allocator);
    bool is_made = json_hash_exact(cache->root, &text, &scratch, cache->digest);
    buffer_free(&text);
    buffer_free(&scratch);
    return is_made;
}

bool context_cache_digest(ContextCache *cache, uint8_t digest[SHA256_BYTES]) {
    cache->has_digest = cache->has_digest || make_digest(cache);
    memcpy(digest, cache->digest, SHA256_BYTES);
    return cache->has_digest;
}
