/* Builds a tree from libyaml's events, resolving aliases and merge keys within limits. */
#include "host/yaml/yaml_reader.h"

#ifdef ASSAY_HAS_LIBYAML

#include <stdlib.h>
#include <yaml.h>

#include "base/table.h"
#include "host/yaml/yaml_scalar.h"
#include "host/yaml/yaml_tree.h"
#include "text/utf8.h"

enum {
    /* Reading and writing recurse, and libyaml's time for a token grows with the depth. */
    MOST_DEPTH = 1000,
    /* Aliases and merges may repeat this much of a stream, and so much more for each byte. */
    FREE_REPEATED_BYTES = 4 << 20,
    REPEATED_BYTES_PER_BYTE = 50,
};

struct YamlReader {
    yaml_parser_t parser;
    yaml_event_t event; /* The latest. */
    Text text;
    uint64_t first_line;
    uint32_t most_depth;
    uint64_t repeat_budget;
    Status status;
    Position problem_position;
    Buffer problem;
    Arena arena;   /* Of the nodes and the two tables. */
    Table anchors; /* YamlNode, by name. */
    Table names;   /* The YamlNode of a key, by its content within a mapping. */
    Buffer json;
    Buffer marks;
};

static Position position_of(const YamlReader *reader, yaml_mark_t mark) {
    return (Position){mark.line + reader->first_line, mark.column + 1};
}

static Position here(const YamlReader *reader) {
    return position_of(reader, reader->event.start_mark);
}

PRINTF_LIKE(4, 5)
static void fail(YamlReader *reader, Status status, Position position, const char *format, ...) {
    if (reader->status != STATUS_OK) {
        return;
    }
    reader->status = status;
    reader->problem_position = position;
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&reader->problem, format, arguments);
    va_end(arguments);
}

/* Passes on whether an allocation succeeded, noting if it did not. */
static bool require(YamlReader *reader, bool has_memory) {
    if (!has_memory) {
        fail(reader, STATUS_NO_MEMORY, here(reader), "out of memory");
    }
    return has_memory;
}

/* Of a character that starts no token, libyaml doesn't say which it is. NULL if it is no usual one.
 */
static const char *name_stray_character(Text text, yaml_mark_t mark) {
    for (size_t line = 0; line < mark.line; line++) {
        size_t end = text_find_byte(text, '\n');
        text = text_from(text, end == TEXT_NOT_FOUND ? text.length : end + 1);
    }
    Text rest = text_from(text, utf8_prefix(text, mark.column).length);
    if (text_starts_with(rest, TEXT("```"))) {
        return "a Markdown fence";
    }
    return text_starts_with(rest, TEXT("\t")) ? "a tab; indent with spaces" : NULL;
}

static void fail_as_parser(YamlReader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    if (!require(reader, parser->error != YAML_MEMORY_ERROR)) {
        return;
    }
    Position position = position_of(reader, parser->problem_mark);
    if (parser->error == YAML_READER_ERROR && parser->problem_offset <= reader->text.length) {
        Text before = text_slice(reader->text, 0, parser->problem_offset);
        position = position_after((Position){reader->first_line, 1}, before);
    }
    const char *stray = parser->error == YAML_SCANNER_ERROR
                            ? name_stray_character(reader->text, parser->problem_mark)
                            : NULL;
    fail(reader, STATUS_INVALID, position, "invalid YAML: %s", stray ? stray : parser->problem);
    if (parser->context && !stray) {
        buffer_format(&reader->problem, " %s that starts on line %llu", parser->context,
                      (unsigned long long)position_of(reader, parser->context_mark).line);
    }
}

static bool advance(YamlReader *reader) {
    yaml_event_delete(&reader->event);
    if (reader->status == STATUS_OK && !yaml_parser_parse(&reader->parser, &reader->event)) {
        fail_as_parser(reader);
    }
    return reader->status == STATUS_OK;
}

static bool spend(YamlReader *reader, uint64_t repeated_bytes) {
    if (repeated_bytes > reader->repeat_budget) {
        fail(reader, STATUS_LIMIT, here(reader), "aliases and merge keys repeat too much text");
        return false;
    }
    reader->repeat_budget -= repeated_bytes;
    return true;
}

static bool check_depth(YamlReader *reader, uint32_t depth) {
    if (depth > reader->most_depth) {
        fail(reader, STATUS_LIMIT, here(reader), "the YAML is nested more than %u deep",
             (unsigned)reader->most_depth);
    }
    return reader->status == STATUS_OK;
}

static YamlNode *new_node(YamlReader *reader, YamlKind kind, const yaml_char_t *anchor) {
    YamlNode *node = ARENA_NEW(&reader->arena, YamlNode);
    if (!require(reader, node)) {
        return NULL;
    }
    *node = (YamlNode){.kind = kind, .position = here(reader)};
    if (anchor) {
        Text name = arena_copy_text(&reader->arena, text_from_string((const char *)anchor));
        void **slot = name.bytes ? table_slot(&reader->anchors, &reader->arena, NULL, name) : NULL;
        if (!slot) {
            require(reader, slot);
            return NULL;
        }
        *slot = node;
    }
    return node;
}

