/* Follows what the schema asks of each open value.
 *
 * A goal is one schema that applies to one open value, or one union. Edges lead from a goal to
 * those that depend on it, of the same value or of the container around it. A goal that is lost
 * takes a life from each of them. A schema has one life and a union one for each branch, so the
 * first goal is lost exactly when no way through the unions is left.
 *
 * Invariant: a goal is lost only if no continuation of the text can meet it. Leaving a goal out is
 * therefore always safe. A closed scalar goes to the evaluator. So does a closed container, but
 * only for a goal that waits, because its parts have been checked already. */
#include "live/state.h"
#include "schema/in_place.h"

enum {
    MOST_GOALS_PER_VALUE = 1024,
    COMPARISONS_PER_STEP = 8
};

typedef struct {
    uint32_t parent;
    uint32_t previous; /* The same goal's edge before this one, as in Goal.last_edge. */
} Edge;

bool goals_are_checked(Watcher *watcher) {
    watcher->has_given_up |= steps_left(watcher) < 0;
    return watcher->state == WATCH_ALIVE && !watcher->has_given_up;
}

static void push_failing(Watcher *watcher, uint32_t index) {
    uint32_t *slot = WATCHER_PUSH(watcher, failing, uint32_t);
    if (slot) {
        *slot = index;
    }
}

void goals_fail(Watcher *watcher, uint32_t index) {
    Buffer *failing = &watcher->failing;
    push_failing(watcher, index);
    while (failing->length > 0) {
        failing->length -= sizeof index;
        index = BUFFER_ITEMS(failing, uint32_t)[BUFFER_COUNT(failing, uint32_t)];
        Goal *goal = goal_at(watcher, index);
        if (goal->lives == 0 || --goal->lives > 0) {
            continue;
        }
        for (uint32_t number = goal->last_edge; number > 0;) {
            Edge edge = BUFFER_ITEMS(&watcher->edges, Edge)[number - 1];
            push_failing(watcher, edge.parent);
            number = edge.previous;
        }
    }
    if (goal_at(watcher, 0)->lives == 0) {
        watcher_lose(watcher, LOSS_FORM);
    }
}

static void add_edge(Watcher *watcher, uint32_t child, uint32_t parent) {
    Goal *goal = goal_at(watcher, child);
    if (goal->lives == 0) {
        goals_fail(watcher, parent);
        return;
    }
    Edge *edge = WATCHER_PUSH(watcher, edges, Edge);
    if (edge) {
        *edge = (Edge){parent, goal->last_edge};
        goal->last_edge = (uint32_t)BUFFER_COUNT(&watcher->edges, Edge);
    }
}

/* Returns the new goal's index. If there is no room it returns 0, and the parent waits. */
static uint32_t add_goal(Watcher *watcher, uint32_t parent, Goal goal) {
    uint32_t index = goal_count(watcher);
    bool has_room = index - top_frame(watcher)->first_goal < MOST_GOALS_PER_VALUE;
    Goal *slot = has_room ? WATCHER_PUSH(watcher, goals, Goal) : NULL;
    if (!slot) {
        goal_at(watcher, parent)->waits = true;
        return 0;
    }
    *slot = goal;
    add_edge(watcher, index, parent);
    return index;
}

uint32_t goals_add_choice(Watcher *watcher, uint32_t parent, uint32_t lives) {
    const Goal *owner = goal_at(watcher, parent);
    return add_goal(
        watcher, parent,
        (Goal){.node = owner->node, .scope = owner->scope, .kind = GOAL_ANY, .lives = lives});
}

/* Equal scopes are one object, so that goals can be compared. A resource that is in the scope
 * already changes nothing, since the outermost one decides. */
static const DynamicScope *enter_scope(Watcher *watcher, const DynamicScope *outer,
                                       const Resource *resource) {
    for (const DynamicScope *scope = outer; scope; scope = scope->outer) {
        watcher->spent++;
        if (scope->resource == resource) {
            return outer;
        }
    }
    DynamicScope wanted = {resource, outer};
    DynamicScope *scope =
        table_get(&watcher->scopes, NULL, (Text){(const char *)&wanted, sizeof wanted});
    if (scope) {
        return scope;
    }
    void **slot = NULL;
    scope = ARENA_NEW(&watcher->arena, DynamicScope);
    if (scope) {
        *scope = wanted;
        Text key = {(const char *)scope, sizeof *scope};
        slot = table_slot(&watcher->scopes, &watcher->arena, NULL, key);
    }
    if (!slot) {
        watcher_lose(watcher, LOSS_NO_MEMORY);
        return outer;
    }
    *slot = scope;
    return scope;
}

/* Branches that lead to one schema share its goal. Otherwise a recursive union would multiply the
 * goals at each level. Returns 0 if there is none. */
static uint32_t find_goal(Watcher *watcher, const SchemaNode *node, const DynamicScope *scope) {
    uint32_t first = top_frame(watcher)->first_goal;
    watcher->spent += (goal_count(watcher) - first) / COMPARISONS_PER_STEP;
    for (uint32_t index = first; index < goal_count(watcher); index++) {
        const Goal *goal = goal_at(watcher, index);
        if (goal->node == node && goal->scope == scope && goal->kind == GOAL_SCHEMA) {
            return index;
        }
    }
    return 0;
}

