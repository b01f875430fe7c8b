/* A YAML document between reading and writing. An alias shares the node that it names. */
#ifndef ASSAY_HOST_YAML_YAML_TREE_H
#define ASSAY_HOST_YAML_YAML_TREE_H

#include "host/yaml/yaml_reader.h"

typedef enum {
    YAML_KIND_SCALAR,
    YAML_KIND_SEQUENCE,
    YAML_KIND_MAPPING,
} YamlKind;

typedef struct YamlEntry {
    const struct YamlNode *key; /* NULL in a sequence. */
    const struct YamlNode *value;
    struct YamlEntry *next;
} YamlEntry;

typedef struct YamlNode {
    YamlKind kind;
    Position position;
    Text content;      /* Of a scalar, untyped: as a key, this is the name. */
    Text json;         /* Of a scalar as a value. */
    bool is_merge_key; /* A plain <<. */
    bool is_complete;  /* Until then, an alias of it would make a cycle. */
    uint32_t height;   /* Containers within each other, with itself. */
    uint64_t size;     /* About the length of its JSON text. */
    YamlEntry *first;
    YamlEntry *last;
} YamlNode;

/* Appends the node's JSON text to `json`, and a YamlMark for each name and value to `marks`. */
void yaml_tree_write(const YamlNode *node, Buffer *json, Buffer *marks);

#endif
