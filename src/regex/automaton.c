/* Builds a deterministic automaton (DFA) by the subset construction, and runs it.
 *
 * Each state stands for the set of instructions at which some path through the program is waiting
 * after the text read so far. The paths of a match that begins at the next character are added to
 * every state, so one pass finds a match anywhere. The whole table is built at compile time, and
 * construction gives up if it exceeds MAX_STATES, MAX_CELLS or MAX_EFFORT. */
#include "regex/automaton.h"

#include "regex/alphabet.h"
#include "text/utf8.h"

enum {
    MAX_WORDS = AUTOMATON_MAX_INSTRUCTIONS / 64,
    MAX_STATES = 255,
    MAX_CELLS = 8192,
    BUCKETS = 512,
    MAX_EFFORT = 40000, /* Operations on words and instructions: roughly 100 microseconds. */
};

/* A state is the offset of its row in the table. The two final states need no row. */
enum {
    DEAD,
    ACCEPTED,
    FIRST_ROW
};

/* A row has the next state for each class, then the final state for the end of the text. */
struct Automaton {
    Alphabet alphabet;
    uint16_t start;
    uint16_t end_column;
    /* Whether the empty text matches. It is a special case because only there can `^` hold after
     * `$`. */
    bool matches_empty;
    /* In a chain, each row leads only to the next one or to DEAD, and the last only to itself or to
     * DEAD. This is that last row, or DEAD for any other automaton. */
    uint16_t chain_end;
    uint16_t table[];
};

/* A set of instructions, as bits. Only the first `words` words are in use. */
typedef uint64_t Subset[MAX_WORDS];

typedef struct {
    const Program *program;
    size_t words;
    size_t row_width;
    size_t effort;
    AlphabetBuilder alphabet;
    Subset accepting[ALPHABET_MAX_CLASSES];     /* For each class, the OP_SETs that accept it. */
    Subset follows[AUTOMATON_MAX_INSTRUCTIONS]; /* Where each OP_SET leads. */
    Subset restart;                             /* Where a match that begins later starts. */
    Subset end_anchors;                         /* The `$` assertions that lead to a match. */
    Subset states[MAX_STATES];
    size_t state_count;
    uint8_t buckets[BUCKETS]; /* A hash table of state numbers plus one. */
    uint16_t table[MAX_CELLS];
} Construction;

typedef enum {
    AT_START = 1 << REGEX_TEXT_START,
    AT_END = 1 << REGEX_TEXT_END,
} Place;

static void subset_add(uint64_t *subset, size_t index) {
    subset[index / 64] |= (uint64_t)1 << (index % 64);
}

static bool subset_has(const uint64_t *subset, size_t index) {
    return subset[index / 64] >> (index % 64) & 1;
}

static bool has_match(const uint64_t *subset) {
    return subset_has(subset, 0);
}

/* Computes the epsilon closure of `entry`: the instructions that can be reached without reading a
 * character, and at which a path then stops. `place` is a mask of the anchors that hold here. */
static void epsilon_closure(Construction *work, uint32_t entry, unsigned place, uint64_t *subset) {
    uint32_t pending[AUTOMATON_MAX_INSTRUCTIONS + 1];
    Subset seen = {0};
    size_t count = 0;
    memset(subset, 0, sizeof(Subset));
    pending[count++] = entry;
    while (count > 0) {
        uint32_t index = pending[--count];
        const Instruction *instruction = &work->program->code[index];
        if (subset_has(seen, index)) {
            continue;
        }
        subset_add(seen, index);
        work->effort++;
        bool asserts = instruction->operation == OP_ASSERT;
        if (instruction->operation == OP_SPLIT) {
            pending[count++] = instruction->next;
            pending[count++] = instruction->other;
        } else if (asserts && place >> instruction->node->assertion & 1) {
            pending[count++] = instruction->next;
        } else if (!asserts || instruction->node->assertion == REGEX_TEXT_END) {
            subset_add(subset, index);
        }
    }
}

/* Fills `follows` and `end_anchors`, and notes the number of each OP_SET's set. */
static bool study_instructions(Construction *work, uint8_t *set_numbers) {
    work->alphabet.set_count = 0;
    memset(work->end_anchors, 0, sizeof work->end_anchors);
    for (uint32_t index = 0; index < work->program->length; index++) {
        const Instruction *instruction = &work->program->code[index];
        set_numbers[index] = ALPHABET_MAX_SETS;
        if (instruction->operation == OP_SET) {
            set_numbers[index] =
                (uint8_t)alphabet_add_set(&work->alphabet, &instruction->node->set);
            if (set_numbers[index] == ALPHABET_MAX_SETS || work->effort > MAX_EFFORT) {
                return false;
            }
            epsilon_closure(work, instruction->next, 0, work->follows[index]);
        } else if (instruction->operation == OP_ASSERT) {
            Subset reached;
            epsilon_closure(work, index, AT_END, reached);
            if (has_match(reached)) {
                subset_add(work->end_anchors, index);
            }
        }
    }
    return true;
}

