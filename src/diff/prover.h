/* What the files of the comparison share. prove.c gives the method. */
#ifndef ASSAY_DIFF_PROVER_H
#define ASSAY_DIFF_PROVER_H

#include "diff/diff.h"
#include "finding/form.h"
#include "solve/search.h"

/* A kind is a JsonType, except that JSON_DECIMAL always has a fraction. Draft 4 makes it matter
 * whether a whole number is written as 1 or as 1.0. */
enum {
    KIND_WHOLE_DECIMAL = 1 << 8,
    KINDS_WHOLE = JSON_INTEGER | KIND_WHOLE_DECIMAL,
    KINDS_NUMBER = JSON_NUMBER | KIND_WHOLE_DECIMAL,
    KINDS_ANY = JSON_ANY | KIND_WHOLE_DECIMAL
};

/* Every subschema of the producer's that may apply to a value, whichever branches it takes. */
typedef struct {
    List nodes;      /* SchemaNode */
    bool has_listed; /* The value may lie in one that `enum` or `const` spells out. */
} Declarers;

/* What is known of a value. It may leave facts out, but never holds one that could be false. */
typedef struct {
    Shape shape;
    unsigned kinds;
    Declarers declarers; /* Kept only where undeclared members are assumed away. */
} Side;

/* The way from the root to a value. */
typedef struct Place {
    const struct Place *parent; /* NULL for the root, which has nothing else. */
    Shape container;
    const JsonValue *name; /* NULL for an item. */
    uint32_t index;
} Place;

/* Answers that may rest on claims which are still being proved. */
typedef struct {
    Table claims;
    List trail; /* Claim: those found true, in order. */
} Memo;

typedef struct {
    enum {
        CLAIM_OPEN,
        CLAIM_ASSUMED,
        CLAIM_TRUE,
        CLAIM_FALSE
    } state;
    uint32_t level; /* How deep in the value it was assumed. */
    uint32_t trail_start;
    uint32_t explanations; /* How often a witness against it was looked for. */
    bool is_explained;     /* One was found, or is being looked for. */
} Claim;

enum {
    MOST_WITNESSES = 100 /* For one pair of schemas. */
};

typedef struct {
    Solver solver;
    DiffOptions options;
    const SchemaNode *producer; /* NULL allows anything. */
    const SchemaNode *consumer;
    Memo inclusions;
    Memo likenesses;
    uint32_t depth; /* Of calls. */
    uint32_t level; /* Within the value. */

    Text labels; /* Members that open each entry of the answer. */
    Buffer witnesses;
    Buffer doubts;
    size_t witness_count;
    size_t doubt_count;
    size_t confirmations; /* With those that repeat a witness. */
    Memo doubts_shown;
    Table told;
    Trace trace;
    FormWriter form;
    FindingList findings;
} Prover;

/* The claim that every value of `side` passes the keywords of `node`. */
typedef struct {
    Prover *prover;
    const Side *side;
    const SchemaNode *node;
    const Place *place; /* NULL while proving; else the claim has failed, and is being explained. */
    bool holds;
} Goal;

/* A keyword that could not be proved, with what a value that breaks it would be like. */
typedef struct {
    Keyword keyword;
    const JsonValue *subject;
    Demand demand;
    const SchemaNode *also; /* A schema that the value would pass. */
    bool is_whole_decimal;
    bool repeats_item;
} Doubt;

/* A proof ends at its first failure, and an explanation goes on to the others. */
static inline bool goal_goes_on(const Goal *goal) {
    return (goal->holds || goal->place) && goal->prover->solver.steps >= 0;
}

/* memo.c. The key is what `solver->text` holds, which is cleared. NULL if the budget is spent. */
void memo_add_to_key(Solver *solver, const void *address);
Claim *memo_find(Solver *solver, Memo *memo);
void memo_assume(Memo *memo, Claim *claim, uint32_t level);
bool memo_settle(Solver *solver, Memo *memo, Claim *claim, bool holds);

