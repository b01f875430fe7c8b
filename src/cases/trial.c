/* Runs a trial, which is a request for one case: looks for such a value, and records the case, or a
 * gap if there is none. An invalid case must fail the whole schema, and pass it once its one fault
 * is overlooked. */
#include "cases/planner.h"

#include "json/writer.h"

enum {
    QUOTED_CHARACTERS = 40
};

const char *planner_quote(Planner *planner, const JsonValue *value) {
    json_write_excerpt(&planner->solver.text, value, QUOTED_CHARACTERS);
    Text quoted = solver_keep(&planner->solver, &planner->solver.text);
    return quoted.bytes ? quoted.bytes : "";
}

/* Documents are told apart by a hash, since keeping each would take the square of their size. Two
 * that collide would only cost a case. */
static void **slot_of_document(Planner *planner, const Site *site, Text value) {
    Solver *solver = &planner->solver;
    buffer_clear(&planner->document);
    site_write_document(&planner->document, site, value);
    solver->is_out_of_memory |= planner->document.failed;
    uint64_t hash = text_hash(buffer_text(&planner->document));
    buffer_append(&solver->text, (Text){(const char *)&hash, sizeof hash});
    Text key = solver_keep(solver, &solver->text);
    return key.bytes ? table_slot(&planner->cases_by_digest, &solver->arena, NULL, key) : NULL;
}

/* A document that is already a case stays one case, under the more telling description. */
static const PlannedCase *record_case(Planner *planner, const Trial *trial, PlannedCase made) {
    Solver *solver = &planner->solver;
    made.topic = trial->topic;
    made.is_boundary = trial->is_boundary;
    made.tier = trial->tier;
    made.description = solver_keep(solver, &planner->description);
    void **slot = slot_of_document(planner, made.site, made.value);
    PlannedCase *known = slot ? *slot : NULL;
    if (known && known->is_valid == made.is_valid) {
        if (made.is_boundary && !known->is_boundary) {
            made.tier = known->tier < made.tier ? known->tier : made.tier;
            made.turn = known->turn;
            *known = made;
        }
        known->tier = made.tier < known->tier ? made.tier : known->tier;
        return known;
    }
    PlannedCase *copy = slot ? SOLVER_NEW(solver, PlannedCase) : NULL;
    if (!copy || !list_add(solver, &planner->cases, copy)) {
        return NULL;
    }
    *copy = made;
    copy->turn = trial->site->case_counts[made.tier]++;
    *slot = copy;
    return copy;
}

/* The site of a member within another text for its container; NULL unless it has `value` there. */
static const Site *move_site(Solver *solver, const Site *site, Text container, Text value) {
    Parts parts = parts_split(solver, container);
    uint32_t index = parts_find(solver, &parts, site->name);
    Site *moved = index == NO_PART ? NULL : SOLVER_NEW(solver, Site);
    if (!moved || !text_equal(parts_at(&parts, index)->value, value)) {
        return NULL;
    }
    *moved = *site;
    moved->before = text_slice(container, 0, parts_at(&parts, index)->offset);
    moved->after = text_from(container, moved->before.length + value.length);
    return moved;
}

/* Another value for a member may need other siblings, as when it chooses the branch of a union. */
static bool may_rebuild(const Planner *planner, const Site *site, Text value) {
    return site->name && value.bytes && !planner->options->stays_within_example;
}

static bool rebuild_container(Planner *planner, const Trial *trial, PlannedCase *made) {
    const Site *site = trial->site;
    if (!may_rebuild(planner, site, trial->value)) {
        return false;
    }
    Demand demand = {.types = JSON_OBJECT, .member = site->name, .member_value = trial->value};
    Text container = site_search(planner, site->outer, &site->outer->goal, &demand);
    made->site = move_site(&planner->solver, site, container, trial->value);
    return made->site;
}

static bool find_valid(Planner *planner, const Trial *trial, PlannedCase *made) {
    const Site *site = trial->site;
    *made = (PlannedCase){.site = site, .value = trial->value, .is_valid = true};
    if (trial->value.bytes == site->value.bytes || site_accepts(planner, site, trial->value)) {
        return true;
    }
    if (trial->skips_search) {
        return rebuild_container(planner, trial, made);
    }
    made->value =
        site_search(planner, site, trial->shape ? trial->shape : &site->goal, &trial->demand);
    return made->value.bytes;
}

bool try_valid(Planner *planner, Trial trial, const char *format, ...) {
    PlannedCase made;
    if (!trial.site->value.bytes || trial.is_too_large || !find_valid(planner, &trial, &made)) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&planner->description, format, arguments);
    va_end(arguments);
    return record_case(planner, &trial, made);
}

typedef struct {
    Planner *planner;
    const Trial *trial;
    const Site *site; /* The trial's own, unless the container has been rebuilt. */
    Text coupled;     /* The first value that had this fault, and another; or NO_TEXT. */
} Isolation;

static bool takes_if_isolated(void *context, Text value) {
    Isolation *isolation = context;
    Planner *planner = isolation->planner;
    const Topic *topic = &isolation->trial->topic;
    TraceWaiver waiver = {topic->facet->node, topic->keyword, NULL, topic->subject, false};
    const JsonValue *document = site_read_document(planner, isolation->site, value, &waiver.value);
    const Shape *must_fit = isolation->trial->must_fit;
    if (!solver_refuses(&planner->solver, planner->root, document) ||
        (must_fit && !shape_accepts(&planner->solver, must_fit, waiver.value))) {
        return false;
    }
    bool is_isolated = solver_accepts_but_for(&planner->solver, planner->root, document, &waiver);
    if (waiver.was_met && !isolation->coupled.bytes) {
        isolation->coupled = value;
    }
    return is_isolated;
}

