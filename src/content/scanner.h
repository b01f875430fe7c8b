/* What the files of the content layer share: the scanner's state, the way to report a signal, and
 * questions about the schema. */
#ifndef ASSAY_CONTENT_SCANNER_H
#define ASSAY_CONTENT_SCANNER_H

#include "base/table.h"
#include "content/clues.h"
#include "content/content.h"
#include "content/walk.h"
#include "content/words.h"
#include "finding/signal_list.h"

#define AS_SIGNAL(id, code, kind) SIGNAL_##id,
typedef enum {
    CONTENT_SIGNALS(AS_SIGNAL)
} Signal;

/* What has been learnt about the document so far. It starts zeroed. */
typedef struct {
    Severity worst;
    unsigned medium_kinds; /* One bit for each kind with a medium signal. */

    size_t text_count; /* Strings that are not blank. */
    size_t stub_count; /* Strings that are wholly a placeholder. */
    /* Strings that look like a placeholder, but suit their member's name. */
    size_t suited_count;
    const JsonValue *last_suited;    /* The last of the suited strings. */
    size_t stand_in_count;           /* Strings that look like an invented example. */
    const JsonValue *first_stand_in; /* The first of the stand-ins. */
    bool has_declared_example;       /* A stand-in says that it is one: "This is an example". */
    /* The candidate in Boyer and Moore's vote for a string that fills over half of the text
     * fields. */
    const JsonValue *leader;
    size_t lead;
    size_t leader_votes;
    bool has_content;    /* Some value is neither null nor blank, or is blank for good reason. */
    bool may_hold_first; /* Some value may be the first option of an enum. */
    Place first_blank;   /* Held back until it is known whether the document is all blank. */
    Place first_null;

    size_t offers_checked_depth;  /* How many of the open containers `offered_end` accounts for. */
    const JsonValue *offered_end; /* The end of the last container that the schema offers. */

    bool may_say_unknown;    /* Some string is "Unknown" or the like. */
    size_t possible_names;   /* Strings that may be the name of a property. */
    Table wordings;          /* The schema's descriptions and names, once they are needed. */
    bool has_weighed_blanks; /* Whether `is_half_blank` is known. */
    bool is_half_blank;      /* Half or more of the root's members are blank. */
} Evidence;

struct ContentScanner {
    const Allocator *allocator;
    const ContentRequest *request;
    FindingList *findings;
    Evidence evidence;

    Buffer stack;      /* Place: the walk's open containers. */
    Buffer scratch;    /* For comparing values. */
    Buffer tokens;     /* Token */
    Buffer seen;       /* uint64_t: a set of words or of runs of words. */
    Buffer weak_stubs; /* const JsonValue *: their severity waits for the count of strings. */
    Arena tallies;     /* The counts for enum_first_value, and the schema's wordings. */

    Clues clues;
    PhraseList added_stubs; /* Placeholders that the policy adds. */
    bool opens_stub[256];   /* First bytes of placeholders that `whole_stubs` can't hold. */
    PhraseFilter whole_stubs;
    PhraseFilter inner_stubs;
    PhraseFilter stand_ins;
    PhraseFilter refusals;
    PhraseFilter unknowns;
};

/* signals.c. Every signal passes through signal_begin, which settles its severity and counts it
 * toward the verdict. On true, the caller writes the finding and calls finding_end. */
bool signal_begin(ContentScanner *scanner, Signal signal, Severity severity, const JsonValue *at);
ContentVerdict signals_verdict(const ContentScanner *scanner);

/* Adds the start of a value to the open finding's message, and as its "excerpt". */
void signal_quote(ContentScanner *scanner, const JsonValue *value);

/* The same for a short part of a string, as the parameter `name`. */
void signal_quote_part(ContentScanner *scanner, const char *name, Text part);

/* expectations.c. Whether an `enum` or a `const` names the value that the walk is at, or a
 * container around it. */
bool schema_offers(ContentScanner *scanner, const Place *place);
bool schema_offers_value(ContentScanner *scanner, const JsonValue *value);
bool schema_requires(ContentScanner *scanner, const Place *place);

/* blanks.c */
bool blank_is_expected(const Place *place); /* As in a field named "errors". */
void blanks_check(ContentScanner *scanner, const Place *place);
void blanks_finish(ContentScanner *scanner);

/* stubs.c. The checks tell whether they found a placeholder. */
void stubs_prepare(ContentScanner *scanner, PhraseList added);
bool stubs_check_whole(ContentScanner *scanner, const Place *place, Text text);
bool stubs_check_within(ContentScanner *scanner, const Place *place, Text text, Tokens tokens);
void stubs_finish(ContentScanner *scanner);

