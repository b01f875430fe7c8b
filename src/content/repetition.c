/* The signal repetitive_text: few distinct words, the same run of words over and over, or a
 * sentence frame in which only a number changes.
 *
 * A rolling hash of each run of RUN_WORDS tokens goes into a set that counts how often it has been
 * seen. A token counts as repeated if it lies within a run that was seen before. The rules in
 * first_rule_met compare those counts with the text's length. The work is linear in the text. */
#include "content/scanner.h"

enum {
    LEAST_WORDS = 12,
    MOST_SHORT_WORDS = 100,  /* Longer prose naturally has a lower share of distinct words. */
    MOST_VARIED_WORDS = 400, /* Beyond this, is_plainly_varied would seldom say yes. */
    RUN_WORDS = 8,
    MEDIUM_PERCENT = 50,
    HIGH_PERCENT = 75,
    /* A text this long may discuss several subjects in the same words. That does not count as a
     * loop if the text then ends properly. */
    LEAST_PARALLEL_WORDS = 200,
    LEAST_CLOSING_LOOP_WORDS = 100,
    FRAME_WORDS = 160, /* How many words at the end of a text are searched for a frame. */
    FRAME_PERCENT = 85,
    MOST_PROBES = 32, /* Bounds the cost of keys that were crafted to collide. */
    SIGHTINGS_MASK = 3
};

/* A set of hashes. The low two bits of a slot count how often its key was added, up to 3. */
typedef struct {
    uint64_t *slots; /* NULL if memory ran out. */
    size_t mask;
} KeySet;

/* Makes an empty set that will be at most half full with `count` keys. */
static KeySet key_set_make(Buffer *memory, size_t count) {
    size_t size = 32;
    while (size < 2 * count) {
        size *= 2;
    }
    uint64_t *slots = (void *)buffer_reserve(memory, size * sizeof *slots);
    if (slots) {
        memset(slots, 0, size * sizeof *slots);
    }
    return (KeySet){slots, size - 1};
}

/* Adds a key, and tells how often it was there already. */
static ALWAYS_INLINE uint64_t key_set_add(KeySet set, uint64_t key) {
    key = key * 0x9E3779B97F4A7C15u & ~(uint64_t)SIGHTINGS_MASK;
    size_t slot = (size_t)(key >> 40);
    for (size_t probe = 0; probe < MOST_PROBES; probe++) {
        uint64_t *held = &set.slots[(slot + probe) & set.mask];
        if (*held == 0 || (*held ^ key) <= SIGHTINGS_MASK) {
            uint64_t sightings = *held & SIGHTINGS_MASK;
            *held = key | (sightings + (sightings < SIGHTINGS_MASK));
            return sightings;
        }
    }
    return 0;
}

/* Stops once a third of the tokens are distinct. */
static size_t count_distinct(Buffer *memory, Tokens tokens) {
    KeySet set = key_set_make(memory, tokens.count / 3 + 1);
    size_t distinct = 0;
    for (size_t index = 0; set.slots && index < tokens.count && 3 * distinct < tokens.count;
         index++) {
        distinct += key_set_add(set, (uint64_t)tokens.items[index].hash << 2) == 0;
    }
    return distinct;
}

/* Counts the tokens that a series of runs covers. Each run must end after the one before it. */
typedef struct {
    size_t count;
    size_t end;
    size_t stretch; /* The length of the last unbroken stretch of covered tokens. */
} Cover;

static ALWAYS_INLINE void cover_run(Cover *cover, size_t end) {
    bool touches = end - cover->end <= RUN_WORDS;
    size_t added = touches ? end - cover->end : RUN_WORDS;
    cover->count += added;
    cover->stretch = (touches ? cover->stretch : 0) + added;
    cover->end = end;
}

