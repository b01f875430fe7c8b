/* Divides the code points into classes, so that the automaton needs one column for each class
 * rather than for each code point.
 *
 * Two code points are in one class if exactly the same sets contain them. One sweep upwards visits
 * every point at which a range of some set begins or ends, and between two such points the class
 * cannot change. */
#include "regex/alphabet.h"

enum {
    FIRST_WIDE = 0x80,
    MAX_SWEEP_WORK = 40000, /* Ranges times sets. */
};

static bool sets_equal(const RegexSet *left, const RegexSet *right) {
    return left->ascii[0] == right->ascii[0] && left->ascii[1] == right->ascii[1] &&
           left->count == right->count &&
           (left == right ||
            memcmp(left->ranges, right->ranges, left->count * sizeof *left->ranges) == 0);
}

size_t alphabet_add_set(AlphabetBuilder *builder, const RegexSet *set) {
    size_t index = 0;
    while (index < builder->set_count && !sets_equal(builder->sets[index], set)) {
        index++;
    }
    if (index == builder->set_count && index < ALPHABET_MAX_SETS) {
        builder->sets[builder->set_count++] = set;
    }
    return index;
}

/* Returns the number of the class that belongs to exactly the sets in the mask `holders`, and adds
 * it if it is new. Returns ALPHABET_MAX_CLASSES if there is no room. */
static size_t add_class(AlphabetBuilder *builder, uint64_t holders) {
    size_t index = 0;
    while (index < builder->class_count && builder->classes[index] != holders) {
        index++;
    }
    if (index == builder->class_count && index < ALPHABET_MAX_CLASSES) {
        builder->classes[builder->class_count++] = holders;
    }
    return index;
}

/* The sets that hold `point`, and in `*end` the next code point at which that changes.
 * `passed` counts the ranges of each set that lie before the point. */
static uint64_t holders_at(const AlphabetBuilder *builder, uint32_t *passed, uint32_t point,
                           uint32_t *end) {
    uint64_t holders = 0;
    *end = UNICODE_LAST + 1;
    for (size_t index = 0; index < builder->set_count; index++) {
        const RegexSet *set = builder->sets[index];
        if (passed[index] < set->count && set->ranges[passed[index]].last < point) {
            passed[index]++;
        }
        if (passed[index] < set->count) {
            UnicodeRange range = set->ranges[passed[index]];
            uint32_t edge = range.first <= point ? range.last + 1 : range.first;
            holders |= (uint64_t)(range.first <= point) << index;
            *end = edge < *end ? edge : *end;
        }
    }
    return holders;
}

bool alphabet_finish(AlphabetBuilder *builder, Arena *arena, Alphabet *alphabet) {
    uint32_t passed[ALPHABET_MAX_SETS];
    size_t range_count = 0;
    for (size_t index = 0; index < builder->set_count; index++) {
        passed[index] = 0;
        range_count += builder->sets[index]->count;
    }
    if ((uint64_t)range_count * builder->set_count > MAX_SWEEP_WORK) {
        return false;
    }
    uint32_t *runs = ARENA_ARRAY(arena, uint32_t, 2 * range_count + 1);
    if (!runs) {
        return false;
    }
    alphabet->runs = runs;
    alphabet->run_count = 0;
    builder->class_count = 0;
    for (uint32_t point = 0, end; point <= UNICODE_LAST; point = end) {
        size_t found = add_class(builder, holders_at(builder, passed, point, &end));
        if (found == ALPHABET_MAX_CLASSES) {
            return false;
        }
        if (point < FIRST_WIDE) {
            /* This fills too much, but later runs overwrite the rest. */
            memset(alphabet->ascii + point, (int)found, FIRST_WIDE - point);
        }
        if (end > FIRST_WIDE) {
            runs[alphabet->run_count++] = point << 8 | (uint32_t)found;
        }
    }
    return true;
}
