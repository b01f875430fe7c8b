/* Matches by backtracking: it follows one path through the program, and on failure resumes the most
 * recent alternative.
 *
 * Alternatives, and the old value of each register that is changed, go on one explicit stack.
 * Popping back to an alternative therefore restores the registers to what they were when it was
 * pushed. Every instruction costs a step from the caller's budget. Only lookarounds use C
 * recursion. A "round" is one iteration of a repeat. */
#include "regex/backtracker.h"

#include "base/limits.h"
#include "text/utf8.h"

#define UNSET SIZE_MAX

/* A deeper stack counts as running out of steps. The limit is in frames rather than bytes, so that
 * it is the same on every host. */
#define MAX_FRAMES ((size_t)1 << 22)

typedef enum {
    FRAME_RETRY,   /* Go on at instruction `index` and position `value`. */
    FRAME_SHORTEN, /* The same, one code point earlier each time, down to `floor`. */
    FRAME_RESTORE, /* Put `value` back in register `index`. */
} FrameKind;

typedef struct {
    FrameKind kind;
    uint32_t index;
    size_t value;
    size_t floor;
} Frame;

typedef struct {
    const Instruction *code;
    Text text;
    Buffer *memory; /* The registers, then the stack of frames. */
    size_t memory_limit;
    bool keeps_captures;
    int64_t steps; /* Negative once the search must stop, for whatever reason. */
    int64_t poll_below;
} Machine;

/* The path being tried. */
typedef struct {
    uint32_t next;
    size_t position;
    bool backward;
} Path;

static bool run(Machine *machine, Path path);

static size_t *registers(const Machine *machine) {
    return BUFFER_ITEMS(machine->memory, size_t);
}

static Frame *frame_at(const Machine *machine, size_t offset) {
    return (Frame *)(void *)(machine->memory->bytes + offset);
}

static ALWAYS_INLINE void push(Machine *machine, Frame frame) {
    Frame *place = machine->memory->length < machine->memory_limit
                       ? BUFFER_PUSH(machine->memory, Frame)
                       : NULL;
    if (place) {
        *place = frame;
    } else {
        machine->steps = -1;
    }
}

static void set_register(Machine *machine, uint32_t index, size_t value) {
    if (registers(machine)[index] != value) {
        push(machine, (Frame){FRAME_RESTORE, index, registers(machine)[index], 0});
        registers(machine)[index] = value;
    }
}

/* Undoes work up to the latest untried path above `base`; false if there is none. */
static ALWAYS_INLINE bool backtrack(Machine *machine, size_t base, Path *path) {
    while (machine->memory->length > base) {
        Frame *frame = frame_at(machine, machine->memory->length - sizeof(Frame));
        if (frame->kind == FRAME_SHORTEN) {
            utf8_previous(machine->text, &frame->value);
        }
        if (frame->kind != FRAME_SHORTEN || frame->value <= frame->floor) {
            machine->memory->length -= sizeof(Frame);
        }
        if (frame->kind != FRAME_RESTORE) {
            path->next = frame->index;
            path->position = frame->value;
            return true;
        }
        registers(machine)[frame->index] = frame->value;
    }
    return false;
}

static ALWAYS_INLINE bool take_code_point(Text text, Path *path, uint32_t *code_point) {
    if (path->position == (path->backward ? 0 : text.length)) {
        return false;
    }
    size_t position = path->position;
    *code_point = path->backward ? utf8_previous(text, &position) : utf8_next(text, &position);
    path->position = position;
    return true;
}

/* Moves past up to `most` members of the set, and returns how many. */
static ALWAYS_INLINE size_t skip_members(Text text, const RegexSet *set, size_t most,
                                         size_t *position) {
    size_t offset = *position;
    size_t count = 0;
    for (; count < most && offset < text.length; count++) {
        uint8_t byte = (uint8_t)text.bytes[offset];
        if (LIKELY(byte < 0x80)) {
            if (!regex_set_has(set, byte)) {
                break;
            }
            offset++;
        } else {
            size_t after = offset;
            if (!regex_set_search(set, utf8_next_multibyte(text, &after))) {
                break;
            }
            offset = after;
        }
    }
    *position = offset;
    return count;
}

