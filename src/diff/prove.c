/* Proves that every value of a side passes a node. Each keyword of the node must follow from what
 * is known of the value. Where that fails, the side is split into cases, by a union, a conditional
 * or the type, and each case is proved alone.
 *
 * Recursion is ended by induction on the value: a claim that is being proved may be assumed for a
 * member or an item, but never for the same value. Invariant: `true` is a proof, and `false` says
 * nothing, so every limit answers `false`.
 *
 * A claim that has failed is then explained by the same walk, which goes on past each failure and
 * looks for a witness to it. */
#include "diff/prover.h"

enum {
    MOST_DEPTH = 160,
    MOST_CONDITIONS_SPLIT = 3,
    MOST_SPLITS_EXPLAINED = 6,
    MOST_EXPLANATIONS = 4 /* Of one claim, which may show at one place and not at another. */
};

static Claim *find_claim(Prover *prover, const Side *side, const SchemaNode *node) {
    Solver *solver = &prover->solver;
    if (solver->steps < 0) {
        return NULL; /* A key can be long, and nothing would pay for it. */
    }
    const List *lists[] = {&side->shape.facets, &side->shape.avoided};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (uint32_t index = 0; index < lists[list]->count; index++) {
            memo_add_to_key(solver, ((const Facet *)lists[list]->items[index])->node);
        }
        memo_add_to_key(solver, NULL);
    }
    for (uint32_t index = 0; index < side->declarers.nodes.count; index++) {
        memo_add_to_key(solver, side->declarers.nodes.items[index]);
    }
    memo_add_to_key(solver, node);
    uint32_t rest[] = {side->kinds, side->shape.decisions.count, side->declarers.has_listed};
    buffer_append(&solver->text, (Text){(const char *)rest, sizeof rest});
    return memo_find(solver, &prover->inclusions);
}

static bool has_same(Prover *prover, const List *facets, const SchemaNode *node) {
    for (uint32_t index = 0; index < facets->count; index++) {
        if (nodes_are_same(prover, ((const Facet *)facets->items[index])->node, node)) {
            return true;
        }
    }
    return false;
}

static bool find_open_union(const Side *side, Decision *decision) {
    static const Keyword keywords[] = {KEYWORD_ONE_OF, KEYWORD_ANY_OF};
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        for (size_t kind = 0; kind < COUNT_OF(keywords); kind++) {
            *decision = (Decision){shape_facet(&side->shape, index), keywords[kind], 0, false};
            if (node_union(decision->owner->node, decision->keyword) &&
                !shape_has_decided(&side->shape, *decision)) {
                return true;
            }
        }
    }
    return false;
}

/* With `is_known`, only a conditional whose outcome the side already tells, which is then set. */
static bool find_open_condition(Prover *prover, const Side *side, bool is_known,
                                Decision *decision) {
    const Shape *shape = &side->shape;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const InPlaceRules *rules = shape_node(shape, index)->in_place;
        *decision = (Decision){shape_facet(shape, index), KEYWORD_IF, OPTION_THEN, false};
        if (!rules || !rules->condition || shape_has_decided(shape, *decision)) {
            continue;
        }
        if (!is_known || has_same(prover, &shape->facets, rules->condition)) {
            return true;
        }
        if (has_same(prover, &shape->avoided, rules->condition)) {
            decision->option = OPTION_ELSE;
            return true;
        }
    }
    return false;
}

static uint32_t count_conditions(const Shape *shape) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < shape->decisions.count; index++) {
        count += ((const Decision *)shape->decisions.items[index])->keyword == KEYWORD_IF;
    }
    return count;
}

static void need_case(Goal *goal, const Side *side) {
    if (goal->node) {
        goal_need(goal, side, goal->node);
    } else {
        goal->holds = prove(goal->prover, side, NULL);
    }
}

static void need_options(Goal *goal, Decision decision, uint32_t end) {
    for (; decision.option < end && goal_goes_on(goal); decision.option++) {
        Side decided = side_deciding(goal->prover, goal->side, decision);
        need_case(goal, &decided);
    }
}

static bool split_by_kind(Goal *goal) {
    static const unsigned groups[] = {JSON_OBJECT,  JSON_ARRAY,   JSON_STRING,
                                      KINDS_NUMBER, JSON_BOOLEAN, JSON_NULL};
    for (size_t index = 0; index < COUNT_OF(groups) && goal_goes_on(goal); index++) {
        Side narrower = side_fork(goal->side);
        narrower.kinds &= groups[index];
        if (narrower.kinds == goal->side->kinds) {
            return false;
        }
        need_case(goal, &narrower);
    }
    return true;
}

