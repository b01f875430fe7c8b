/* Samples a pattern in two passes. The first measures how long each node's matches can be. The
 * second shares a wanted length out among the nodes, and lets later ones make up for what earlier
 * ones could not take. A string that still misses the bounds is made again with other choices. */
#include "regex/sample.h"

#include "regex/sample_characters.h"
#include "regex/tree.h"
#include "text/utf8.h"

enum {
    ATTEMPTS = 12,
    MOST_REQUIRED_SETS = 16,
    SPARE_STEPS = 4096,
    STEPS_PER_CHARACTER = 64,
    ENDLESS = INT32_MAX /* As a minimum length, this means that nothing matches. */
};

/* A node with the lengths of its matches, in code points. */
typedef struct Measure {
    const RegexNode *node;
    int64_t least;
    int64_t most;
    int64_t plain; /* The length of the simplest match that a person would write. */
    struct Measure *child;
    struct Measure *next;
} Measure;

typedef struct {
    size_t start;
    size_t end;
} Captured;

typedef struct {
    Buffer *out;
    Captured *captures;
    SampleRandom random;
    int64_t length; /* Written so far. */
    int64_t steps;
    /* Characters that lookaheads ask for, each given to the first place that can take it. */
    const RegexSet *required_sets[MOST_REQUIRED_SETS];
    size_t required_count;
    size_t required_met;
    bool is_start_anchored;
    bool is_end_anchored;
} Sampler;

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    value = value > most ? most : value;
    return value < least ? least : value;
}

static int64_t capped(int64_t length) {
    return clamp(length, 0, ENDLESS);
}

static void add_sequence_child(Measure *whole, const Measure *child) {
    whole->least = capped(whole->least + child->least);
    whole->most = capped(whole->most + child->most);
    whole->plain = capped(whole->plain + child->plain);
}

static void add_choice_child(Measure *whole, const Measure *child) {
    bool is_first = child == whole->child;
    whole->least = is_first || child->least < whole->least ? child->least : whole->least;
    whole->most = child->most > whole->most ? child->most : whole->most;
    if (whole->plain == 0 && child->least < ENDLESS) {
        whole->plain = child->plain;
    }
}

static void multiply_by_rounds(Measure *whole) {
    const RegexNode *node = whole->node;
    bool is_run = node->child->kind == REGEX_SET && node->repeat.most > 1;
    int64_t plain_rounds = clamp(is_run ? 3 : 0, node->repeat.least, node->repeat.most);
    whole->least = capped(whole->least * capped(node->repeat.least));
    whole->most = capped(whole->most * capped(node->repeat.most));
    whole->plain = capped(whole->plain * capped(plain_rounds));
}

/* Returns NULL if memory ran out. A backreference is measured as empty; the second pass corrects
 * for its real length. */
static Measure *measure(Arena *arena, const RegexNode *node) {
    Measure *whole = ARENA_NEW(arena, Measure);
    if (!whole) {
        return NULL;
    }
    whole->node = node;
    if (node->kind == REGEX_SET) {
        whole->least = node->set.count > 0 ? 1 : ENDLESS;
        whole->most = whole->plain = 1;
    }
    Measure **link = &whole->child;
    const RegexNode *child = node->kind == REGEX_LOOKAROUND ? NULL : node->child;
    for (; child; child = child->next, link = &(*link)->next) {
        *link = measure(arena, child);
        if (!*link) {
            return NULL;
        }
        (node->kind == REGEX_CHOICE ? add_choice_child : add_sequence_child)(whole, *link);
    }
    if (node->kind == REGEX_REPEAT) {
        multiply_by_rounds(whole);
    }
    return whole;
}

static void write_node(Sampler *sampler, const Measure *part, int64_t wanted);

static void write_character(Sampler *sampler, const RegexSet *set) {
    uint32_t character = NO_CHARACTER;
    if (sampler->required_met < sampler->required_count) {
        character =
            sample_character(&sampler->random, set, sampler->required_sets[sampler->required_met]);
        sampler->required_met += character != NO_CHARACTER;
    }
    if (character == NO_CHARACTER) {
        character = sample_character(&sampler->random, set, set);
    }
    if (character == NO_CHARACTER) {
        sampler->steps = -1;
        return;
    }
    utf8_append(sampler->out, character);
    sampler->length++;
}