static size_t most_rounds(const RegexNode *node) {
    return node->repeat.most == REGEX_UNBOUNDED ? SIZE_MAX : node->repeat.most;
}

static ALWAYS_INLINE bool take_run(Machine *machine, const RegexNode *node, Path *path) {
    const RegexSet *set = &node->child->set;
    size_t count = skip_members(machine->text, set, node->repeat.least, &path->position);
    machine->steps -= (int64_t)count;
    if (count < node->repeat.least) {
        return false;
    }
    size_t floor = path->position;
    count = skip_members(machine->text, set, most_rounds(node) - count, &path->position);
    machine->steps -= (int64_t)count;
    /* If `$` comes next, giving characters back cannot help, so no alternative is pushed. */
    const Instruction *next = &machine->code[path->next];
    if (count > 0 && (next->operation != OP_ASSERT || next->node->assertion != REGEX_TEXT_END)) {
        push(machine, (Frame){FRAME_SHORTEN, path->next, path->position, floor});
    }
    return true;
}

static bool take_backreference(Machine *machine, const RegexNode *node, Path *path) {
    const size_t *capture = NULL;
    for (const RegexNode *named = node; named; named = named->capture.same_name) {
        const size_t *candidate = registers(machine) + named->capture.index * CAPTURE_REGISTERS;
        capture = candidate[CAPTURE_END] != UNSET ? candidate : capture;
        machine->steps--;
    }
    if (!capture) {
        return true;
    }
    Text captured = text_slice(machine->text, capture[CAPTURE_START], capture[CAPTURE_END]);
    Path source = {0, path->backward ? captured.length : 0, path->backward};
    for (uint32_t wanted, found; take_code_point(captured, &source, &wanted); machine->steps--) {
        if (!take_code_point(machine->text, path, &found) ||
            (found != wanted &&
             (!node->ignores_case || unicode_fold(found) != unicode_fold(wanted)))) {
            return false;
        }
    }
    return true;
}

static bool look_around(Machine *machine, const Instruction *instruction, size_t position) {
    size_t base = machine->memory->length;
    bool found =
        run(machine, (Path){instruction->other, position, instruction->node->lookaround.behind});
    /* A lookaround is never tried another way, but its captures must still be undone later. */
    size_t kept = base;
    for (size_t offset = base; offset < machine->memory->length; offset += sizeof(Frame)) {
        if (frame_at(machine, offset)->kind == FRAME_RESTORE) {
            *frame_at(machine, kept) = *frame_at(machine, offset);
            kept += sizeof(Frame);
            machine->steps--;
        }
    }
    machine->memory->length = kept;
    return found != instruction->node->lookaround.negated;
}

static void close_capture(Machine *machine, uint32_t slot, Path path) {
    size_t opened_at = registers(machine)[slot + CAPTURE_OPENED_AT];
    set_register(machine, slot + CAPTURE_START, path.backward ? path.position : opened_at);
    set_register(machine, slot + CAPTURE_END, path.backward ? opened_at : path.position);
}

/* Chooses between another round and the exit, and returns where to go on. */
static uint32_t choose_round(Machine *machine, const Instruction *instruction, size_t position) {
    const RegexNode *node = instruction->node;
    size_t rounds = registers(machine)[instruction->slot + LOOP_ROUNDS];
    if (rounds < node->repeat.least) {
        return instruction->next;
    }
    if (rounds >= most_rounds(node)) {
        return instruction->other;
    }
    uint32_t second = node->repeat.lazy ? instruction->next : instruction->other;
    push(machine, (Frame){FRAME_RETRY, second, position, 0});
    return node->repeat.lazy ? instruction->other : instruction->next;
}

static void start_round(Machine *machine, const Instruction *instruction, size_t position) {
    const RegexNode *node = instruction->node;
    if (node->child->may_be_empty) {
        set_register(machine, instruction->slot + LOOP_ROUND_STARTED_AT, position);
    }
    for (uint32_t index = 0; machine->keeps_captures && index < node->repeat.capture_count;
         index++) {
        uint32_t slot = (node->repeat.first_capture + index) * CAPTURE_REGISTERS;
        set_register(machine, slot + CAPTURE_END, UNSET);
        machine->steps--;
    }
}