/* Makes `parent` depend on the value on top fitting `schema`. */
static void require(Watcher *watcher, uint32_t parent, const SchemaNode *schema) {
    unsigned type = json_type(top_value(watcher));
    watcher->spent++;
    if (!(schema->admits & (type & JSON_NUMBER ? JSON_NUMBER : type))) {
        goals_fail(watcher, parent);
        return;
    }
    if (!(type & (JSON_CONTAINER | JSON_STRING)) || (type & schema->settled)) {
        return;
    }
    const SchemaNode *node = node_for(schema, type);
    const DynamicScope *scope = goal_at(watcher, parent)->scope;
    scope = node->enters_scope ? enter_scope(watcher, scope, node->resource) : scope;
    uint32_t shared = type & JSON_CONTAINER ? find_goal(watcher, node, scope) : 0;
    if (shared) {
        add_edge(watcher, shared, parent);
    } else {
        add_goal(watcher, parent, (Goal){.node = node, .scope = scope, .lives = 1});
    }
}

static void require_union(Watcher *watcher, uint32_t parent, const Union *choice, GoalKind kind) {
    uint32_t goal = choice->count > 0 ? goals_add_choice(watcher, parent, choice->count) : 0;
    if (goal == 0) {
        return;
    }
    goal_at(watcher, goal)->kind = kind;
    for (uint32_t index = 0; index < choice->count; index++) {
        require(watcher, goal, choice->branches[index].schema);
    }
}

static void expand_in_place(Watcher *watcher, uint32_t index, const SchemaNode *node) {
    const InPlaceRules *rules = node->in_place;
    InPlaceEdges edges = in_place_edges(node, FOLLOW_CONJUNCTS);
    while (in_place_edges_next(&edges)) {
        require(watcher, index, edges.target);
    }
    require_union(watcher, index, &rules->any_of, GOAL_ANY);
    require_union(watcher, index, &rules->one_of, GOAL_ONE);
    goal_at(watcher, index)->waits |=
        rules->negated || rules->condition || rules->dynamic_reference.dynamic_anchor.bytes;
}

static bool has_late_keywords(const SchemaNode *node, unsigned type) {
    if (node->enumeration || node->constant || node->has_unevaluated) {
        return true;
    }
    return type == JSON_OBJECT ? node->object && node->object->dependency_count > 0
                               : node->array && (node->array->unique || node->array->contains);
}

void goals_meet_demands(Watcher *watcher) {
    for (size_t index = 0; index < BUFFER_COUNT(&watcher->demands, Demand); index++) {
        Demand demand = BUFFER_ITEMS(&watcher->demands, Demand)[index];
        require(watcher, demand.goal, demand.schema);
    }
    unsigned type = json_type(top_value(watcher));
    watcher->characters = 0;
    for (uint32_t index = top_frame(watcher)->first_goal; index < goal_count(watcher); index++) {
        Goal *goal = goal_at(watcher, index);
        const SchemaNode *node = goal->node;
        if (goal->kind != GOAL_SCHEMA || !goals_are_checked(watcher)) {
            continue;
        }
        goal->waits |= has_late_keywords(node, type);
        if (type == JSON_STRING) {
            probes_add_for_string(watcher, index);
        }
        if (node->in_place) {
            expand_in_place(watcher, index, node);
        }
    }
}

/* Whether the evaluator refuses the value on top. Having no answer is no refusal. */
static bool is_refused(Watcher *watcher, const SchemaNode *node, const DynamicScope *scope) {
    const JsonValue *value = top_value(watcher);
    if ((value->tag & node->settled) || !goals_are_checked(watcher)) {
        return false;
    }
    Evaluator *evaluator = &watcher->evaluator;
    int64_t before = steps_left(watcher);
    evaluator->steps = before;
    evaluator->scope = scope;
    Outcome outcome = evaluate(evaluator, node, value);
    watcher->spent += before - evaluator->steps;
    watcher->has_given_up |= outcome > OUTCOME_INVALID;
    if (outcome == OUTCOME_NO_MEMORY) {
        watcher_lose(watcher, LOSS_NO_MEMORY);
    }
    return outcome == OUTCOME_INVALID;
}

static bool falls_short(const Goal *goal, const JsonValue *container) {
    if (json_is(container, JSON_ARRAY)) {
        return goal->node->array && container->length < goal->node->array->count.least;
    }
    const ObjectRules *rules = goal->node->object;
    return rules &&
           (goal->required < rules->required_count || container->length < rules->count.least);
}

/* Later goals mostly serve earlier ones, so they go first, and spare those the evaluator. */
static void close_container(Watcher *watcher) {
    for (uint32_t index = goal_count(watcher); index-- > top_frame(watcher)->first_goal;) {
        Goal *goal = goal_at(watcher, index);
        if (goal->lives == 0 || !goals_are_checked(watcher)) {
            continue;
        }
        bool waits = goal->waits || (goal->kind == GOAL_ONE && goal->lives > 1);
        if ((goal->kind == GOAL_SCHEMA && falls_short(goal, top_value(watcher))) ||
            (waits && is_refused(watcher, goal->node, goal->scope))) {
            goal->lives = 1;
            goals_fail(watcher, index);
        }
    }
}

static void close_scalar(Watcher *watcher) {
    for (size_t index = 0; index < BUFFER_COUNT(&watcher->demands, Demand); index++) {
        Demand demand = BUFFER_ITEMS(&watcher->demands, Demand)[index];
        const Goal *goal = goal_at(watcher, demand.goal);
        if (goal->lives > 0 && is_refused(watcher, demand.schema, goal->scope)) {
            goals_fail(watcher, demand.goal);
        }
    }
}

void goals_close(Watcher *watcher) {
    if (json_is(top_value(watcher), JSON_CONTAINER)) {
        close_container(watcher);
    } else if (goals_are_checked(watcher)) {
        close_scalar(watcher);
    }
    watcher->goals.length = top_frame(watcher)->first_goal * sizeof(Goal);
    watcher->edges.length = top_frame(watcher)->first_edge;
    buffer_clear(&watcher->probes);
}
