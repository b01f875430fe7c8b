/* Finds the tag of a union: a member, such as "kind", for which its branches allow different
 * constants. A branch whose constants miss the value's tag need not be tried, and the one whose
 * constants hold it is the branch that was meant.
 *
 * Invariant: a branch's set holds every value that the branch allows for the tag. The caps here
 * can only leave a set larger or absent, and then the branch is evaluated in full. */
#include "schema/compiler.h"
#include "schema/in_place.h"
#include "json/equal.h"

enum {
    MOST_CONJUNCTS = 16,
    MOST_CANDIDATES = 8,
    LEAST_CONSTANTS_INDEXED = 3,
    PROBES_PER_CONSTANT = 16,
    MOST_BYTES_HASHED = 1024 /* For one branch. */
};

static void begin_conjuncts(InPlaceWalk *walk, const SchemaNode *node) {
    in_place_walk_begin(walk, node, FOLLOW_CONJUNCTS);
    walk->most = MOST_CONJUNCTS;
}

/* A set that holds every value which fits `node`, or NULL. */
static NEVER_INLINE const ValueSet *values_allowed_by(const SchemaNode *node) {
    InPlaceWalk walk;
    begin_conjuncts(&walk, node);
    for (const SchemaNode *conjunct; (conjunct = in_place_walk_next(&walk));) {
        if (conjunct->constant || conjunct->enumeration) {
            return conjunct->constant ? conjunct->constant : conjunct->enumeration;
        }
    }
    return NULL;
}

/* The smallest such set for a member of the branch. */
static NEVER_INLINE const ValueSet *tag_values(const SchemaNode *branch, const JsonValue *name) {
    const ValueSet *smallest = NULL;
    InPlaceWalk walk;
    begin_conjuncts(&walk, branch);
    for (const SchemaNode *conjunct; (conjunct = in_place_walk_next(&walk));) {
        const ValueSet *values = values_allowed_by(node_property(conjunct, name));
        if (values && values->count > 0 && (!smallest || values->count < smallest->count)) {
            smallest = values;
        }
    }
    return smallest;
}

/* How many branches have constants for `name` that differ from those of the branch before. */
static uint32_t count_distinctions(Compiler *compiler, const Union *choice, const JsonValue *name) {
    uint32_t distinctions = 0;
    const ValueSet *previous = NULL;
    buffer_clear(&compiler->scratch);
    for (uint32_t index = 0; index < choice->count; index++) {
        const ValueSet *values = tag_values(choice->branches[index].schema, name);
        if (values && previous) {
            distinctions += !json_equal(values->first, previous->first, &compiler->scratch);
        }
        previous = values ? values : previous;
    }
    return distinctions;
}

typedef struct {
    const JsonValue *names[MOST_CANDIDATES];
    size_t count;
} Candidates;

static void add_candidates(Candidates *candidates, const SchemaNode *node) {
    if (!node->object || !node->object->properties) {
        return;
    }
    JSON_EACH_MEMBER(name, node->object->properties) {
        if (candidates->count == MOST_CANDIDATES) {
            return;
        }
        bool is_new = true;
        for (size_t index = 0; index < candidates->count; index++) {
            is_new &= !name_equal(candidates->names[index], name);
        }
        if (is_new && values_allowed_by(node_property(node, name))) {
            candidates->names[candidates->count++] = name;
        }
    }
}

NEVER_INLINE void compiler_choose_tag(Compiler *compiler, Union *choice) {
    Candidates candidates = {.count = 0};
    for (uint32_t index = 0; index < choice->count && index < MOST_CANDIDATES; index++) {
        InPlaceWalk walk;
        begin_conjuncts(&walk, choice->branches[index].schema);
        for (const SchemaNode *conjunct; (conjunct = in_place_walk_next(&walk));) {
            add_candidates(&candidates, conjunct);
        }
    }
    uint32_t most = 0;
    for (size_t index = 0; index < candidates.count; index++) {
        uint32_t distinctions = count_distinctions(compiler, choice, candidates.names[index]);
        if (distinctions > most) {
            most = distinctions;
            choice->tag = candidates.names[index];
        }
    }
    for (uint32_t index = 0; choice->tag && index < choice->count; index++) {
        choice->branches[index].tag_values =
            tag_values(choice->branches[index].schema, choice->tag);
    }
}