/* Whether the text ends in "here", in any case and with at most one more byte after it. The text
 * must be padded, as the reader's strings are. */
static ALWAYS_INLINE bool ends_in_here(Text text) {
    if (text.length < sizeof "here") {
        return false;
    }
    uint64_t lower = load_word(text.bytes + text.length - sizeof "here") | 0x2020202020;
    uint32_t here = (uint32_t)load_word("here\0\0\0");
    return (uint32_t)lower == here || (uint32_t)(lower >> 8) == here;
}

static ALWAYS_INLINE bool stubs_may_match(const ContentScanner *scanner, Text text) {
    return phrase_filter_admits(&scanner->whole_stubs, text.bytes) ||
           scanner->opens_stub[(uint8_t)text.bytes[0]] || ends_in_here(text);
}

/* stand_ins.c */
void stand_ins_prepare(ContentScanner *scanner);
void stand_ins_note(ContentScanner *scanner, const Place *place, Text text);
void stand_ins_finish(ContentScanner *scanner);

static ALWAYS_INLINE void stand_ins_vote(Evidence *evidence, const JsonValue *string) {
    if (evidence->lead == 0) {
        evidence->leader = string;
        evidence->lead = evidence->leader_votes = 1;
    } else if (text_equal(json_text(string), json_text(evidence->leader))) {
        evidence->lead++;
        evidence->leader_votes++;
    } else {
        evidence->lead--;
    }
}

/* unknowns.c */

void unknowns_prepare(ContentScanner *scanner);
bool text_says_unknown(Text text);
void unknowns_check(ContentScanner *scanner);

/* gaps.c */

void gaps_check(ContentScanner *scanner, const Place *place, Text text);

/* schema_words.c */

bool schema_words_describe(ContentScanner *scanner, const JsonValue *string);
void schema_words_check_names(ContentScanner *scanner);

/* truncation.c */
bool text_closes_sentence(Text text);
bool truncation_check_limit(ContentScanner *scanner, const Place *place); /* True if it was cut. */
void truncation_check_marker(ContentScanner *scanner, const Place *place, Text text);
void truncation_check_prose(ContentScanner *scanner, const Place *place, Text text,
                            size_t token_count);

/* repetition.c. A long text is measured in windows of tokens, which bounds the memory. */
enum {
    WINDOW_TOKENS = 32768
};

typedef struct {
    size_t count;    /* All tokens. */
    size_t repeated; /* Tokens within a run that has been seen before. */
    bool ends_in_repeat;
    size_t closing_loop; /* Tokens at the end, in runs that were seen twice before. */
    size_t framed;       /* Tokens near the end that repeat apart from a rising number. */
    size_t distinct;     /* Distinct tokens, counted up to the threshold; 0 if not counted. */
} Repetition;

void repetition_measure(ContentScanner *scanner, Text text, Tokens window, Repetition *repetition);
/* Tells whether a rule was met. */
bool repetition_check(ContentScanner *scanner, const Place *place, const Repetition *repetition);

/* stutter.c. The text must have at least this many bytes. */
enum {
    LEAST_STUTTER_BYTES = 100
};
void stutter_check(ContentScanner *scanner, const Place *place, Text text);

/* damage.c. The value must be a string that is not blank. */
void damage_check(ContentScanner *scanner, const Place *place);

/* list_cycles.c. The list must not be empty. */
typedef struct {
    size_t period;
    size_t repeats;        /* Items that equal the one a period before them. */
    const JsonValue *item; /* One of those. */
} Cycle;
Cycle lists_find_cycle(Buffer *scratch, const JsonValue *list);

/* list_refrains.c. The list must have several items. Tells whether they all say one sentence. */

bool lists_check_refrain(ContentScanner *scanner, const Place *place);

/* lists.c */
enum {
    LEAST_UNIFORM_ITEMS = 3
};

void lists_check(ContentScanner *scanner, const Place *place);

/* choices.c */
void choices_check_default(ContentScanner *scanner, const Place *place);
void choices_check_enums(ContentScanner *scanner);

/* prompt_echo.c. The request must have a context. */
void prompt_echo_check(ContentScanner *scanner, const Place *place, Text text);

/* echoes.c */
void echoes_prepare(ContentScanner *scanner);
bool echoes_is_refusal(Text text);
void echoes_check_refusal(ContentScanner *scanner, const Place *place, Text text);
void echoes_check_name(ContentScanner *scanner, const Place *place, Text text);
void echoes_check_schema(ContentScanner *scanner);
void echoes_check_description(ContentScanner *scanner, const Place *place);

#endif
