/* Generates cases: finds one valid document, and plans site after site from there. */
#include "cases/planner.h"

static const struct {
    const char *name;
    const char *text;
} gap_reasons[] = {
    [GAP_NOT_IN_EXAMPLE] = {"optional_property_not_in_example",
                            "it is within a member that the example lacks"},
    [GAP_NO_ROOM] = {"case_budget", "there was no room for its case"},
    [GAP_COUPLED] = {"coupled_constraints", "each value tried that breaks it breaks another too"},
    [GAP_OUT_OF_BUDGET] = {"candidate_budget", "the search ended before it came to this"},
    [GAP_NO_CANDIDATE] = {"no_isolated_candidate",
                          "no value was found that fails the schema for this alone"},
    [GAP_TOO_LARGE] = {"too_large", "its case would be too large"},
    [GAP_NO_VALID_VALUE] = {"no_valid_value", "no valid document was found that reaches it"},
};

const char *gap_reason_name(GapReason reason) {
    return gap_reasons[reason].name;
}

const char *gap_reason_text(GapReason reason) {
    return gap_reasons[reason].text;
}

static void plan_facet(Planner *planner, Site *site, const Facet *facet) {
    const SchemaNode *node = facet->node;
    plan_value_sets(planner, site, facet);
    if (node->number && (node->types & JSON_NUMBER)) {
        plan_number(planner, site, facet);
    }
    if (node->string && (node->types & JSON_STRING)) {
        plan_string(planner, site, facet);
    }
    if (node->array && (node->types & JSON_ARRAY)) {
        plan_array(planner, site, facet);
    }
    if (node->object && (node->types & JSON_OBJECT)) {
        plan_object(planner, site, facet);
    }
    if (node->in_place) {
        plan_in_place(planner, site, facet);
    }
    plan_type(planner, site, facet);
}

static void plan_own_value(Planner *planner, Site *site) {
    Trial trial = {.site = site, .topic = {.facet = site->lead}, .value = site->value};
    switch (site->lead->keyword) {
    case KEYWORD_NONE:
        try_valid(planner, trial, site->is_from_example ? "the example" : "a plain valid value");
        break;
    case KEYWORD_ANY_OF:
    case KEYWORD_ONE_OF:
        try_valid(planner, trial, "a value for this alternative");
        break;
    case KEYWORD_THEN:
    case KEYWORD_ELSE:
        try_valid(planner, trial, "the condition %s",
                  site->lead->keyword == KEYWORD_THEN ? "holds" : "does not hold");
        break;
    default:
        try_valid(planner, trial, "a plain valid value here");
        break;
    }
}

/* The facets of a site's own subschema; the others are context, or came with an earlier site. */
static bool stems_from(const Facet *facet, const Facet *lead) {
    while (facet->is_implied) {
        facet = facet->parent;
    }
    return facet->node == lead->node && !facet->is_context;
}

static void plan_site(Planner *planner, Site *site) {
    Solver *solver = &planner->solver;
    site->parts = parts_split(solver, site->value);
    site->shape = shape_fork(&site->goal);
    shape_follow(solver, &site->shape, solver_read(solver, site->value));
    bool is_root = site->lead->keyword == KEYWORD_NONE;
    if (is_root) {
        plan_own_value(planner, site);
    }
    for (uint32_t index = 0; index < site->goal.facets.count; index++) {
        const Facet *facet = shape_facet(&site->goal, index);
        NodeVisits *visits = planner_visits(planner, facet->node);
        if (!visits || !stems_from(facet, site->lead)) {
            continue;
        }
        if (!planner_wants(planner, facet->node)) {
            plan_reused_type(planner, site, facet);
            continue;
        }
        *visits = (NodeVisits){.count = visits->count + 1, .has_gap = !site->value.bytes};
        plan_facet(planner, site, facet);
    }
    if (!is_root) {
        plan_own_value(planner, site);
    }
}

static Text find_first_value(Planner *planner, const Facet *root, CaseSet *set) {
    Solver *solver = &planner->solver;
    const JsonValue *example = planner->options->example;
    if (example) {
        bool is_valid = solver_accepts(solver, planner->root, example);
        set->outcome = is_valid ? CASES_MADE : CASES_EXAMPLE_INVALID;
        return is_valid ? solver_write_value(solver, example) : NO_TEXT;
    }
    Shape shape = {0};
    shape_add(solver, &shape, root);
    Text value = search_part(solver, &shape, 0);
    if (!value.bytes) {
        set->outcome = CASES_NO_VALID_VALUE;
        set->stuck_at = solver->stuck_at ? solver->stuck_at : planner->root;
    }
    return value;
}

static void plan(Planner *planner, CaseSet *set) {
    const Facet *root = facet_make(&planner->solver, NULL, KEYWORD_NONE, planner->root);
    Text value = root ? find_first_value(planner, root, set) : NO_TEXT;
    if (!value.bytes) {
        return;
    }
    planner->candidates_checked = 1;
    site_enter_root(planner, root, value);
    for (uint32_t next = 0; next < planner->sites.count; next++) {
        if (solver_failed(&planner->solver)) {
            return;
        }
        plan_site(planner, (Site *)planner->sites.items[next]);
    }
    planner_fill_set(planner, set);
}

Status cases_generate(CaseSet *set, const Schema *schema, const SchemaNode *root,
                      const CaseOptions *options) {
    const Allocator *allocator = schema->arena.allocator;
    *set = (CaseSet){.arena = arena_make(allocator)};
    SolverOptions solving = {options->asserts_formats, options->most_size};
    Planner planner = {.solver = solver_make(schema, &solving),
                       .root = root,
                       .options = options,
                       .document = buffer_make(allocator),
                       .description = buffer_make(allocator),
                       .paths = path_index_make(allocator)};
    plan(&planner, set);
    set->candidates_checked = planner.candidates_checked;
    set->ran_out |= set->outcome != CASES_MADE && !planner_has_budget(&planner);
    bool has_failed = solver_failed(&planner.solver) || set->arena.failed;
    solver_free(&planner.solver);
    buffer_free(&planner.document);
    buffer_free(&planner.description);
    path_index_free(&planner.paths);
    return has_failed ? STATUS_NO_MEMORY : STATUS_OK;
}

void cases_free(CaseSet *set) {
    arena_free(&set->arena);
}
