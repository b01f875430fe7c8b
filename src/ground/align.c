/* Walks a value and the source side by side. Where they differ, the one repair after which they
 * agree longest is taken. A repair must be followed by letters that agree, so a changed word or
 * prefix is never taken for a slip; and no repair touches a digit of the value. */
#include "ground/align.h"

enum {
    LETTERS_PER_SLIP = 10,
    MOST_SLIPS = 24,
    SHORTEST_WITH_ANY_SLIP = 20, /* A shorter value may only have letters that look alike. */
    SHORTEST_SPLIT_WORD = 9,     /* "Meat" does not stand in "me at". */
    AGREEMENT_NEEDED = 3,
    AGREEMENT_SOUGHT = 12
};

typedef struct {
    const Wanted *wanted;
    const Letter *value;
    const Letter *value_end;
    const Letter *source;
    unsigned regrouped; /* Bit 0: the value lacked a gap between digits. Bit 1: the source did. */
} Walk;

/* The letters that a repair takes from each side. */
typedef struct {
    size_t value;
    size_t source;
} Repair;

Wanted wanted_make(Letters letters, bool is_address, int64_t *steps) {
    Wanted wanted = {.letters = letters, .is_address = is_address};
    wanted.steps = steps;
    for (size_t at = 0; at < letters.count; at++) {
        wanted.digits += letter_is_digit(letters.items[at]);
    }
    return wanted;
}

size_t wanted_most_slips(const Wanted *wanted) {
    size_t slips = wanted->is_address ? 0 : wanted->letters.count / LETTERS_PER_SLIP;
    return slips < MOST_SLIPS ? slips : MOST_SLIPS;
}

/* A value without digits may also end where digits begin, as a unit or a currency does. */
static bool is_edge(const Wanted *wanted, const Letter *letter) {
    if (wanted->is_address && (letter->marks & MARK_JOINED) && letter->code != 0) {
        return false;
    }
    return (letter->marks & MARK_EDGE) ||
           (wanted->digits == 0 && letter_is_digit(letter[-1]) != letter_is_digit(*letter));
}

static size_t digits_in_group(const Letter *letter) {
    size_t count = 1;
    while (count < 4 && letter_is_digit(letter[count]) && !(letter[count].marks & MARK_GAP)) {
        count++;
    }
    return count;
}

/* 1,200 is 1200, and a long number may lose its gaps; but 12.5 is not 125, nor 1-23 12-3. */
static bool digit_gaps_agree(Walk *walk) {
    unsigned ours = walk->value->marks & (MARK_GAP | MARK_POINT);
    unsigned theirs = walk->source->marks & (MARK_GAP | MARK_POINT);
    bool is_long = walk->wanted->digits >= FEWEST_REGROUPED_DIGITS;
    if (ours == theirs) {
        return true;
    }
    const Letter *parted = ours ? walk->value : walk->source;
    size_t group = digits_in_group(parted);
    if (ours && theirs) {
        return is_long || group == 3;
    }
    walk->regrouped |= ours ? 2u : 1u;
    if (walk->regrouped == 3) {
        return false;
    }
    if (parted->marks & MARK_POINT) {
        return group == 3 || (is_long && group > 3);
    }
    return is_long || (group == 3 && (parted->marks & MARK_BLANK));
}

/* Whether what stands before two equal letters leaves them the same meaning. */
static bool gaps_agree(Walk *walk) {
    unsigned ours = walk->value->marks;
    unsigned theirs = walk->source->marks;
    if ((ours & MARK_MINUS) && !(theirs & MARK_DASH)) {
        return false;
    }
    if (walk->value == walk->wanted->letters.items) {
        /* Before words, a dash may as well be a bullet. */
        return walk->wanted->digits < walk->wanted->letters.count || !(theirs & MARK_MINUS) ||
               (ours & MARK_DASH);
    }
    if ((theirs & MARK_MINUS) && !(ours & MARK_DASH)) {
        return false;
    }
    if (walk->wanted->is_address) {
        unsigned sign = MARK_GAP | MARK_DASH;
        return (ours & sign) == (theirs & sign) || (!(ours & MARK_GAP) && (theirs & MARK_BLANK));
    }
    if (letter_is_digit(*walk->value) && letter_is_digit(walk->value[-1])) {
        return digit_gaps_agree(walk);
    }
    return !(theirs & MARK_BLANK) || (ours & (MARK_EDGE | MARK_CODE)) ||
           walk->wanted->letters.count >= SHORTEST_SPLIT_WORD;
}

