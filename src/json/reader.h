/* Reads JSON text (RFC 8259) into values. Nothing is ever repaired. */
#ifndef ASSAY_JSON_READER_H
#define ASSAY_JSON_READER_H

#include "base/buffer.h"
#include "base/cpu.h"
#include "base/limits.h"
#include "base/status.h"
#include "json/value.h"

typedef struct {
    size_t offset;     /* In bytes, within the source. */
    const char *cause; /* A constant string, such as "a trailing comma before the closing brace". */
    bool truncated;    /* The text was sound as far as it went, but ended within the value. */
} JsonError;

/* A view into a reader's memory, valid until that reader's next read. */
typedef struct {
    const JsonValue *root;
    const char *copy; /* The reader's copy of the source, in which strings are decoded in place. */
    size_t end;       /* The offset just after the value. */
    /* Names that an object held twice. The last of them is kept, and the first such name in the
     * text is remembered. */
    size_t duplicate_count;
    Text duplicate_name;
    /* Escapes of half a surrogate pair, and the offset of the first. */
    size_t lone_surrogate_count;
    size_t lone_surrogate_offset;
} JsonDocument;

enum {
    JSON_MANY_STAMPS = 2048,
    JSON_FEW_STAMPS = 128,
    JSON_SHORT_SOURCE_BYTES = 1024 /* A source up to this length needs only JSON_FEW_STAMPS. */
};

typedef struct {
    uint32_t *slots;
    uint32_t mask; /* The number of slots, minus one. */
} NameStamps;

/* One thread's reusable memory. Once it has grown to fit, reading allocates nothing. */
typedef struct {
    CpuFeatures cpu;
    uint32_t max_depth;
    Surface surface;     /* Whose option `max_depth` is. */
    Buffer copy;         /* The source, padded, and after it the reaches of scan.h. */
    Buffer values;       /* JsonValue */
    Buffer sorting;      /* Room to sort the names of a large object. */
    uint32_t stamp_base; /* See duplicates.h for these two. */
    NameStamps stamps;
} JsonReader;

static inline JsonReader json_reader_make(const Allocator *allocator, CpuFeatures cpu,
                                          uint32_t max_depth) {
    return (JsonReader){
        .cpu = cpu,
        .max_depth = max_depth,
        .copy = buffer_make(allocator),
        .values = buffer_make(allocator),
        .sorting = buffer_make(allocator),
    };
}

/* A reader of users' text, whose refusal of deep nesting names their option. */
static inline JsonReader json_reader_within(const Allocator *allocator, CpuFeatures cpu,
                                            const Limits *limits) {
    JsonReader reader = json_reader_make(allocator, cpu, limits->depth);
    reader.surface = limits->surface;
    return reader;
}

void json_reader_free(JsonReader *reader);

/* Reads the one value that `source` holds. The document does not point into `source`.
 * STATUS_INVALID fills `*error`, and so does STATUS_LIMIT: nesting beyond `max_depth`, or a source
 * of 2 GiB or more. */
Status json_read(JsonReader *reader, Text source, JsonDocument *document, JsonError *error);

/* Reads the value that opens `source` and stops at `document->end`, whatever follows. Its cost is
 * in proportion to all of `source`. */
Status json_read_first(JsonReader *reader, Text source, JsonDocument *document, JsonError *error);

/* Returns the name value whose text is `duplicate_name`, or NULL if its member was itself dropped
 * because of another duplicate. */
const JsonValue *json_first_duplicate(const JsonDocument *document);

/* The first object, within a value or the value itself, that held a name twice; or NULL. */
const JsonValue *json_search_duplicates(const JsonValue *value);

static inline bool json_holds_duplicates(const JsonDocument *document, const JsonValue *value) {
    return document->duplicate_count > 0 && json_search_duplicates(value);
}

/* A value as it was written in `source`, with any duplicate names. */
Text json_source(const JsonDocument *document, Text source, const JsonValue *value);

/* Where a value or a member's name starts in the source, in bytes. */
static inline size_t json_offset(const JsonDocument *document, const JsonValue *value) {
    if (value->tag & JSON_CONTAINER) {
        return value->container.offset;
    }
    return (size_t)(value->text - document->copy) - (value->tag & JSON_STRING ? 1 : 0);
}

#endif
