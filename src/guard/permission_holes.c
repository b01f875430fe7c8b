/* Finds the slip that makes an `allow` rule admit more than it seems to. In JSON Schema,
 * {"properties": {"amount": {"maximum": 100}}} holds for "9000", and for no amount at all. */
#include "guard/permissions.h"

enum {
    MOST_DEPTH = 32,
    MOST_VISITS = 100000
};

/* The schemas that apply to one value, innermost first. The links live on the stack. */
typedef struct Context {
    const SchemaNode *node;
    const struct Context *outer;
} Context;

typedef struct {
    const SchemaNode *hole;
    const char *reason;
    size_t visits;
} Search;

static bool has_typed_bounds(const SchemaNode *node) {
    return node->number || node->string || node->array || node->object;
}

static bool is_bounded(const SchemaNode *node) {
    node = node->shortcut;
    return has_typed_bounds(node) || node->enumeration || node->constant ||
           (node->in_place && node->settled != node->admits);
}

/* What a schema says of types, with those that must hold wherever it does. */
typedef struct {
    unsigned ruled; /* The types that have bounds. */
    bool is_chosen; /* By `type`, `enum` or `const`. */
} Typing;

static void gather_typing(Search *search, Typing *typing, const SchemaNode *node, unsigned depth) {
    if (!node || depth == MOST_DEPTH || search->visits++ >= MOST_VISITS) {
        return;
    }
    typing->ruled |= node_ruled_types(node);
    typing->is_chosen |= node->types != JSON_ANY || node->enumeration || node->constant;
    const InPlaceRules *rules = node->in_place;
    gather_typing(search, typing, rules ? rules->reference.target : NULL, depth + 1);
    for (uint32_t index = 0; rules && index < rules->all_of.count; index++) {
        gather_typing(search, typing, rules->all_of.nodes[index], depth + 1);
    }
}

/* Whether some types pass its bounds unseen, where no `type` chose them. A `not` says what is to be
 * kept out, so it is no such bound itself. */
static bool lets_other_types_by(Search *search, const SchemaNode *node) {
    Typing typing = {0, false};
    gather_typing(search, &typing, node, 0);
    const InPlaceRules *rules = node->shortcut->in_place;
    bool has_union = rules && rules->any_of.count + rules->one_of.count > 0;
    if (typing.ruled && !typing.is_chosen && !has_union) {
        return node->admits & ~(typing.ruled | JSON_NULL);
    }
    return is_bounded(node) && node->admits == JSON_ANY && node->settled != 0 &&
           !(rules && rules->negated);
}

static bool requires_directly(const SchemaNode *node, const JsonValue *name) {
    const InPlaceRules *rules = node->in_place;
    bool is_required = node_requires(node->shortcut, name);
    for (uint32_t index = 0; rules && index < rules->all_of.count; index++) {
        is_required |= node_requires(rules->all_of.nodes[index]->shortcut, name);
    }
    return is_required || (rules && rules->reference.target &&
                           node_requires(rules->reference.target->shortcut, name));
}

static bool is_required(const Context *context, const JsonValue *name) {
    while (context && !requires_directly(context->node, name)) {
        context = context->outer;
    }
    return context;
}

static void search_schema(Search *search, const SchemaNode *node, const Context *outer,
                          unsigned depth);

static void search_part(Search *search, const SchemaNode *part, unsigned depth) {
    if (!part || search->hole) {
        return;
    }
    if (lets_other_types_by(search, part)) {
        *search = (Search){part,
                           "this is bounded but has no \"type\", so a value of another type, "
                           "such as \"9000\" for a number, would be allowed",
                           0};
    }
    search_schema(search, part, NULL, depth);
}

static void search_members(Search *search, const Context *context, unsigned depth) {
    const ObjectRules *rules = context->node->object;
    search_part(search, rules->additional, depth);
    search_part(search, rules->unevaluated, depth);
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        search_part(search, rules->patterns[index].schema, depth);
    }
    for (uint32_t index = 0; index < rules->dependency_count; index++) {
        search_schema(search, rules->dependencies[index].schema, context, depth);
    }
    if (!rules->properties) {
        return;
    }
    JSON_EACH_MEMBER(name, rules->properties) {
        const SchemaNode *member = node_property(context->node, name);
        if (!search->hole && is_bounded(member) && !is_required(context, name)) {
            *search = (Search){member,
                               "this member is bounded but not in \"required\", so a call "
                               "without it would be allowed",
                               0};
        }
        search_part(search, member, depth);
    }
}

static void search_items(Search *search, const ArrayRules *rules, unsigned depth) {
    for (uint32_t index = 0; index < rules->prefix.count; index++) {
        search_part(search, rules->prefix.nodes[index], depth);
    }
    search_part(search, rules->items, depth);
    search_part(search, rules->items ? NULL : rules->contains, depth);
    search_part(search, rules->unevaluated, depth);
}

static void search_union(Search *search, const Union *choice, const Context *context,
                         unsigned depth) {
    for (uint32_t index = 0; index < choice->count; index++) {
        search_schema(search, choice->branches[index].schema, context, depth);
    }
}

static void search_schema(Search *search, const SchemaNode *node, const Context *outer,
                          unsigned depth) {
    if (!node || search->hole || depth++ == MOST_DEPTH || search->visits++ >= MOST_VISITS) {
        return;
    }
    Context context = {node, outer};
    if (node->object) {
        search_members(search, &context, depth);
    }
    if (node->array) {
        search_items(search, node->array, depth);
    }
    const InPlaceRules *rules = node->in_place;
    if (!rules) {
        return;
    }
    search_schema(search, rules->reference.target, &context, depth);
    search_schema(search, rules->then_schema, &context, depth);
    search_schema(search, rules->else_schema, &context, depth);
    for (uint32_t index = 0; index < rules->all_of.count; index++) {
        search_schema(search, rules->all_of.nodes[index], &context, depth);
    }
    search_union(search, &rules->any_of, &context, depth);
    search_union(search, &rules->one_of, &context, depth);
}

const SchemaNode *permissions_find_hole(const SchemaNode *arguments, const char **reason) {
    Search search = {0};
    search_schema(&search, arguments, NULL, 0);
    *reason = search.reason;
    return search.hole;
}
