/* All that one value must satisfy, as a flat list of subschemas. References and `allOf` are
 * followed at once. A union, a conditional or a dependency adds to it only once it is decided. */
#ifndef ASSAY_CASES_SHAPE_H
#define ASSAY_CASES_SHAPE_H

#include "cases/workshop.h"

/* A subschema, and the way by which it came to apply. */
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

const Facet *facet_make(Workshop *workshop, const Facet *parent, Keyword keyword,
                        const SchemaNode *node);

/* These ignore a NULL facet. */
void shape_add(Workshop *workshop, Shape *shape, const Facet *facet);
void shape_avoid(Workshop *workshop, Shape *shape, const Facet *facet);

/* NULL unless the node has this union. */
const Union *node_union(const SchemaNode *node, Keyword keyword);

bool shape_has_decided(const Shape *shape, Decision decision);
void shape_decide(Workshop *workshop, Shape *shape, Decision decision);

/* Adds the other branches of a union to what is avoided. */
void shape_avoid_rivals(Workshop *workshop, Shape *shape, Decision decision);

/* Decides all that is open as the value does, as context. */
void shape_follow(Workshop *workshop, Shape *shape, const JsonValue *value);

Shape shape_without_context(Workshop *workshop, const Shape *shape);

bool shape_accepts(Workshop *workshop, const Shape *shape, const JsonValue *value);

/* What applies to a member or an item of a value of this shape. */
Shape shape_of_member(Workshop *workshop, const Shape *shape, const JsonValue *name);
Shape shape_of_item(Workshop *workshop, const Shape *shape, uint32_t index);
Shape shape_of_names(Workshop *workshop, const Shape *shape);

#endif
