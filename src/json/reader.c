/* The reader's second pass: recursive descent over the padded copy that scan.h prepares. */
#include "json/reader.h"

#include "text/utf8.h"
#include "json/duplicates.h"
#include "json/parser.h"

static char *read_object(Parser *parser, char *cursor);
static char *read_array(Parser *parser, char *cursor);

static ALWAYS_INLINE void adopt_values(Parser *parser, size_t count) {
    const Buffer *values = &parser->reader->values;
    parser->values = BUFFER_ITEMS(values, JsonValue);
    parser->next = parser->values + count;
    parser->limit = parser->values + values->capacity / sizeof(JsonValue) - 2;
}

static COLD bool grow_values(Parser *parser) {
    size_t count = (size_t)(parser->next - parser->values);
    if (!buffer_grow(&parser->reader->values, (count + 2) * sizeof(JsonValue))) {
        parser->status = STATUS_NO_MEMORY;
        return false;
    }
    adopt_values(parser, count);
    return true;
}

static ALWAYS_INLINE bool make_room(Parser *parser) {
    return LIKELY(parser->next <= parser->limit) || grow_values(parser);
}

static ALWAYS_INLINE char *read_value(Parser *parser, char *cursor) {
    if (*cursor == '"') {
        return parser_read_string(parser, cursor, parser->next++);
    }
    if (*cursor == '{') {
        return read_object(parser, cursor);
    }
    if (*cursor == '[') {
        return read_array(parser, cursor);
    }
    return parser_read_unquoted(parser, cursor, parser->next++);
}

/* Returns an index, since the values move when they grow. */
static ALWAYS_INLINE uint32_t open_container(Parser *parser, JsonType type, const char *cursor) {
    JsonValue *container = parser->next++;
    container->tag = type;
    container->container.offset = (uint32_t)(cursor - parser->copy);
    parser->depth_left--;
    return (uint32_t)(container - parser->values);
}

static ALWAYS_INLINE void close_container(Parser *parser, uint32_t index, uint32_t count) {
    JsonValue *container = parser->values + index;
    container->length = count;
    container->container.span = (uint32_t)(parser->next - container);
    parser->depth_left++;
}

static char *read_array(Parser *parser, char *cursor) {
    if (UNLIKELY(parser->depth_left == 0)) {
        return parser_stop(parser, cursor, STATUS_LIMIT);
    }
    uint32_t array = open_container(parser, JSON_ARRAY, cursor);
    uint32_t count = 0;
    cursor = skip_space(cursor + 1);
    for (bool more = *cursor != ']'; more; count++) {
        cursor = make_room(parser) ? read_value(parser, cursor) : NULL;
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
        more = take_comma(&cursor);
    }
    if (UNLIKELY(*cursor != ']')) {
        return parser_fail(parser, cursor, EXPECTED_NEXT_ITEM);
    }
    close_container(parser, array, count);
    return cursor + 1;
}

typedef struct {
    uint32_t index;
    uint32_t count;
    bool may_hold_duplicates;
} OpenObject;

static ALWAYS_INLINE void hash_last_name(Parser *parser, OpenObject *object) {
    JsonValue *name = parser->next - 1;
    name->tag = name_tag(name->text, name->length);
    uint32_t place = parser->stamp_base + (uint32_t)(name - parser->values);
    if (UNLIKELY(duplicates_stamp_clashes(parser->stamps, name, parser->stamp_base + object->index,
                                          place))) {
        object->may_hold_duplicates |=
            duplicates_suspected(parser->values + object->index, object->count, name);
    }
}

static ALWAYS_INLINE char *read_member(Parser *parser, char *cursor, OpenObject *object) {
    if (UNLIKELY(*cursor != '"')) {
        return parser_fail(parser, cursor, EXPECTED_NAME);
    }
    cursor = make_room(parser) ? parser_read_string(parser, cursor, parser->next++) : NULL;
    if (UNLIKELY(!cursor)) {
        return NULL;
    }
    hash_last_name(parser, object);
    cursor = parser_read_colon(parser, cursor);
    return cursor ? read_value(parser, cursor) : NULL;
}

static COLD char *remove_duplicates(Parser *parser, uint32_t index, char *cursor) {
    JsonValue *object = parser->values + index;
    if (!duplicates_remove(object, &parser->reader->sorting, parser->document)) {
        return parser_stop(parser, cursor, STATUS_NO_MEMORY);
    }
    parser->next = object + object->container.span;
    return cursor;
}

static char *read_object(Parser *parser, char *cursor) {
    if (UNLIKELY(parser->depth_left == 0)) {
        return parser_stop(parser, cursor, STATUS_LIMIT);
    }
    OpenObject object = {.index = open_container(parser, JSON_OBJECT, cursor)};
    cursor = skip_space(cursor + 1);
    for (bool more = *cursor != '}'; more; object.count++) {
        cursor = read_member(parser, cursor, &object);
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
        more = take_comma(&cursor);
    }
    if (UNLIKELY(*cursor != '}')) {
        return parser_fail(parser, cursor, EXPECTED_NEXT_MEMBER);
    }
    close_container(parser, object.index, object.count);
    if (UNLIKELY(object.may_hold_duplicates)) {
        return remove_duplicates(parser, object.index, cursor + 1);
    }
    return cursor + 1;
}