static const YamlNode *read_scalar(YamlReader *reader) {
    const yaml_event_t *event = &reader->event;
    Text content = {(const char *)event->data.scalar.value, event->data.scalar.length};
    const char *tag = (const char *)event->data.scalar.tag;
    bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    buffer_clear(&reader->json);
    const char *problem = yaml_write_scalar(&reader->json, content, tag, is_plain);
    if (problem) {
        fail(reader, STATUS_INVALID, here(reader), "%s", problem);
        return NULL;
    }
    YamlNode *node = new_node(reader, YAML_KIND_SCALAR, event->data.scalar.anchor);
    if (!node) {
        return NULL;
    }
    node->content = arena_copy_text(&reader->arena, content);
    node->json = arena_copy_text(&reader->arena, buffer_text(&reader->json));
    node->is_merge_key =
        text_is(content, "<<") && (tag ? strcmp(tag, YAML_STANDARD_TAG("merge")) == 0 : is_plain);
    node->size = (content.length > node->json.length ? content.length : node->json.length) + 1;
    node->is_complete = true;
    return require(reader, !reader->arena.failed && !reader->json.failed) ? node : NULL;
}

static const YamlNode *read_alias(YamlReader *reader, uint32_t depth) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    const YamlNode *node = table_get(&reader->anchors, NULL, text_from_string(name));
    if (!node || !node->is_complete) {
        fail(reader, STATUS_INVALID, here(reader), "the alias *%s %s", name,
             node ? "is within its own anchor, which JSON can't express"
                  : "has no anchor before it");
        return NULL;
    }
    return check_depth(reader, depth + node->height) && spend(reader, node->size) ? node : NULL;
}

static void add_entry(YamlReader *reader, YamlNode *parent, const YamlNode *key,
                      const YamlNode *value) {
    YamlEntry *entry = ARENA_NEW(&reader->arena, YamlEntry);
    if (!require(reader, entry)) {
        return;
    }
    *entry = (YamlEntry){.key = key, .value = value};
    *(parent->first ? &parent->last->next : &parent->first) = entry;
    parent->last = entry;
    parent->size += value->size + (key ? key->size : 0);
    if (value->height >= parent->height) {
        parent->height = value->height + 1;
    }
}

/* Gives the name to `key`, unless the mapping has it already; then returns the earlier key. */
static const YamlNode *claim_name(YamlReader *reader, YamlNode *mapping, const YamlNode *key) {
    void **slot = table_slot(&reader->names, &reader->arena, mapping, key->content);
    if (!slot) {
        require(reader, slot);
        return key;
    }
    const YamlNode *earlier = *slot;
    if (!earlier) {
        *slot = (void *)key;
    }
    return earlier;
}

static void merge_mapping(YamlReader *reader, YamlNode *mapping, const YamlNode *source) {
    if (source->kind != YAML_KIND_MAPPING) {
        fail(reader, STATUS_INVALID, source->position, "only mappings can be merged with <<");
        return;
    }
    for (const YamlEntry *entry = source->first; entry && spend(reader, entry->key->size);
         entry = entry->next) {
        if (!claim_name(reader, mapping, entry->key)) {
            add_entry(reader, mapping, entry->key, entry->value);
        }
    }
}

/* Done last, since a mapping's own members win wherever they stand; then the earlier source. */
static void merge(YamlReader *reader, YamlNode *mapping, const YamlNode *sources) {
    if (sources->kind != YAML_KIND_SEQUENCE) {
        merge_mapping(reader, mapping, sources);
        return;
    }
    for (const YamlEntry *entry = sources->first; entry; entry = entry->next) {
        merge_mapping(reader, mapping, entry->value);
    }
}

/* Reads the node that the latest event starts, within `depth` containers. NULL after a failure. */
static const YamlNode *read_node(YamlReader *reader, uint32_t depth);

static const YamlNode *read_key(YamlReader *reader, YamlNode *mapping, uint32_t depth,
                                bool has_merge) {
    Position position = here(reader);
    const YamlNode *key = read_node(reader, depth);
    if (!key) {
        return NULL;
    }
    if (key->kind != YAML_KIND_SCALAR) {
        fail(reader, STATUS_INVALID, position, "a mapping or a sequence can't be a key in JSON");
    } else if (key->is_merge_key ? has_merge : claim_name(reader, mapping, key) != NULL) {
        fail(reader, STATUS_INVALID, position, "the key \"%.*s\" appears twice",
             TEXT_ARGUMENTS(key->content));
    }
    return reader->status == STATUS_OK ? key : NULL;
}

static void read_members(YamlReader *reader, YamlNode *mapping, uint32_t depth) {
    const YamlNode *sources = NULL;
    while (advance(reader) && reader->event.type != YAML_MAPPING_END_EVENT) {
        const YamlNode *key = read_key(reader, mapping, depth, sources);
        const YamlNode *value = key && advance(reader) ? read_node(reader, depth) : NULL;
        if (!value) {
            return;
        }
        if (key->is_merge_key) {
            sources = value;
        } else {
            add_entry(reader, mapping, key, value);
        }
    }
    if (sources) {
        merge(reader, mapping, sources);
    }
}

