/* Compiles a pattern's tree to instructions.
 *
 * The code is built back to front: each node is emitted after the code that follows it, and is
 * given that code's entry as `next`. So every jump's target is already known, except for the jump
 * that closes a loop, which is patched. A "round" is one iteration of a repeat. */
#include "regex/program.h"

#include "text/utf8.h"

enum {
    /* A longer repeat is cheaper to scan as an OP_RUN than to make states for. */
    MAX_AUTOMATON_ROUNDS = 32,
    /* A simulated run remembers `least` positions; this many weigh as one instruction. */
    RUN_POSITIONS_PER_INSTRUCTION = 32,
};

typedef struct {
    ProgramOptions options;
    bool keeps_captures;
    Buffer *code;
    uint32_t register_count;
    Status status;
} Emitter;

static uint32_t emit_node(Emitter *emitter, const RegexNode *node, uint32_t next);

static void require(Emitter *emitter, bool condition) {
    if (!condition && emitter->status == STATUS_OK) {
        emitter->status = STATUS_LIMIT;
    }
}

static bool spend(Emitter *emitter, size_t amount) {
    require(emitter, emitter->options.allowance >= amount);
    if (emitter->status != STATUS_OK) {
        return false;
    }
    emitter->options.allowance -= amount;
    return true;
}

static uint32_t emit(Emitter *emitter, Instruction instruction) {
    if (!spend(emitter, 1)) {
        return 0;
    }
    Instruction *place = BUFFER_PUSH(emitter->code, Instruction);
    if (!place) {
        emitter->status = STATUS_NO_MEMORY;
        return 0;
    }
    *place = instruction;
    return (uint32_t)(place - BUFFER_ITEMS(emitter->code, Instruction));
}

static uint32_t emit_step(Emitter *emitter, Operation operation, const RegexNode *node,
                          uint32_t slot, uint32_t next) {
    return emit(emitter, (Instruction){operation, next, 0, slot, node});
}

static void patch(Emitter *emitter, uint32_t index, Instruction instruction) {
    if (emitter->status == STATUS_OK) {
        BUFFER_ITEMS(emitter->code, Instruction)[index] = instruction;
    }
}

static Instruction split(uint32_t round, uint32_t exit, bool lazy) {
    return (Instruction){OP_SPLIT, lazy ? exit : round, lazy ? round : exit, 0, NULL};
}

static uint32_t emit_sequence(Emitter *emitter, const RegexNode *node, uint32_t next) {
    if (emitter->options.backward) {
        for (const RegexNode *child = node->child; child; child = child->next) {
            next = emit_node(emitter, child, next);
        }
    } else if (node->child) {
        const RegexNode *child = node->child;
        do {
            child = child->previous;
            next = emit_node(emitter, child, next);
        } while (child != node->child);
    }
    return next;
}

static uint32_t emit_choice(Emitter *emitter, const RegexNode *node, uint32_t next) {
    const RegexNode *child = node->child->previous;
    uint32_t entry = emit_node(emitter, child, next);
    while (child != node->child) {
        child = child->previous;
        entry = emit(emitter, split(emit_node(emitter, child, next), entry, false));
    }
    return entry;
}

static uint32_t emit_unrolled(Emitter *emitter, const RegexNode *node, uint32_t next) {
    size_t least = node->repeat.least;
    size_t longest = emitter->options.longest_text;
    uint32_t entry = next;
    if (node->repeat.most == REGEX_UNBOUNDED || node->repeat.most > longest) {
        /* With more rounds than the text has bytes, one round must be empty, and an empty round can
         * be repeated any number of times. So larger counts need not be unrolled. */
        least = least > longest ? longest + 1 : least;
        uint32_t loop = emit(emitter, split(0, 0, false));
        uint32_t round = emit_node(emitter, node->child, loop);
        patch(emitter, loop, split(round, next, node->repeat.lazy));
        entry = least > 0 ? round : loop;
        least -= least > 0;
    } else {
        for (size_t left = node->repeat.most - least; left > 0 && spend(emitter, 0); left--) {
            uint32_t round = emit_node(emitter, node->child, entry);
            entry = emit(emitter, split(round, next, node->repeat.lazy));
        }
    }
    for (; least > 0 && spend(emitter, 0); least--) {
        entry = emit_node(emitter, node->child, entry);
    }
    return entry;
}