/* Once the minimum count is reached, ECMA-262 rejects a round that matched the empty string. */
static bool end_round(Machine *machine, const Instruction *instruction, size_t position) {
    const size_t *loop = registers(machine) + instruction->slot;
    size_t rounds = loop[LOOP_ROUNDS];
    if (rounds >= instruction->node->repeat.least && loop[LOOP_ROUND_STARTED_AT] == position) {
        return false;
    }
    set_register(machine, instruction->slot + LOOP_ROUNDS, rounds + 1);
    return true;
}

/* Carries out one instruction; false if the path fails there. */
static ALWAYS_INLINE bool execute(Machine *machine, const Instruction *instruction, Path *path) {
    uint32_t code_point;
    path->next = instruction->next;
    switch (instruction->operation) {
    case OP_SET:
        return take_code_point(machine->text, path, &code_point) &&
               regex_set_has(&instruction->node->set, code_point);
    case OP_RUN:
        return take_run(machine, instruction->node, path);
    case OP_ASSERT:
        return program_assertion_holds(instruction->node, machine->text, path->position);
    case OP_LOOKAROUND:
        return look_around(machine, instruction, path->position);
    case OP_BACKREFERENCE:
        return take_backreference(machine, instruction->node, path);
    case OP_ROUND_END:
        return end_round(machine, instruction, path->position);
    case OP_SPLIT:
        push(machine, (Frame){FRAME_RETRY, instruction->other, path->position, 0});
        break;
    case OP_CAPTURE_OPEN:
        set_register(machine, instruction->slot + CAPTURE_OPENED_AT, path->position);
        break;
    case OP_CAPTURE_CLOSE:
        close_capture(machine, instruction->slot, *path);
        break;
    case OP_LOOP_ENTER:
        set_register(machine, instruction->slot + LOOP_ROUNDS, 0);
        break;
    case OP_LOOP_CHOOSE:
        path->next = choose_round(machine, instruction, path->position);
        break;
    case OP_ROUND_START:
        start_round(machine, instruction, path->position);
        break;
    case OP_MATCH:
        break;
    }
    return true;
}

/* Whether the search may go on, now that a slice of its steps is spent. */
static COLD bool may_go_on(Machine *machine) {
    if (machine->steps >= 0 && work_is_cancelled(machine->memory->allocator)) {
        machine->memory->failed = true;
        machine->steps = -1;
    }
    machine->poll_below = limits_next_poll(machine->steps);
    return machine->steps >= 0;
}

/* Whether any continuation of `path` matches. The answer means nothing if the steps have run
 * out. */
static bool run(Machine *machine, Path path) {
    size_t base = machine->memory->length;
    while (--machine->steps >= machine->poll_below || may_go_on(machine)) {
        const Instruction *instruction = &machine->code[path.next];
        if (instruction->operation == OP_MATCH) {
            return true;
        }
        if (!execute(machine, instruction, &path) && !backtrack(machine, base, &path)) {
            return false;
        }
    }
    return false;
}

RegexOutcome backtracker_search(const Program *program, Text text, Buffer *scratch,
                                int64_t *steps) {
    size_t register_bytes = program->register_count * sizeof(size_t);
    buffer_clear(scratch);
    if (register_bytes > 0) {
        if (!buffer_extend(scratch, register_bytes)) {
            return REGEX_OUT_OF_MEMORY;
        }
        memset(scratch->bytes, 0xFF, register_bytes); /* UNSET */
    }
    Machine machine = {.code = program->code,
                       .text = text,
                       .memory = scratch,
                       .memory_limit = register_bytes + MAX_FRAMES * sizeof(Frame),
                       .keeps_captures = program->keeps_captures,
                       .steps = *steps - program->register_count / 8,
                       .poll_below = limits_next_poll(*steps)};
    size_t start = 0;
    bool found = run(&machine, (Path){program->entry, start, false});
    while (!found && !program->anchored && start < text.length && machine.steps >= 0) {
        utf8_next(text, &start);
        found = run(&machine, (Path){program->entry, start, false});
    }
    *steps = machine.steps < 0 ? -1 : machine.steps;
    if (machine.steps < 0) {
        return scratch->failed ? REGEX_OUT_OF_MEMORY : REGEX_OUT_OF_STEPS;
    }
    return found ? REGEX_MATCH : REGEX_NO_MATCH;
}