static void read_items(YamlReader *reader, YamlNode *sequence, uint32_t depth) {
    while (advance(reader) && reader->event.type != YAML_SEQUENCE_END_EVENT) {
        const YamlNode *item = read_node(reader, depth);
        if (item) {
            add_entry(reader, sequence, NULL, item);
        }
    }
}

static const YamlNode *read_container(YamlReader *reader, YamlKind kind, const yaml_char_t *anchor,
                                      const yaml_char_t *tag, uint32_t depth) {
    bool is_mapping = kind == YAML_KIND_MAPPING;
    const char *own_tag = is_mapping ? YAML_STANDARD_TAG("map") : YAML_STANDARD_TAG("seq");
    if (tag && strcmp((const char *)tag, "!") != 0 && strcmp((const char *)tag, own_tag) != 0) {
        fail(reader, STATUS_INVALID, here(reader), "this tag has no meaning in JSON");
    }
    YamlNode *node = check_depth(reader, depth + 1) ? new_node(reader, kind, anchor) : NULL;
    if (!node) {
        return NULL;
    }
    node->height = 1;
    node->size = sizeof "[]";
    if (is_mapping) {
        read_members(reader, node, depth + 1);
    } else {
        read_items(reader, node, depth + 1);
    }
    node->is_complete = true;
    return reader->status == STATUS_OK ? node : NULL;
}

static const YamlNode *read_node(YamlReader *reader, uint32_t depth) {
    const yaml_event_t *event = &reader->event;
    switch (event->type) {
    case YAML_MAPPING_START_EVENT:
        return read_container(reader, YAML_KIND_MAPPING, event->data.mapping_start.anchor,
                              event->data.mapping_start.tag, depth);
    case YAML_SEQUENCE_START_EVENT:
        return read_container(reader, YAML_KIND_SEQUENCE, event->data.sequence_start.anchor,
                              event->data.sequence_start.tag, depth);
    case YAML_ALIAS_EVENT:
        return read_alias(reader, depth);
    default:
        return read_scalar(reader);
    }
}

/* Moves to the first event of the next document's value, if there is one. */
static bool enter_document(YamlReader *reader) {
    while (reader->event.type != YAML_STREAM_END_EVENT && advance(reader)) {
        if (reader->event.type == YAML_DOCUMENT_START_EVENT) {
            return advance(reader);
        }
    }
    return false;
}

const char *yaml_unavailable(void) {
    return NULL;
}

YamlReader *yaml_reader_open(Text text, uint64_t first_line, uint32_t most_depth) {
    YamlReader *reader = malloc(sizeof *reader);
    if (!reader) {
        return NULL;
    }
    *reader = (YamlReader){
        .text = text,
        .first_line = first_line,
        .most_depth = most_depth < MOST_DEPTH ? most_depth : MOST_DEPTH,
        .repeat_budget = FREE_REPEATED_BYTES + (uint64_t)text.length * REPEATED_BYTES_PER_BYTE,
        .problem = buffer_make(&system_allocator),
        .arena = arena_make(&system_allocator),
        .json = buffer_make(&system_allocator),
        .marks = buffer_make(&system_allocator),
    };
    if (!yaml_parser_initialize(&reader->parser)) {
        free(reader);
        return NULL;
    }
    yaml_parser_set_input_string(&reader->parser, (const unsigned char *)text.bytes, text.length);
    return reader;
}

void yaml_reader_close(YamlReader *reader) {
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
    arena_free(&reader->arena);
    buffer_free(&reader->problem);
    buffer_free(&reader->json);
    buffer_free(&reader->marks);
    free(reader);
}

Status yaml_reader_only(YamlReader *reader, YamlDocument *document) {
    const YamlNode *root = enter_document(reader) ? read_node(reader, 0) : NULL;
    if (!root) {
        fail(reader, STATUS_INVALID, (Position){reader->first_line, 1},
             "the file holds no YAML document");
    } else if (enter_document(reader)) {
        fail(reader, STATUS_INVALID, here(reader), "the file holds a second YAML document");
    } else if (reader->status == STATUS_OK) {
        buffer_clear(&reader->json);
        yaml_tree_write(root, &reader->json, &reader->marks);
        require(reader, !reader->json.failed && !reader->marks.failed);
        *document = (YamlDocument){.json = buffer_text(&reader->json),
                                   .marks = BUFFER_ITEMS(&reader->marks, YamlMark),
                                   .mark_count = BUFFER_COUNT(&reader->marks, YamlMark),
                                   .position = root->position};
    }
    if (reader->status != STATUS_OK) {
        *document = (YamlDocument){.position = reader->problem_position,
                                   .problem = buffer_string(&reader->problem)};
    }
    return reader->status;
}

bool yaml_opens_mapping(Text text) {
    YamlReader *reader = yaml_reader_open(text, 1, MOST_DEPTH);
    if (!reader) {
        return false;
    }
    bool is_mapping = enter_document(reader) && reader->event.type == YAML_MAPPING_START_EVENT;
    yaml_reader_close(reader);
    return is_mapping;
}

#endif
