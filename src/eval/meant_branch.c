/* Explains a union in which no branch passes, within the branch that the value was meant for.
 *
 * The candidates are the branches that admit the value's type and its tag. Each is explained in
 * turn, and the best so far is kept in the trace: one that declares some member of the value, then
 * the one with the fewest faults, then the one that declares the most. If a branch is too large to
 * search for members, none is blamed, and the fault is the union's. The verdict is already known,
 * so nothing here can change it.
 *
 * A condensed trace only counts the candidates' faults, which the memo can answer, and then
 * explains the best. It therefore never drops a unit, and a fault that was told stays told. */
#include "eval/branches.h"
#include "eval/value_set.h"
#include "eval/work.h"
#include "schema/declared.h"

enum {
    MOST_ALTERNATIVES = 4
};

typedef struct {
    Evaluator *evaluator;
    const Union *choice;
    const JsonValue *value;
    Keyword keyword;
    const JsonValue *tag;             /* The value's tag, if the union has one. */
    bool tag_is_known;                /* Some branch names it. */
    uint32_t kept[MOST_ALTERNATIVES]; /* The best branches so far. */
} FailedUnion;

static bool names_tag(const FailedUnion *failure, const Branch *branch) {
    return branch->tag_values &&
           value_set_holds(failure->evaluator, branch->tag_values, failure->tag);
}

static NEVER_INLINE bool is_tag_named(const FailedUnion *failure) {
    const Union *choice = failure->choice;
    BranchCursor cursor = branches_allowing(failure->evaluator, choice, failure->tag);
    for (uint32_t index; (index = branches_next(failure->evaluator, &cursor)) < choice->count;) {
        if (names_tag(failure, &choice->branches[index])) {
            return true;
        }
    }
    return false;
}

