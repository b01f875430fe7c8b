/* Offers strings: from the formats and patterns that apply, near misses of one that is to be
 * broken, and then plain text. */
#include "solve/format_samples.h"
#include "solve/search.h"
#include "text/utf8.h"

enum {
    SAMPLES_PER_PATTERN = 8,
    MOST_PATTERNS = 4,
    LETTERS = 26
};

/* The rules that the string is to keep. */
typedef struct {
    ValueSearch *search;
    CountRange length;
    const Format *format;
    const Regex *patterns[MOST_PATTERNS];
    uint32_t pattern_count;
} StringPlan;

static StringPlan make_plan(ValueSearch *search) {
    StringPlan plan = {.search = search, .length = search_sizes(search, JSON_STRING)};
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        const SchemaNode *node = shape_node(search->shape, index);
        if (!node->string) {
            continue;
        }
        if (!plan.format && !search_waives(search, node, KEYWORD_FORMAT)) {
            plan.format = node->string->format;
        }
        if (node->string->pattern.regex && plan.pattern_count < MOST_PATTERNS &&
            !search_waives(search, node, KEYWORD_PATTERN)) {
            plan.patterns[plan.pattern_count++] = node->string->pattern.regex;
        }
    }
    return plan;
}

/* Offers the two texts joined, if that gives a length in range. */
static bool offer_joined(const StringPlan *plan, Text head, Text tail) {
    Solver *solver = plan->search->solver;
    size_t length = utf8_count(head) + utf8_count(tail);
    if (!head.bytes || !tail.bytes || length < plan->length.least || length > plan->length.most) {
        return false;
    }
    buffer_append(&solver->string, head);
    buffer_append(&solver->string, tail);
    Text string = solver_keep(solver, &solver->string);
    return search_offer(plan->search, solver_write_string(solver, string));
}

static bool offer_text(const StringPlan *plan, Text string) {
    return offer_joined(plan, string, TEXT(""));
}

static Text sample_format(const StringPlan *plan) {
    Solver *solver = plan->search->solver;
    uint32_t variant = plan->search->demand.variant;
    bool is_made =
        plan->format && format_sample(plan->format, plan->length, variant, &solver->string);
    return is_made ? solver_keep(solver, &solver->string) : NO_TEXT;
}

/* Puts a pattern's sample in the place of the start or the end of a format's, which is ASCII. */
static bool offer_overlaid(const StringPlan *plan, Text sample) {
    Text whole = sample_format(plan);
    if (!sample.bytes || sample.length >= whole.length) {
        return false;
    }
    return offer_joined(plan, sample, text_from(whole, sample.length)) ||
           offer_joined(plan, text_slice(whole, 0, whole.length - sample.length), sample) ||
           offer_joined(plan, text_slice(whole, 0, whole.length - 1), sample);
}

/* A pattern often speaks of one end only, and leaves the other to a format or a second pattern. */
static bool offer_completed(const StringPlan *plan, uint32_t index) {
    static const CountRange any = {0, NO_MOST};
    Solver *solver = plan->search->solver;
    uint32_t variant = plan->search->demand.variant;
    Text sample = solver_sample(solver, plan->patterns[index], any, variant);
    for (uint32_t other = 0; other < plan->pattern_count; other++) {
        if (other != index &&
            offer_joined(plan, sample, solver_sample(solver, plan->patterns[other], any, 0))) {
            return true;
        }
    }
    return plan->format &&
           (offer_joined(plan, sample_format(plan), sample) ||
            offer_joined(plan, sample, TEXT("example.com")) ||
            offer_joined(plan, sample, TEXT("://example.com")) ||
            offer_joined(plan, sample, TEXT("@example.com")) ||
            offer_joined(plan, TEXT("name"), sample) || offer_overlaid(plan, sample));
}

static bool offer_pattern_samples(const StringPlan *plan, uint32_t index) {
    ValueSearch *search = plan->search;
    for (uint32_t turn = 0; turn < SAMPLES_PER_PATTERN; turn++) {
        Text sample = solver_sample(search->solver, plan->patterns[index], plan->length,
                                    search->demand.variant + turn);
        if (offer_text(plan, sample)) {
            return true;
        }
    }
    return offer_completed(plan, index);
}

