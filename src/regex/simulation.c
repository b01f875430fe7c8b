/* Thompson's NFA simulation: all paths through the program advance together, one code point at a
 * time. An instruction is reached at most once at each position, so the time is linear in the text.
 *
 * Two additions keep it so. A counted repeat of one set (OP_RUN) is a single thread that remembers
 * when it was entered, rather than a thread for each count. And each lookaround is worked out for
 * all positions beforehand, by one pass in the opposite direction to its own. */
#include "regex/simulation.h"

#include "text/utf8.h"

enum {
    MAX_INSTRUCTIONS_AND_NODES = 1 << 20,
    CHARACTERS_PER_POLL = 1024,
    VISITS_PER_STEP = 16, /* Chosen so that the default budget allows thousands of threads. */
};

/* The state of an OP_RUN. Times count code points from 1, so that 0 is "never". */
typedef struct {
    size_t listed_at;   /* When it last joined the list of threads. */
    size_t alive_since; /* Entries before this were cut off by a code point outside the set. */
    size_t latest_entry;
    size_t latest_complete_entry; /* The latest entry that has completed its `least` rounds. */
    bool *entered; /* A ring that says for recent times whether it was entered then. */
    size_t ring_mask;
} Run;

typedef struct {
    const RegexTree *tree;
    Text text;
    int64_t *steps;
    size_t allowance;
    Arena tables;
    uint8_t **lookarounds; /* For each, a bit for each position: whether its body matches there. */
    Buffer code;
    Arena pass_memory;
} Simulation;

/* One pass of one program over the text. */
typedef struct {
    const Simulation *simulation;
    Program program;
    size_t position;
    size_t time;
    size_t *reached_at; /* For each instruction. */
    uint32_t *pending;  /* Instructions reached at this time and not yet followed. */
    size_t pending_count;
    uint32_t *threads; /* The OP_SET and OP_RUN that wait for the next code point. */
    size_t thread_count;
    Run *runs;
} Pass;

static void reach(Pass *pass, uint32_t index) {
    if (pass->reached_at[index] != pass->time) {
        pass->reached_at[index] = pass->time;
        pass->pending[pass->pending_count++] = index;
    }
}

static void enter_run(Pass *pass, uint32_t index) {
    const Instruction *instruction = &pass->program.code[index];
    Run *run = &pass->runs[instruction->slot];
    if (run->listed_at != pass->time) {
        run->listed_at = run->alive_since = pass->time;
        run->latest_complete_entry = 0;
        pass->threads[pass->thread_count++] = index;
    }
    run->latest_entry = pass->time;
    run->entered[pass->time & run->ring_mask] = true;
    if (instruction->node->repeat.least == 0) {
        run->latest_complete_entry = pass->time;
        reach(pass, instruction->next);
    }
}

/* Counts one more round for every entry of a run; false if none is left. */
static bool continue_run(Pass *pass, const Instruction *instruction) {
    Run *run = &pass->runs[instruction->slot];
    size_t least = instruction->node->repeat.least;
    size_t most = instruction->node->repeat.most;
    if (pass->time - run->latest_entry > most) {
        return false;
    }
    run->listed_at = pass->time;
    run->entered[pass->time & run->ring_mask] = false;
    if (pass->time - run->alive_since >= least &&
        run->entered[(pass->time - least) & run->ring_mask]) {
        run->latest_complete_entry = pass->time - least;
    }
    if (run->latest_complete_entry && pass->time - run->latest_complete_entry <= most) {
        reach(pass, instruction->next);
    }
    return true;
}

static bool test_holds(const Pass *pass, const RegexNode *node) {
    if (node->kind == REGEX_ASSERTION) {
        return program_assertion_holds(node, pass->simulation->text, pass->position);
    }
    const uint8_t *bits = pass->simulation->lookarounds[node->lookaround.index];
    return (bits[pass->position / 8] >> (pass->position % 8) & 1) != node->lookaround.negated;
}

/* Follows what is pending until every path waits for input, and returns the number of visits. */
static size_t follow_pending(Pass *pass) {
    size_t visits = 0;
    for (; pass->pending_count > 0; visits++) {
        uint32_t index = pass->pending[--pass->pending_count];
        const Instruction *instruction = &pass->program.code[index];
        if (instruction->operation == OP_SET) {
            pass->threads[pass->thread_count++] = index;
        } else if (instruction->operation == OP_SPLIT) {
            reach(pass, instruction->next);
            reach(pass, instruction->other);
        } else if (instruction->operation == OP_RUN) {
            enter_run(pass, index);
        } else if (instruction->operation != OP_MATCH && test_holds(pass, instruction->node)) {
            reach(pass, instruction->next);
        }
    }
    return visits;
}

static void take_code_point(Pass *pass, uint32_t code_point) {
    size_t count = pass->thread_count;
    pass->thread_count = 0;
    pass->time++;
    for (size_t thread = 0; thread < count; thread++) {
        uint32_t index = pass->threads[thread];
        const Instruction *instruction = &pass->program.code[index];
        if (instruction->operation == OP_SET) {
            if (regex_set_has(&instruction->node->set, code_point)) {
                reach(pass, instruction->next);
            }
        } else if (regex_set_has(&instruction->node->child->set, code_point) &&
                   continue_run(pass, instruction)) {
            pass->threads[pass->thread_count++] = index;
        }
    }
}

