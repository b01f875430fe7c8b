/* Explains a union in which no branch passes, within the branch that the value was meant for:
 * by its tag, else by its type, else by the members that it knows and the fewest faults. */
#include "eval/value_set.h"
#include "eval/work.h"

enum {
    MOST_ALTERNATIVES = 4,
    DEEPEST_SEARCH_FOR_MEMBERS = 3
};

typedef struct {
    Evaluator *evaluator;
    const Union *choice;
    const JsonValue *value;
    Keyword keyword;
    const JsonValue *tag; /* The value's tag, if the union has one. */
    bool tag_is_known;    /* Some branch names it. */
} Search;

static bool names_tag(const Search *search, const Branch *branch) {
    return branch->tag_values &&
           value_set_holds(search->evaluator, branch->tag_values, search->tag);
}

static bool is_candidate(const Search *search, const Branch *branch) {
    if (!(search->value->tag & branch->schema->admits)) {
        return false;
    }
    if (!search->tag) {
        return true;
    }
    return search->tag_is_known ? names_tag(search, branch) : !branch->tag_values;
}

/* The one branch beside `null`, as in an optional field; else the number of branches. */
static uint32_t find_sole_branch(const Union *choice) {
    uint32_t sole = choice->count;
    for (uint32_t index = 0; index < choice->count; index++) {
        if (choice->branches[index].schema->admits & ~JSON_NULL) {
            if (sole != choice->count) {
                return choice->count;
            }
            sole = index;
        }
    }
    return sole;
}

static bool knows_member(const SchemaNode *node, const JsonValue *name, unsigned depth) {
    node = node->shortcut;
    if (node->object && name_table_find(&node->object->names, name)) {
        return true;
    }
    const InPlaceRules *rules = depth < DEEPEST_SEARCH_FOR_MEMBERS ? node->in_place : NULL;
    if (rules && rules->reference.target &&
        knows_member(rules->reference.target, name, depth + 1)) {
        return true;
    }
    for (uint32_t index = 0; rules && index < rules->all_of.count && index < 4; index++) {
        if (knows_member(rules->all_of.nodes[index], name, depth + 1)) {
            return true;
        }
    }
    return false;
}

static NEVER_INLINE uint32_t count_known_members(const Search *search, const SchemaNode *node) {
    uint32_t known = 0;
    if (json_is(search->value, JSON_OBJECT) && spend(search->evaluator, search->value->length)) {
        JSON_EACH_MEMBER(name, search->value) {
            known += knows_member(node, name, 0);
        }
    }
    return known;
}

/* What explaining one branch gave. */
typedef struct {
    size_t faults;
    size_t faults_kept;
    uint32_t known_members;
    bool is_alternative; /* Its one fault is of the value itself. */
} Attempt;

/* Negative if `ours` is the likelier meaning. */
static int compare_attempts(const Attempt *ours, const Attempt *theirs) {
    if ((ours->known_members == 0) != (theirs->known_members == 0)) {
        return ours->known_members == 0 ? 1 : -1;
    }
    if (ours->faults != theirs->faults) {
        return ours->faults < theirs->faults ? -1 : 1;
    }
    return (ours->known_members < theirs->known_members) -
           (ours->known_members > theirs->known_members);
}

/* Leaves the branch's units in the trace, and its counts as they were. */
static Attempt attempt_branch(const Search *search, uint32_t index) {
    Trace *trace = search->evaluator->trace;
    const SchemaNode *schema = search->choice->branches[index].schema;
    size_t faults_before = trace->fault_count;
    size_t kept_before = trace->faults_kept;
    trace_apply(search->evaluator, schema, search->value, &(Step){search->keyword, index, NULL});
    Attempt attempt = {.faults = trace->fault_count - faults_before,
                       .faults_kept = trace->faults_kept - kept_before,
                       .known_members = count_known_members(search, schema)};
    attempt.is_alternative = attempt.faults == 1 && attempt.faults_kept == 1 &&
                             trace_units(trace)[trace_count(trace) - 1].value == search->value;
    trace->fault_count = faults_before;
    trace->faults_kept = kept_before;
    return attempt;
}

static void drop_units(Trace *trace, size_t start, size_t end) {
    TraceUnit *units = BUFFER_ITEMS(&trace->units, TraceUnit);
    memmove(units + start, units + end, (trace_count(trace) - end) * sizeof *units);
    trace->units.length -= (end - start) * sizeof *units;
}

