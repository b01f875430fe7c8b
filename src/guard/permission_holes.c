/* Finds the slip that makes an `allow` rule admit more than it seems to. In JSON Schema,
 * {"properties": {"amount": {"maximum": 100}}} holds for "9000", and for no amount at all.
 *
 * The search goes depth first. It enters the schema of each member or item once, and from there
 * follows the subschemas that apply in place, keeping the way back: a `required` anywhere on that
 * way also holds here. Invariant: a rule is called sound only if all of it was searched. Reaching a
 * cap, or a reference whose target depends on the call, counts as a hole. */
#include "guard/permissions.h"

#include "base/table.h"
#include "schema/in_place.h"

enum {
    MOST_DEPTH = 200,
    MOST_VISITS = 100000
};

static const char untyped_reason[] = "this is bounded but has no \"type\", so a value of another "
                                     "type, such as \"9000\" for a number, would be allowed";
static const char wide_type_reason[] =
    "this \"type\" admits values that its bounds don't speak of, such as \"9000\" beside a "
    "\"maximum\"; bound each type, or leave it out";
static const char format_reason[] =
    "assay knows no such format, so any value would be allowed; use a known one, or \"pattern\"";
static const char optional_reason[] =
    "this member is bounded but not in \"required\", so a call without it would be allowed";
static const char scoped_reason[] =
    "the target of this dynamic reference depends on the way to it, so the rule can't be searched "
    "for bounds that a call could avoid; use \"$ref\"";
static const char too_large_reason[] = "this rule is too large or too deep to search for bounds "
                                       "that a call could avoid; split it into simpler rules";

/* The schemas that apply to one value, innermost first. The links live on the stack. */
typedef struct Context {
    const SchemaNode *node;
    const struct Context *outer;
} Context;

typedef struct {
    PermissionHole hole; /* The first that was found, which ends the search. */
    size_t visits;
    Arena arena;
    Table searched_parts; /* By node. */
    bool is_out_of_memory;
} HoleSearch;

static void report(HoleSearch *search, const SchemaNode *node, const char *reason) {
    if (!search->hole.node) {
        search->hole = (PermissionHole){node, reason};
    }
}

/* Counts a visit, and returns whether the search goes on. */
static bool visit(HoleSearch *search, const SchemaNode *node) {
    if (search->visits++ >= MOST_VISITS) {
        report(search, node, too_large_reason);
    }
    return !search->hole.node && !search->is_out_of_memory;
}

static const SchemaNode *next_conjunct(HoleSearch *search, InPlaceWalk *walk) {
    const SchemaNode *node = in_place_walk_next(walk);
    if (!node && walk->is_cut_short) {
        report(search, walk->nodes[0], too_large_reason);
    }
    return node && visit(search, node) ? node : NULL;
}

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
    bool is_typed;  /* By `type`. */
    bool is_listed; /* By `enum` or `const`. */
} Typing;

static NEVER_INLINE Typing gather_typing(HoleSearch *search, const SchemaNode *start,
                                         unsigned follows) {
    Typing typing = {0};
    InPlaceWalk walk;
    in_place_walk_begin(&walk, start, follows);
    for (const SchemaNode *node; (node = next_conjunct(search, &walk));) {
        typing.ruled |= node_ruled_types(node);
        typing.is_typed |= node->types != JSON_ANY;
        typing.is_listed |= node->enumeration || node->constant;
    }
    return typing;
}

/* Whether some types pass its bounds unseen, where no `type` chose them. A `not` says what is to be
 * kept out, so it is no such bound itself. */
static bool lets_other_types_by(HoleSearch *search, const SchemaNode *node) {
    Typing typing = gather_typing(search, node, FOLLOW_CONJUNCTS);
    const InPlaceRules *rules = node->shortcut->in_place;
    bool has_union = rules && rules->any_of.count + rules->one_of.count > 0;
    if (typing.ruled && !typing.is_typed && !typing.is_listed && !has_union) {
        return node->admits & ~(typing.ruled | JSON_NULL);
    }
    return is_bounded(node) && node->admits == JSON_ANY && node->settled != 0 &&
           !(rules && rules->negated);
}

/* Whether it has bounds, and yet admits a type of which neither they nor any branch's speak. Null
 * is spared, as the usual way to say that there is no value. */
