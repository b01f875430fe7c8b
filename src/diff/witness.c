/* Turns a keyword that could not be proved into a whole value. The solver offers values for the
 * place itself. Each that the keyword refuses is wrapped in the least containers that lead to it,
 * from the inside out, and the evaluator has the last word on the whole. */
#include "diff/prover.h"

enum {
    MOST_WRAPPINGS = 8, /* That may fail for one value. */
    MOST_VALUES = 12,   /* For one doubt. */
    VARIANTS = 6,
    STEPS_PER_DOUBT = 400 * 1000
};

typedef struct {
    const Goal *goal;
    const Doubt *doubt;
    uint32_t values_left;
    uint32_t failures_left;
    bool is_found;
} Hunt;

typedef struct {
    Hunt *hunt;
    const Place *place;
    Text inner;
} Wrapping;

static bool wrap(Hunt *hunt, const Place *place, Text value);

static Text with_item(Solver *solver, Text array, uint32_t index, Text item) {
    Parts old = parts_split(solver, array);
    Parts changed = {.type = JSON_ARRAY};
    for (uint32_t next = 0; next < old.list.count; next++) {
        Text given = item.bytes ? item : parts_at(&old, 0)->value;
        parts_add(solver, &changed, NULL, next == index ? given : parts_at(&old, next)->value);
    }
    return parts_join(solver, &changed);
}

/* This and the other acceptor also end a search by taking a value when the hunt is to be given up.
 */
static bool takes_container(void *context, Text container) {
    const Wrapping *wrapping = context;
    const Place *place = wrapping->place;
    if (!place->name) {
        Solver *solver = &wrapping->hunt->goal->prover->solver;
        container = with_item(solver, container, place->index, wrapping->inner);
    }
    return wrap(wrapping->hunt, place->parent, container);
}

/* Returns whether the hunt with this value is over. */
static bool wrap(Hunt *hunt, const Place *place, Text value) {
    Prover *prover = hunt->goal->prover;
    if (!place->parent) {
        hunt->is_found = answer_add_witness(prover, value, hunt->goal->place, hunt->doubt->keyword);
    } else if (value.bytes) {
        Demand member = {.types = JSON_OBJECT, .member = place->name, .member_value = value};
        Demand item = {.types = JSON_ARRAY, .has_size = true, .size = {place->index + 1, NO_MOST}};
        Wrapping wrapping = {hunt, place, value};
        search_value(&prover->solver, &place->container, place->name ? &member : &item,
                     (Acceptor){takes_container, &wrapping});
    }
    hunt->failures_left -= hunt->failures_left > 0;
    return hunt->is_found || hunt->failures_left == 0;
}

/* Whether the doubted keyword is at fault, and not just another of the same node. */
static bool breaks_keyword(const Hunt *hunt, const JsonValue *value) {
    Solver *solver = &hunt->goal->prover->solver;
    const SchemaNode *node = hunt->goal->node;
    const Doubt *doubt = hunt->doubt;
    if (!solver_refuses(solver, node, value)) {
        return false;
    }
    if (doubt->keyword == KEYWORD_REQUIRED) {
        return !json_find(value, json_text(doubt->subject));
    }
    return doubt->keyword != KEYWORD_PATTERN ||
           !solver_matches(solver, node->string->pattern.regex, json_text(value));
}

static bool takes_value(void *context, Text value) {
    Hunt *hunt = context;
    Solver *solver = &hunt->goal->prover->solver;
    if (hunt->doubt->repeats_item) {
        value = with_item(solver, value, 1, NO_TEXT);
    } else if (hunt->doubt->is_whole_decimal) {
        buffer_format(&solver->text, "%.*s.0", TEXT_ARGUMENTS(value));
        value = solver_keep(solver, &solver->text);
    }
    if (!breaks_keyword(hunt, solver_read(solver, value))) {
        return false;
    }
    hunt->failures_left = MOST_WRAPPINGS;
    wrap(hunt, hunt->goal->place, value);
    hunt->values_left--;
    return hunt->is_found || hunt->values_left == 0;
}

static bool goes_on(const Hunt *hunt) {
    return !hunt->is_found && hunt->values_left > 0 && hunt->goal->prover->solver.steps >= 0;
}

static void search_variants(Hunt *hunt) {
    Prover *prover = hunt->goal->prover;
    const Doubt *doubt = hunt->doubt;
    Side plain = side_with(prover, hunt->goal->side, doubt->also);
    Side steered = side_fork(&plain);
    side_avoid(prover, &steered, hunt->goal->node);
    Demand demand = doubt->demand;
    if (demand.types == 0) {
        demand.types = plain.kinds & JSON_ANY;
    }
    for (; demand.variant < VARIANTS && goes_on(hunt); demand.variant++) {
        search_value(&prover->solver, &plain.shape, &demand, (Acceptor){takes_value, hunt});
        if (goes_on(hunt)) {
            search_value(&prover->solver, &steered.shape, &demand, (Acceptor){takes_value, hunt});
        }
    }
}

/* One doubt may not use up the steps of all the others. */
static void search_within_share(Hunt *hunt) {
    Solver *solver = &hunt->goal->prover->solver;
    int64_t held_back = solver->steps > STEPS_PER_DOUBT ? solver->steps - STEPS_PER_DOUBT : 0;
    solver->steps -= held_back;
    search_variants(hunt);
    if (solver->steps < 0) {
        /* The solver has remembered failures that were only for lack of steps. */
        solver->solutions = (Table){0};
    }
    solver->steps += solver_failed(solver) ? 0 : held_back;
}

static const char *reason(Keyword keyword) {
    if (keyword == KEYWORD_PATTERN || keyword == KEYWORD_PATTERN_PROPERTIES) {
        return "the patterns differ, and no string was found that tells them apart";
    }
    return "this could not be proved from the other schema, and no value was found that breaks it";
}

void witness_search(const Goal *goal, const Doubt *doubt) {
    Prover *prover = goal->prover;
    Solver *solver = &prover->solver;
    /* Branches of a union and `false` schemas are each a change of their own. */
    bool is_per_side =
        keyword_table[doubt->keyword].group == GROUP_IN_PLACE || doubt->keyword == KEYWORD_TYPE;
    memo_add_to_key(solver, goal->node);
    memo_add_to_key(solver, doubt->subject);
    memo_add_to_key(solver, doubt->also);
    buffer_append_unsigned(&solver->text, doubt->keyword);
    Claim *shown = memo_find(solver, &prover->doubts_shown);
    if (!shown || prover->witness_count >= MOST_WITNESSES) {
        return;
    }
    if (shown->is_explained && !is_per_side) {
        prover->confirmations++;
        return;
    }
    Hunt hunt = {.goal = goal, .doubt = doubt, .values_left = MOST_VALUES};
    search_within_share(&hunt);
    shown->is_explained |= hunt.is_found;
    if (!hunt.is_found && shown->explanations++ == 0) {
        answer_add_doubt(prover, goal->place, goal->node, doubt->keyword, reason(doubt->keyword));
    }
}

void witness_from_value(const Goal *goal, Text value) {
    Doubt doubt = {.keyword = KEYWORD_NONE};
    Hunt hunt = {.goal = goal, .doubt = &doubt, .failures_left = MOST_WRAPPINGS};
    if (goal->prover->witness_count >= MOST_WITNESSES) {
        return;
    }
    wrap(&hunt, goal->place, value);
    if (!hunt.is_found) {
        answer_add_doubt(goal->prover, goal->place, goal->node, KEYWORD_NONE,
                         "a value is refused here, but no whole example was found that holds it");
    }
}
