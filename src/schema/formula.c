/* Unfolds the schemas that apply in place to an object into a tree of parts and gates.
 *
 * A schema that is met twice gets parts twice. So each bit has one reader, and a gate can put its
 * result in place of an input. Invariant: an object fits a node exactly if, after the gates, all
 * bits of the node's term are set. What can't be said so fails the whole formula. */
#include "schema/formula.h"

enum {
    MOST_VISITS = 160,
    LEAST_GATES_GUARDED = 2
};

/* What one schema comes to. With no bits, it holds for every object. */
typedef struct {
    PartSet needed;
    PartSet direct; /* Those of the needed bits that are parts, and no gate's result. */
} Term;

static void conjoin(Term *term, Term more) {
    term->needed |= more.needed;
    term->direct |= more.direct;
}

static Term add_part(Formula *formula, Part part) {
    if (formula->part_count == MOST_PARTS) {
        formula->failed = true;
        return (Term){1, 0};
    }
    PartSet bit = part_bit(formula->part_count);
    formula->followers[formula->part_count] = 0;
    formula->peers[formula->part_count] = bit;
    formula->parts[formula->part_count++] = part;
    return (Term){bit, bit};
}

static Term add_impossible(Formula *formula) {
    Term term = add_part(formula, (Part){0});
    formula->impossible |= term.needed;
    return term;
}

/* The result takes the place of the first of `outputs`. */
static Term add_gate(Formula *formula, Gate gate, PartSet outputs) {
    gate.output = part_bit(first_part(outputs));
    if (formula->gate_count == MOST_GATES) {
        formula->failed = true;
    } else {
        formula->gates[formula->gate_count++] = gate;
    }
    return (Term){gate.output, 0};
}

/* All parts from `first` on don't matter once one of `leaders` is broken. */
static void add_followers(Formula *formula, PartSet leaders, uint32_t first) {
    if (first == formula->part_count) {
        return;
    }
    PartSet followers = UINT64_MAX >> (MOST_PARTS - (formula->part_count - first)) << first;
    for (; leaders; leaders &= leaders - 1) {
        unsigned leader = first_part(leaders);
        formula->followers[leader] |= followers & ~part_bit(leader);
    }
}

static void make_peers(Formula *formula, PartSet parts) {
    for (PartSet rest = parts; rest; rest &= rest - 1) {
        formula->peers[first_part(rest)] = parts;
    }
}

static Term add_node(Formula *formula, const SchemaNode *node);

/* The same with just one needed bit, to be a gate's input. `direct` still tells the parts that the
 * node can't hold without. */
static Term add_input(Formula *formula, const SchemaNode *node) {
    uint32_t first = formula->part_count;
    Term term = add_node(formula, node);
    if (!term.needed) {
        return add_part(formula, (Part){0});
    }
    add_followers(formula, term.direct, first);
    make_peers(formula, term.direct);
    if (term.needed & (term.needed - 1)) {
        Gate all = {.inputs = term.needed, .inverted = term.needed, .outcomes = FOR_NONE};
        term.needed = add_gate(formula, all, term.needed).needed;
    }
    return term;
}

static Term add_union(Formula *formula, const Union *choice, unsigned outcomes) {
    if (choice->count == 0) {
        return (Term){0, 0};
    }
    const SchemaNode *first = NULL; /* It needs no gate unless a second comes. */
    Gate gate = {.outcomes = outcomes};
    formula->failed |= choice->count > MOST_VISITS;
    for (uint32_t index = 0; index < choice->count && !formula->failed; index++) {
        const SchemaNode *branch = choice->branches[index].schema;
        formula->branches_seen++;
        if (!(branch->admits & JSON_OBJECT) || known_tag_refutes(formula->tag, branch)) {
            continue;
        }
        if (!first) {
            first = branch;
            continue;
        }
        if (!gate.inputs) {
            gate.inputs = add_input(formula, first).needed;
        }
        gate.inputs |= add_input(formula, branch).needed;
    }
    if (gate.inputs) {
        formula->union_tag = choice->tag ? choice->tag : formula->union_tag;
        return add_gate(formula, gate, gate.inputs);
    }
    return first ? add_node(formula, first) : add_impossible(formula);
}

/* Holds if `outcome` does, or if the bit of `condition` is not as `expected`. */
static Term add_implication(Formula *formula, Term condition, bool expected, Term outcome) {
    Gate gate = {.inputs = condition.needed | outcome.needed,
                 .inverted = expected ? condition.needed : 0,
                 .outcomes = FOR_ONE | FOR_SEVERAL};
    return add_gate(formula, gate, outcome.needed);
}