static void find_accepting(Construction *work, const uint8_t *set_numbers) {
    uint64_t users[ALPHABET_MAX_SETS + 1][MAX_WORDS];
    memset(users, 0, work->alphabet.set_count * sizeof users[0]);
    for (uint32_t index = 0; index < work->program->length; index++) {
        if (set_numbers[index] != ALPHABET_MAX_SETS) {
            subset_add(users[set_numbers[index]], index);
        }
    }
    for (size_t column = 0; column < work->alphabet.class_count; column++) {
        memset(work->accepting[column], 0, sizeof(Subset));
        for (uint64_t sets = work->alphabet.classes[column]; sets; sets &= sets - 1) {
            for (size_t word = 0; word < work->words; word++) {
                work->accepting[column][word] |= users[__builtin_ctzll(sets)][word];
            }
        }
    }
}

static bool subsets_equal(const Construction *work, const uint64_t *left, const uint64_t *right) {
    uint64_t difference = 0;
    for (size_t word = 0; word < work->words; word++) {
        difference |= left[word] ^ right[word];
    }
    return difference == 0;
}

/* Returns the state for a subset, and adds it if it is new. If there is no room, it uses up the
 * effort budget, which makes construction give up. */
static uint16_t find_state(Construction *work, const uint64_t *subset) {
    uint64_t hash = 0;
    uint64_t members = 0;
    for (size_t word = 0; word < work->words; word++) {
        hash = hash_mix(hash, subset[word]);
        members |= subset[word];
    }
    if (members == 0 || has_match(subset)) {
        return members == 0 ? DEAD : ACCEPTED;
    }
    size_t bucket = (size_t)(hash >> 55) % BUCKETS;
    while (work->buckets[bucket] &&
           !subsets_equal(work, work->states[work->buckets[bucket] - 1], subset)) {
        bucket = (bucket + 1) % BUCKETS;
        work->effort++;
    }
    if (!work->buckets[bucket]) {
        if (work->state_count == MAX_STATES ||
            FIRST_ROW + (work->state_count + 1) * work->row_width > MAX_CELLS) {
            work->effort += MAX_EFFORT;
            return DEAD;
        }
        memcpy(work->states[work->state_count++], subset, sizeof(Subset));
        work->buckets[bucket] = (uint8_t)work->state_count;
    }
    return (uint16_t)(FIRST_ROW + (work->buckets[bucket] - 1u) * work->row_width);
}

/* Returns the state that follows `state` on a character of the class `column`. That is `idle`, the
 * state with only new attempts in it, if no instruction accepts the class. */
static uint16_t advance(Construction *work, const uint64_t *state, size_t column, uint16_t idle) {
    Subset target;
    size_t movers = 0;
    memcpy(target, work->restart, sizeof target);
    for (size_t word = 0; word < work->words; word++) {
        for (uint64_t bits = state[word] & work->accepting[column][word]; bits; bits &= bits - 1) {
            const uint64_t *follow = work->follows[word * 64 + (size_t)__builtin_ctzll(bits)];
            for (size_t part = 0; part < MAX_WORDS; part++) {
                target[part] |= follow[part];
            }
            movers++;
        }
    }
    work->effort += work->words + 2 * movers;
    return movers > 0 ? find_state(work, target) : idle;
}

static void fill_row(Construction *work, size_t number, uint16_t idle) {
    const uint64_t *state = work->states[number];
    uint16_t *row = work->table + FIRST_ROW + number * work->row_width;
    for (size_t column = 0; column < work->alphabet.class_count; column++) {
        row[column] = advance(work, state, column, idle);
    }
    uint64_t ending = 0;
    for (size_t word = 0; word < work->words; word++) {
        ending |= state[word] & work->end_anchors[word];
    }
    row[work->alphabet.class_count] = ending ? ACCEPTED : DEAD;
}

/* Patterns such as `^[a-z]+$` and `^\d{4}-\d{2}$` give chains. */
static uint16_t find_chain_end(const Construction *work, uint16_t start) {
    if (start != FIRST_ROW) {
        return DEAD;
    }
    size_t last = FIRST_ROW + (work->state_count - 1) * work->row_width;
    for (size_t row = FIRST_ROW; row <= last; row += work->row_width) {
        size_t next = row < last ? row + work->row_width : last;
        for (size_t column = 0; column < work->alphabet.class_count; column++) {
            if (work->table[row + column] != DEAD && work->table[row + column] != next) {
                return DEAD;
            }
        }
    }
    return (uint16_t)last;
}

/* Fills the table and `*head`; false if that would cost too much or the arena failed. */
static bool construct(Construction *work, Arena *arena, Automaton *head) {
    uint8_t set_numbers[AUTOMATON_MAX_INSTRUCTIONS];
    if (!study_instructions(work, set_numbers) ||
        !alphabet_finish(&work->alphabet, arena, &head->alphabet)) {
        return false;
    }
    find_accepting(work, set_numbers);
    work->row_width = work->alphabet.class_count + 1;
    head->end_column = (uint16_t)work->alphabet.class_count;

    Subset first;
    epsilon_closure(work, work->program->entry, AT_START | AT_END, first);
    head->matches_empty = has_match(first);
    epsilon_closure(work, work->program->entry, AT_START, first);
    head->start = find_state(work, first);
    epsilon_closure(work, work->program->entry, 0, work->restart);
    uint16_t idle = find_state(work, work->restart);
    for (size_t number = 0; number < work->state_count && work->effort <= MAX_EFFORT; number++) {
        fill_row(work, number, idle);
    }
    if (work->effort > MAX_EFFORT) {
        return false;
    }
    head->chain_end = find_chain_end(work, head->start);
    return true;
}

