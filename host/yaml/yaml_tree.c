/* Writes a YAML tree as JSON text, and finds the way back from that text to the YAML. */
#include "host/yaml/yaml_tree.h"

#include "json/writer.h"

static void add_mark(const YamlNode *node, const Buffer *json, Buffer *marks) {
    YamlMark *mark = BUFFER_PUSH(marks, YamlMark);
    if (mark) {
        *mark = (YamlMark){json->length, node->position};
    }
}

void yaml_tree_write(const YamlNode *node, Buffer *json, Buffer *marks) {
    add_mark(node, json, marks);
    if (node->kind == YAML_KIND_SCALAR) {
        buffer_append(json, node->json);
        return;
    }
    buffer_append_byte(json, node->kind == YAML_KIND_MAPPING ? '{' : '[');
    for (const YamlEntry *entry = node->first; entry; entry = entry->next) {
        if (entry != node->first) {
            buffer_append_byte(json, ',');
        }
        if (entry->key) {
            add_mark(entry->key, json, marks);
            json_write_string(json, entry->key->content);
            buffer_append_byte(json, ':');
        }
        yaml_tree_write(entry->value, json, marks);
    }
    buffer_append_byte(json, node->kind == YAML_KIND_MAPPING ? '}' : ']');
}

Position yaml_position_at(const YamlDocument *document, size_t offset) {
    size_t low = 0;
    size_t high = document->mark_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (document->marks[middle].offset <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return document->marks[low].position;
}