static bool allocate_pass(Pass *pass, Arena *arena) {
    arena_reset(arena);
    pass->reached_at = ARENA_ARRAY(arena, size_t, pass->program.length);
    pass->pending = ARENA_ARRAY(arena, uint32_t, pass->program.length);
    pass->threads = ARENA_ARRAY(arena, uint32_t, pass->program.length);
    pass->runs = ARENA_ARRAY(arena, Run, pass->program.register_count);
    for (uint32_t index = 0; index < pass->program.length && !arena->failed; index++) {
        const Instruction *instruction = &pass->program.code[index];
        if (instruction->operation == OP_RUN) {
            Run *run = &pass->runs[instruction->slot];
            while (run->ring_mask < instruction->node->repeat.least) {
                run->ring_mask = run->ring_mask * 2 + 1;
            }
            run->entered = ARENA_ARRAY(arena, bool, run->ring_mask + 1);
        }
    }
    return !arena->failed;
}

/* Stops at the first match or, given `ends`, marks there every position at which a match ends. */
static RegexOutcome scan(Pass *pass, bool backward, uint8_t *ends) {
    Text text = pass->simulation->text;
    int64_t *steps = pass->simulation->steps;
    size_t last = backward ? 0 : text.length;
    pass->position = text.length - last;
    for (;;) {
        reach(pass, pass->program.entry);
        size_t visits = follow_pending(pass);
        *steps -= 1 + (int64_t)((visits + pass->thread_count) / VISITS_PER_STEP);
        if (*steps < 0) {
            return REGEX_OUT_OF_STEPS;
        }
        if (pass->time % CHARACTERS_PER_POLL == 0 &&
            work_is_cancelled(pass->simulation->code.allocator)) {
            return REGEX_OUT_OF_MEMORY;
        }
        if (pass->reached_at[0] == pass->time) {
            if (!ends) {
                return REGEX_MATCH;
            }
            ends[pass->position / 8] |= (uint8_t)(1u << (pass->position % 8));
        }
        if (pass->position == last || (pass->program.anchored && pass->thread_count == 0)) {
            return REGEX_NO_MATCH;
        }
        take_code_point(pass, backward ? utf8_previous(text, &pass->position)
                                       : utf8_next(text, &pass->position));
    }
}

static RegexOutcome run_pass(Simulation *simulation, const RegexNode *node, bool backward,
                             uint8_t *ends) {
    Pass pass = {.simulation = simulation, .time = 1};
    ProgramOptions options = {FOR_SIMULATION, backward, simulation->text.length,
                              simulation->allowance};
    Status status =
        program_build(simulation->tree, node, &options, &simulation->code, &pass.program);
    *simulation->steps -= (int64_t)(simulation->allowance - options.allowance);
    simulation->allowance = options.allowance;
    if (status == STATUS_LIMIT) {
        return REGEX_OUT_OF_STEPS;
    }
    if (status != STATUS_OK || !allocate_pass(&pass, &simulation->pass_memory)) {
        return REGEX_OUT_OF_MEMORY;
    }
    return scan(&pass, backward, ends);
}

/* Fills the table of each lookaround within `node`, inner ones first; REGEX_NO_MATCH when done. */
static RegexOutcome tabulate_lookarounds(Simulation *simulation, const RegexNode *node) {
    for (const RegexNode *child = node->child; child; child = child->next) {
        RegexOutcome outcome = tabulate_lookarounds(simulation, child);
        if (outcome != REGEX_NO_MATCH) {
            return outcome;
        }
    }
    if (node->kind != REGEX_LOOKAROUND) {
        return REGEX_NO_MATCH;
    }
    size_t size = simulation->text.length / 8 + 1;
    *simulation->steps -= (int64_t)size;
    uint8_t *ends = ARENA_ARRAY(&simulation->tables, uint8_t, size);
    simulation->lookarounds[node->lookaround.index] = ends;
    return ends ? run_pass(simulation, node->child, !node->lookaround.behind, ends)
                : REGEX_OUT_OF_MEMORY;
}

RegexOutcome simulation_search(const RegexTree *tree, Text text, const Allocator *allocator,
                               int64_t *steps) {
    Simulation simulation = {.tree = tree,
                             .text = text,
                             .steps = steps,
                             .allowance = MAX_INSTRUCTIONS_AND_NODES,
                             .tables = arena_make(allocator),
                             .code = buffer_make(allocator),
                             .pass_memory = arena_make(allocator)};
    RegexOutcome outcome = REGEX_NO_MATCH;
    if (tree->lookaround_count > 0) {
        simulation.lookarounds = ARENA_ARRAY(&simulation.tables, uint8_t *, tree->lookaround_count);
        outcome = simulation.lookarounds ? tabulate_lookarounds(&simulation, tree->root)
                                         : REGEX_OUT_OF_MEMORY;
    }
    if (outcome == REGEX_NO_MATCH) {
        outcome = run_pass(&simulation, tree->root, false, NULL);
    }
    arena_free(&simulation.tables);
    arena_free(&simulation.pass_memory);
    buffer_free(&simulation.code);
    return outcome;
}