static bool takes_container_if_isolated(void *context, Text container) {
    Isolation *isolation = context;
    isolation->site = move_site(&isolation->planner->solver, isolation->trial->site, container,
                                isolation->coupled);
    return isolation->site && takes_if_isolated(isolation, isolation->coupled);
}

/* The other fault may be a sibling's, as when this member decides a conditional. */
static Text isolate_by_siblings(Planner *planner, Isolation *isolation) {
    const Site *site = isolation->trial->site;
    const Topic *topic = &isolation->trial->topic;
    if (!may_rebuild(planner, site, isolation->coupled) ||
        site->outer->shape.decisions.count == site->outer->goal.decisions.count) {
        return NO_TEXT;
    }
    Demand demand = {.types = JSON_OBJECT,
                     .member = site->name,
                     .member_value = isolation->coupled,
                     .waiver = {topic->facet->node, topic->keyword, NULL}};
    Text container = search_value(&planner->solver, &site->outer->goal, &demand,
                                  (Acceptor){takes_container_if_isolated, isolation});
    return container.bytes ? isolation->coupled : NO_TEXT;
}

/* First within the decisions of the site's value, and then with those left open. */
static Text find_invalid(Planner *planner, const Trial *trial, Isolation *isolation) {
    Solver *solver = &planner->solver;
    const Site *site = trial->site;
    if (!site->is_reached || trial->is_too_large || !planner_has_budget(planner)) {
        return NO_TEXT;
    }
    if (trial->value.bytes && takes_if_isolated(isolation, trial->value)) {
        return trial->value;
    }
    Demand demand = trial->demand;
    demand.waiver = (Waiver){trial->topic.facet->node, trial->topic.keyword, trial->topic.subject};
    demand.types = site->is_name ? JSON_STRING : demand.types;
    Acceptor acceptor = {takes_if_isolated, isolation};
    const Shape *shape = trial->shape ? trial->shape : &site->goal;
    Text value = trial->skips_search ? NO_TEXT : search_value(solver, shape, &demand, acceptor);
    if (value.bytes || trial->skips_search) {
        return value;
    }
    Shape bare = shape_without_context(solver, shape);
    return bare.facets.count < shape->facets.count ? search_value(solver, &bare, &demand, acceptor)
                                                   : NO_TEXT;
}

static bool lists_values(const Shape *shape, const Topic *topic) {
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const SchemaNode *node = shape_node(shape, index);
        bool is_own = node == topic->facet->node;
        if ((node->enumeration && !(is_own && topic->keyword == KEYWORD_ENUM)) ||
            (node->constant && !(is_own && topic->keyword == KEYWORD_CONST))) {
            return true;
        }
    }
    return false;
}

static GapReason explain_gap(const Planner *planner, const Trial *trial, bool saw_coupling) {
    const Site *site = trial->site;
    if (!site->value.bytes && site->reason == GAP_NOT_IN_EXAMPLE) {
        return GAP_NOT_IN_EXAMPLE;
    }
    if (saw_coupling || (site->is_reached && lists_values(&site->goal, &trial->topic))) {
        return GAP_COUPLED;
    }
    if (!planner_has_budget(planner)) {
        return GAP_OUT_OF_BUDGET;
    }
    if (!site->value.bytes) {
        return site->reason;
    }
    return trial->is_too_large ? GAP_TOO_LARGE : GAP_NO_CANDIDATE;
}

static Assertion *find_assertion(Planner *planner, const Trial *trial) {
    Solver *solver = &planner->solver;
    const Topic *topic = &trial->topic;
    buffer_append_byte(&solver->text, (char)topic->keyword);
    if (topic->subject) {
        json_write_value(&solver->text, topic->subject);
    }
    if (topic->cause) {
        json_write_value(&solver->text, topic->cause);
    }
    Text key = solver_keep(solver, &solver->text);
    void **slot = key.bytes ? table_slot(&planner->assertions_by_topic, &solver->arena,
                                         topic->facet->node, key)
                            : NULL;
    if (!slot || *slot) {
        return slot ? *slot : NULL;
    }
    Assertion *assertion = SOLVER_NEW(solver, Assertion);
    if (!list_add(solver, &planner->assertions, assertion)) {
        return NULL;
    }
    *assertion = (Assertion){trial->site, *topic, NULL, GAP_NO_VALID_VALUE};
    *slot = assertion;
    return assertion;
}

static void note_gap(Planner *planner, const Trial *trial, Assertion *assertion,
                     bool saw_coupling) {
    GapReason reason = explain_gap(planner, trial, saw_coupling);
    if (assertion->reason != GAP_COUPLED && reason != GAP_NO_VALID_VALUE) {
        assertion->reason = reason;
    }
    NodeVisits *visits = planner_visits(planner, trial->topic.facet->node);
    if (visits && !lists_values(&trial->site->goal, &trial->topic)) {
        visits->has_gap = true;
    }
}

bool try_invalid(Planner *planner, Trial trial, const char *format, ...) {
    Assertion *assertion = trial.is_not_counted ? NULL : find_assertion(planner, &trial);
    if (assertion && assertion->broken_by) {
        return true;
    }
    Isolation isolation = {planner, &trial, trial.site, NO_TEXT};
    Text value = find_invalid(planner, &trial, &isolation);
    value = value.bytes ? value : isolate_by_siblings(planner, &isolation);
    if (!value.bytes) {
        if (assertion) {
            note_gap(planner, &trial, assertion, isolation.coupled.bytes);
        }
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&planner->description, format, arguments);
    va_end(arguments);
    const PlannedCase *made =
        record_case(planner, &trial, (PlannedCase){.site = isolation.site, .value = value});
    if (assertion) {
        assertion->broken_by = made;
    }
    return made;
}
