/* The fastest matcher: a deterministic automaton, for patterns whose automaton is small. */
#ifndef ASSAY_REGEX_AUTOMATON_H
#define ASSAY_REGEX_AUTOMATON_H

#include "regex/program.h"

enum {
    AUTOMATON_MAX_INSTRUCTIONS = 512
};

typedef struct Automaton Automaton;

/* `program` is FOR_AUTOMATON. STATUS_LIMIT says that the automaton would cost too much. */
Status automaton_build(Arena *arena, const Program *program, const Automaton **automaton);

bool automaton_search(const Automaton *automaton, Text text);

/* The state before any text, for regex_prefix_take. */
uint16_t automaton_start(const Automaton *automaton);

#endif
