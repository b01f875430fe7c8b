/* Lists the nodes that a schema reaches, and the references that close a cycle.
 *
 * This is a depth-first search with a stack of its own, since a chain of references may be long.
 * A node is on the stack twice: to be entered, and below its children to be left. So the nodes that
 * are entered and not left are the path from the root, and an edge to one of them closes a cycle.
 */
#include "lint/linter.h"
#include "schema/in_place.h"

typedef struct {
    const SchemaNode *node;
    bool is_leaving;
} Visit;

typedef struct {
    Linter *linter;
    Buffer stack; /* Visit */
    const SchemaNode *parent;
} GraphSearch;

static void push(GraphSearch *search, Visit visit) {
    Visit *room = BUFFER_PUSH(&search->stack, Visit);
    if (room) {
        *room = visit;
    }
}

static void follow(GraphSearch *search, const SchemaNode *child) {
    const Table *visits = &search->linter->visits;
    if (!child || table_get(visits, child, TEXT("left"))) {
        return;
    }
    if (!table_get(visits, child, TEXT("entered"))) {
        push(search, (Visit){child, false});
        return;
    }
    const JsonValue *reference = node_keyword(search->parent, KEYWORD_REF);
    const JsonValue **room = BUFFER_PUSH(&search->linter->loops, const JsonValue *);
    if (room) {
        *room = reference ? reference : search->parent->source;
    }
}

static void follow_object(GraphSearch *search, const ObjectRules *rules) {
    if (json_is(rules->properties, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, rules->properties) {
            follow(search, node_property(search->parent, name));
        }
    }
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        follow(search, rules->patterns[index].schema);
    }
    follow(search, rules->additional);
    follow(search, rules->property_names);
    follow(search, rules->unevaluated);
}

static void follow_array(GraphSearch *search, const ArrayRules *rules) {
    for (uint32_t index = 0; index < rules->prefix.count; index++) {
        follow(search, rules->prefix.nodes[index]);
    }
    follow(search, rules->items);
    follow(search, rules->contains);
    follow(search, rules->unevaluated);
}

static void enter(GraphSearch *search, const SchemaNode *node) {
    const SchemaNode **room = BUFFER_PUSH(&search->linter->nodes, const SchemaNode *);
    if (room) {
        *room = node;
    }
    push(search, (Visit){node, true});
    search->parent = node;
    if (node->object) {
        follow_object(search, node->object);
    }
    if (node->array) {
        follow_array(search, node->array);
    }
    InPlaceEdges edges = in_place_edges(node, FOLLOW_SCOPED | FOLLOW_UNIONS | FOLLOW_IF |
                                                  FOLLOW_THEN_ELSE | FOLLOW_DEPENDENTS);
    while (in_place_edges_next(&edges)) {
        follow(search, edges.target);
    }
    follow(search, node->in_place ? node->in_place->negated : NULL);
}

void linter_find_nodes(Linter *linter) {
    GraphSearch search = {.linter = linter, .stack = buffer_make(linter->scratch.allocator)};
    linter->nodes.length = 0;
    linter->loops.length = 0;
    push(&search, (Visit){linter->root, false});
    while (search.stack.length > 0) {
        search.stack.length -= sizeof(Visit);
        Visit visit = BUFFER_ITEMS(&search.stack, Visit)[BUFFER_COUNT(&search.stack, Visit)];
        const char *step = visit.is_leaving ? "left" : "entered";
        if (linter_is_first(linter, &linter->visits, visit.node, step) && !visit.is_leaving) {
            enter(&search, visit.node);
        }
    }
    linter->is_out_of_memory |= search.stack.failed;
    buffer_free(&search.stack);
}