static bool admits_unbounded_type(HoleSearch *search, const SchemaNode *node) {
    if (!gather_typing(search, node, FOLLOW_CONJUNCTS).ruled) {
        return false;
    }
    Typing typing = gather_typing(search, node, FOLLOW_UNIONS | FOLLOW_THEN_ELSE);
    return !typing.is_listed && (node->admits & ~(typing.ruled | JSON_NULL));
}

static bool has_unknown_format(const SchemaNode *node) {
    return node_keyword(node, KEYWORD_FORMAT) && !(node->string && node->string->format);
}

static NEVER_INLINE bool is_required(HoleSearch *search, const Context *context,
                                     const JsonValue *name) {
    InPlaceWalk walk;
    for (; context; context = context->outer) {
        in_place_walk_begin(&walk, context->node, FOLLOW_CONJUNCTS);
        for (const SchemaNode *node; (node = next_conjunct(search, &walk));) {
            if (node_requires(node, name)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_in_context(const Context *context, const SchemaNode *node) {
    while (context && context->node != node) {
        context = context->outer;
    }
    return context;
}

static void search_schema(HoleSearch *search, const SchemaNode *node, const Context *outer,
                          unsigned depth);

/* For the schema of a member or an item, on which no outer schema has a bearing. */
static void search_part(HoleSearch *search, const SchemaNode *part, unsigned depth) {
    if (!part || search->hole.node) {
        return;
    }
    void **searched = table_slot(&search->searched_parts, &search->arena, part, TEXT(""));
    search->is_out_of_memory |= !searched;
    if (!searched || *searched) {
        return;
    }
    *searched = search;
    if (lets_other_types_by(search, part)) {
        report(search, part, untyped_reason);
    } else if (admits_unbounded_type(search, part)) {
        report(search, part, wide_type_reason);
    }
    search_schema(search, part, NULL, depth);
}

static void search_members(HoleSearch *search, const Context *context, unsigned depth) {
    const ObjectRules *rules = context->node->object;
    search_part(search, rules->additional, depth);
    search_part(search, rules->unevaluated, depth);
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        search_part(search, rules->patterns[index].schema, depth);
    }
    if (!rules->properties) {
        return;
    }
    JSON_EACH_MEMBER(name, rules->properties) {
        const SchemaNode *member = node_property(context->node, name);
        if (is_bounded(member) && !is_required(search, context, name)) {
            report(search, member, optional_reason);
        }
        search_part(search, member, depth);
    }
}

static void search_items(HoleSearch *search, const ArrayRules *rules, unsigned depth) {
    for (uint32_t index = 0; index < rules->prefix.count; index++) {
        search_part(search, rules->prefix.nodes[index], depth);
    }
    search_part(search, rules->items, depth);
    search_part(search, rules->items ? NULL : rules->contains, depth);
    search_part(search, rules->unevaluated, depth);
}

static void search_schema(HoleSearch *search, const SchemaNode *node, const Context *outer,
                          unsigned depth) {
    if (depth++ == MOST_DEPTH) {
        report(search, node, too_large_reason);
    }
    if (!visit(search, node) || is_in_context(outer, node)) {
        return;
    }
    if (has_unknown_format(node)) {
        report(search, node, format_reason);
    }
    if (outer && node->types != JSON_ANY && admits_unbounded_type(search, node)) {
        report(search, node, wide_type_reason);
    }
    Context context = {node, outer};
    if (node->object) {
        search_members(search, &context, depth);
    }
    if (node->array) {
        search_items(search, node->array, depth);
    }
    InPlaceEdges edges =
        in_place_edges(node, FOLLOW_SCOPED | FOLLOW_UNIONS | FOLLOW_THEN_ELSE | FOLLOW_DEPENDENTS);
    while (!search->hole.node && in_place_edges_next(&edges)) {
        if (edges.is_scoped) {
            report(search, node, scoped_reason);
        }
        search_schema(search, edges.target, &context, depth);
    }
}

Status permissions_find_hole(const Allocator *allocator, const SchemaNode *arguments,
                             PermissionHole *hole) {
    HoleSearch search = {.arena = arena_make(allocator)};
    search_schema(&search, arguments, NULL, 0);
    arena_free(&search.arena);
    *hole = search.hole;
    return search.is_out_of_memory ? STATUS_NO_MEMORY : STATUS_OK;
}
