/* A pattern that opens with lookaheads, as `^(?=A)(?!B)C` does, matches exactly if `^A` and `^C` do
 * and `^B` does not. Each of those clauses may have an automaton where the whole has none. */
#ifndef ASSAY_REGEX_CLAUSES_H
#define ASSAY_REGEX_CLAUSES_H

#include "regex/tree.h"

enum {
    MOST_CLAUSES = 8
};

typedef struct {
    RegexTree tree;
    bool negated;
} RegexClause;

/* Returns how many clauses it wrote. There are none if the pattern has another form, or if the
 * arena failed. */
size_t regex_split(Arena *arena, const RegexTree *tree, RegexClause clauses[MOST_CLAUSES]);

#endif
