/* The solver finds values that fit a schema: search.h gives its method. This is its memory and
 * budget, and its way of asking the evaluator. Values are made as
 * compact JSON text, and read again whenever they are to be judged.
 *
 * When memory or steps run out, every search fails from then on. So callers treat NULL and NO_TEXT
 * as "none found", and the solver's owner asks solver_failed, and looks at `steps`, to learn why.
 */
#ifndef ASSAY_SOLVE_SOLVER_H
#define ASSAY_SOLVE_SOLVER_H

#include "base/table.h"
#include "eval/evaluator.h"
#include "schema/schema.h"

typedef struct {
    bool asserts_formats;
    uint32_t most_size; /* Of a string or array that is built; zero for the solver's own bounds. */
} SolverOptions;

typedef struct {
    Arena arena; /* Holds all that is made, until solver_free. */
    int64_t steps;
    bool is_out_of_memory;
    uint32_t most_characters; /* Of a string that is built. */
    uint32_t most_parts;      /* Of an array or an object. */

    JsonReader reader;
    JsonDocument document; /* The last that was read. */
    Evaluator evaluator;
    Trace trace;
    Buffer text;         /* For a value being written; solver_keep ends that. */
    Buffer string;       /* For a string before it is escaped. */
    Arena regex_scratch; /* For the sampler. */

    /* Of search.c. */
    Table solutions;
    uint32_t depth;
    size_t dead_ends;           /* Searches that met themselves, or went too deep. */
    const SchemaNode *stuck_at; /* Why the last search for a part failed. */
} Solver;

Solver solver_make(const Schema *schema, const SolverOptions *options);
void solver_free(Solver *solver);
bool solver_failed(const Solver *solver);

/* Whether work may go on. */
static inline bool solver_spend(Solver *solver, size_t steps) {
    solver->steps -= (int64_t)steps;
    return solver->steps >= 0;
}

/* Zeroed, and paid for in steps. */
void *solver_allocate(Solver *solver, size_t count, size_t size);
#define SOLVER_NEW(solver, Type) ((Type *)solver_allocate(solver, 1, sizeof(Type)))

/* Moves a buffer's content to the arena, and leaves the buffer empty. */
Text solver_keep(Solver *solver, Buffer *buffer);

/* The JSON text of a value, and of a string. */
Text solver_write_value(Solver *solver, const JsonValue *value);
Text solver_write_string(Solver *solver, Text string);

/* A lasting string value, padded as the reader's are. */
const JsonValue *solver_name(Solver *solver, Text name);

/* The value lasts until the next read. */
const JsonValue *solver_read(Solver *solver, Text json);

/* Neither holds where the evaluator has no verdict. */
bool solver_accepts(Solver *solver, const SchemaNode *node, const JsonValue *value);
bool solver_refuses(Solver *solver, const SchemaNode *node, const JsonValue *value);

/* Whether the value would be valid but for one fault. Sets `waiver->was_met`. */
bool solver_accepts_but_for(Solver *solver, const SchemaNode *node, const JsonValue *value,
                            TraceWaiver *waiver);

bool solver_matches(Solver *solver, const Regex *regex, Text string);

/* For a proof, neither answer is safe after a search that is cut short, so that spends all steps.
 */
bool solver_matches_for_proof(Solver *solver, const Regex *regex, Text string);

/* A string that the pattern probably matches, or NO_TEXT. */
Text solver_sample(Solver *solver, const Regex *regex, CountRange length, uint32_t variant);

/* A growing list of pointers in the arena. A zeroed List is empty. */
typedef struct {
    const void **items;
    uint32_t count;
    uint32_t capacity;
} List;

bool list_add(Solver *solver, List *list, const void *item);

/* A list with the same items, to which more can be added without changing `list`. */
static inline List list_fork(List list) {
    return (List){list.items, list.count, list.count};
}

#endif
