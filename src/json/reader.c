/* The reader's second pass: recursive descent over the padded copy that scan.h prepares.
 *
 * Each function takes the place to read from, and returns the place after what it read, or NULL
 * once it has recorded a fault. The zeros after the copy end every loop, so none checks a length.
 */
#include "json/reader.h"

#include "text/utf8.h"
#include "json/duplicates.h"
#include "json/escape.h"
#include "json/scan.h"
#include "json/syntax.h"

typedef struct {
    char *copy;
    const uint8_t *marks;
    JsonValue *values;
    JsonValue *next;  /* Where the next value goes. */
    JsonValue *limit; /* Up to here there is room for a name and a value. */
    uint32_t *stamps;
    uint32_t stamp_base;
    uint32_t depth_left;
    JsonReader *reader;
    JsonDocument *document;
    Status status;
    Expectation expected;
    size_t fault_offset;
} Parser;

static char *read_object(Parser *parser, char *cursor);
static char *read_array(Parser *parser, char *cursor);

static COLD char *stop(Parser *parser, const char *cursor, Status status) {
    parser->status = status;
    parser->fault_offset = (size_t)(cursor - parser->copy);
    return NULL;
}

static COLD char *fail(Parser *parser, const char *cursor, Expectation expected) {
    parser->expected = expected;
    return stop(parser, cursor, STATUS_INVALID);
}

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

static NEVER_INLINE char *skip_indentation(char *cursor) {
    while (ascii_is_space(*cursor)) {
        cursor++;
        uint64_t not_spaces = load_word(cursor) ^ 0x2020202020202020u;
        cursor += not_spaces ? __builtin_ctzll(not_spaces) / 8 : 8;
    }
    return cursor;
}

/* Most gaps are empty or one space. */
static ALWAYS_INLINE char *skip_space(char *cursor) {
    if ((uint8_t)cursor[0] > ' ') {
        return cursor;
    }
    if (LIKELY(cursor[0] == ' ' && (uint8_t)cursor[1] > ' ')) {
        return cursor + 1;
    }
    return skip_indentation(cursor);
}

static ALWAYS_INLINE char *next_mark(const Parser *parser, char *cursor) {
    return cursor + scan_distance_to_mark(parser->marks, (size_t)(cursor - parser->copy));
}

static ALWAYS_INLINE void add_scalar(Parser *parser, JsonType type, const char *start,
                                     const char *end) {
    *parser->next++ = (JsonValue){.tag = type, .length = (uint32_t)(end - start), .text = start};
}

/* Decodes in place, which is safe since no escape is shorter than what it stands for. */
static NEVER_INLINE char *read_escaped_string(Parser *parser, const char *start, char *cursor) {
    char *end = cursor;
    while (*cursor == '\\') {
        Escape escape = json_decode_escape(cursor);
        if (!escape.is_valid) {
            bool is_unknown = escape.length == 1;
            return fail(parser, cursor + escape.length,
                        is_unknown ? EXPECTED_ESCAPE : EXPECTED_HEX_DIGIT);
        }
        if (is_surrogate(escape.code_point) && parser->document->lone_surrogate_count++ == 0) {
            parser->document->lone_surrogate_offset = (size_t)(cursor - parser->copy);
        }
        end += utf8_encode(escape.code_point, end);
        char *plain = cursor + escape.length;
        cursor = next_mark(parser, plain);
        memmove(end, plain, (size_t)(cursor - plain));
        end += cursor - plain;
    }
    if (*cursor != '"') {
        return fail(parser, cursor, EXPECTED_STRING_TEXT);
    }
    add_scalar(parser, JSON_STRING, start, end);
    return cursor + 1;
}

static ALWAYS_INLINE char *read_string(Parser *parser, char *quote) {
    char *end = next_mark(parser, quote + 1);
    if (UNLIKELY(*end != '"')) {
        return read_escaped_string(parser, quote + 1, end);
    }
    add_scalar(parser, JSON_STRING, quote + 1, end);
    return end + 1;
}

/* One digit or more. */
static ALWAYS_INLINE char *read_digits(Parser *parser, char *cursor) {
    if (UNLIKELY(!ascii_is_digit(*cursor))) {
        return fail(parser, cursor, EXPECTED_DIGIT);
    }
    do {
        cursor++;
    } while (ascii_is_digit(*cursor));
    return cursor;
}

