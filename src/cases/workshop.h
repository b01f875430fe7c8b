/* The generator's memory and budget, and its way of asking the evaluator. Values are made as
 * compact JSON text, and read again whenever they are to be judged.
 *
 * When memory or steps run out, every search fails from then on. So callers treat NULL and NO_TEXT
 * as "none found", and only cases_generate asks why. */
#ifndef ASSAY_CASES_WORKSHOP_H
#define ASSAY_CASES_WORKSHOP_H

#include "base/table.h"
#include "cases/cases.h"
#include "eval/evaluator.h"

typedef struct {
    Arena arena; /* Holds all that is made, to the end of the generation. */
    int64_t steps;
    bool is_out_of_memory;
    uint32_t most_characters; /* Of a string that is built. */
    uint32_t most_parts;      /* Of an array or an object. */

    JsonReader reader;
    JsonDocument document; /* The last that was read. */
    Evaluator evaluator;
    Trace trace;
    Buffer text;         /* For a value being written; workshop_keep ends that. */
    Buffer string;       /* For a string before it is escaped. */
    Arena regex_scratch; /* For the sampler. */

    /* Of search.c. */
    Table solutions;
    uint32_t depth;
    size_t dead_ends;           /* Searches that met themselves, or went too deep. */
    const SchemaNode *stuck_at; /* Why the last search for a part failed. */
} Workshop;

Workshop workshop_make(const Schema *schema, const CaseOptions *options);
void workshop_free(Workshop *workshop);
bool workshop_failed(const Workshop *workshop);

/* Whether work may go on. */
static inline bool workshop_spend(Workshop *workshop, size_t steps) {
    workshop->steps -= (int64_t)steps;
    return workshop->steps >= 0;
}

/* Zeroed, and paid for in steps. */
void *workshop_allocate(Workshop *workshop, size_t count, size_t size);
#define WORKSHOP_NEW(workshop, Type) ((Type *)workshop_allocate(workshop, 1, sizeof(Type)))

/* Moves a buffer's content to the arena, and leaves the buffer empty. */
Text workshop_keep(Workshop *workshop, Buffer *buffer);

/* The JSON text of a value, and of a string. */
Text workshop_write_value(Workshop *workshop, const JsonValue *value);
Text workshop_write_string(Workshop *workshop, Text string);

/* A lasting string value, padded as the reader's are. */
const JsonValue *workshop_name(Workshop *workshop, Text name);

/* The value lasts until the next read. */
const JsonValue *workshop_read(Workshop *workshop, Text json);

/* Neither holds where the evaluator has no verdict. */
bool workshop_accepts(Workshop *workshop, const SchemaNode *node, const JsonValue *value);
bool workshop_refuses(Workshop *workshop, const SchemaNode *node, const JsonValue *value);

/* Whether the value would be valid but for one fault. Sets `waiver->was_met`. */
bool workshop_accepts_but_for(Workshop *workshop, const SchemaNode *node, const JsonValue *value,
                              TraceWaiver *waiver);

bool workshop_matches(Workshop *workshop, const Regex *regex, Text string);

/* A string that the pattern probably matches, or NO_TEXT. */
Text workshop_sample(Workshop *workshop, const Regex *regex, CountRange length, uint32_t variant);

/* A growing list of pointers in the arena. A zeroed List is empty. */
typedef struct {
    const void **items;
    uint32_t count;
    uint32_t capacity;
} List;

bool list_add(Workshop *workshop, List *list, const void *item);

/* A list with the same items, to which more can be added without changing `list`. */
static inline List list_fork(List list) {
    return (List){list.items, list.count, list.count};
}

#endif