static int64_t preferred_length(Sampler *sampler, const Measure *part) {
    if (sampler->random.is_plain) {
        return part->plain;
    }
    return part->least +
           sample_random_below(&sampler->random, (uint32_t)(part->plain - part->least) + 4);
}

static void write_sequence(Sampler *sampler, const Measure *whole, int64_t wanted) {
    int64_t end = sampler->length + wanted;
    int64_t rest_least = 0;
    int64_t rest_most = 0;
    for (const Measure *part = whole->child; part; part = part->next) {
        rest_least += part->least;
        rest_most += part->most;
    }
    for (const Measure *part = whole->child; part; part = part->next) {
        rest_least -= part->least;
        rest_most -= part->most;
        int64_t left = end - sampler->length;
        int64_t share = clamp(preferred_length(sampler, part), left - rest_most, left - rest_least);
        write_node(sampler, part, share);
    }
}

static int64_t distance(const Measure *part, int64_t wanted) {
    int64_t nearest = clamp(wanted, part->least, part->most);
    return nearest > wanted ? nearest - wanted : wanted - nearest;
}

/* Writes a branch that comes nearest to the wanted length. A plain sample takes the first such
 * branch, and any other takes one at random. */
static void write_choice(Sampler *sampler, const Measure *whole, int64_t wanted) {
    const Measure *chosen = whole->child;
    uint32_t ties = 1;
    for (const Measure *part = chosen->next; part; part = part->next) {
        int64_t gain = distance(chosen, wanted) - distance(part, wanted);
        ties = gain > 0 ? 1 : ties + (gain == 0);
        if (gain > 0 || (gain == 0 && !sampler->random.is_plain &&
                         sample_random_below(&sampler->random, ties) == 0)) {
            chosen = part;
        }
        sampler->steps--;
    }
    write_node(sampler, chosen, wanted);
}

static int64_t choose_rounds(Sampler *sampler, const Measure *whole, int64_t wanted) {
    const Measure *part = whole->child;
    int64_t fewest = (wanted + part->most - 1) / part->most;
    int64_t most = wanted / (part->least > 0 ? part->least : 1);
    int64_t rounds = fewest;
    if (!sampler->random.is_plain && most > fewest) {
        rounds += sample_random_below(&sampler->random, (uint32_t)clamp(most - fewest + 1, 1, 3));
    }
    return clamp(rounds, whole->node->repeat.least, whole->node->repeat.most);
}

static void write_repeat(Sampler *sampler, const Measure *whole, int64_t wanted) {
    int64_t end = sampler->length + wanted;
    int64_t rounds = whole->child->most > 0 ? choose_rounds(sampler, whole, wanted)
                                            : clamp(whole->node->repeat.least, 0, SPARE_STEPS / 8);
    for (; rounds > 0 && sampler->steps >= 0; rounds--) {
        write_node(sampler, whole->child, (end - sampler->length + rounds - 1) / rounds);
    }
}

static void write_backreference(Sampler *sampler, Captured captured) {
    Buffer *out = sampler->out;
    size_t size = captured.end - captured.start;
    sampler->steps -= (int64_t)size;
    char *copy = size > 0 && sampler->steps >= 0 ? buffer_extend(out, size) : NULL;
    if (copy) {
        memcpy(copy, out->bytes + captured.start, size);
        sampler->length += (int64_t)utf8_count((Text){copy, size});
    }
}

/* Records the characters that a lookahead requires, so that later output can supply them. Of a
 * choice, only the first branch is used. */
