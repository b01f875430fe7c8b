/* The index pass: refuses loops of references, and works out for each node which types it settles
 * or refuses at once, and which node it merely stands for.
 *
 * It goes depth first along the subschemas that apply in place, so a node that is met while it is
 * still being indexed closes a loop. Invariant: every value of a type in `settled` passes, and no
 * value of a type outside `admits` does. Where that is in doubt, a type is admitted and unsettled.
 */
#include "schema/compiler.h"
#include "schema/in_place.h"

enum {
    LITERALS = JSON_NULL | JSON_BOOLEAN
};

/* What is known of a schema from the type of a value alone. */
typedef struct {
    unsigned settled;
    unsigned admits;
} TypeFacts;

static const TypeFacts nothing_known = {0, JSON_ANY};

static void conjoin(TypeFacts *facts, TypeFacts more) {
    facts->settled &= more.settled;
    facts->admits &= more.admits;
}

static TypeFacts own_facts(const SchemaNode *node) {
    TypeFacts facts = {node->types, node->types | (node->takes_whole_decimal ? JSON_DECIMAL : 0)};
    facts.settled &= ~node_ruled_types(node);
    const ValueSet *sets[] = {node->enumeration, node->constant};
    for (size_t index = 0; index < COUNT_OF(sets); index++) {
        if (sets[index]) {
            conjoin(&facts, (TypeFacts){sets[index]->types & LITERALS, sets[index]->types});
        }
    }
    return facts;
}

static TypeFacts index_node(Compiler *compiler, const SchemaNode *node, uint32_t depth);

static TypeFacts union_facts(Compiler *compiler, Union *choice, bool is_exclusive, uint32_t depth) {
    TypeFacts facts = {0, 0};
    unsigned admitted_twice = 0;
    for (uint32_t index = 0; index < choice->count; index++) {
        TypeFacts branch = index_node(compiler, choice->branches[index].schema, depth);
        admitted_twice |= facts.admits & branch.admits;
        facts.settled |= branch.settled;
        facts.admits |= branch.admits;
    }
    if (admitted_twice & JSON_OBJECT && !compiler->schema->options.is_unindexed) {
        compiler_choose_tag(compiler, choice);
    }
    if (facts.admits == JSON_STRING && !compiler->schema->options.is_unindexed) {
        compiler_index_constants(compiler, choice);
    }
    if (choice->count >= LEAST_VALUES_HASHED && !choice->by_constant &&
        !compiler->schema->options.is_unindexed) {
        compiler_index_branches(compiler, choice);
    }
    facts.settled &= is_exclusive ? ~admitted_twice : JSON_ANY;
    return facts;
}

/* `then` and `else` are not followed, since a loop through them may never be taken. */
static TypeFacts in_place_facts(Compiler *compiler, const SchemaNode *node, uint32_t depth) {
    InPlaceRules *rules = node->in_place;
    TypeFacts facts = {JSON_ANY, JSON_ANY};
    InPlaceEdges edges = in_place_edges(node, FOLLOW_SCOPED);
    while (in_place_edges_next(&edges)) {
        conjoin(&facts,
                edges.is_scoped ? nothing_known : index_node(compiler, edges.target, depth));
    }
    if (rules->any_of.count > 0) {
        conjoin(&facts, union_facts(compiler, &rules->any_of, false, depth));
    }
    if (rules->one_of.count > 0) {
        conjoin(&facts, union_facts(compiler, &rules->one_of, true, depth));
    }
    if (rules->negated) {
        TypeFacts negated = index_node(compiler, rules->negated, depth);
        conjoin(&facts, (TypeFacts){~negated.admits, ~negated.settled});
    }
    if (rules->condition) {
        index_node(compiler, rules->condition, depth);
        conjoin(&facts, nothing_known);
    }
    return facts;
}

/* The one schema that a node applies, if it does nothing else. */
static NEVER_INLINE const SchemaNode *sole_target(const SchemaNode *node) {
    const InPlaceRules *rules = node->in_place;
    if ((builder_of(node)->groups & GROUPS_THAT_CONSTRAIN) != GROUP_IN_PLACE ||
        node->enters_scope || rules->any_of.count || rules->one_of.count || rules->negated ||
        rules->condition || rules->dynamic_reference.dynamic_anchor.bytes) {
        return NULL;
    }
    InPlaceEdges edges = in_place_edges(node, FOLLOW_CONJUNCTS);
    const SchemaNode *first = in_place_edges_next(&edges) ? edges.target : NULL;
    return in_place_edges_next(&edges) ? NULL : first;
}

static TypeFacts index_node(Compiler *compiler, const SchemaNode *node, uint32_t depth) {
    const SchemaOptions *options = &compiler->schema->options;
    NodeBuilder *builder = builder_of(node);
    if (builder->progress == PROGRESS_INDEXING && !options->allows_loops) {
        compiler_refuse(compiler, node->source,
                        "references lead from this schema back to it without going into the "
                        "value, so it can have no verdict");
    } else if (depth > options->limits.depth) {
        compiler_refuse_at_limit(compiler, node->source,
                                 WITH_OPTION(compiler_surface(compiler),
                                             "references are chained deeper than the limit",
                                             OPTION_MAX_DEPTH));
    }
    if (builder->progress >= PROGRESS_INDEXING || compiler->status != STATUS_OK) {
        return (TypeFacts){node->settled, node->admits};
    }
    builder->progress = PROGRESS_INDEXING;
    TypeFacts facts = own_facts(node);
    if (node->in_place) {
        conjoin(&facts, in_place_facts(compiler, node, depth + 1));
    }
    builder->progress = PROGRESS_INDEXED;
    if (!options->is_unindexed) {
        const SchemaNode *target = sole_target(node);
        builder->node.shortcut = target ? target->shortcut : node;
        builder->node.settled = (uint8_t)facts.settled;
        builder->node.admits = (uint8_t)facts.admits;
        compiler_index_by_type(&builder->node);
    }
    return facts;
}

static bool takes_anything(const SchemaNode *node) {
    return !node || node->settled == JSON_ANY;
}

static void index_members(ObjectRules *rules) {
    bool spares_declared = takes_anything(rules->property_names);
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        spares_declared &= takes_anything(rules->patterns[index].schema);
    }
    rules->ignores_names =
        spares_declared && (rules->pattern_count == 0 || takes_anything(rules->additional));
    for (size_t slot = 0; slot <= rules->names.mask; slot++) {
        NameEntry *entry = &rules->names.slots[slot];
        entry->settled = entry->schema ? entry->schema->settled : 0;
        entry->is_direct = entry->schema && spares_declared;
    }
}

void compiler_index(Compiler *compiler) {
    NodeBuilder *builder = compiler->reached.first;
    for (; builder && compiler->status == STATUS_OK; builder = builder->next_in_queue) {
        index_node(compiler, &builder->node, 0);
    }
    builder = compiler->reached.first;
    for (; builder && compiler->status == STATUS_OK; builder = builder->next_in_queue) {
        if (builder->node.object) {
            index_members(builder->node.object);
        }
    }
}
