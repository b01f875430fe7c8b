/* Chooses the cases that there is room for, and writes them and the gaps out in full. Within a
 * tier every site gets its first case before any gets its second, and a round that does not fit
 * whole is thinned evenly. So a few cases still reach all over the schema. */
#include "cases/planner.h"

#include "base/sort.h"
#include "eval/location.h"
#include "json/pointer.h"

static int order_by_round(const void *left, const void *right, void *context) {
    (void)context;
    const PlannedCase *first = left;
    const PlannedCase *second = right;
    if (first->tier != second->tier) {
        return first->tier < second->tier ? -1 : 1;
    }
    return (first->turn > second->turn) - (first->turn < second->turn);
}

static uint32_t keep_evenly(const void **round, uint32_t count, uint32_t room, uint32_t rank) {
    uint32_t kept = count < room ? count : room;
    for (uint32_t index = 0; index < kept; index++) {
        PlannedCase *chosen = (PlannedCase *)round[(uint64_t)index * count / kept];
        chosen->is_kept = true;
        chosen->rank = rank + index;
    }
    return kept;
}

static uint32_t choose_cases(Planner *planner) {
    uint32_t count = planner->cases.count;
    const void **sorted =
        (const void **)solver_allocate(&planner->solver, 2 * (size_t)count + 1, sizeof *sorted);
    if (!sorted) {
        return 0;
    }
    for (uint32_t index = 0; index < count; index++) {
        sorted[index] = planner->cases.items[index];
    }
    sort_pointers(sorted, sorted + count, count, order_by_round, NULL);
    uint32_t kept = 0;
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && order_by_round(sorted[start], sorted[end], NULL) == 0) {
            end++;
        }
        kept += keep_evenly(sorted + start, end - start, planner->options->most_cases - kept, kept);
    }
    return kept;
}

/* A location may be cut, but a value must be copied whole. */
static Text finish_text(Planner *planner, CaseSet *set, Text (*copy)(Arena *, Text)) {
    Buffer *text = &planner->document;
    planner->solver.is_out_of_memory |= text->failed;
    Text kept = copy(&set->arena, buffer_text(text));
    buffer_clear(text);
    return kept;
}

static Text keyword_location(Planner *planner, CaseSet *set, const Topic *topic) {
    Buffer *path = &planner->description;
    for (const Facet *facet = topic->facet; facet->parent; facet = facet->parent) {
        buffer_append(path, (Text){(const char *)&facet, sizeof(const Facet *)});
    }
    for (size_t level = BUFFER_COUNT(path, const Facet *); level-- > 0;) {
        const Facet *facet = BUFFER_ITEMS(path, const Facet *)[level];
        location_append_step(&planner->paths, &planner->document,
                             &(TraceUnit){.node = facet->parent->node},
                             &(TraceUnit){.node = facet->node, .keyword = facet->keyword});
    }
    planner->solver.is_out_of_memory |= path->failed;
    buffer_clear(path);
    if (topic->keyword != KEYWORD_NONE) {
        pointer_append_name(&planner->document, keyword_table[topic->keyword].name);
    }
    return finish_text(planner, set, cut_copy);
}

/* A case about a name is located at the member, whose name is the case's own value. */
static Text instance_location(Planner *planner, CaseSet *set, const Site *site, Text value) {
    site_write_pointer(&planner->document, site);
    const JsonValue *name = site->is_name ? solver_read(&planner->solver, value) : NULL;
    if (name && json_is(name, JSON_STRING)) {
        pointer_append_name(&planner->document, json_text(name));
    }
    return finish_text(planner, set, cut_copy);
}

static Keyword keyword_of(const Topic *topic) {
    return topic->keyword == KEYWORD_NONE ? topic->facet->keyword : topic->keyword;
}

static Text member_of(CaseSet *set, const Topic *topic) {
    return topic->subject ? arena_copy_text(&set->arena, json_text(topic->subject)) : NO_TEXT;
}

static Case finish_case(Planner *planner, CaseSet *set, const PlannedCase *planned) {
    Case finished = {.is_valid = planned->is_valid,
                     .is_boundary = planned->is_boundary,
                     .rank = planned->rank,
                     .keyword = keyword_of(&planned->topic)};
    finished.keyword_location = keyword_location(planner, set, &planned->topic);
    finished.instance_location = instance_location(planner, set, planned->site, planned->value);
    finished.member = member_of(set, &planned->topic);
    finished.description = arena_copy_text(&set->arena, planned->description);
    site_write_document(&planner->document, planned->site, planned->value);
    finished.value = finish_text(planner, set, arena_copy_text);
    return finished;
}

static Gap finish_gap(Planner *planner, CaseSet *set, const Assertion *assertion) {
    Gap gap = {.keyword = keyword_of(&assertion->topic),
               .reason = assertion->broken_by ? GAP_NO_ROOM : assertion->reason};
    gap.keyword_location = keyword_location(planner, set, &assertion->topic);
    gap.instance_location = instance_location(planner, set, assertion->site, NO_TEXT);
    gap.member = member_of(set, &assertion->topic);
    return gap;
}

static void fill_gaps(Planner *planner, CaseSet *set) {
    Gap *gaps = ARENA_ARRAY(&set->arena, Gap, planner->assertions.count + 1);
    for (uint32_t index = 0; gaps && index < planner->assertions.count; index++) {
        const Assertion *assertion = planner->assertions.items[index];
        if (!assertion->broken_by || !assertion->broken_by->is_kept) {
            gaps[set->gap_count++] = finish_gap(planner, set, assertion);
        }
    }
    set->gaps = gaps;
    set->assertions = planner->assertions.count;
    set->assertions_covered = set->assertions - set->gap_count;
}

void planner_fill_set(Planner *planner, CaseSet *set) {
    set->ran_out = !planner_has_budget(planner);
    planner->solver.steps = INT64_MAX; /* What is left is in proportion to the output. */
    buffer_clear(&planner->document);
    Case *cases = ARENA_ARRAY(&set->arena, Case, choose_cases(planner) + 1);
    for (uint32_t index = 0; cases && index < planner->cases.count; index++) {
        const PlannedCase *planned = planner->cases.items[index];
        if (planned->is_kept) {
            cases[set->case_count++] = finish_case(planner, set, planned);
        }
    }
    set->cases = cases;
    set->cases_omitted = planner->cases.count - set->case_count;
    fill_gaps(planner, set);
}
