/* The search for a value of a shape. Builders, one for each type, offer likely values in turn, and
 * the evaluator judges each. So a builder may guess, and a wrong guess only costs time. */
#ifndef ASSAY_SOLVE_SEARCH_H
#define ASSAY_SOLVE_SEARCH_H

#include "solve/parts.h"
#include "solve/shape.h"

/* One assertion, which builders are to disregard. */
typedef struct {
    const SchemaNode *node; /* NULL for none. */
    Keyword keyword;
    const JsonValue *subject; /* The missing name, for `required` and dependencies; else NULL. */
} Waiver;

/* What is wanted beyond the shape. A zeroed Demand asks for nothing more. */
typedef struct {
    unsigned types; /* JsonType bits, with JSON_DECIMAL for "has a fraction"; 0 for any. */
    bool has_size;
    CountRange size; /* In characters, items or members. */
    /* One more bound on numbers. The value is to lie as near to it as is sensible: on it, or else
     * by at most 1 within it, unless `multipleOf` allows no such number. */
    const NumberBound *edge;
    const JsonValue *member; /* A name that an object must have, */
    Text member_value;       /* and its value; NO_TEXT for any. */
    const Facet *container;  /* One whose `contains` is to match exactly `contained` items. */
    uint32_t contained;
    /* With a waiver, the value is to break that assertion, so only the acceptor can judge it. */
    Waiver waiver;
    uint32_t variant; /* Other variants tend to give other values. */
} Demand;

/* The caller's own test, which a value must pass as well to end the search. */
typedef struct {
    bool (*takes)(void *context, Text value);
    void *context;
} Acceptor;

typedef struct {
    Solver *solver;
    const Shape *shape; /* With the decisions made so far. */
    Demand demand;
    Acceptor acceptor;
    uint32_t rounds_left; /* Of building; each way of deciding takes one. */
    Text first_refused;   /* In this round. */
    Text found;
} ValueSearch;

/* NO_TEXT if none was found. `acceptor` may be zeroed. */
Text search_value(Solver *solver, const Shape *shape, const Demand *demand, Acceptor acceptor);

/* The same for a part of a value, with no demand. It remembers its answers, ends recursion, and
 * sets `stuck_at` when it fails. */
Text search_part(Solver *solver, const Shape *shape, uint32_t variant);

/* For builders. These return true once a value is taken, which ends the search. NO_TEXT is
 * refused, and a text that is taken must last. */
bool search_offer(ValueSearch *search, Text json);
bool search_offer_value(ValueSearch *search, const JsonValue *value);

static inline bool search_waives(const ValueSearch *search, const SchemaNode *node,
                                 Keyword keyword) {
    return search->demand.waiver.node == node && search->demand.waiver.keyword == keyword;
}

/* The sizes that the shape and the demand leave for a string, an array or an object. */
CountRange search_sizes(const ValueSearch *search, JsonType type);

/* The bound that admits exactly the numbers which this one refuses. */
static inline NumberBound bound_opposite(const NumberBound *bound) {
    return (NumberBound){bound->limit, bound->keyword, !bound->is_upper, !bound->is_exclusive};
}

/* offer.c: every builder that the shape allows, the likeliest first. */
bool offer_values(ValueSearch *search);

/* The builders. `types` has JSON_INTEGER for whole numbers, and JSON_DECIMAL for the others. */
bool offer_numbers(ValueSearch *search, unsigned types);
bool offer_strings(ValueSearch *search);
bool offer_arrays(ValueSearch *search);
bool offer_objects(ValueSearch *search);

/* names.c: a name that `properties` does not declare and `parts` lacks, or NULL. With `pattern` it
 * matches that; without, it matches no pattern of `owner`, which may be NULL. */
const JsonValue *search_new_name(Solver *solver, const Shape *shape, const Parts *parts,
                                 const SchemaNode *owner, const Pattern *pattern);

#endif
