/* repetitive_text: few distinct words, or the same run of words over and over. */
#include "content/scanner.h"

enum {
    LEAST_WORDS = 12,
    MOST_SHORT_WORDS = 100,  /* In longer prose the share of distinct words falls by nature. */
    MOST_VARIED_WORDS = 400, /* Beyond this, is_plainly_varied would seldom say yes. */
    RUN_WORDS = 8,
    MEDIUM_PERCENT = 50,
    HIGH_PERCENT = 75,
    MOST_PROBES = 32, /* So that keys made to collide cost no more than others. */
};

typedef struct {
    uint64_t *slots; /* NULL if memory ran out. */
    size_t mask;
} KeySet;

/* An empty set that `count` keys fill by half at most. */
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

/* Adds a key, and tells whether it was there already. */
static ALWAYS_INLINE bool key_set_add(KeySet set, uint64_t key) {
    key = key * 0x9E3779B97F4A7C15u | 1;
    size_t slot = (size_t)(key >> 40);
    for (size_t probe = 0; probe < MOST_PROBES; probe++) {
        uint64_t *held = &set.slots[(slot + probe) & set.mask];
        if (*held == 0) {
            *held = key;
            return false;
        }
        if (*held == key) {
            return true;
        }
    }
    return false;
}

/* Stops once a third of the tokens are distinct. */
static size_t count_distinct(Buffer *memory, Tokens tokens) {
    KeySet set = key_set_make(memory, tokens.count / 3 + 1);
    size_t distinct = 0;
    for (size_t index = 0; set.slots && index < tokens.count && 3 * distinct < tokens.count;
         index++) {
        distinct += !key_set_add(set, (uint64_t)tokens.items[index].hash << 1);
    }
    return distinct;
}

/* The tokens within a run of RUN_WORDS that has come before. */
static size_t count_repeated(Buffer *memory, Tokens tokens) {
    KeySet set = key_set_make(memory, tokens.count);
    size_t repeated = 0;
    size_t covered = 0; /* The end of the last repeated run. */
    uint64_t run = 0;
    for (size_t end = 1; set.slots && end <= tokens.count; end++) {
        /* A rolling hash: a token is added, and taken out again when it leaves the run. */
        const uint64_t base = 0x2545F4914F6CDD1Du;
        const uint64_t base_to_run_words = base * base * base * base * base * base * base * base;
        run = run * base + tokens.items[end - 1].hash;
        if (end > RUN_WORDS) {
            run -= tokens.items[end - 1 - RUN_WORDS].hash * base_to_run_words;
        }
        if (end >= RUN_WORDS && key_set_add(set, run)) {
            repeated += end - covered < RUN_WORDS ? end - covered : RUN_WORDS;
            covered = end;
        }
    }
    return repeated;
}

/* Whether over half of the tokens are surely distinct, so that neither rule can fire. This settles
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

void repetition_measure(ContentScanner *scanner, Tokens window, Repetition *repetition) {
    repetition->count += window.count;
    if (window.count < LEAST_WORDS) {
        return;
    }
    if (repetition->count <= MOST_VARIED_WORDS && is_plainly_varied(window)) {
        return;
    }
    if (repetition->count <= MOST_SHORT_WORDS) {
        repetition->distinct = count_distinct(&scanner->seen, window);
    }
    repetition->repeated += count_repeated(&scanner->seen, window);
}

static void report_runs(FindingList *findings, const Repetition *repetition, size_t threshold) {
    buffer_format(&findings->message, "%zu of %zu words repeat an earlier run of %d words",
                  repetition->repeated, repetition->count, RUN_WORDS);
    finding_add_count(findings, "repeated", repetition->repeated);
    finding_add_count(findings, "words", repetition->count);
    finding_add_count(findings, "threshold_percent", threshold);
}

static void report_distinct(FindingList *findings, const Repetition *repetition) {
    buffer_format(&findings->message, "only %zu of %zu words are distinct, under a third",
                  repetition->distinct, repetition->count);
    finding_add_count(findings, "distinct", repetition->distinct);
    finding_add_count(findings, "words", repetition->count);
}

void repetition_check(ContentScanner *scanner, const Place *place, const Repetition *repetition) {
    size_t count = repetition->count;
    if (count < LEAST_WORDS) {
        return;
    }
    bool has_few_words = repetition->distinct > 0 && 3 * repetition->distinct < count;
    uint64_t hundredfold = (uint64_t)repetition->repeated * 100;
    if (!has_few_words && hundredfold < (uint64_t)count * MEDIUM_PERCENT) {
        return;
    }
    bool is_high = hundredfold >= (uint64_t)count * HIGH_PERCENT;
    if (schema_offers(scanner, place) ||
        !signal_begin(scanner, SIGNAL_REPETITIVE_TEXT, is_high ? SEVERITY_HIGH : SEVERITY_MEDIUM,
                      place->value)) {
        return;
    }
    FindingList *findings = scanner->findings;
    if (has_few_words && !is_high) {
        report_distinct(findings, repetition);
    } else {
        report_runs(findings, repetition, is_high ? HIGH_PERCENT : MEDIUM_PERCENT);
    }
    buffer_append_string(&findings->message, ": ");
    signal_quote(scanner, place->value);
    finding_end(findings);
}
