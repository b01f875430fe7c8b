/* Compiles a pattern and chooses among the three matchers.
 *
 * A pattern with a small DFA uses that (automaton.c), and one that opens with lookaheads may use
 * several (clauses.c). Any other is first tried by backtracking, for a number of steps that is
 * linear in the text, and then by simulation, which takes linear time. Backtracking gets the rest
 * of the budget only if simulation cannot be used, because of backreferences or very large repeats.
 */
#include "regex/regex.h"

#include "regex/automaton.h"
#include "regex/backtracker.h"
#include "regex/clauses.h"
#include "regex/simulation.h"
#include "regex/widen.h"

enum {
    USUAL_CODE_BYTES = 1000,
    MAX_BACKTRACKER_SIZE = 1 << 28, /* Keeps every index within 32 bits. */
    /* Backtracking is usually quicker than simulation, so it is tried for this many steps. */
    TRIAL_STEPS_PER_BYTE = 16,
    TRIAL_STEPS_PER_INSTRUCTION = 8,
};

typedef struct {
    const Automaton *automaton;
    bool negated;
} Clause;

struct Regex {
    const Automaton *automaton; /* If NULL, there is a program for the backtracker. */
    const Automaton *wider;     /* Or else, perhaps, one that matches more; only for prefixes. */
    const Clause *clauses;      /* If there are any, they take the backtracker's place. */
    size_t clause_count;
    Program program;
    RegexTree tree;
};

static Status build_automaton(Arena *arena, Regex *regex, Buffer *code) {
    if (regex->tree.has_backreference || regex->tree.lookaround_count > 0) {
        return STATUS_LIMIT;
    }
    ProgramOptions options = {FOR_AUTOMATON, false, SIZE_MAX, 3 * AUTOMATON_MAX_INSTRUCTIONS};
    Program program;
    Status status = program_build(&regex->tree, regex->tree.root, &options, code, &program);
    return status == STATUS_OK ? automaton_build(arena, &program, &regex->automaton) : status;
}

static Status build_backtracker(Arena *arena, Regex *regex, Buffer *code) {
    ProgramOptions options = {FOR_BACKTRACKER, false, SIZE_MAX, MAX_BACKTRACKER_SIZE};
    Status status = program_build(&regex->tree, regex->tree.root, &options, code, &regex->program);
    if (status != STATUS_OK) {
        return status;
    }
    Instruction *kept = ARENA_ARRAY(arena, Instruction, regex->program.length);
    if (!kept) {
        return STATUS_NO_MEMORY;
    }
    regex->program.code = memcpy(kept, code->bytes, code->length);
    return STATUS_OK;
}

/* Only an anchored pattern can be lost by a prefix. One that stays too large simply has none. */
static Status build_wider(Arena *arena, Regex *regex, Buffer *code) {
    if (!regex->program.anchored || regex->tree.has_backreference) {
        return STATUS_OK;
    }
    Regex wide = {.tree = {.root = regex_widen(arena, regex->tree.root),
                           .capture_count = regex->tree.capture_count}};
    Status status = wide.tree.root ? build_automaton(arena, &wide, code) : STATUS_NO_MEMORY;
    regex->wider = wide.automaton;
    return status == STATUS_LIMIT ? STATUS_OK : status;
}

/* If one clause has no automaton, none is used. */
static Status build_clauses(Arena *arena, Regex *regex, Buffer *code) {
    RegexClause parts[MOST_CLAUSES];
    size_t count = regex_split(arena, &regex->tree, parts);
    Clause *clauses = count > 0 ? ARENA_ARRAY(arena, Clause, count) : NULL;
    if (!clauses) {
        return arena->failed ? STATUS_NO_MEMORY : STATUS_OK;
    }
    for (size_t index = 0; index < count; index++) {
        Regex part = {.tree = parts[index].tree};
        Status status = build_automaton(arena, &part, code);
        if (status != STATUS_OK) {
            return status == STATUS_LIMIT ? STATUS_OK : status;
        }
        clauses[index] = (Clause){part.automaton, parts[index].negated};
    }
    regex->clauses = clauses;
    regex->clause_count = count;
    return STATUS_OK;
}

Status regex_compile(Arena *arena, Text pattern, RegexSyntax syntax, const Regex **regex,
                     RegexError *error) {
    Regex *built = ARENA_NEW(arena, Regex);
    if (!built) {
        return STATUS_NO_MEMORY;
    }
    Status status = regex_parse(arena, pattern, syntax, &built->tree, error);
    if (status != STATUS_OK) {
        return status;
    }
    Buffer code = buffer_make(arena->allocator);
    status = buffer_reserve(&code, USUAL_CODE_BYTES) ? build_automaton(arena, built, &code)
                                                     : STATUS_NO_MEMORY;
    if (status == STATUS_LIMIT) {
        status = build_backtracker(arena, built, &code);
        status = status == STATUS_OK ? build_wider(arena, built, &code) : status;
        status = status == STATUS_OK ? build_clauses(arena, built, &code) : status;
    }
    buffer_free(&code);
    if (status == STATUS_LIMIT) {
        *error = (RegexError){0, "the pattern is too large"};
    }
    *regex = status == STATUS_OK ? built : NULL;
    return status;
}

Status regex_check_syntax(Arena *scratch, Text pattern, RegexSyntax syntax, RegexError *error) {
    RegexTree tree;
    return regex_parse(scratch, pattern, syntax, &tree, error);
}

const RegexTree *regex_tree(const Regex *regex) {
    return &regex->tree;
}

static bool meets_clauses(const Regex *regex, Text text) {
    for (size_t index = 0; index < regex->clause_count; index++) {
        const Clause *clause = &regex->clauses[index];
        if (automaton_search(clause->automaton, text) == clause->negated) {
            return false;
        }
    }
    return true;
}

static NEVER_INLINE RegexOutcome search_without_automaton(const Regex *regex, Text text,
                                                          Buffer *scratch, int64_t *steps) {
    if (regex->clauses) {
        return meets_clauses(regex, text) ? REGEX_MATCH : REGEX_NO_MATCH;
    }
    if (regex->tree.has_backreference) {
        return backtracker_search(&regex->program, text, scratch, steps);
    }
    int64_t trial = ((int64_t)text.length + 1) * TRIAL_STEPS_PER_BYTE +
                    (int64_t)regex->program.length * TRIAL_STEPS_PER_INSTRUCTION;
    trial = trial < *steps / 2 ? trial : *steps / 2;
    *steps -= trial;
    RegexOutcome outcome = backtracker_search(&regex->program, text, scratch, &trial);
    *steps += trial;
    if (outcome == REGEX_OUT_OF_STEPS) {
        outcome = simulation_search(&regex->tree, text, scratch->allocator, steps);
    }
    if (outcome == REGEX_OUT_OF_STEPS) {
        outcome = backtracker_search(&regex->program, text, scratch, steps);
    }
    return outcome;
}

RegexOutcome regex_search(const Regex *regex, Text text, Buffer *scratch, int64_t *steps) {
    if (LIKELY(regex->automaton)) {
        return automaton_search(regex->automaton, text) ? REGEX_MATCH : REGEX_NO_MATCH;
    }
    return search_without_automaton(regex, text, scratch, steps);
}

RegexPrefix regex_prefix_begin(const Regex *regex) {
    const Automaton *automaton = regex->automaton ? regex->automaton : regex->wider;
    return (RegexPrefix){automaton, automaton ? automaton_start(automaton) : 0};
}