/* Only the syntax is checked. Most numbers meet no bound, so converting them would be wasted. */
static char *read_number(Parser *parser, char *start) {
    char *first_digit = start + (*start == '-');
    char *cursor = read_digits(parser, first_digit);
    if (cursor && UNLIKELY(*first_digit == '0' && cursor - first_digit > 1)) {
        return fail(parser, first_digit, EXPECTED_NO_LEADING_ZERO);
    }
    JsonType type = JSON_INTEGER;
    if (cursor && *cursor == '.') {
        type = JSON_DECIMAL;
        cursor = read_digits(parser, cursor + 1);
    }
    if (cursor && (*cursor == 'e' || *cursor == 'E')) {
        type = JSON_DECIMAL;
        cursor = read_digits(parser, cursor + (cursor[1] == '+' || cursor[1] == '-' ? 2 : 1));
    }
    if (cursor) {
        add_scalar(parser, type, start, cursor);
    }
    return cursor;
}

static COLD char *fail_literal(Parser *parser, const char *cursor, Text word) {
    size_t matched = 0;
    while (cursor[matched] == word.bytes[matched]) {
        matched++;
    }
    return fail(parser, cursor + matched, EXPECTED_LITERAL);
}

static ALWAYS_INLINE char *read_literal(Parser *parser, char *cursor, Text word, JsonType type) {
    if (UNLIKELY(memcmp(cursor, word.bytes, word.length) != 0)) {
        return fail_literal(parser, cursor, word);
    }
    add_scalar(parser, type, cursor, cursor + word.length);
    return cursor + word.length;
}

static ALWAYS_INLINE char *read_value(Parser *parser, char *cursor) {
    char first = *cursor;
    if (first == '"') {
        return read_string(parser, cursor);
    }
    if (first == '{') {
        return read_object(parser, cursor);
    }
    if (first == '[') {
        return read_array(parser, cursor);
    }
    if (first == 't') {
        return read_literal(parser, cursor, TEXT("true"), JSON_TRUE);
    }
    if (first == 'f') {
        return read_literal(parser, cursor, TEXT("false"), JSON_FALSE);
    }
    if (ascii_is_digit(first) || first == '-') {
        return read_number(parser, cursor);
    }
    if (first == 'n') {
        return read_literal(parser, cursor, TEXT("null"), JSON_NULL);
    }
    return fail(parser, cursor, EXPECTED_VALUE);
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
        return stop(parser, cursor, STATUS_LIMIT);
    }
    uint32_t array = open_container(parser, JSON_ARRAY, cursor);
    uint32_t count = 0;
    cursor = skip_space(cursor + 1);
    for (bool more = *cursor != ']'; more; count++) {
        cursor = make_room(parser) ? read_value(parser, cursor) : NULL;
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
        cursor = *cursor == ',' ? cursor : skip_space(cursor);
        more = *cursor == ',';
        cursor = more ? skip_space(cursor + 1) : cursor;
    }
    if (UNLIKELY(*cursor != ']')) {
        return fail(parser, cursor, EXPECTED_NEXT_ITEM);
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
        return fail(parser, cursor, EXPECTED_NAME);
    }
    cursor = make_room(parser) ? read_string(parser, cursor) : NULL;
    if (UNLIKELY(!cursor)) {
        return NULL;
    }
    hash_last_name(parser, object);
    if (UNLIKELY(*cursor != ':')) {
        cursor = skip_indentation(cursor);
        if (*cursor != ':') {
            return fail(parser, cursor, EXPECTED_COLON);
        }
    }
    return read_value(parser, skip_space(cursor + 1));
}

static COLD char *remove_duplicates(Parser *parser, uint32_t index, char *cursor) {
    JsonValue *object = parser->values + index;
    if (!duplicates_remove(object, &parser->reader->sorting, parser->document)) {
        return stop(parser, cursor, STATUS_NO_MEMORY);
    }
    parser->next = object + object->container.span;
    return cursor;
}

