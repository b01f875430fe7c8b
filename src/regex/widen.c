/* Widens a pattern until an automaton can hold it. Each change only lets more texts match, so a
 * prefix that the wider pattern can't continue is lost to the first one too. */
#include "regex/widen.h"

enum {
    MOST_ROUNDS_KEPT = 8
};

static bool is_dropped(const RegexNode *node) {
    return node->kind == REGEX_LOOKAROUND ||
           (node->kind == REGEX_ASSERTION && node->assertion != REGEX_TEXT_START &&
            node->assertion != REGEX_TEXT_END);
}

RegexNode *regex_widen(Arena *arena, const RegexNode *node) {
    RegexNode *wide = ARENA_NEW(arena, RegexNode);
    if (!wide) {
        return NULL;
    }
    if (is_dropped(node)) {
        *wide = (RegexNode){.kind = REGEX_SEQUENCE, .may_be_empty = true};
        return wide;
    }
    *wide = *node;
    wide->child = wide->next = NULL;
    if (node->kind == REGEX_REPEAT && node->repeat.most > MOST_ROUNDS_KEPT) {
        wide->repeat.least = node->repeat.least > 0;
        wide->repeat.most = REGEX_UNBOUNDED;
    }
    RegexNode *last = NULL;
    for (const RegexNode *child = node->child; child; child = child->next) {
        RegexNode *copy = regex_widen(arena, child);
        if (!copy) {
            return NULL;
        }
        *(last ? &last->next : &wide->child) = copy;
        copy->previous = last;
        wide->child->previous = last = copy;
    }
    return wide;
}
