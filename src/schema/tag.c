/* Finds the tag of a union: a member, such as "kind", for which its branches allow different
 * constants. A branch whose constants miss the value's tag need not be tried, and the one whose
 * constants hold it is the branch that was meant. */
#include "schema/compiler.h"
#include "json/equal.h"

enum {
    MOST_CONJUNCTS = 16,
    MOST_CANDIDATES = 8,
    LEAST_CONSTANTS_INDEXED = 3,
    PROBES_PER_CONSTANT = 16
};

/* A schema, and some of those that must hold wherever it does. */
typedef struct {
    const SchemaNode *nodes[MOST_CONJUNCTS];
    size_t count;
} Conjuncts;

static void add_conjunct(Conjuncts *conjuncts, const SchemaNode *node) {
    if (node && conjuncts->count < MOST_CONJUNCTS) {
        conjuncts->nodes[conjuncts->count++] = node;
    }
}

static void find_conjuncts(Conjuncts *conjuncts, const SchemaNode *node) {
    conjuncts->count = 0;
    add_conjunct(conjuncts, node);
    for (size_t next = 0; next < conjuncts->count; next++) {
        const InPlaceRules *rules = conjuncts->nodes[next]->in_place;
        if (!rules) {
            continue;
        }
        add_conjunct(conjuncts, rules->reference.target);
        for (uint32_t index = 0; index < rules->all_of.count && index < MOST_CONJUNCTS; index++) {
            add_conjunct(conjuncts, rules->all_of.nodes[index]);
        }
    }
}

/* A set that holds every value which fits `node`, or NULL. */
static const ValueSet *values_allowed_by(const SchemaNode *node) {
    Conjuncts conjuncts;
    find_conjuncts(&conjuncts, node);
    for (size_t index = 0; index < conjuncts.count; index++) {
        const SchemaNode *conjunct = conjuncts.nodes[index];
        if (conjunct->constant || conjunct->enumeration) {
            return conjunct->constant ? conjunct->constant : conjunct->enumeration;
        }
    }
    return NULL;
}

/* The smallest such set for a member of the branch. */
static const ValueSet *tag_values(const SchemaNode *branch, const JsonValue *name) {
    const ValueSet *smallest = NULL;
    Conjuncts conjuncts;
    find_conjuncts(&conjuncts, branch);
    for (size_t index = 0; index < conjuncts.count; index++) {
        const ValueSet *values = values_allowed_by(node_property(conjuncts.nodes[index], name));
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
        Conjuncts conjuncts;
        find_conjuncts(&conjuncts, choice->branches[index].schema);
        for (size_t conjunct = 0; conjunct < conjuncts.count; conjunct++) {
            add_candidates(&candidates, conjuncts.nodes[conjunct]);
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