/* Tries each candidate, and keeps the units of the best. Returns how many tie as alternatives. */
static uint32_t keep_best_attempts(const Search *search, Attempt *best) {
    Trace *trace = search->evaluator->trace;
    size_t start = trace_count(trace);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < search->choice->count; index++) {
        if (!is_candidate(search, &search->choice->branches[index])) {
            continue;
        }
        size_t place = trace_count(trace);
        Attempt attempt = attempt_branch(search, index);
        int order = kept == 0 ? -1 : compare_attempts(&attempt, best);
        if (order < 0) {
            drop_units(trace, start, place);
            *best = attempt;
            kept = 1;
        } else if (order > 0 || !attempt.is_alternative || !best->is_alternative ||
                   kept++ >= MOST_ALTERNATIVES) {
            drop_units(trace, place, trace_count(trace));
        }
    }
    return kept;
}

static NEVER_INLINE bool fault_of_union(const Search *search, const SchemaNode *node) {
    TraceUnit fault = {.node = node,
                       .value = search->value,
                       .keyword = search->keyword,
                       .subject = search->tag_is_known ? NULL : search->tag,
                       .numbers = {0, search->choice->count}};
    return trace_fault(search->evaluator, &fault);
}

/* With no branch to explain, `unevaluatedProperties` would refuse even the tag. */
static void spare_known_members(const Search *search) {
    Evaluator *evaluator = search->evaluator;
    if (evaluator->flags == NO_FLAGS || evaluator->trace->is_literal ||
        !json_is(search->value, JSON_OBJECT) ||
        !spend(evaluator, (size_t)search->value->length * search->choice->count)) {
        return;
    }
    char *is_evaluated = evaluator->evaluated.bytes + evaluator->flags;
    JSON_EACH_MEMBER(name, search->value) {
        for (uint32_t index = 0; index < search->choice->count && !*is_evaluated; index++) {
            *is_evaluated = (char)knows_member(search->choice->branches[index].schema, name, 0);
        }
        is_evaluated++;
    }
}

static bool explain_meant_branch(Search *search, const SchemaNode *node) {
    Trace *trace = search->evaluator->trace;
    const Union *choice = search->choice;
    if (choice->tag && json_is(search->value, JSON_OBJECT)) {
        search->tag = json_find_name(search->value, choice->tag);
    }
    for (uint32_t index = 0; search->tag && index < choice->count; index++) {
        search->tag_is_known |= names_tag(search, &choice->branches[index]);
    }
    size_t start = trace_count(trace);
    Attempt best = {0};
    uint32_t kept = keep_best_attempts(search, &best);
    uint32_t sole = find_sole_branch(choice);
    if (kept == 0 && sole < choice->count) {
        best = attempt_branch(search, sole);
        kept = 1;
    }
    if (kept == 1) {
        trace->fault_count += best.faults;
        trace->faults_kept += best.faults_kept;
        return search->evaluator->halt == OUTCOME_VALID;
    }
    for (size_t place = start; place < trace_count(trace); place++) {
        BUFFER_ITEMS(&trace->units, TraceUnit)[place].is_alternative = true;
    }
    search->tag = kept == 0 ? search->tag : NULL;
    spare_known_members(search);
    return fault_of_union(search, node);
}

bool trace_failed_union(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                        Keyword keyword) {
    const Trace *trace = evaluator->trace;
    const InPlaceRules *rules = node->in_place;
    const Union *choice = keyword == KEYWORD_ANY_OF ? &rules->any_of : &rules->one_of;
    Search search = {.evaluator = evaluator, .choice = choice, .value = value, .keyword = keyword};
    if (evaluator->halt != OUTCOME_VALID) {
        return false;
    }
    /* With `keeps_misses`, testing the branches has already written them down. */
    bool is_told = trace->hidden > 0 || trace->keeps_misses;
    if (!is_told && trace->unions == UNIONS_MEANT_BRANCH) {
        return explain_meant_branch(&search, node);
    }
    bool tells_each = !is_told && trace->unions == UNIONS_EVERY_BRANCH;
    for (uint32_t index = 0; tells_each && index < choice->count; index++) {
        trace_apply(evaluator, choice->branches[index].schema, value,
                    &(Step){keyword, index, NULL});
    }
    return fault_of_union(&search, node);
}