/* Adds the tokens that lie within a run of RUN_WORDS that has come before. */
static void count_repeated(Buffer *memory, Tokens tokens, Repetition *repetition) {
    KeySet set = key_set_make(memory, tokens.count);
    Cover twice = {0};
    Cover thrice = {0};
    uint64_t run = 0;
    for (size_t end = 1; set.slots && end <= tokens.count; end++) {
        /* A rolling hash: a token is added, and taken out again when it leaves the run. */
        const uint64_t base = 0x2545F4914F6CDD1Du;
        const uint64_t base_to_run_words = base * base * base * base * base * base * base * base;
        run = run * base + tokens.items[end - 1].hash;
        if (end > RUN_WORDS) {
            run -= tokens.items[end - 1 - RUN_WORDS].hash * base_to_run_words;
        }
        uint64_t sightings = end >= RUN_WORDS ? key_set_add(set, run) : 0;
        if (sightings >= 1) {
            cover_run(&twice, end);
        }
        if (sightings >= 2) {
            cover_run(&thrice, end);
        }
    }
    repetition->repeated += twice.count;
    repetition->ends_in_repeat = twice.end == tokens.count;
    /* The last word is allowed to differ, since it may have been cut off. */
    repetition->closing_loop = thrice.end + 1 >= tokens.count ? thrice.stretch : 0;
}

/* Whether over half of the tokens are surely distinct, so that no rule can fire. This settles
 * ordinary sentences with one bit a word. */
static bool is_plainly_varied(Tokens tokens) {
    uint64_t bits[16] = {0};
    size_t distinct = 0;
    for (size_t index = 0; index < tokens.count; index++) {
        uint32_t hash = tokens.items[index].hash;
        uint64_t *word = &bits[hash / 64 % COUNT_OF(bits)];
        distinct += ~*word >> hash % 64 & 1;
        *word |= (uint64_t)1 << hash % 64;
    }
    return 2 * distinct > tokens.count;
}

/* A token within a repeated run has been seen before, so fewer than half are in one. The rules for
 * frames and for closing loops need more words than these. */
size_t repetition_variety_needed(size_t count) {
    if (count < LEAST_WORDS) {
        return 0;
    }
    return count < FRAME_WORDS ? count / 2 + 1 : SIZE_MAX;
}

static uint64_t number_at(Text text, Token token) {
    uint64_t number = 0;
    for (size_t at = token.offset; at < text.length && ascii_is_digit(text.bytes[at]); at++) {
        number = number * 10 + (uint64_t)(text.bytes[at] - '0');
    }
    return number;
}

/* Counts how many of the last FRAME_WORDS tokens repeat if all numbers are treated as equal. It
 * returns 0 unless the numbers keep rising, which tells a loop from a table of data. */
static size_t count_framed(Buffer *memory, Text text, Tokens tokens) {
    Token frame[FRAME_WORDS];
    size_t rises = 0;
    size_t falls = 0;
    uint64_t last = 0;
    for (size_t index = 0; index < FRAME_WORDS; index++) {
        frame[index] = tokens.items[tokens.count - FRAME_WORDS + index];
        if (ascii_is_digit(text.bytes[frame[index].offset])) {
            uint64_t number = number_at(text, frame[index]);
            frame[index].hash = 0;
            /* Numbers up to 2 are ignored, as likely constants of the frame. */
            if (number > 2) {
                rises += number > last;
                falls += number < last;
                last = number;
            }
        }
    }
    Repetition folded = {0};
    if (rises >= RUN_WORDS && falls <= 1) {
        count_repeated(memory, (Tokens){frame, FRAME_WORDS}, &folded);
    }
    return folded.repeated;
}

void repetition_measure(ContentScanner *scanner, Text text, Tokens window, Repetition *repetition) {
    repetition->count += window.count;
    if (window.count < LEAST_WORDS) {
        return;
    }
    if (window.count >= FRAME_WORDS) {
        repetition->framed = count_framed(&scanner->seen, text, window);
    }
    if (repetition->count <= MOST_VARIED_WORDS && is_plainly_varied(window)) {
        return;
    }
    /* A grid of digits naturally has few distinct tokens. */
    bool is_grid = ascii_is_digit(text.bytes[window.items[window.count / 2].offset]) &&
                   ascii_is_digit(text.bytes[window.items[window.count / 2 + 1].offset]);
    if (repetition->count <= MOST_SHORT_WORDS && !is_grid) {
        repetition->distinct = count_distinct(&scanner->seen, window);
    }
    count_repeated(&scanner->seen, window, repetition);
}

