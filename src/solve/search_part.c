/* Remembers the value that was found for each shape of a member or an item. A shape that is met
 * again while its own search is under way is given no value. So the search of a recursive schema
 * must choose a branch that does not recurse, and always ends. */
#include "solve/search.h"

typedef struct {
    Text value;
    const SchemaNode *stuck_at;
    bool is_known;
    bool is_under_way;
} Solution;

/* Addresses are widened, so that a key takes the same steps on every platform. */
static void append_nodes(Buffer *key, const List *facets) {
    for (uint32_t index = 0; index <= facets->count; index++) {
        const Facet *facet = index < facets->count ? facets->items[index] : NULL;
        uint64_t address = facet ? (uintptr_t)facet->node : 0;
        buffer_append(key, (Text){(const char *)&address, sizeof address});
    }
}

static Solution *find_solution(Solver *solver, const Shape *shape, uint32_t variant) {
    Buffer *key = &solver->text;
    append_nodes(key, &shape->facets);
    append_nodes(key, &shape->avoided);
    buffer_append_unsigned(key, variant);
    Solution *solution = key->failed ? NULL : table_get(&solver->solutions, NULL, buffer_text(key));
    if (solution) {
        buffer_clear(key);
        return solution;
    }
    Text kept = solver_keep(solver, key);
    void **slot = kept.bytes ? table_slot(&solver->solutions, &solver->arena, NULL, kept) : NULL;
    if (!slot) {
        return NULL;
    }
    *slot = SOLVER_NEW(solver, Solution);
    return *slot;
}

static void solve(Solver *solver, const Shape *shape, uint32_t variant, Solution *solution) {
    size_t dead_ends = solver->dead_ends;
    solver->stuck_at = NULL;
    solution->is_under_way = true;
    solution->value = search_value(solver, shape, &(Demand){.variant = variant}, (Acceptor){0});
    solution->is_under_way = false;
    solution->stuck_at = solver->stuck_at;
    /* A search that was cut short by an outer one may succeed by itself. */
    solution->is_known = solution->value.bytes || solver->dead_ends == dead_ends;
}

Text search_part(Solver *solver, const Shape *shape, uint32_t variant) {
    const SchemaNode *stuck_before = solver->stuck_at;
    Solution *solution = solver_spend(solver, 4) ? find_solution(solver, shape, variant) : NULL;
    if (!solution) {
        return NO_TEXT;
    }
    if (solution->is_under_way) {
        solver->dead_ends++;
    } else if (!solution->is_known) {
        solve(solver, shape, variant, solution);
    }
    if (solution->value.bytes) {
        solver->stuck_at = stuck_before;
    } else if (solution->stuck_at) {
        solver->stuck_at = solution->stuck_at;
    } else if (shape->facets.count > 0) {
        solver->stuck_at = shape_node(shape, 0);
    }
    return solution->value;
}