/* A string that nearly matches also catches a pattern that has lost an anchor. */
static bool offer_pattern_misses(const StringPlan *plan, const Regex *regex) {
    Text sample = solver_sample(plan->search->solver, regex, plan->length, 0);
    if (sample.length == 0) {
        return false;
    }
    size_t last = sample.length;
    utf8_previous(sample, &last);
    return offer_joined(plan, sample, TEXT("!")) || offer_joined(plan, TEXT("!"), sample) ||
           offer_joined(plan, text_slice(sample, 0, last), TEXT("!")) ||
           offer_joined(plan, text_slice(sample, 0, last), TEXT(" "));
}

/* Readers that fold case are a common fault. */
static bool offer_other_case(const StringPlan *plan, const ValueSet *set) {
    if (set->count == 0 || !json_is(set->first, JSON_STRING) || set->first->length == 0) {
        return false;
    }
    Text listed = json_text(set->first);
    char first = (char)(listed.bytes[0] ^ ('a' ^ 'A'));
    return (ascii_is_letter(first) &&
            offer_joined(plan, (Text){&first, 1}, text_from(listed, 1))) ||
           offer_joined(plan, listed, TEXT("x"));
}

static bool offer_format_misses(const StringPlan *plan, const Format *format) {
    for (uint32_t index = 0; format_near_miss(format, index).bytes; index++) {
        if (offer_text(plan, format_near_miss(format, index))) {
            return true;
        }
    }
    return false;
}

static bool offer_near_misses(const StringPlan *plan) {
    const Waiver *waiver = &plan->search->demand.waiver;
    switch (waiver->keyword) {
    case KEYWORD_FORMAT:
        return offer_format_misses(plan, waiver->node->string->format);
    case KEYWORD_PATTERN:
        return offer_pattern_misses(plan, waiver->node->string->pattern.regex);
    case KEYWORD_ENUM:
        return offer_other_case(plan, waiver->node->enumeration);
    case KEYWORD_CONST:
        return offer_other_case(plan, waiver->node->constant);
    default:
        return false;
    }
}

/* Repeats ASCII text to a length in range, and counts the variant off in its last letters. */
static bool offer_filler(const StringPlan *plan, Text filler) {
    Solver *solver = plan->search->solver;
    size_t length = filler.length < plan->length.least ? plan->length.least : filler.length;
    length = length > plan->length.most ? plan->length.most : length;
    char *bytes = solver_allocate(solver, length + 1, 1);
    if (!bytes || !solver_spend(solver, length / 4)) {
        return false;
    }
    uint32_t variant = plan->search->demand.variant;
    for (size_t place = length; place-- > 0; variant /= LETTERS) {
        char byte = filler.bytes[place % filler.length];
        bool is_counted = byte >= 'a' && byte <= 'z';
        bytes[place] = (char)(is_counted ? 'a' + ((uint32_t)(byte - 'a') + variant) % LETTERS
                                         : (uint32_t)byte);
    }
    return offer_text(plan, (Text){bytes, length});
}

bool offer_strings(ValueSearch *search) {
    static const Text fillers[] = {TEXT_INIT("text"), TEXT_INIT("!"), TEXT_INIT("A"),
                                   TEXT_INIT("0"),    TEXT_INIT(" "), TEXT_INIT("\n"),
                                   TEXT_INIT("a b"),  TEXT_INIT("%")};
    StringPlan plan = make_plan(search);
    if (plan.length.least > plan.length.most) {
        return false;
    }
    if (offer_near_misses(&plan) || offer_text(&plan, sample_format(&plan))) {
        return true;
    }
    for (uint32_t index = 0; index < plan.pattern_count; index++) {
        if (offer_pattern_samples(&plan, index)) {
            return true;
        }
    }
    /* Odd text is only of use to miss something. */
    Keyword waived = search->demand.waiver.keyword;
    bool is_to_miss = search->shape->avoided.count > 0 || plan.pattern_count > 0 ||
                      waived == KEYWORD_PATTERN || waived == KEYWORD_FORMAT ||
                      waived == KEYWORD_ENUM || waived == KEYWORD_CONST;
    for (size_t index = 0; index < (is_to_miss ? COUNT_OF(fillers) : 1); index++) {
        if (offer_filler(&plan, fillers[index])) {
            return true;
        }
    }
    return is_to_miss && offer_text(&plan, TEXT(""));
}