/* For `then` or `else`, whose own gates are spared if the condition is not as `expected`. */
static Term add_outcome(Formula *formula, Term condition, bool expected, const SchemaNode *node) {
    uint32_t first = formula->gate_count;
    Term outcome = add_input(formula, node);
    uint32_t count = formula->gate_count - first;
    if (count >= LEAST_GATES_GUARDED && formula->gate_count < MOST_GATES) {
        Gate *guard = &formula->gates[first];
        memmove(guard + 1, guard, count * sizeof *guard);
        *guard = (Gate){.inputs = condition.needed,
                        .inverted = expected ? condition.needed : 0,
                        .spares = count};
        formula->gate_count++;
    }
    return add_implication(formula, condition, expected, outcome);
}

static Term add_conditional(Formula *formula, const InPlaceRules *rules) {
    if (known_tag_refutes(formula->tag, rules->condition)) {
        return add_node(formula, rules->else_schema);
    }
    if (known_tag_proves(formula->tag, rules->condition)) {
        return add_node(formula, rules->then_schema);
    }
    Term term = {0, 0};
    Term condition = add_input(formula, rules->condition);
    if (rules->then_schema) {
        uint32_t first = formula->part_count;
        term = add_outcome(formula, condition, true, rules->then_schema);
        add_followers(formula, condition.direct, first);
    }
    if (rules->else_schema) {
        conjoin(&term, add_outcome(formula, condition, false, rules->else_schema));
    }
    return term;
}

static Term add_in_place(Formula *formula, const InPlaceRules *rules) {
    formula->failed |= rules->dynamic_reference.dynamic_anchor.bytes != NULL;
    Term term = add_node(formula, rules->reference.target);
    conjoin(&term, add_node(formula, rules->dynamic_reference.target));
    for (uint32_t index = 0; index < rules->all_of.count && !formula->failed; index++) {
        conjoin(&term, add_node(formula, rules->all_of.nodes[index]));
    }
    conjoin(&term, add_union(formula, &rules->any_of, FOR_ONE | FOR_SEVERAL));
    conjoin(&term, add_union(formula, &rules->one_of, FOR_ONE));
    if (rules->negated) {
        Gate gate = {.inputs = add_input(formula, rules->negated).needed, .outcomes = FOR_NONE};
        conjoin(&term, add_gate(formula, gate, gate.inputs));
    }
    if (rules->condition) {
        conjoin(&term, add_conditional(formula, rules));
    }
    return term;
}

static Part part_requiring(const JsonValue *array) {
    return array ? (Part){.names = array + 1, .name_count = array->length} : (Part){0};
}

static Term add_dependency(Formula *formula, const Dependency *dependency) {
    Term condition = add_part(formula, (Part){.names = dependency->name, .name_count = 1});
    Term outcome = dependency->schema ? add_input(formula, dependency->schema)
                                      : add_part(formula, part_requiring(dependency->required));
    return add_implication(formula, condition, true, outcome);
}

/* Members are not counted, since a name may come twice; a minimum of one needs no count. */
static Term add_object_rules(Formula *formula, const ObjectRules *rules) {
    formula->failed |= rules->count.least > 1 || rules->count.most != NO_MOST;
    Part part = part_requiring(rules->required);
    part.rules = rules;
    Term term = add_part(formula, part);
    for (uint32_t index = 0; index < rules->dependency_count && !formula->failed; index++) {
        conjoin(&term, add_dependency(formula, &rules->dependencies[index]));
    }
    return term;
}

static Term add_node(Formula *formula, const SchemaNode *node) {
    Term term = {0, 0};
    if (!node) {
        return term;
    }
    formula->failed |= ++formula->visits > MOST_VISITS;
    if (formula->failed || (node->settled & JSON_OBJECT)) {
        return term;
    }
    node = node_for(node, JSON_OBJECT);
    if (!(node->admits & node->types & JSON_OBJECT) || known_tag_refutes(formula->tag, node)) {
        return add_impossible(formula);
    }
    formula->failed |=
        node->enters_scope || node->has_unevaluated || node->enumeration || node->constant;
    if (node->object) {
        term = add_object_rules(formula, node->object);
    }
    if (node->in_place) {
        conjoin(&term, add_in_place(formula, node->in_place));
    }
    return term;
}

bool formula_make(Formula *formula, const SchemaNode *node, KnownTag tag) {
    formula->tag = tag;
    formula->union_tag = NULL;
    formula->branches_seen = 0;
    formula->part_count = 0;
    formula->gate_count = 0;
    formula->visits = 0;
    formula->impossible = 0;
    formula->failed = false;
    Term term = add_node(formula, node);
    formula->needed = term.needed;
    make_peers(formula, term.direct);
    return !formula->failed;
}
