/* An array under `allOf` must meet all the bounds, and each item must fit all the `items`. So the
 * conjunction moves from the array to its items, where merge.c takes it further. */
#include "schema/join.h"

#include "schema/count_range.h"
#include "schema/in_place.h"

enum {
    WORK_PER_NODE = 16,
    MOST_ARRAY_CONJUNCTS = 32
};

static NodeBuilder *new_builder(Joiner *joiner, const SchemaNode *context) {
    *joiner->work_left -= WORK_PER_NODE;
    NodeBuilder *builder = *joiner->work_left < 0
                               ? NULL
                               : compiler_blank_builder(joiner->compiler, context, context->source);
    if (builder) {
        builder->progress = PROGRESS_INDEXED;
        builder->node.types = JSON_ANY; /* Even if the source is `false`. */
    }
    return builder;
}

static Text key_of(NodeList list) {
    return (Text){(const char *)list.nodes, list.count * sizeof(void *)};
}

static const SchemaNode *make_conjunction(Joiner *joiner, NodeList list) {
    Compiler *compiler = joiner->compiler;
    NodeBuilder *builder = new_builder(joiner, list.nodes[0]);
    InPlaceRules *rules = builder ? COMPILER_NEW(compiler, InPlaceRules) : NULL;
    const SchemaNode **nodes =
        rules ? COMPILER_ARRAY(compiler, const SchemaNode *, list.count) : NULL;
    if (!nodes) {
        return NULL;
    }
    SchemaNode *node = &builder->node;
    node->settled = JSON_ANY;
    for (uint32_t index = 0; index < list.count; index++) {
        nodes[index] = list.nodes[index];
        node->settled &= nodes[index]->settled;
        node->admits &= nodes[index]->admits;
    }
    rules->all_of = (NodeList){nodes, list.count};
    node->in_place = rules;
    compiler_index_by_type(node);
    void **slot = compiler_slot(compiler, &joiner->known, NULL, key_of(rules->all_of));
    if (!slot) {
        return NULL;
    }
    *slot = node;
    queue_push(&joiner->made, builder);
    return node;
}

const SchemaNode *join_nodes(Joiner *joiner, NodeList nodes) {
    *joiner->work_left -= nodes.count;
    bool are_same = true;
    for (uint32_t index = 1; index < nodes.count; index++) {
        are_same &= nodes.nodes[index] == nodes.nodes[0];
    }
    const SchemaNode *known =
        are_same ? nodes.nodes[0] : table_get(&joiner->known, NULL, key_of(nodes));
    return known ? known : make_conjunction(joiner, nodes);
}

static bool only_conjoins(const InPlaceRules *rules) {
    return !rules || (!rules->negated && !rules->condition && rules->any_of.count == 0 &&
                      rules->one_of.count == 0 && !rules->dynamic_reference.dynamic_anchor.bytes);
}

static bool can_join(const SchemaNode *node) {
    const ArrayRules *rules = node->array;
    return (node->types & JSON_ARRAY) && !node->enters_scope && !node->has_unevaluated &&
           !node->enumeration && !node->constant && only_conjoins(node->in_place) &&
           (!rules || (!rules->contains && rules->prefix.count == 0));
}

static void add_rules(ArrayRules *joined, NodeList *items, const ArrayRules *rules) {
    count_range_narrow(&joined->count, rules->count);
    joined->unique |= rules->unique;
    if (rules->items && rules->items->settled != JSON_ANY) {
        items->nodes[items->count++] = rules->items->shortcut;
    }
}

/* Adds the rules of the node's conjuncts. Returns false if those don't tell the whole verdict. */
static bool gather(Joiner *joiner, const SchemaNode *node, ArrayRules *joined, NodeList *items) {
    InPlaceWalk walk;
    in_place_walk_begin(&walk, node, FOLLOW_CONJUNCTS);
    walk.most = MOST_ARRAY_CONJUNCTS;
    for (const SchemaNode *conjunct; (conjunct = in_place_walk_next(&walk));) {
        --*joiner->work_left;
        if (!can_join(conjunct)) {
            return false;
        }
        if (conjunct->array) {
            add_rules(joined, items, conjunct->array);
        }
    }
    return !walk.is_cut_short;
}

const SchemaNode *join_arrays(Joiner *joiner, const SchemaNode *node) {
    const SchemaNode *item_schemas[MOST_ARRAY_CONJUNCTS];
    NodeList items = {item_schemas, 0};
    ArrayRules joined = {.count = {0, NO_MOST}, .items_keyword = KEYWORD_ITEMS};
    if (!gather(joiner, node, &joined, &items)) {
        return NULL;
    }
    joined.items = items.count > 0 ? join_nodes(joiner, items) : NULL;
    NodeBuilder *builder = joined.items || items.count == 0 ? new_builder(joiner, node) : NULL;
    ArrayRules *rules = builder ? COMPILER_NEW(joiner->compiler, ArrayRules) : NULL;
    if (!rules) {
        return NULL;
    }
    *rules = joined;
    builder->node.array = rules;
    compiler_index_by_type(&builder->node);
    return &builder->node;
}