static char *read_object(Parser *parser, char *cursor) {
    if (UNLIKELY(parser->depth_left == 0)) {
        return stop(parser, cursor, STATUS_LIMIT);
    }
    OpenObject object = {.index = open_container(parser, JSON_OBJECT, cursor)};
    cursor = skip_space(cursor + 1);
    for (bool more = *cursor != '}'; more; object.count++) {
        cursor = read_member(parser, cursor, &object);
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
        cursor = *cursor == ',' ? cursor : skip_space(cursor);
        more = *cursor == ',';
        cursor = more ? skip_space(cursor + 1) : cursor;
    }
    if (UNLIKELY(*cursor != '}')) {
        return fail(parser, cursor, EXPECTED_NEXT_MEMBER);
    }
    close_container(parser, object.index, object.count);
    if (UNLIKELY(object.may_hold_duplicates)) {
        return remove_duplicates(parser, object.index, cursor + 1);
    }
    return cursor + 1;
}

JsonReader json_reader_make(const Allocator *allocator, CpuFeatures cpu, uint32_t max_depth) {
    return (JsonReader){
        .cpu = cpu,
        .max_depth = max_depth,
        .copy = buffer_make(allocator),
        .values = buffer_make(allocator),
        .sorting = buffer_make(allocator),
    };
}

void json_reader_free(JsonReader *reader) {
    memory_release(reader->copy.allocator, reader->name_stamps);
    reader->name_stamps = NULL;
    buffer_free(&reader->copy);
    buffer_free(&reader->values);
    buffer_free(&reader->sorting);
}

static COLD bool restart_stamps(JsonReader *reader) {
    memory_release(reader->copy.allocator, reader->name_stamps);
    reader->name_stamps =
        memory_allocate_zeroed(reader->copy.allocator, JSON_NAME_STAMPS * sizeof(uint32_t));
    reader->stamp_base = 0;
    return reader->name_stamps;
}

static ALWAYS_INLINE bool reserve_memory(JsonReader *reader, size_t length) {
    /* A value for each 16 bytes is usual. The cap keeps one long string from claiming as much. */
    size_t value_bytes = (length < 65536 ? length : 65536) + 4 * sizeof(JsonValue);
    bool has_stamps = reader->name_stamps && length < UINT32_MAX - reader->stamp_base;
    return (LIKELY(has_stamps) || restart_stamps(reader)) &&
           buffer_reserve(&reader->copy, scan_copy_bytes(length) + scan_mark_bytes(length)) &&
           buffer_reserve(&reader->values, value_bytes);
}

/* Makes the copy end where the source stops being UTF-8, so that an earlier fault comes first. */
static COLD size_t end_at_bad_encoding(Text source, ScanOutput output) {
    size_t length = utf8_valid_length(source);
    output.copy[length] = '\0';
    output.marks[length / 8] |= (uint8_t)(1u << length % 8);
    return length;
}

static COLD Status report(const Parser *parser, Text source, size_t valid_length,
                          JsonError *error) {
    size_t offset = parser->fault_offset;
    if (parser->status == STATUS_LIMIT) {
        *error = (JsonError){offset, "nesting is deeper than the limit (--max-depth)", false};
    } else if (offset == valid_length && valid_length < source.length) {
        *error = json_encoding_error(source, offset, parser->expected);
    } else {
        *error = json_syntax_error(source, offset, parser->expected);
    }
    return parser->status;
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
    char *copy = reader->copy.bytes;
    ScanOutput output = {copy, (uint8_t *)copy + scan_copy_bytes(source.length)};
    bool is_utf8 = json_scan(reader->cpu, source, output);
    size_t valid_length = LIKELY(is_utf8) ? source.length : end_at_bad_encoding(source, output);

    *document = (JsonDocument){.copy = copy};
    Parser parser = {.copy = copy,
                     .marks = output.marks,
                     .stamps = reader->name_stamps,
                     .stamp_base = reader->stamp_base,
                     .depth_left = reader->max_depth,
                     .reader = reader,
                     .document = document};
    adopt_values(&parser, 0);
    char *end = read_value(&parser, skip_space(copy));
    reader->stamp_base += (uint32_t)(parser.next - parser.values);
    if (end && whole && end != copy + source.length && skip_space(end) != copy + source.length) {
        end = fail(&parser, skip_space(end), EXPECTED_END);
    }
    if (UNLIKELY(!end)) {
        return report(&parser, source, valid_length, error);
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
