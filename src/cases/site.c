/* A site is a place in a valid document at which other values are tried. This writes the whole
 * document around such a value, and makes the sites of members, items and branches. */
#include "cases/planner.h"

#include "json/pointer.h"

enum {
    MOST_VISITS = 3,
    MOST_CANDIDATES = 400000
};

NodeVisits *planner_visits(Planner *planner, const SchemaNode *node) {
    Solver *solver = &planner->solver;
    void **slot = table_slot(&planner->visits, &solver->arena, node, TEXT(""));
    if (slot && !*slot) {
        *slot = SOLVER_NEW(solver, NodeVisits);
    }
    return slot ? *slot : NULL;
}

bool planner_wants(Planner *planner, const SchemaNode *node) {
    const NodeVisits *visits = planner_visits(planner, node);
    return visits && (visits->count == 0 || (visits->has_gap && visits->count < MOST_VISITS &&
                                             planner_has_budget(planner)));
}

bool planner_has_budget(const Planner *planner) {
    return planner->solver.steps >= 0 && !planner->is_out_of_candidates;
}

/* Fills from both ends at once, so that a deep site takes no stack. */
size_t site_write_document(Buffer *out, const Site *site, Text value) {
    size_t offset = 0;
    for (const Site *level = site; level->outer; level = level->outer) {
        offset += level->before.length;
    }
    size_t start = out->length;
    if (!buffer_extend(out, offset)) {
        return 0;
    }
    buffer_append(out, value);
    size_t end = start + offset;
    for (const Site *level = site; level->outer && !out->failed; level = level->outer) {
        end -= level->before.length;
        memcpy(out->bytes + end, level->before.bytes, level->before.length);
        buffer_append(out, level->after);
    }
    return offset;
}

void site_write_pointer(Buffer *out, const Site *site) {
    size_t depth = 0;
    for (const Site *level = site; level->outer; level = level->outer) {
        depth++;
    }
    while (depth-- > 0) {
        const Site *level = site;
        for (size_t step = 0; step < depth; step++) {
            level = level->outer;
        }
        if (level->name) {
            pointer_append_name(out, json_text(level->name));
        } else if (!level->is_name) {
            pointer_append_index(out, level->index);
        }
    }
}

const JsonValue *site_read_document(Planner *planner, const Site *site, Text value,
                                    const JsonValue **at) {
    Solver *solver = &planner->solver;
    uint32_t most = planner->options->most_candidates;
    planner->is_out_of_candidates |= planner->candidates_checked >= (most ? most : MOST_CANDIDATES);
    if (!value.bytes || !site->is_reached || !planner_has_budget(planner)) {
        return NULL;
    }
    planner->candidates_checked++;
    buffer_clear(&planner->document);
    size_t offset = site_write_document(&planner->document, site, value);
    solver->is_out_of_memory |= planner->document.failed;
    const JsonValue *root =
        planner->document.failed ? NULL : solver_read(solver, buffer_text(&planner->document));
    if (!root || solver->document.duplicate_count > 0) {
        return NULL;
    }
    *at = root;
    while (*at + 1 < json_next(root) && json_offset(&solver->document, *at) < offset) {
        ++*at;
    }
    return root;
}

bool site_accepts(Planner *planner, const Site *site, Text value) {
    const JsonValue *at = NULL;
    const JsonValue *document = site_read_document(planner, site, value, &at);
    return solver_accepts(&planner->solver, planner->root, document);
}

typedef struct {
    Planner *planner;
    const Site *site;
} Place;

static bool takes_if_valid(void *context, Text value) {
    const Place *place = context;
    return site_accepts(place->planner, place->site, value);
}

Text site_search(Planner *planner, const Site *site, const Shape *shape, const Demand *demand) {
    if (!site->is_reached || !planner_has_budget(planner)) {
        return NO_TEXT;
    }
    Place place = {planner, site};
    Demand narrowed = *demand;
    narrowed.types = site->is_name ? JSON_STRING : demand->types;
    return search_value(&planner->solver, shape, &narrowed, (Acceptor){takes_if_valid, &place});
}

Text site_container(Planner *planner, const Site *site, const Demand *demand) {
    const Parts *parts = &site->parts;
    if (parts->type == demand->types && parts->list.count >= demand->size.least &&
        (!demand->member || parts_find(&planner->solver, parts, demand->member) != NO_PART)) {
        return site->value;
    }
    return site->value.bytes ? site_search(planner, site, &site->goal, demand) : NO_TEXT;
}

static void queue_site(Planner *planner, Site site) {
    Site *copy = SOLVER_NEW(&planner->solver, Site);
    if (list_add(&planner->solver, &planner->sites, copy)) {
        *copy = site;
    }
}

