/* Searches a schema and those that it applies in place, nearest first. */
#include "schema/declared.h"

enum {
    MOST_NODES_SEARCHED = 128
};

typedef struct {
    const SchemaNode *nodes[MOST_NODES_SEARCHED];
    size_t count;
} Queue;

static void enqueue(Queue *queue, const SchemaNode *node) {
    if (node && queue->count < MOST_NODES_SEARCHED) {
        queue->nodes[queue->count++] = node->shortcut;
    }
}

static void enqueue_branches(Queue *queue, const Union *choice) {
    for (uint32_t index = 0; index < choice->count && index < MOST_NODES_SEARCHED; index++) {
        enqueue(queue, choice->branches[index].schema);
    }
}

static void enqueue_applied(Queue *queue, const InPlaceRules *rules) {
    enqueue(queue, rules->reference.target);
    for (uint32_t index = 0; index < rules->all_of.count && index < MOST_NODES_SEARCHED; index++) {
        enqueue(queue, rules->all_of.nodes[index]);
    }
    enqueue_branches(queue, &rules->any_of);
    enqueue_branches(queue, &rules->one_of);
}

bool node_declares(const SchemaNode *node, const JsonValue *name) {
    Queue queue;
    queue.count = 0;
    enqueue(&queue, node);
    for (size_t next = 0; next < queue.count; next++) {
        const SchemaNode *applied = queue.nodes[next];
        if (applied->object && name_table_find_string(&applied->object->names, name)) {
            return true;
        }
        if (applied->in_place) {
            enqueue_applied(&queue, applied->in_place);
        }
    }
    return false;
}