static uint32_t emit_counted_loop(Emitter *emitter, const RegexNode *node, uint32_t next) {
    uint32_t slot = emitter->register_count;
    emitter->register_count += LOOP_REGISTERS;
    uint32_t choose = emit(emitter, split(0, 0, false));
    uint32_t end = emit_step(emitter, OP_ROUND_END, node, slot, choose);
    uint32_t body = emit_node(emitter, node->child, end);
    uint32_t start = emit_step(emitter, OP_ROUND_START, node, slot, body);
    patch(emitter, choose, (Instruction){OP_LOOP_CHOOSE, start, next, slot, node});
    return emit_step(emitter, OP_LOOP_ENTER, node, slot, choose);
}

static uint32_t emit_repeat(Emitter *emitter, const RegexNode *node, uint32_t next) {
    uint32_t least = node->repeat.least;
    uint32_t copies = node->repeat.most == REGEX_UNBOUNDED ? least : node->repeat.most;
    bool of_set = node->child->kind == REGEX_SET;
    switch (emitter->options.purpose) {
    case FOR_AUTOMATON:
        require(emitter, copies <= MAX_AUTOMATON_ROUNDS);
        break;
    case FOR_SIMULATION:
        if (of_set && least > emitter->options.longest_text) {
            /* A split that leads only to itself is a dead end. */
            uint32_t dead_end = emit(emitter, split(0, 0, false));
            patch(emitter, dead_end, split(dead_end, dead_end, false));
            return dead_end;
        }
        if (of_set && copies > 1) {
            spend(emitter, least / RUN_POSITIONS_PER_INSTRUCTION);
            return emit_step(emitter, OP_RUN, node, emitter->register_count++, next);
        }
        break;
    case FOR_BACKTRACKER:
        if (of_set && !node->repeat.lazy && !emitter->options.backward) {
            return emit_step(emitter, OP_RUN, node, 0, next);
        }
        if (copies > 1 || node->child->may_be_empty ||
            (emitter->keeps_captures && node->repeat.capture_count > 0)) {
            return emit_counted_loop(emitter, node, next);
        }
        break;
    }
    return emit_unrolled(emitter, node, next);
}

static uint32_t emit_capture(Emitter *emitter, const RegexNode *node, uint32_t next) {
    if (!emitter->keeps_captures) {
        return emit_node(emitter, node->child, next);
    }
    uint32_t slot = node->capture.index * CAPTURE_REGISTERS;
    uint32_t close = emit_step(emitter, OP_CAPTURE_CLOSE, node, slot, next);
    return emit_step(emitter, OP_CAPTURE_OPEN, node, slot, emit_node(emitter, node->child, close));
}

static uint32_t emit_lookaround(Emitter *emitter, const RegexNode *node, uint32_t next) {
    uint32_t body = 0;
    require(emitter, emitter->options.purpose != FOR_AUTOMATON);
    if (emitter->options.purpose == FOR_BACKTRACKER) {
        bool outer_backward = emitter->options.backward;
        emitter->options.backward = node->lookaround.behind;
        body = emit_node(emitter, node->child, 0);
        emitter->options.backward = outer_backward;
    }
    return emit(emitter, (Instruction){OP_LOOKAROUND, next, body, 0, node});
}

