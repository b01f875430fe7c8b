/* All that one value must satisfy, as a flat list of subschemas. References and `allOf` are
 * followed at once. A union, a conditional or a dependency adds to it only once it is decided. */
#ifndef ASSAY_SOLVE_SHAPE_H
#define ASSAY_SOLVE_SHAPE_H

#include "solve/solver.h"

/* One subschema of a shape, with the chain of keywords by which it came to apply. */
typedef struct Facet {
    const SchemaNode *node;
    const struct Facet *parent; /* NULL for the root. */
    Keyword keyword;            /* Of the parent. */
    bool is_implied;            /* Whatever passes the parent passes this. */
    bool is_context;            /* It shapes the value, but is not the subject of any case. */
} Facet;

enum {
    OPTION_THEN,
    OPTION_ELSE
};

typedef struct {
    const Facet *owner;
    Keyword keyword; /* `anyOf`, `oneOf`, `if`, or that of a dependency on a schema. */
    uint32_t option; /* The index of the branch or the dependency; OPTION_THEN or OPTION_ELSE. */
    bool is_context; /* For the facets that it adds. */
} Decision;

/* A zeroed Shape allows anything. To add to a copy, make that with shape_fork. */
typedef struct {
    List facets;    /* Facet */
    List avoided;   /* Facet: subschemas that the value must fail. */
    List decisions; /* Decision */
} Shape;

static inline const Facet *shape_facet(const Shape *shape, uint32_t index) {
    return shape->facets.items[index];
}

static inline const SchemaNode *shape_node(const Shape *shape, uint32_t index) {
    return shape_facet(shape, index)->node;
}

static inline Shape shape_fork(const Shape *shape) {
    return (Shape){list_fork(shape->facets), list_fork(shape->avoided),
                   list_fork(shape->decisions)};
}

const Facet *facet_make(Solver *solver, const Facet *parent, Keyword keyword,
                        const SchemaNode *node);

/* These ignore a NULL facet. */
void shape_add(Solver *solver, Shape *shape, const Facet *facet);
void shape_avoid(Solver *solver, Shape *shape, const Facet *facet);

/* NULL unless the node has this union. */
const Union *node_union(const SchemaNode *node, Keyword keyword);

bool shape_has_decided(const Shape *shape, Decision decision);
void shape_decide(Solver *solver, Shape *shape, Decision decision);

/* Adds the other branches of a union to what is avoided. */
void shape_avoid_rivals(Solver *solver, Shape *shape, Decision decision);

/* Decides all that is open as the value does, as context. */
void shape_follow(Solver *solver, Shape *shape, const JsonValue *value);

Shape shape_without_context(Solver *solver, const Shape *shape);

bool shape_accepts(Solver *solver, const Shape *shape, const JsonValue *value);

/* What applies to a member or an item of a value of this shape. */
Shape shape_of_member(Solver *solver, const Shape *shape, const JsonValue *name);
Shape shape_of_item(Solver *solver, const Shape *shape, uint32_t index);
Shape shape_of_names(Solver *solver, const Shape *shape);

#endif