/* same.c: whether two subschemas, either of which may be NULL, assert the same in the same way. */
bool nodes_are_same(Prover *prover, const SchemaNode *left, const SchemaNode *right);
bool unions_are_same(Prover *prover, const Union *left, const Union *right);
bool set_is_within(Prover *prover, const ValueSet *inner, const ValueSet *outer);
const Format *asserted_format(const Prover *prover, const SchemaNode *node);

/* side.c. Nodes may be NULL. */
unsigned kinds_of_type(const SchemaNode *node);
unsigned kinds_admitted(const SchemaNode *node);
Side side_of_root(Prover *prover);
Side side_fork(const Side *side);
void side_add(Prover *prover, Side *side, const SchemaNode *node);
void side_avoid(Prover *prover, Side *side, const SchemaNode *node);
Side side_with(Prover *prover, const Side *side, const SchemaNode *node);
Side side_deciding(Prover *prover, const Side *side, Decision decision);
Side side_of_member(Prover *prover, const Side *side, const JsonValue *name);
/* For a member that no `properties` names, and that matches `pattern`; or, for NULL, no pattern. */
Side side_of_other_member(Prover *prover, const Side *side, const Pattern *pattern);
Side side_of_item(Prover *prover, const Side *side, uint32_t index);
CountRange side_sizes(const Side *side, JsonType type);
bool side_requires(const Side *side, const JsonValue *name);

/* The schemas that an object's keywords, but for `unevaluatedProperties`, apply to a member. */
List schemas_of_member(Prover *prover, const SchemaNode *node, const JsonValue *name);
const SchemaNode *schema_of_item(const SchemaNode *node, uint32_t index);
const PatternProperty *find_pattern(const SchemaNode *node, const Pattern *pattern);

/* declared.c. For declarers_of_member, a NULL name is any that `properties` does not have. */
bool declares_any_name(const SchemaNode *node);
void declarers_add(Prover *prover, Declarers *declarers, const SchemaNode *node);
Declarers declarers_of_member(Prover *prover, const Declarers *declarers, const JsonValue *name);
Declarers declarers_of_item(Prover *prover, const Declarers *declarers, uint32_t index);
bool declarers_have(Prover *prover, const Declarers *declarers, const JsonValue *name);
bool has_undeclared_member(Prover *prover, const Declarers *declarers, const JsonValue *value);

/* prove.c. With a NULL node, the claim is that the side has no value at all. */
bool prove(Prover *prover, const Side *side, const SchemaNode *node);
bool prove_of_part(Prover *prover, const Side *part, const SchemaNode *node);
void explain(Prover *prover, const Side *side, const SchemaNode *node, const Place *place);

/* Make the goal depend on another claim, about the same value or a part. A NULL node holds. */
void goal_need(Goal *goal, const Side *side, const SchemaNode *node);
void goal_need_of_part(Goal *goal, const Side *part, const SchemaNode *node, const JsonValue *name,
                       uint32_t index);
void goal_fail(Goal *goal, Doubt doubt);

/* prove_*.c, each for its keywords. The first returns false if the values can't be listed. */
bool check_listed_values(Goal *goal);
void check_scalar_keywords(Goal *goal);
void check_sizes(Goal *goal, JsonType type, CountRange wanted, Keyword least, Keyword most);
void check_array_keywords(Goal *goal);
void check_object_keywords(Goal *goal);
void check_in_place_keywords(Goal *goal);
bool side_is_contradictory(Prover *prover, const Side *side);

/* witness.c: these look for a whole value that shows a failure, and else record the doubt. */
void witness_search(const Goal *goal, const Doubt *doubt);
void witness_from_value(const Goal *goal, Text value);

/* answer.c. The first returns whether the evaluator confirms the value as a witness. */
bool answer_add_witness(Prover *prover, Text value, const Place *place, Keyword keyword);
void answer_add_lost_tool(Prover *prover, Text value);
void answer_add_doubt(Prover *prover, const Place *place, const SchemaNode *node, Keyword keyword,
                      const char *why);

#endif