void site_enter_root(Planner *planner, const Facet *root, Text value) {
    Site site = {.lead = root,
                 .value = value,
                 .is_from_example = planner->options->example,
                 .is_reached = true};
    shape_add(&planner->solver, &site.goal, root);
    queue_site(planner, site);
}

static GapReason reason_within(const Site *site) {
    return site->value.bytes ? GAP_NO_VALID_VALUE : site->reason;
}

/* The lead comes first, so that it is not taken for context that happens to name the same node. */
static Site begin_part(Planner *planner, const Site *site, const Facet *lead) {
    Site part = {.outer = site, .lead = lead, .reason = reason_within(site)};
    shape_add(&planner->solver, &part.goal, lead);
    return part;
}

/* What else applies to the part is planned for by its own lead, at a site of its own. */
static void add_context(Planner *planner, Site *part, Shape context) {
    for (uint32_t index = 0; index < context.facets.count; index++) {
        const Facet *facet = shape_facet(&context, index);
        Facet *copy = facet->is_implied ? NULL : SOLVER_NEW(&planner->solver, Facet);
        if (copy) {
            *copy = *facet;
            copy->is_context = true;
            shape_add(&planner->solver, &part->goal, copy);
        }
    }
}

static Shape shape_around(Planner *planner, const Site *site, Text container) {
    if (container.bytes == site->value.bytes) {
        return site->shape;
    }
    Shape shape = shape_fork(&site->goal);
    shape_follow(&planner->solver, &shape, solver_read(&planner->solver, container));
    return shape;
}

/* Sets the part within a container's text. Returns the value that it has there. */
static Text place_part(Planner *planner, Site *part, Text container) {
    const Site *site = part->outer;
    Parts parts = container.bytes == site->value.bytes ? site->parts
                                                       : parts_split(&planner->solver, container);
    uint32_t index = part->name ? parts_find(&planner->solver, &parts, part->name) : part->index;
    if (index >= parts.list.count) {
        return NO_TEXT;
    }
    const Part *found = parts_at(&parts, index);
    part->before = text_slice(container, 0, found->offset);
    part->after = text_from(container, found->offset + found->value.length);
    part->is_reached = true;
    part->is_from_example = site->is_from_example && container.bytes == site->value.bytes;
    return found->value;
}

static Text with_member(Planner *planner, const Parts *parts, const JsonValue *name, Text value) {
    Parts changed = parts_with(&planner->solver, parts, name, value);
    return parts_join(&planner->solver, &changed);
}

/* Adding the member to the site's own value keeps what the example or a decision put there. */
static Text container_with_member(Planner *planner, const Site *site, const JsonValue *name) {
    Solver *solver = &planner->solver;
    if (site->parts.type == JSON_OBJECT && parts_find(solver, &site->parts, name) == NO_PART) {
        Shape shape = shape_of_member(solver, &site->shape, name);
        Text value = search_part(solver, &shape, 0);
        Text container = value.bytes ? with_member(planner, &site->parts, name, value) : NO_TEXT;
        if (site_accepts(planner, site, container)) {
            return container;
        }
    }
    return site_container(planner, site, &(Demand){.types = JSON_OBJECT, .member = name});
}

static bool is_barred(const Planner *planner, const Site *site, const Facet *lead) {
    return planner->options->stays_within_example && site->is_from_example &&
           !node_is_false(lead->node);
}

static void place_member(Planner *planner, Site *part) {
    const Site *site = part->outer;
    Text container = node_is_false(part->lead->node)
                         ? NO_TEXT
                         : container_with_member(planner, site, part->name);
    if (container.bytes) {
        part->value = place_part(planner, part, container);
    } else {
        /* No value will do, but one may still break exactly one keyword. */
        Parts parts = parts_split(&planner->solver,
                                  site_container(planner, site, &(Demand){.types = JSON_OBJECT}));
        container = parts.type ? with_member(planner, &parts, part->name, TEXT("null")) : NO_TEXT;
        place_part(planner, part, container);
    }
    Shape shape = part->value.bytes ? shape_around(planner, site, container) : site->shape;
    add_context(planner, part, shape_of_member(&planner->solver, &shape, part->name));
}

void site_enter_member(Planner *planner, const Site *site, const Facet *lead,
                       const JsonValue *name) {
    if (!lead || !planner_wants(planner, lead->node)) {
        return;
    }
    Site part = begin_part(planner, site, lead);
    part.name = name ? name : solver_name(&planner->solver, TEXT("*"));
    if (name && is_barred(planner, site, lead) &&
        parts_find(&planner->solver, &site->parts, name) == NO_PART) {
        part.reason = GAP_NOT_IN_EXAMPLE;
    } else if (name && site->value.bytes) {
        place_member(planner, &part);
    }
    queue_site(planner, part);
}