/* An enum whose values have titles is written as such a union, often with hundreds of branches. */
NEVER_INLINE void compiler_index_constants(Compiler *compiler, Union *choice) {
    if (choice->count < LEAST_CONSTANTS_INDEXED || !values_allowed_by(choice->branches[0].schema)) {
        return;
    }
    NameTable *table = COMPILER_NEW(compiler, NameTable);
    if (!table || !name_table_create(table, compiler->arena, choice->count)) {
        compiler->status = STATUS_NO_MEMORY;
        return;
    }
    int64_t probes = (int64_t)choice->count * PROBES_PER_CONSTANT;
    for (uint32_t index = 0; index < choice->count; index++) {
        const SchemaNode *branch = choice->branches[index].schema;
        const ValueSet *values = values_allowed_by(branch);
        if (!values || values->count != 1 || values->types != JSON_STRING) {
            return;
        }
        NameEntry *entry = name_table_add(table, values->first, &probes);
        if (entry->schema || probes < 0) {
            return;
        }
        entry->schema = branch;
    }
    choice->by_constant = table;
}

/* The constants to index a branch by, or NULL. Many branches can share one large set, so to hash
 * any set for each of them would take quadratic time. */
static const ValueSet *keys_of_branch(const Union *choice, uint32_t index) {
    const Branch *branch = &choice->branches[index];
    const ValueSet *keys = choice->tag ? branch->tag_values : values_allowed_by(branch->schema);
    if (!keys) {
        return NULL;
    }
    size_t bytes = 0;
    const JsonValue *part = keys->first;
    for (uint32_t left = keys->count; left > 0; left--) {
        for (const JsonValue *end = json_next(part); part != end; part++) {
            bytes += sizeof *part + (json_is(part, JSON_CONTAINER) ? 0 : part->length);
            if (bytes > MOST_BYTES_HASHED) {
                return NULL;
            }
        }
    }
    return keys;
}

static size_t count_keys(const Union *choice) {
    size_t count = 0;
    for (uint32_t index = 0; index < choice->count; index++) {
        const ValueSet *keys = keys_of_branch(choice, index);
        count += keys ? keys->count : 0;
    }
    return count;
}

NEVER_INLINE void compiler_index_branches(Compiler *compiler, Union *choice) {
    size_t count = count_keys(choice);
    if (count < LEAST_VALUES_HASHED) {
        return;
    }
    BranchIndex *wide = COMPILER_NEW(compiler, BranchIndex);
    HashedValue *hashed = COMPILER_ARRAY(compiler, HashedValue, count);
    uint32_t *others = COMPILER_ARRAY(compiler, uint32_t, (size_t)choice->count + 1);
    if (!wide || !hashed || !others) {
        return;
    }
    *wide = (BranchIndex){.others = others};
    HashedValue *next = hashed;
    for (uint32_t index = 0; index < choice->count; index++) {
        const ValueSet *keys = keys_of_branch(choice, index);
        if (!keys) {
            *others++ = index;
            continue;
        }
        wide->types |= keys->types;
        const JsonValue *key = keys->first;
        for (uint32_t left = keys->count; left > 0; left--, key = json_next(key)) {
            *next++ = (HashedValue){.value = key, .branch = index};
        }
    }
    *others = UINT32_MAX;
    if (!value_index_create(&wide->constants, compiler->arena, hashed, count)) {
        compiler->status = STATUS_NO_MEMORY;
        return;
    }
    choice->wide = wide;
}