/* Makes the goal depend on each case of its side. Returns false if there is no way to split it. */
static bool split(Goal *goal) {
    const Side *side = goal->side;
    const SchemaNode *node = goal->node;
    Decision decision;
    solver_spend(&goal->prover->solver, side->shape.facets.count);
    if (find_open_condition(goal->prover, side, true, &decision)) {
        need_options(goal, decision, decision.option + 1);
        return true;
    }
    if (find_open_union(side, &decision)) {
        need_options(goal, decision, node_union(decision.owner->node, decision.keyword)->count);
        return true;
    }
    bool has_union = node && (node_union(node, KEYWORD_ANY_OF) || node_union(node, KEYWORD_ONE_OF));
    if ((has_union || !goal->place) && split_by_kind(goal)) {
        return true;
    }
    if (!goal->place && count_conditions(&side->shape) < MOST_CONDITIONS_SPLIT &&
        find_open_condition(goal->prover, side, false, &decision)) {
        need_options(goal, decision, OPTION_ELSE + 1);
        return true;
    }
    return false;
}

static void check_keywords(Goal *goal) {
    check_scalar_keywords(goal);
    if (goal->node->array && (goal->side->kinds & JSON_ARRAY) && goal_goes_on(goal)) {
        check_array_keywords(goal);
    }
    if (goal->node->object && (goal->side->kinds & JSON_OBJECT) && goal_goes_on(goal)) {
        check_object_keywords(goal);
    }
    if (goal->node->in_place && goal_goes_on(goal)) {
        check_in_place_keywords(goal);
    }
}

static bool prove_anew(Prover *prover, const Side *side, const SchemaNode *node) {
    Goal goal = {prover, side, node, NULL, true};
    if (check_listed_values(&goal)) {
        return goal.holds;
    }
    if (node) {
        check_keywords(&goal);
    } else {
        goal.holds = side_is_contradictory(prover, side);
    }
    if (goal.holds) {
        return true;
    }
    goal.holds = true;
    return split(&goal) ? goal.holds : node && prove(prover, side, NULL);
}

bool prove(Prover *prover, const Side *side, const SchemaNode *node) {
    if (side->kinds == 0 || (node && node->settled == JSON_ANY) ||
        (node && has_same(prover, &side->shape.facets, node))) {
        return true;
    }
    Claim *claim = prover->depth < MOST_DEPTH ? find_claim(prover, side, node) : NULL;
    if (!claim) {
        return false;
    }
    if (claim->state != CLAIM_OPEN) {
        return claim->state == CLAIM_TRUE ||
               (claim->state == CLAIM_ASSUMED && claim->level < prover->level);
    }
    memo_assume(&prover->inclusions, claim, prover->level);
    prover->depth++;
    bool holds = prove_anew(prover, side, node);
    prover->depth--;
    return memo_settle(&prover->solver, &prover->inclusions, claim, holds);
}

bool prove_of_part(Prover *prover, const Side *part, const SchemaNode *node) {
    prover->level++;
    bool holds = prove(prover, part, node);
    prover->level--;
    return holds;
}

void explain(Prover *prover, const Side *side, const SchemaNode *node, const Place *place) {
    Claim *claim = prover->depth < MOST_DEPTH ? find_claim(prover, side, node) : NULL;
    if (!claim || claim->explanations == MOST_EXPLANATIONS || claim->is_explained) {
        return;
    }
    size_t confirmations = prover->confirmations;
    claim->explanations++;
    claim->is_explained = true;
    prover->depth++;
    Goal goal = {prover, side, node, place, true};
    bool may_split = side->shape.decisions.count < MOST_SPLITS_EXPLAINED;
    if (!check_listed_values(&goal) && !(may_split && split(&goal))) {
        check_keywords(&goal);
    }
    prover->depth--;
    claim->is_explained = prover->confirmations > confirmations;
}

void goal_need(Goal *goal, const Side *side, const SchemaNode *node) {
    if (node && goal_goes_on(goal) && !prove(goal->prover, side, node)) {
        goal->holds = false;
        if (goal->place) {
            explain(goal->prover, side, node, goal->place);
        }
    }
}

void goal_need_of_part(Goal *goal, const Side *part, const SchemaNode *node, const JsonValue *name,
                       uint32_t index) {
    if (node && goal_goes_on(goal) && !prove_of_part(goal->prover, part, node)) {
        goal->holds = false;
        if (goal->place) {
            explain(goal->prover, part, node,
                    &(Place){goal->place, goal->side->shape, name, index});
        }
    }
}

void goal_fail(Goal *goal, Doubt doubt) {
    goal->holds = false;
    if (goal->place) {
        witness_search(goal, &doubt);
    }
}