static bool is_candidate(const FailedUnion *failure, const Branch *branch) {
    if (!(failure->value->tag & branch->schema->admits)) {
        return false;
    }
    if (!failure->tag) {
        return true;
    }
    return failure->tag_is_known ? names_tag(failure, branch) : !branch->tag_values;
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

/* What explaining one branch gave. */
typedef struct {
    size_t faults;
    size_t faults_kept;
    const JsonValue *faulted; /* The value of the last fault. */
    uint32_t known_members;   /* Of the value, that the branch declares. */
    bool may_know_more;       /* The branch was too large to search to its end. */
    bool is_alternative;      /* Its one fault is of the value itself. */
} Attempt;

/* Finds all of a branch's conjuncts, and pays for that and for looking up each member in each. */
static bool walk_branch(const FailedUnion *failure, InPlaceWalk *walk, uint32_t index) {
    in_place_walk_begin(walk, failure->choice->branches[index].schema->shortcut, FOLLOW_SCOPED);
    size_t count = 0;
    while (in_place_walk_next(walk)) {
        count++;
    }
    return spend(failure->evaluator, count * (failure->value->length + count / BYTES_PER_STEP));
}

static NEVER_INLINE void count_known_members(const FailedUnion *failure, uint32_t index,
                                             Attempt *attempt) {
    InPlaceWalk walk;
    if (!json_is(failure->value, JSON_OBJECT) || !walk_branch(failure, &walk, index)) {
        return;
    }
    JSON_EACH_MEMBER(name, failure->value) {
        Declared declared = walk_declares(&walk, name);
        attempt->known_members += declared == DECLARED_YES;
        attempt->may_know_more |= declared == DECLARED_UNKNOWN;
    }
}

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
static Attempt attempt_branch(const FailedUnion *failure, uint32_t index) {
    Trace *trace = failure->evaluator->trace;
    const SchemaNode *schema = failure->choice->branches[index].schema;
    size_t faults_before = trace->fault_count;
    size_t kept_before = trace->faults_kept;
    trace_apply(failure->evaluator, schema, failure->value, &(Step){failure->keyword, index, NULL});
    Attempt attempt = {.faults = trace->fault_count - faults_before,
                       .faults_kept = trace->faults_kept - kept_before,
                       .faulted = trace->faulted};
    count_known_members(failure, index, &attempt);
    attempt.is_alternative = attempt.faults == 1 && (attempt.faults_kept == 1 || trace->weighing) &&
                             attempt.faulted == failure->value;
    trace->fault_count = faults_before;
    trace->faults_kept = kept_before;
    return attempt;
}

static void drop_units(Trace *trace, size_t start, size_t end) {
    TraceUnit *units = BUFFER_ITEMS(&trace->units, TraceUnit);
    memmove(units + start, units + end, (trace_count(trace) - end) * sizeof *units);
    trace->units.length -= (end - start) * sizeof *units;
}

/* Tries each candidate, and keeps the units of the best. Returns how many tie as alternatives,
 * or 0 if there is no candidate or no telling which is best. */
static uint32_t keep_best_attempts(FailedUnion *failure, Attempt *best) {
    Trace *trace = failure->evaluator->trace;
    size_t start = trace_count(trace);
    uint32_t kept = 0;
    uint32_t tried = 0;
    bool is_unsure = false;
    BranchCursor cursor = branches_allowing(failure->evaluator, failure->choice, failure->tag);
    for (uint32_t index;
         (index = branches_next(failure->evaluator, &cursor)) < failure->choice->count;) {
        if (!is_candidate(failure, &failure->choice->branches[index])) {
            continue;
        }
        size_t place = trace_count(trace);
        Attempt attempt = attempt_branch(failure, index);
        tried++;
        is_unsure |= attempt.may_know_more;
        int order = kept == 0 ? -1 : compare_attempts(&attempt, best);
        if (order < 0) {
            drop_units(trace, start, place);
            *best = attempt;
            failure->kept[0] = index;
            kept = 1;
        } else if (order > 0 || !attempt.is_alternative || !best->is_alternative ||
                   kept == MOST_ALTERNATIVES) {
            drop_units(trace, place, trace_count(trace));
        } else {
            failure->kept[kept++] = index;
        }
    }
    if (is_unsure && tried > 1) {
        drop_units(trace, start, trace_count(trace));
        return 0;
    }
    return kept;
}

static NEVER_INLINE bool fault_of_union(const FailedUnion *failure, const SchemaNode *node) {
    TraceUnit fault = {.node = node,
                       .value = failure->value,
                       .keyword = failure->keyword,
                       .subject = failure->tag_is_known ? NULL : failure->tag,
                       .numbers = {0, failure->choice->count}};
    return trace_fault(failure->evaluator, &fault);
}

/* With no branch to explain, `unevaluatedProperties` would refuse even the tag. */
static NEVER_INLINE void spare_known_members(const FailedUnion *failure) {
    Evaluator *evaluator = failure->evaluator;
    if (evaluator->flags == NO_FLAGS || evaluator->trace->is_literal ||
        !json_is(failure->value, JSON_OBJECT)) {
        return;
    }
    InPlaceWalk walk;
    for (uint32_t index = 0; index < failure->choice->count && walk_branch(failure, &walk, index);
         index++) {
        char *is_evaluated = evaluator->evaluated.bytes + evaluator->flags;
        JSON_EACH_MEMBER(name, failure->value) {
            *is_evaluated = (char)(*is_evaluated || walk_declares(&walk, name) != DECLARED_NO);
            is_evaluated++;
        }
    }
}

/* Tells branches that were only weighed. Alternatives go into their union's one message, so what
 * is told there is no repeat of what is told elsewhere. */
static ALWAYS_INLINE void tell_kept(const FailedUnion *failure, uint32_t kept, Attempt *best) {
    Trace *trace = failure->evaluator->trace;
    uint64_t outer = trace->offer;
    if (kept > 1 && outer == 0) {
        trace->offer = ++trace->offer_count;
    }
    for (uint32_t place = 0; place < kept; place++) {
        *best = attempt_branch(failure, failure->kept[place]);
    }
    trace->offer = outer;
}

static bool explain_meant_branch(FailedUnion *failure, const SchemaNode *node) {
    Trace *trace = failure->evaluator->trace;
    const Union *choice = failure->choice;
    if (choice->tag && json_is(failure->value, JSON_OBJECT)) {
        failure->tag = json_find_name(failure->value, choice->tag);
    }
    failure->tag_is_known = failure->tag && is_tag_named(failure);
    size_t start = trace_count(trace);
    Attempt best = {0};
    trace->weighing += trace->is_condensed;
    uint32_t kept = keep_best_attempts(failure, &best);
    uint32_t sole = find_sole_branch(choice);
    if (kept == 0 && sole < choice->count) {
        best = attempt_branch(failure, sole);
        failure->kept[kept++] = sole;
    }
    trace->weighing -= trace->is_condensed;
    if (trace->is_condensed && !trace->weighing) {
        tell_kept(failure, kept, &best);
    }
    if (kept == 1) {
        trace->faulted = best.faulted;
        trace->fault_count += best.faults;
        trace->faults_kept += best.faults_kept;
        return failure->evaluator->halt == OUTCOME_VALID;
    }
    for (size_t place = start; place < trace_count(trace); place++) {
        BUFFER_ITEMS(&trace->units, TraceUnit)[place].is_alternative = true;
    }
    failure->tag = kept == 0 ? failure->tag : NULL;
    spare_known_members(failure);
    return fault_of_union(failure, node);
}

bool trace_failed_union(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                        Keyword keyword) {
    const Trace *trace = evaluator->trace;
    const InPlaceRules *rules = node->in_place;
    const Union *choice = keyword == KEYWORD_ANY_OF ? &rules->any_of : &rules->one_of;
    FailedUnion failure = {
        .evaluator = evaluator, .choice = choice, .value = value, .keyword = keyword};
    if (evaluator->halt != OUTCOME_VALID) {
        return false;
    }
    /* With `keeps_misses`, testing the branches has already written them down. */
    bool is_told = trace->hidden > 0 || trace->keeps_misses;
    if (!is_told && trace->unions == UNIONS_MEANT_BRANCH) {
        return explain_meant_branch(&failure, node);
    }
    bool tells_each = !is_told && trace->unions == UNIONS_EVERY_BRANCH;
    for (uint32_t index = 0; tells_each && index < choice->count; index++) {
        trace_apply(evaluator, choice->branches[index].schema, value,
                    &(Step){keyword, index, NULL});
    }
    return fault_of_union(&failure, node);
}