static bool looks_alike(const Walk *walk, Repair repair) {
    static const char pairs[][3] = {"o0", "l1", "i1", "s5", "b8", "li", "il"};
    const Letter *ours = walk->value;
    const Letter *theirs = walk->source;
    if (repair.value + repair.source == 3) {
        const Letter *two = repair.value == 2 ? ours : theirs;
        return (repair.value == 2 ? theirs : ours)->code == 'm' && two[0].code == 'r' &&
               two[1].code == 'n';
    }
    /* A digit that is a word by itself, or part of a number, is meant as a digit. */
    bool is_alone = (theirs[0].marks & MARK_EDGE) && (theirs[1].marks & MARK_EDGE);
    if (repair.value != repair.source || is_alone ||
        (letter_is_digit(theirs[1]) && !(theirs[1].marks & MARK_GAP))) {
        return false;
    }
    for (size_t row = 0; row < COUNT_OF(pairs); row++) {
        if (ours->code == (uint8_t)pairs[row][0] && theirs->code == (uint8_t)pairs[row][1]) {
            return true;
        }
    }
    return false;
}

static bool may_repair(const Walk *walk, Repair repair) {
    const Letter *ours = walk->value;
    Letter theirs = *walk->source;
    if (ours->marks & MARK_CODE) {
        return false;
    }
    if (looks_alike(walk, repair)) {
        return true;
    }
    if (walk->wanted->letters.count < SHORTEST_WITH_ANY_SLIP || repair.value + repair.source > 2 ||
        (ours->marks & MARK_FIXED)) {
        return false;
    }
    /* A letter more or less at the start of a word is too often a prefix, or the t of "can't". */
    if (repair.value != repair.source && (ours->marks & MARK_EDGE)) {
        return false;
    }
    return repair.source == 0 || (!letter_is_digit(theirs) && !(theirs.marks & MARK_UNSPACED));
}

static size_t agreement_after(const Walk *walk, Repair repair) {
    const Letter *ours = walk->value + repair.value;
    const Letter *theirs = walk->source + repair.source;
    size_t count = 0;
    for (; count < AGREEMENT_SOUGHT && ours + count < walk->value_end; count++) {
        if (ours[count].code != theirs[count].code) {
            return count;
        }
    }
    return count == AGREEMENT_SOUGHT || is_edge(walk->wanted, theirs + count) ? AGREEMENT_SOUGHT
                                                                              : 0;
}

static bool take_repair(Walk *walk) {
    static const Repair repairs[] = {{1, 1}, {1, 0}, {0, 1}, {1, 2}, {2, 1}};
    const Repair *best = NULL;
    size_t longest = AGREEMENT_NEEDED - 1;
    for (const Repair *repair = repairs; repair < repairs + COUNT_OF(repairs); repair++) {
        if (repair->value > (size_t)(walk->value_end - walk->value) || !may_repair(walk, *repair)) {
            continue;
        }
        size_t agreement = agreement_after(walk, *repair);
        if (agreement > longest) {
            best = repair;
            longest = agreement;
        }
    }
    if (best) {
        walk->value += best->value;
        walk->source += best->source;
    }
    return best != NULL;
}

size_t align_at(const Wanted *wanted, Letters source, size_t start) {
    const Letter *first = wanted->letters.items;
    Walk walk = {wanted, first, first + wanted->letters.count, source.items + start, 0};
    size_t slips = wanted->slips;
    --*wanted->steps;
    if (!is_edge(wanted, walk.source)) {
        return 0;
    }
    while (walk.value < walk.value_end) {
        --*wanted->steps;
        if (walk.value->code != walk.source->code) {
            if (walk.source->code == 0 || slips == 0 || !take_repair(&walk)) {
                return 0;
            }
            slips--;
        } else if (gaps_agree(&walk)) {
            walk.value++;
            walk.source++;
        } else {
            return 0;
        }
    }
    return is_edge(wanted, walk.source) ? (size_t)(walk.source - source.items) : 0;
}