static void add_required_sets(Sampler *sampler, const RegexNode *node) {
    if (node->kind == REGEX_SET && sampler->required_count < MOST_REQUIRED_SETS) {
        sampler->required_sets[sampler->required_count++] = &node->set;
    }
    if (node->kind == REGEX_LOOKAROUND) {
        return;
    }
    int64_t rounds =
        node->kind == REGEX_REPEAT ? clamp(node->repeat.least, 0, MOST_REQUIRED_SETS) : 1;
    for (; rounds > 0 && sampler->steps-- > 0; rounds--) {
        for (const RegexNode *child = node->child; child; child = child->next) {
            add_required_sets(sampler, child);
            if (node->kind == REGEX_CHOICE) {
                break;
            }
        }
    }
}

static void write_node(Sampler *sampler, const Measure *part, int64_t wanted) {
    const RegexNode *node = part->node;
    size_t start = sampler->out->length;
    if (--sampler->steps < 0) {
        return;
    }
    wanted = clamp(wanted, part->least, part->most);
    switch (node->kind) {
    case REGEX_SET:
        write_character(sampler, &node->set);
        break;
    case REGEX_SEQUENCE:
        write_sequence(sampler, part, wanted);
        break;
    case REGEX_CHOICE:
        write_choice(sampler, part, wanted);
        break;
    case REGEX_REPEAT:
        write_repeat(sampler, part, wanted);
        break;
    case REGEX_CAPTURE:
        write_node(sampler, part->child, wanted);
        sampler->captures[node->capture.index] = (Captured){start, sampler->out->length};
        break;
    case REGEX_BACKREFERENCE:
        write_backreference(sampler, sampler->captures[node->capture.index]);
        break;
    case REGEX_LOOKAROUND:
        if (!node->lookaround.negated && !node->lookaround.behind) {
            add_required_sets(sampler, node->child);
        }
        break;
    case REGEX_ASSERTION:
        sampler->is_start_anchored |= node->assertion == REGEX_TEXT_START;
        sampler->is_end_anchored |= node->assertion == REGEX_TEXT_END;
        break;
    }
}

/* Pads a string that is too short. A pattern may match anywhere in a string, so text can be added
 * on a side that has no anchor. */
static void pad(Sampler *sampler, size_t start, int64_t least) {
    if (sampler->length >= least || (sampler->is_start_anchored && sampler->is_end_anchored)) {
        return;
    }
    Buffer *out = sampler->out;
    size_t written = out->length - start;
    size_t missing = (size_t)(least - sampler->length);
    char *room = buffer_extend(out, missing);
    if (room && sampler->is_end_anchored) {
        room = out->bytes + start;
        memmove(room + missing, room, written);
    }
    if (room) {
        memset(room, sampler->random.is_plain ? 'x' : '-', missing);
        sampler->length = least;
    }
}

static bool attempt(Sampler *sampler, const Measure *root, SampleRequest request) {
    size_t start = sampler->out->length;
    int64_t preferred = preferred_length(sampler, root);
    int64_t wanted = clamp(preferred > 0 ? preferred : 1, request.least, request.most);
    sampler->steps = SPARE_STEPS + STEPS_PER_CHARACTER * (wanted + root->least);
    write_node(sampler, root, wanted);
    pad(sampler, start, request.least);
    if (sampler->steps >= 0 && sampler->length >= request.least &&
        sampler->length <= request.most) {
        return true;
    }
    sampler->out->length = start;
    return false;
}

bool regex_sample(const Regex *regex, SampleRequest request, Arena *scratch, Buffer *out) {
    const RegexTree *tree = regex_tree(regex);
    const Measure *root = measure(scratch, tree->root);
    Captured *captures = ARENA_ARRAY(scratch, Captured, (size_t)tree->capture_count + 1);
    if (!root || !captures || root->least > request.most || root->least == ENDLESS) {
        return false;
    }
    for (uint32_t turn = 0; turn < ATTEMPTS && !out->failed; turn++) {
        Sampler sampler = {.out = out,
                           .captures = captures,
                           .random = {.state = hash_mix(request.variant + 1ULL, turn),
                                      .is_plain = request.variant == 0 && turn == 0}};
        memset(captures, 0, tree->capture_count * sizeof *captures);
        if (attempt(&sampler, root, request)) {
            return true;
        }
    }
    return false;
}
