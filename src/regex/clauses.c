/* A clause shares the pattern's subtrees, and copies only the nodes that it links anew. */
#include "regex/clauses.h"

/* The sequence of `anchor`, `first` and the siblings after `first`, or NULL. */
static const RegexNode *anchored(Arena *arena, const RegexNode *anchor, const RegexNode *first) {
    size_t count = 1;
    for (const RegexNode *term = first; term; term = term->next) {
        count++;
    }
    RegexNode *sequence = ARENA_NEW(arena, RegexNode);
    RegexNode *terms = ARENA_ARRAY(arena, RegexNode, count);
    if (!sequence || !terms) {
        return NULL;
    }
    *sequence = (RegexNode){.kind = REGEX_SEQUENCE, .may_be_empty = true, .child = terms};
    terms[0] = *anchor;
    RegexNode *copy = terms + 1;
    for (const RegexNode *term = first; term; term = term->next) {
        *copy++ = *term;
    }
    for (size_t index = 0; index < count; index++) {
        terms[index].next = index + 1 < count ? &terms[index + 1] : NULL;
        terms[index].previous = &terms[index > 0 ? index - 1 : count - 1];
    }
    return sequence;
}

static bool is_lookahead(const RegexNode *node) {
    return node && node->kind == REGEX_LOOKAROUND && !node->lookaround.behind;
}

size_t regex_split(Arena *arena, const RegexTree *tree, RegexClause clauses[MOST_CLAUSES]) {
    const RegexNode *anchor = tree->root->kind == REGEX_SEQUENCE ? tree->root->child : NULL;
    if (!anchor || anchor->kind != REGEX_ASSERTION || anchor->assertion != REGEX_TEXT_START ||
        tree->has_backreference || tree->lookaround_count >= MOST_CLAUSES) {
        return 0;
    }
    size_t count = 0;
    const RegexNode *term = anchor->next;
    for (; is_lookahead(term); term = term->next) {
        clauses[count++] =
            (RegexClause){{.root = anchored(arena, anchor, term->child)}, term->lookaround.negated};
    }
    if (count == 0 || count != tree->lookaround_count) {
        return 0;
    }
    clauses[count++] = (RegexClause){{.root = anchored(arena, anchor, term)}, false};
    return arena->failed ? 0 : count;
}
