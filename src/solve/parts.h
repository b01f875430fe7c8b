/* An array or an object taken apart, so that one member or item can be changed. */
#ifndef ASSAY_SOLVE_PARTS_H
#define ASSAY_SOLVE_PARTS_H

#include "solve/solver.h"

typedef struct {
    const JsonValue *name; /* NULL for an item. */
    Text value;
    size_t offset; /* Of the value, in the text that it was split from. */
} Part;

typedef struct {
    List list; /* Part */
    unsigned type;
} Parts;

#define NO_PART UINT32_MAX

static inline const Part *parts_at(const Parts *parts, uint32_t index) {
    return parts->list.items[index];
}

/* `json` must be compact. Anything but an array or an object has no parts, and the type 0. */
Parts parts_split(Solver *solver, Text json);

Text parts_join(Solver *solver, const Parts *parts);

/* The index of a member, or NO_PART. */
uint32_t parts_find(Solver *solver, const Parts *parts, const JsonValue *name);

/* False if `value` is NO_TEXT. */
bool parts_add(Solver *solver, Parts *parts, const JsonValue *name, Text value);

/* Copies. The first replaces a member, or else adds it last. */
Parts parts_with(Solver *solver, const Parts *parts, const JsonValue *name, Text value);
Parts parts_without(Solver *solver, const Parts *parts, uint32_t index);

#endif