/* An array that has the items before `index`, and null there. */
static Text array_up_to(Planner *planner, const Site *site, uint32_t index) {
    Demand demand = {.types = JSON_ARRAY, .has_size = true, .size = {index, index}};
    Parts parts = parts_split(&planner->solver, site_search(planner, site, &site->goal, &demand));
    bool is_made = parts.type && parts_add(&planner->solver, &parts, NULL, TEXT("null"));
    return is_made ? parts_join(&planner->solver, &parts) : NO_TEXT;
}

void site_enter_item(Planner *planner, const Site *site, const Facet *lead, uint32_t index) {
    if (!lead || !planner_wants(planner, lead->node)) {
        return;
    }
    Site part = begin_part(planner, site, lead);
    part.index = index;
    Demand demand = {.types = JSON_ARRAY, .has_size = true, .size = {index + 1, NO_MOST}};
    Text container = site_container(planner, site, &demand);
    if (container.bytes) {
        part.value = place_part(planner, &part, container);
        Shape shape = shape_around(planner, site, container);
        add_context(planner, &part, shape_of_item(&planner->solver, &shape, index));
    } else if (site->value.bytes) {
        place_part(planner, &part, array_up_to(planner, site, index));
    }
    queue_site(planner, part);
}

/* The place is the name of one more member, whose value suits a name that the schema allows. */
void site_enter_names(Planner *planner, const Site *site, const Facet *lead) {
    Solver *solver = &planner->solver;
    if (!lead || !planner_wants(planner, lead->node)) {
        return;
    }
    Site part = begin_part(planner, site, lead);
    part.is_name = true;
    Text container = site_container(planner, site, &(Demand){.types = JSON_OBJECT});
    Parts parts = parts_split(solver, container);
    const JsonValue *name = search_new_name(solver, &site->shape, &parts, NULL, NULL);
    Shape member = name ? shape_of_member(solver, &site->shape, name) : (Shape){0};
    Text value = search_part(solver, &member, 0);
    if (container.bytes && value.bytes) {
        buffer_append(&solver->text, text_slice(container, 0, container.length - 1));
        buffer_append_string(&solver->text, parts.list.count > 0 ? "," : "");
        part.before = solver_keep(solver, &solver->text);
        buffer_format(&solver->text, ":%.*s}", TEXT_ARGUMENTS(value));
        part.after = solver_keep(solver, &solver->text);
        part.is_reached = part.before.bytes && part.after.bytes;
        part.value = site_search(planner, &part, &part.goal, &(Demand){0});
    }
    queue_site(planner, part);
}

static bool suits(Planner *planner, const Shape *shape, Text value) {
    return shape_accepts(&planner->solver, shape, solver_read(&planner->solver, value));
}

/* A value that only this branch admits is the better test: without the branch, it would fail. */
static Text value_for_decision(Planner *planner, const Site *site, const Site *decided,
                               Decision decision) {
    bool is_dependency = keyword_table[decision.keyword].group == GROUP_OBJECT;
    Demand demand = {.types = is_dependency ? JSON_OBJECT : 0};
    if (is_dependency) {
        demand.member = decision.owner->node->object->dependencies[decision.option].name;
    }
    bool may_keep = !is_dependency && suits(planner, &decided->goal, site->value);
    if (may_keep && site->is_from_example) {
        return site->value;
    }
    if (decision.keyword == KEYWORD_ANY_OF) {
        Shape alone = shape_fork(&decided->goal);
        shape_avoid_rivals(&planner->solver, &alone, decision);
        Text value = site_search(planner, site, &alone, &demand);
        if (value.bytes) {
            return value;
        }
    }
    Text value = site_search(planner, site, &decided->goal, &demand);
    return value.bytes || !may_keep ? value : site->value;
}

void site_enter_decision(Planner *planner, const Site *site, const Facet *lead, Decision decision) {
    if (!lead || !planner_wants(planner, lead->node)) {
        return;
    }
    Site decided = *site;
    decided.lead = lead;
    decided.goal = shape_fork(&site->goal);
    decided.reason = reason_within(site);
    memset(decided.case_counts, 0, sizeof decided.case_counts);
    shape_decide(&planner->solver, &decided.goal, decision);
    decided.value =
        site->value.bytes ? value_for_decision(planner, site, &decided, decision) : NO_TEXT;
    decided.is_from_example = site->is_from_example && decided.value.bytes == site->value.bytes;
    queue_site(planner, decided);
}