typedef enum {
    RULE_NONE,
    RULE_MOSTLY_RUNS,
    RULE_FEW_WORDS,
    RULE_HALF_RUNS,
    RULE_CLOSING_LOOP,
    RULE_FRAME,
} Rule;

static bool reaches(size_t part, size_t whole, size_t percent) {
    return (uint64_t)part * 100 >= (uint64_t)whole * percent;
}

/* Whether the text ends properly. A final number counts, since an answer often ends in one with no
 * full stop. */
static bool concludes(const Repetition *repetition, Text text) {
    return !repetition->ends_in_repeat &&
           (text_closes_sentence(text) || ascii_is_digit(text.bytes[text.length - 1]));
}

static Rule first_rule_met(const Repetition *repetition, Text text) {
    size_t count = repetition->count;
    if (reaches(repetition->repeated, count, HIGH_PERCENT)) {
        return RULE_MOSTLY_RUNS;
    }
    if (repetition->distinct > 0 && 3 * repetition->distinct < count) {
        return RULE_FEW_WORDS;
    }
    if (reaches(repetition->repeated, count, MEDIUM_PERCENT) &&
        (count < LEAST_PARALLEL_WORDS || !concludes(repetition, text))) {
        return RULE_HALF_RUNS;
    }
    if (repetition->closing_loop >= LEAST_CLOSING_LOOP_WORDS) {
        return RULE_CLOSING_LOOP;
    }
    return reaches(repetition->framed, FRAME_WORDS, FRAME_PERCENT) ? RULE_FRAME : RULE_NONE;
}

static void describe(FindingList *findings, const Repetition *repetition, Rule rule) {
    Buffer *message = &findings->message;
    if (rule == RULE_FEW_WORDS) {
        buffer_format(message, "only %zu of %zu words are distinct, under a third",
                      repetition->distinct, repetition->count);
        finding_add_count(findings, "distinct", repetition->distinct);
    } else if (rule == RULE_CLOSING_LOOP) {
        buffer_format(message, "the last %zu words are a loop", repetition->closing_loop);
        finding_add_count(findings, "repeated", repetition->closing_loop);
    } else if (rule == RULE_FRAME) {
        buffer_format(message, "%zu of the last %d words repeat but for a rising number",
                      repetition->framed, FRAME_WORDS);
        finding_add_count(findings, "repeated", repetition->framed);
    } else {
        buffer_format(message, "%zu of %zu words repeat an earlier run of %d words",
                      repetition->repeated, repetition->count, RUN_WORDS);
        finding_add_count(findings, "repeated", repetition->repeated);
    }
    finding_add_count(findings, "words", repetition->count);
    if (rule == RULE_MOSTLY_RUNS || rule == RULE_HALF_RUNS) {
        finding_add_count(findings, "threshold_percent",
                          rule == RULE_MOSTLY_RUNS ? HIGH_PERCENT : MEDIUM_PERCENT);
    }
}

bool repetition_check(ContentScanner *scanner, const Place *place, const Repetition *repetition) {
    Rule rule = repetition->count < LEAST_WORDS
                    ? RULE_NONE
                    : first_rule_met(repetition, text_trim(json_text(place->value)));
    Severity severity = rule == RULE_MOSTLY_RUNS ? SEVERITY_HIGH : SEVERITY_MEDIUM;
    if (rule != RULE_NONE && !schema_offers(scanner, place) &&
        signal_begin(scanner, SIGNAL_REPETITIVE_TEXT, severity, place->value)) {
        describe(scanner->findings, repetition, rule);
        buffer_append_string(&scanner->findings->message, ": ");
        signal_quote(scanner, place->value);
        finding_end(scanner->findings);
    }
    return rule != RULE_NONE;
}