/* Returns the entry of code that matches `node` and goes on at `next`. */
static uint32_t emit_node(Emitter *emitter, const RegexNode *node, uint32_t next) {
    if (!spend(emitter, 1)) {
        return 0;
    }
    switch (node->kind) {
    case REGEX_SET:
        return emit_step(emitter, OP_SET, node, 0, next);
    case REGEX_SEQUENCE:
        return emit_sequence(emitter, node, next);
    case REGEX_CHOICE:
        return emit_choice(emitter, node, next);
    case REGEX_REPEAT:
        return emit_repeat(emitter, node, next);
    case REGEX_CAPTURE:
        return emit_capture(emitter, node, next);
    case REGEX_LOOKAROUND:
        return emit_lookaround(emitter, node, next);
    case REGEX_BACKREFERENCE:
        require(emitter, emitter->options.purpose == FOR_BACKTRACKER);
        return emit_step(emitter, OP_BACKREFERENCE, node, 0, next);
    case REGEX_ASSERTION:
        require(emitter, emitter->options.purpose != FOR_AUTOMATON ||
                             node->assertion == REGEX_TEXT_START ||
                             node->assertion == REGEX_TEXT_END);
        return emit_step(emitter, OP_ASSERT, node, 0, next);
    }
    return 0;
}

static bool is_anchored(const RegexNode *node) {
    switch (node->kind) {
    case REGEX_ASSERTION:
        return node->assertion == REGEX_TEXT_START;
    case REGEX_SEQUENCE:
    case REGEX_CAPTURE:
        return node->child && is_anchored(node->child);
    case REGEX_CHOICE:
        for (const RegexNode *child = node->child; child; child = child->next) {
            if (!is_anchored(child)) {
                return false;
            }
        }
        return true;
    default:
        return false;
    }
}

Status program_build(const RegexTree *tree, const RegexNode *node, ProgramOptions *options,
                     Buffer *code, Program *program) {
    Emitter emitter = {
        .options = *options,
        .keeps_captures = tree->has_backreference,
        .code = code,
        .register_count = tree->has_backreference ? tree->capture_count * CAPTURE_REGISTERS : 0,
    };
    buffer_clear(code);
    uint32_t entry = emit_node(&emitter, node, emit_step(&emitter, OP_MATCH, NULL, 0, 0));
    *program = (Program){.code = BUFFER_ITEMS(code, Instruction),
                         .length = (uint32_t)BUFFER_COUNT(code, Instruction),
                         .entry = entry,
                         .register_count = emitter.register_count,
                         .keeps_captures = emitter.keeps_captures,
                         .anchored = !options->backward && is_anchored(node)};
    options->allowance = emitter.options.allowance;
    return emitter.status;
}

static bool is_line_end(uint32_t code_point) {
    return code_point == '\n' || code_point == '\r' || code_point == 0x2028 || code_point == 0x2029;
}

static bool is_word_character(uint32_t code_point, bool ignores_case) {
    code_point = ignores_case ? unicode_fold(code_point) : code_point;
    char byte = code_point < 0x80 ? (char)code_point : '\0';
    return ascii_is_letter(byte) || ascii_is_digit(byte) || byte == '_';
}

bool program_assertion_holds(const RegexNode *node, Text text, size_t position) {
    if (node->assertion == REGEX_TEXT_START || node->assertion == REGEX_TEXT_END) {
        return position == (node->assertion == REGEX_TEXT_START ? 0 : text.length);
    }
    /* To the other assertions, an end of the text is like a line break. */
    size_t left = position;
    size_t right = position;
    uint32_t before = position > 0 ? utf8_previous(text, &left) : '\n';
    uint32_t after = position < text.length ? utf8_next(text, &right) : '\n';
    if (node->assertion == REGEX_LINE_START || node->assertion == REGEX_LINE_END) {
        return is_line_end(node->assertion == REGEX_LINE_START ? before : after);
    }
    bool boundary = is_word_character(before, node->ignores_case) !=
                    is_word_character(after, node->ignores_case);
    return boundary == (node->assertion == REGEX_WORD_BOUNDARY);
}
