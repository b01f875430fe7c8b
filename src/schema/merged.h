/* All that a node and the schemas that it applies in place ask of an object, in a form that can be
 * checked in one pass over the members. It belongs to the index, and serves only eval/skim.c.
 *
 * A *part* is one schema's own keywords for objects, and has a bit in a word. All parts start out
 * holding, and each member clears the bits of those that it breaks. *Gates* then combine the bits
 * as `anyOf`, `oneOf`, `not`, `if` and dependencies do.
 *
 *     {"required": ["a"], "oneOf": [X, Y]}     parts: 0 is the node, 1 is X, 2 is Y
 *                                              gate:  bit 1 becomes "just one of 1 and 2"
 *                                              needed: bits 0 and 1 */
#ifndef ASSAY_SCHEMA_MERGED_H
#define ASSAY_SCHEMA_MERGED_H

#include "schema/node.h"

enum {
    MOST_PARTS = 64,
    NAMES_PER_GROUP = 4,
    GROUP_SUBSETS = 1 << NAMES_PER_GROUP
};

typedef uint64_t PartSet;

/* For how many true inputs a gate is true. */
typedef enum {
    FOR_NONE = 1 << 0,
    FOR_ONE = 1 << 1,
    FOR_SEVERAL = 1 << 2,
} GateOutcome;

typedef struct {
    PartSet inputs;
    PartSet inverted;  /* The inputs that are true when their bit is clear. */
    PartSet output;    /* One of the inputs, which no later gate needs as it was. */
    unsigned outcomes; /* GateOutcome bits. */
    /* If not zero, this is a guard: it has no output, and if it has a true input, so many of the
     * gates after it can't change the verdict. */
    unsigned spares;
} Gate;

/* A schema for a member's value, and the parts that ask for it. */
typedef struct {
    const SchemaNode *schema;
    PartSet parts;
} MemberCheck;

/* Decides at once all the checks of a member that only ask whether a string is in a list. */
typedef struct {
    NameTable strings;
    PartSet *broken;          /* By the slot of a string: the parts that it breaks. */
    PartSet broken_by_others; /* The same for a string that is in no list. */
    PartSet parts;            /* All that are decided here. */
} StringChoice;

typedef struct MergedMember {
    PartSet parts;                 /* Those that have a check for it. No part has two. */
    uint64_t presence;             /* Its bit among the names that some part requires, or 0. */
    const SchemaNode *sole_schema; /* That of its check, if it has just one. */
    unsigned settled;              /* That schema's, or without one JSON_ANY. */
    bool has_several_checks;
    const MemberCheck *checks;
    const uint8_t *check_of_part; /* Indexes into `checks`. */
    const StringChoice *choice;   /* NULL where it would not pay. */
} MergedMember;

struct MergedObject {
    NameTable names;
    MergedMember *members; /* By the slot of a name. */
    MergedMember other;    /* For a name that is not in the table. */
    PartSet possible;      /* The parts that hold before any member is seen. */
    PartSet needing_a_member;
    PartSet needed; /* The bits that must be set after the gates. */
    /* When one of the `leading` parts breaks, its `followers` can no longer change the verdict, so
     * their checks are spared. */
    PartSet leading;
    const PartSet *followers;
    uint64_t required_names; /* The bits of `presence` that some part requires. */
    /* The `presence` of the tags, which are acted on before their turn and so must not come twice:
     * the one that chose this table among Variants, and that of a union. */
    uint64_t tags;
    const NameEntry *union_tag; /* In `names`, or NULL. */
    /* For each group of those bits, and each subset of it: the parts that require one of them. */
    const PartSet *requiring;
    const Gate *gates; /* Each comes after those that it depends on. */
    uint32_t gate_count;
    /* The gates are passed if of the `gated` parts just one holds, which is among `enough_alone`,
     * and if all other needed parts hold. That is the usual end of a union. */
    PartSet gated;
    PartSet enough_alone;
    /* The parts with patterns or `propertyNames`. The members' checks take it that no pattern
     * matches. */
    PartSet naming;
    const ObjectRules *const *rules_of_part;
};

/* One table for each of the strings that a member may hold. */
struct Variants {
    Text tag; /* That member's name. */
    NameTable strings;
};

static inline PartSet part_bit(unsigned part) {
    return (PartSet)1 << part;
}

static inline unsigned first_part(PartSet parts) {
    return (unsigned)__builtin_ctzll(parts);
}

/* The verdict on an object for which just these parts hold. */
static inline bool passes_gates(const MergedObject *merged, PartSet holding) {
    for (const Gate *gate = merged->gates; gate < merged->gates + merged->gate_count; gate++) {
        PartSet inputs = (holding ^ gate->inverted) & gate->inputs;
        if (gate->spares) {
            gate += inputs ? gate->spares : 0;
            continue;
        }
        unsigned up_to_two = (unsigned)(inputs != 0) + ((inputs & (inputs - 1)) != 0);
        PartSet all_or_none = 0 - (PartSet)(gate->outcomes >> up_to_two & 1);
        holding = (holding & ~gate->output) | (all_or_none & gate->output);
    }
    return (holding & merged->needed) == merged->needed;
}

#endif
