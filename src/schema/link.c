/* The link pass: resolves the references of every node that the entry can reach. A broken
 * reference in a definition that nothing uses does no harm, and loads nothing.
 *
 * It goes breadth first, and a node enters the queue once. Invariant: after a pass that succeeds,
 * every reference of every node in the queue has its target, which is linked as well. */
#include "schema/compiler.h"
#include "text/uri.h"

enum {
    MOST_ROUNDS = 8 /* Of postponing. Real schemas need one. */
};

static void reach(Compiler *compiler, NodeBuilder *builder) {
    if (builder && builder->progress == PROGRESS_READ) {
        builder->progress = PROGRESS_REACHED;
        queue_push(&compiler->reached, builder);
    }
}

/* The anchor by which a dynamic reference may be redirected, or NO_TEXT if it is an ordinary one:
 * its first target must bear that very anchor. */
static Text dynamic_anchor_of(const Reference *reference) {
    Text name = reference->keyword == KEYWORD_RECURSIVE_REF
                    ? TEXT("")
                    : uri_fragment(json_text(reference->uri));
    bool is_named = reference->keyword == KEYWORD_RECURSIVE_REF || name.length > 0;
    bool is_borne =
        is_named && resource_dynamic_anchor(reference->target->resource, name) == reference->target;
    return is_borne ? name : NO_TEXT;
}

/* `outermost`, if known, opens every dynamic scope; an anchor there always wins. */
static void link_reference(Compiler *compiler, const NodeBuilder *builder, Reference *reference,
                           const Resource *outermost) {
    bool is_open = reference->uri && !reference->target;
    NodeBuilder *target =
        is_open ? compiler_resolve(compiler, &builder->node, reference->uri) : NULL;
    if (!target) {
        return;
    }
    reference->target = &target->node;
    Text anchor = reference->keyword == KEYWORD_REF ? NO_TEXT : dynamic_anchor_of(reference);
    const SchemaNode *winner =
        anchor.bytes && outermost ? resource_dynamic_anchor(outermost, anchor) : NULL;
    if (winner) {
        reference->target = winner;
    } else {
        reference->dynamic_anchor = anchor;
    }
    reach(compiler, builder_of(reference->target));
}

static void link_node(Compiler *compiler, NodeBuilder *builder, const Resource *outermost) {
    for (const Child *child = builder->children; child; child = child->next) {
        reach(compiler, child->builder);
    }
    if (builder->node.in_place) {
        link_reference(compiler, builder, &builder->node.in_place->reference, outermost);
        link_reference(compiler, builder, &builder->node.in_place->dynamic_reference, outermost);
    }
}

/* Reading on demand can add anchors to a resource, and they go to the front of its list. */
static void reach_dynamic_anchors(Compiler *compiler, const Resource *resource) {
    DynamicAnchor *anchor = resource->dynamic_anchors;
    for (; anchor && !anchor->is_linked; anchor = anchor->next) {
        anchor->is_linked = true;
        reach(compiler, builder_of(anchor->node));
    }
}

/* An id may belong to a document that only a later reference loads. So a reference that finds no
 * document is tried again after the others, and fails once no more have been read. */
static void link_reached(Compiler *compiler, const Resource *outermost) {
    compiler->may_postpone = true;
    for (unsigned round = 1;; round++) {
        size_t bytes_before = compiler->bytes_read;
        compiler->has_postponed = false;
        NodeBuilder *builder = compiler->reached.first;
        for (; builder && compiler->status == STATUS_OK; builder = builder->next_in_queue) {
            link_node(compiler, builder, outermost);
            reach_dynamic_anchors(compiler, builder->node.resource);
        }
        if (!compiler->has_postponed || compiler->status != STATUS_OK) {
            break;
        }
        compiler->may_postpone = round < MOST_ROUNDS && compiler->bytes_read > bytes_before;
    }
    compiler->may_postpone = false;
}

void compiler_link(Compiler *compiler, NodeBuilder *entry) {
    /* Entries below the root may be several, and share nodes. */
    bool is_only_entry = entry->node.source == schema_text_root(compiler->schema);
    bool needs_scope = !is_only_entry;
    compiler->reached = (BuilderQueue){NULL, NULL};
    reach(compiler, entry);
    link_reached(compiler, is_only_entry ? entry->node.resource : NULL);
    NodeBuilder *builder = compiler->reached.first;
    for (; builder && compiler->status == STATUS_OK; builder = builder->next_in_queue) {
        compiler_lint(compiler, builder);
        const InPlaceRules *rules = builder->node.in_place;
        needs_scope |= rules && rules->dynamic_reference.dynamic_anchor.bytes;
    }
    for (builder = compiler->reached.first; builder && needs_scope;
         builder = builder->next_in_queue) {
        builder->node.enters_scope = builder->node.resource->dynamic_anchors != NULL;
    }
}
