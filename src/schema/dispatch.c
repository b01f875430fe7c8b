/* What the type of a value says about how to check it: which one subschema decides, and whether a
 * container can be checked as it is read. */
#include "schema/compiler.h"
#include "schema/in_place.h"

/* The subschemas that may refuse a value of one type. */
typedef struct {
    unsigned type;
    uint32_t count;
    const SchemaNode *last;
} Deciders;

enum {
    SEVERAL = 2,
    MOST_STRING_BRANCHES = 32
};

static void add_decider(Deciders *deciders, const SchemaNode *node) {
    if (node && !(node->settled & deciders->type)) {
        deciders->count++;
        deciders->last = node;
    }
}

/* A union in which one branch admits the type is just that branch. */
static void add_union(Deciders *deciders, const Union *choice) {
    uint32_t admitting = 0;
    for (uint32_t index = 0; index < choice->count; index++) {
        const SchemaNode *branch = choice->branches[index].schema;
        if (branch->admits & deciders->type) {
            admitting++;
            add_decider(deciders, branch);
        }
    }
    deciders->count += choice->count > 0 && admitting != 1 ? SEVERAL : 0;
}

static const SchemaNode *sole_decider(const SchemaNode *node, unsigned type) {
    const InPlaceRules *rules = node->in_place;
    Deciders deciders = {.type = type};
    InPlaceEdges edges = in_place_edges(node, FOLLOW_CONJUNCTS);
    while (in_place_edges_next(&edges)) {
        add_decider(&deciders, edges.target);
    }
    add_union(&deciders, &rules->any_of);
    add_union(&deciders, &rules->one_of);
    return deciders.count == 1 ? deciders.last : NULL;
}

static void index_in_place(SchemaNode *node) {
    const InPlaceRules *rules = node->in_place;
    if (rules->negated || rules->condition || rules->dynamic_reference.dynamic_anchor.bytes) {
        return;
    }
    unsigned open_types = node->types & node->admits & ~node->settled & ~node_ruled_types(node);
    for (unsigned bit = 0; bit < JSON_TYPE_COUNT; bit++) {
        const SchemaNode *decider = open_types & 1U << bit ? sole_decider(node, 1U << bit) : NULL;
        node->by_type[bit] = decider ? decider->by_type[bit] : node;
    }
}

/* A skim may count a name twice if it comes twice, so it can't check a minimum above one. */
static bool members_stand_alone(const ObjectRules *rules) {
    return rules && rules->dependency_count == 0 && rules->count.least <= 1 &&
           rules->required_count <= MOST_REQUIRED_BITS;
}

static bool items_stand_alone(const ArrayRules *rules) {
    return rules && !rules->contains && !(rules->unique && rules->prefix.count > 0);
}

static NameTable sole_strings(const SchemaNode *node) {
    const ValueSet *set = node->enumeration ? node->enumeration : node->constant;
    bool is_sole = set && !(node->enumeration && node->constant) && (node->types & JSON_STRING) &&
                   !node->string && !node->in_place;
    return is_sole ? set->strings : (NameTable){0};
}

static void index_string_rules(SchemaNode *node) {
    const StringRules *rules = node->string;
    if (!rules || node->in_place || node->enumeration || node->constant ||
        !(node->types & JSON_STRING) || (rules->format && rules->format_always_asserts)) {
        return;
    }
    if (rules->pattern.regex) {
        bool is_sole = !rules->format && rules->length.least == 0 && rules->length.most == NO_MOST;
        node->sole_pattern = is_sole ? &rules->pattern : NULL;
        return;
    }
    node->has_format = rules->format != NULL;
    /* A code point takes one to four bytes. */
    uint64_t least = rules->length.least > 0 ? (uint64_t)rules->length.least * 4 - 3 : 0;
    if (least < rules->length.most) {
        node->sure_least_bytes = (uint32_t)least;
        node->sure_byte_counts = rules->length.most - (uint32_t)least;
    }
}

static const Union *string_union(const SchemaNode *node) {
    const InPlaceRules *rules = node->in_place;
    if (!(node->types & JSON_STRING) || node->string || rules->reference.target ||
        rules->dynamic_reference.target || rules->negated || rules->condition ||
        rules->all_of.count > 0 || (rules->any_of.count > 0) == (rules->one_of.count > 0)) {
        return NULL;
    }
    const Union *choice = rules->any_of.count > 0 ? &rules->any_of : &rules->one_of;
    bool is_plain = choice->count <= MOST_STRING_BRANCHES && !choice->by_constant;
    for (uint32_t index = 0; is_plain && index < choice->count; index++) {
        const SchemaNode *branch = choice->branches[index].schema;
        is_plain = !(branch->admits & ~branch->settled & JSON_STRING) ||
                   !node_for(branch, JSON_STRING)->in_place;
    }
    return is_plain ? choice : NULL;
}

/* With the answers of the node that decides, a skim has one load less to wait for. */
static void copy_string_index(SchemaNode *node, const SchemaNode *decider) {
    node->sole_strings = decider->sole_strings;
    node->sole_pattern = decider->sole_pattern;
    node->sure_least_bytes = decider->sure_least_bytes;
    node->sure_byte_counts = decider->sure_byte_counts;
    node->has_format = decider->has_format;
}

void compiler_index_by_type(SchemaNode *node) {
    index_string_rules(node);
    node->sole_strings = sole_strings(node);
    if (node->enters_scope || node->has_unevaluated || node->enumeration || node->constant) {
        return;
    }
    if (node->in_place) {
        index_in_place(node);
        copy_string_index(node, node_for(node, JSON_STRING));
        node->string_union = string_union(node);
        return;
    }
    node->skims = node->types & ((members_stand_alone(node->object) ? JSON_OBJECT : 0) |
                                 (items_stand_alone(node->array) ? JSON_ARRAY : 0));
}