void json_reader_free(JsonReader *reader) {
    memory_release(reader->copy.allocator, reader->stamps.slots);
    reader->stamps.slots = NULL;
    buffer_free(&reader->copy);
    buffer_free(&reader->values);
    buffer_free(&reader->sorting);
}

/* Allocates a fresh table of stamps (see duplicates.h). A short source gets a small table, so that
 * a reader that is used only once does not pay for clearing a large one. */
static NEVER_INLINE bool restart_stamps(JsonReader *reader, size_t length) {
    uint32_t count = length <= JSON_SHORT_SOURCE_BYTES ? JSON_FEW_STAMPS : JSON_MANY_STAMPS;
    memory_release(reader->copy.allocator, reader->stamps.slots);
    reader->stamps.slots = memory_allocate_zeroed(reader->copy.allocator, count * sizeof(uint32_t));
    reader->stamps.mask = count - 1;
    reader->stamp_base = 0;
    return reader->stamps.slots;
}

static ALWAYS_INLINE bool reserve_memory(JsonReader *reader, size_t length) {
    /* JSON usually has about one value for every 16 bytes of text. The cap stops a source that is
     * one long string from reserving memory that it will not use. */
    size_t value_bytes = (length < 65536 ? length : 65536) + 4 * sizeof(JsonValue);
    bool has_stamps = reader->stamps.slots && length < UINT32_MAX - reader->stamp_base &&
                      (reader->stamps.mask >= JSON_FEW_STAMPS || length <= JSON_SHORT_SOURCE_BYTES);
    return (LIKELY(has_stamps) || restart_stamps(reader, length)) && length < SIZE_MAX / 4 &&
           buffer_reserve(&reader->copy, scan_room(length)) &&
           buffer_reserve(&reader->values, value_bytes);
}

/* Cuts the copy off at the first byte that is not UTF-8. Parsing then goes ahead, so that a syntax
 * error before that byte is the one reported. */
static COLD size_t end_at_bad_encoding(Text source, ScanOutput output) {
    size_t length = utf8_valid_length(source);
    json_scan_scalar(text_slice(source, 0, length), output);
    return length;
}

static COLD Status report(const Parser *parser, Surface surface, Text source, JsonError *error) {
    size_t offset = parser->fault_offset;
    if (parser->status == STATUS_LIMIT) {
        const char *cause =
            WITH_OPTION(surface, "nesting is deeper than the limit", OPTION_MAX_DEPTH);
        *error = (JsonError){offset, cause, false};
    } else if (offset == parser->valid_length && offset < source.length) {
        *error = json_encoding_error(source, offset, parser->expected);
    } else {
        *error = json_syntax_error(source, offset, parser->expected);
    }
    return parser->status;
}

static ALWAYS_INLINE void begin(Parser *parser, JsonReader *reader, Text source,
                                JsonDocument *document) {
    ScanOutput output = scan_output_in(reader->copy.bytes, source.length);
    char *copy = output.copy;
    bool is_utf8 = json_scan(reader->cpu, source, output);
    *document = (JsonDocument){.copy = copy};
    parser->valid_length = LIKELY(is_utf8) ? source.length : end_at_bad_encoding(source, output);
    parser->copy = copy;
    parser->to_reaches = scan_bytes(source.length);
    parser->stamps = reader->stamps;
    parser->stamp_base = reader->stamp_base;
    parser->depth_left = reader->max_depth;
    parser->reader = reader;
    parser->document = document;
    parser->expected = EXPECTED_VALUE;
    parser->fault_offset = 0;
    adopt_values(parser, 0);
}

bool parser_begin(Parser *parser, JsonReader *reader, Text source, JsonDocument *document) {
    if (UNLIKELY(source.length >= INT32_MAX || !reserve_memory(reader, source.length))) {
        return false;
    }
    begin(parser, reader, source, document);
    return true;
}

char *parser_read_apart(Parser *parser, char *cursor) {
    parser->next = parser->values;
    cursor = read_value(parser, cursor);
    parser->stamp_base += (uint32_t)(parser->next - parser->values);
    parser->reader->stamp_base = parser->stamp_base;
    return cursor;
}

static Status read_document(JsonReader *reader, Text source, bool whole, JsonDocument *document,
                            JsonError *error) {
    if (UNLIKELY(source.length >= INT32_MAX)) {
        *error = (JsonError){.cause = "one value can't be as large as 2 GiB"};
        return STATUS_LIMIT;
    }
    if (UNLIKELY(!reserve_memory(reader, source.length))) {
        return STATUS_NO_MEMORY;
    }
    Parser parser;
    begin(&parser, reader, source, document);
    char *copy = parser.copy;
    char *end = parser_read_apart(&parser, skip_space(copy));
    if (end && whole && end != copy + source.length && skip_space(end) != copy + source.length) {
        end = parser_fail(&parser, skip_space(end), EXPECTED_END);
    }
    if (UNLIKELY(!end)) {
        return report(&parser, reader->surface, source, error);
    }
    document->root = parser.values;
    document->end = (size_t)(end - copy);
    return STATUS_OK;
}

Status json_read(JsonReader *reader, Text source, JsonDocument *document, JsonError *error) {
    return read_document(reader, source, true, document, error);
}

Status json_read_first(JsonReader *reader, Text source, JsonDocument *document, JsonError *error) {
    return read_document(reader, source, false, document, error);
}
