/* What the files of the content layer share: the scanner's state, the way to report a signal, and
 * questions about the schema. */
#ifndef ASSAY_CONTENT_SCANNER_H
#define ASSAY_CONTENT_SCANNER_H

#include "base/table.h"
#include "content/clues.h"
#include "content/concerns.h"
#include "content/content.h"
#include "content/walk.h"
#include "content/words.h"
#include "finding/signal_list.h"
#include "text/sieve.h"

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
    /* Each long string sets a bit, which is the same for equal ones. */
    uint64_t copy_marks;
    size_t possible_copies; /* The strings that found their bit set. */
    bool has_content;       /* Some value is neither null nor blank, or is blank for good reason. */
    bool may_hold_first;    /* Some value may be the first option of an enum. */
    Place first_blank;      /* Held back until it is known whether the document is all blank. */
    Place first_null;

    size_t offers_checked_depth;  /* How many of the open containers `offered_end` accounts for. */
    const JsonValue *offered_end; /* The end of the last container that the schema offers. */

    bool may_hold_schema;    /* Some member of the root may be "properties". */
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
    PhraseList added_stubs;    /* Placeholders that the policy adds. */
    PhraseFilter stub_endings; /* The last three bytes of placeholders. */
    PhraseFilter inner_stubs;
    Sieve stub_words; /* The same phrases, for text that is not split into tokens. */
    ConcernTables concerns;
    bool takes_no_shortcuts; /* Every rule sees every value. Tests compare the two ways. */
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

/* texts.c. The text is the string without the white space around it, and is not blank. */
void texts_check(ContentScanner *scanner, const Place *place, Text text, unsigned concerns);

/* blanks.c */
bool blank_is_expected(const Place *place); /* As in a field named "errors". */
void blanks_check(ContentScanner *scanner, const Place *place);
void blanks_finish(ContentScanner *scanner);

/* stubs.c. The checks tell whether they found a placeholder. */
enum {
    LONGEST_STUB = 80 /* In bytes, with its brackets. */
};

void stubs_prepare(ContentScanner *scanner, PhraseList added);
bool stubs_check_whole(ContentScanner *scanner, const Place *place, Text text);
bool stubs_check_within(ContentScanner *scanner, const Place *place, Text text, Tokens tokens);
Text stubs_word_at(Text text); /* The placeholder word that opens the text; empty if none does. */
void stubs_report_word(ContentScanner *scanner, const Place *place, Text word);
void stubs_finish(ContentScanner *scanner);

/* stand_ins.c */
void stand_ins_prepare(ContentScanner *scanner);
void stand_ins_note(ContentScanner *scanner, const Place *place, Text text, unsigned concerns);
void stand_ins_finish(ContentScanner *scanner);

enum {
    LEAST_COPY_BYTES = 16
};

/* The text must have at least LEAST_COPY_BYTES. */
static ALWAYS_INLINE void stand_ins_mark_copy(Evidence *evidence, Text text) {
    size_t bit = (text.length + (uint8_t)text.bytes[text.length / 2]) % 64;
    uint64_t mark = (uint64_t)1 << bit;
    evidence->possible_copies += (evidence->copy_marks & mark) != 0;
    evidence->copy_marks |= mark;
}

/* unknowns.c */

void unknowns_prepare(ContentScanner *scanner);
bool text_says_unknown(Text text);
void unknowns_check(ContentScanner *scanner);

/* gaps.c */

void gaps_prepare(ContentScanner *scanner);
void gaps_check(ContentScanner *scanner, const Place *place, Text text);

/* schema_words.c */

bool schema_words_describe(ContentScanner *scanner, const JsonValue *string);
void schema_words_check_names(ContentScanner *scanner);

/* truncation.c */
enum {
    LEAST_PARAGRAPH_TOKENS = 12 /* No rule here tells higher counts apart. */
};

void truncation_prepare(ContentScanner *scanner);
bool text_closes_sentence(Text text);
bool truncation_check_limit(ContentScanner *scanner, const Place *place); /* True if it was cut. */
void truncation_check_marker(ContentScanner *scanner, const Place *place, Text text);
void truncation_check_prose(ContentScanner *scanner, const Place *place, Text text,
                            size_t token_count, unsigned concerns);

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

/* How many of up to `count` tokens must differ for no rule to be met; SIZE_MAX if none suffice. */
size_t repetition_variety_needed(size_t count);

/* survey.c */
typedef struct {
    size_t count; /* Of tokens. From LEAST_PARAGRAPH_TOKENS on, it may be too low. */
    Text stub;    /* The first placeholder word, if there is one. */
} Survey;

/* The first placeholder word that may be a token. In ASCII text it is one. */
Text survey_find_stub(const ContentScanner *scanner, Text text);

/* Returns false if the text has to be split into tokens, since it may repeat or is far from ASCII.
 */
bool survey_words(const ContentScanner *scanner, Text text, Survey *survey);

/* stutter.c. The text must have at least LEAST_STUTTER_BYTES. */
void stutter_check(ContentScanner *scanner, const Place *place, Text text);

/* damage.c. The value must be a string that is not blank. */
void damage_prepare(ContentScanner *scanner);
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
