/* What the goals of a container ask of its next item, name or member. These are the rules of
 * eval/keywords_array.h and keywords_object.h for choosing a part's schemas, taken one part at a
 * time. */
#include "eval/work.h"
#include "live/state.h"

static void demand(Watcher *watcher, uint32_t goal, const SchemaNode *schema) {
    Demand *slot = schema ? WATCHER_PUSH(watcher, demands, Demand) : NULL;
    if (slot) {
        *slot = (Demand){schema, goal};
    }
}

/* The schema of a goal that is still to be met, or NULL. */
static const SchemaNode *living_schema(Watcher *watcher, uint32_t index) {
    const Goal *goal = goal_at(watcher, index);
    watcher->spent++;
    return goal->kind == GOAL_SCHEMA && goal->lives > 0 ? goal->node : NULL;
}

static void demand_of_item(Watcher *watcher, const Frame *array) {
    uint32_t count = value_at(watcher, array->value)->length;
    buffer_clear(&watcher->demands);
    for (uint32_t index = array->first_goal; index < array[1].first_goal; index++) {
        const SchemaNode *node = living_schema(watcher, index);
        const ArrayRules *rules = node ? node->array : NULL;
        if (rules && count > rules->count.most) {
            goals_fail(watcher, index);
        } else if (rules) {
            demand(watcher, index,
                   count <= rules->prefix.count ? rules->prefix.nodes[count - 1] : rules->items);
        }
    }
}

void demands_open_value(Watcher *watcher) {
    if (!goals_are_checked(watcher)) {
        return;
    }
    const Frame *outer = frame_count(watcher) > 1 ? top_frame(watcher) - 1 : NULL;
    if (outer && json_is(value_at(watcher, outer->value), JSON_ARRAY)) {
        demand_of_item(watcher, outer);
    }
    goals_meet_demands(watcher);
}

void demands_open_name(Watcher *watcher) {
    if (!goals_are_checked(watcher)) {
        return;
    }
    const Frame *object = top_frame(watcher) - 1;
    buffer_clear(&watcher->demands);
    for (uint32_t index = object->first_goal; index < object[1].first_goal; index++) {
        const SchemaNode *node = living_schema(watcher, index);
        const ObjectRules *rules = node ? node->object : NULL;
        if (rules && value_at(watcher, object->value)->length > rules->count.most) {
            goals_fail(watcher, index);
        } else if (rules) {
            demand(watcher, index, rules->property_names);
            probes_add_for_name(watcher, index);
        }
    }
    goals_meet_demands(watcher);
}

static void demand_of_member(Watcher *watcher, uint32_t goal, const SchemaNode *schema) {
    if (schema && node_is_false(schema->shortcut)) {
        goals_fail(watcher, goal);
    } else {
        demand(watcher, goal, schema);
    }
}

static bool name_matches(Watcher *watcher, const Pattern *pattern, const JsonValue *name) {
    int64_t before = steps_left(watcher);
    int64_t steps = before - 1 - name->length / BYTES_PER_STEP;
    RegexOutcome outcome = steps < 0 ? REGEX_OUT_OF_STEPS
                                     : regex_search(pattern->regex, json_text(name),
                                                    &watcher->evaluator.regex_scratch, &steps);
    watcher->spent += before - steps;
    watcher->has_given_up |= outcome == REGEX_OUT_OF_STEPS;
    if (outcome == REGEX_OUT_OF_MEMORY) {
        watcher_lose(watcher, LOSS_NO_MEMORY);
    }
    return outcome == REGEX_MATCH;
}

static void route_member(Watcher *watcher, uint32_t goal, const ObjectRules *rules,
                         const JsonValue *name) {
    const NameEntry *entry = name_table_find(&rules->names, name);
    bool is_claimed = entry && entry->schema;
    goal_at(watcher, goal)->required += entry && entry->required;
    demand_of_member(watcher, goal, entry ? entry->schema : NULL);
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        if (name_matches(watcher, &rules->patterns[index].pattern, name)) {
            is_claimed = true;
            demand_of_member(watcher, goal, rules->patterns[index].schema);
        }
    }
    if (!is_claimed && goals_are_checked(watcher)) {
        demand_of_member(watcher, goal, rules->additional);
    }
}

void demands_take_name(Watcher *watcher, const JsonValue *name) {
    buffer_clear(&watcher->demands);
    uint32_t index = top_frame(watcher)->first_goal;
    for (; index < goal_count(watcher) && goals_are_checked(watcher); index++) {
        const SchemaNode *node = living_schema(watcher, index);
        if (node && node->object) {
            route_member(watcher, index, node->object, name);
        }
    }
}

void demands_begin(Watcher *watcher) {
    Goal *whole = WATCHER_PUSH(watcher, goals, Goal);
    if (whole) {
        *whole = (Goal){.kind = GOAL_ANY, .lives = 1};
        demand(watcher, 0, watcher->schema);
    }
}