Status automaton_build(Arena *arena, const Program *program, const Automaton **automaton) {
    if (program->length > AUTOMATON_MAX_INSTRUCTIONS) {
        return STATUS_LIMIT;
    }
    /* Too large for the stack, and too large to zero for a small pattern. */
    Construction *work = memory_resize(arena->allocator, NULL, sizeof *work);
    if (!work) {
        return STATUS_NO_MEMORY;
    }
    work->program = program;
    work->words = (program->length + 63) / 64;
    work->effort = 0;
    work->state_count = 0;
    work->table[DEAD] = work->table[ACCEPTED] = DEAD;
    memset(work->buckets, 0, sizeof work->buckets);

    Automaton head;
    Automaton *built = NULL;
    if (construct(work, arena, &head)) {
        size_t table_size = (FIRST_ROW + work->state_count * work->row_width) * sizeof(uint16_t);
        built = arena_allocate(arena, 1, sizeof head + table_size);
        if (built) {
            *built = head;
            memcpy(built->table, work->table, table_size);
        }
    }
    memory_release(arena->allocator, work);
    *automaton = built;
    if (!built) {
        return arena->failed ? STATUS_NO_MEMORY : STATUS_LIMIT;
    }
    return STATUS_OK;
}

/* Handles text that is not ASCII. It is kept out of line so that the ASCII loop in automaton_search
 * can keep its position in a register. */
static NEVER_INLINE bool walk_any_text(const Automaton *automaton, size_t state, Text text) {
    const Alphabet *alphabet = &automaton->alphabet;
    for (size_t offset = 0; offset < text.length && state >= FIRST_ROW;) {
        uint32_t code_point = utf8_next(text, &offset);
        size_t column = code_point < 0x80
                            ? alphabet->ascii[code_point]
                            : unicode_run_value(alphabet->runs, alphabet->run_count, code_point);
        state = automaton->table[state + column];
    }
    return (state < FIRST_ROW ? state : automaton->table[state + automaton->end_column]) ==
           ACCEPTED;
}

static ALWAYS_INLINE bool goes_on_by_ascii(const Automaton *automaton, const uint16_t *row,
                                           char byte) {
    return (uint8_t)byte < 0x80 && row[automaton->alphabet.ascii[(uint8_t)byte]] != DEAD;
}

/* The state follows from the offset, so no lookup waits for the one before. */
static bool walk_chain(const Automaton *automaton, Text text) {
    const uint16_t *row = automaton->table + FIRST_ROW;
    const uint16_t *last = automaton->table + automaton->chain_end;
    const char *cursor = text.bytes;
    const char *end = text.bytes + text.length;
    for (; row < last && cursor < end && goes_on_by_ascii(automaton, row, *cursor); cursor++) {
        row += automaton->end_column + 1;
    }
    while (cursor < end && goes_on_by_ascii(automaton, row, *cursor)) {
        cursor++;
    }
    if (LIKELY(cursor == end)) {
        return row[automaton->end_column] == ACCEPTED;
    }
    return walk_any_text(automaton, (size_t)(row - automaton->table),
                         (Text){cursor, (size_t)(end - cursor)});
}

bool automaton_search(const Automaton *automaton, Text text) {
    size_t state = automaton->start;
    if (text.length == 0) {
        return automaton->matches_empty;
    }
    if (automaton->chain_end != DEAD) {
        return walk_chain(automaton, text);
    }
    for (size_t offset = 0; state >= FIRST_ROW; offset++) {
        if (offset == text.length) {
            return automaton->table[state + automaton->end_column] == ACCEPTED;
        }
        uint8_t byte = (uint8_t)text.bytes[offset];
        if (UNLIKELY(byte >= 0x80)) {
            return walk_any_text(automaton, state, text_from(text, offset));
        }
        const uint16_t *column = automaton->table + automaton->alphabet.ascii[byte];
        state = column[state];
    }
    return state == ACCEPTED;
}

uint16_t automaton_start(const Automaton *automaton) {
    return automaton->start;
}

bool regex_prefix_take(RegexPrefix *prefix, uint32_t code_point) {
    const Automaton *automaton = prefix->automaton;
    if (automaton && prefix->state >= FIRST_ROW) {
        const Alphabet *alphabet = &automaton->alphabet;
        size_t column = code_point < 0x80
                            ? alphabet->ascii[code_point]
                            : unicode_run_value(alphabet->runs, alphabet->run_count, code_point);
        prefix->state = automaton->table[prefix->state + column];
    }
    return !automaton || prefix->state != DEAD;
}
