/* Pieces that messages about a schema's faults share. */
#ifndef ASSAY_FINDING_PHRASES_H
#define ASSAY_FINDING_PHRASES_H

#include "finding/wording.h"
#include "text/near.h"

/* A value as JSON, shortened. */
void phrase_value(Buffer *out, const JsonValue *value);

/* "an integer or null", for a set of JsonType. */
void phrase_types(Buffer *out, unsigned types);

/* Appends what was found, as in: , got the string "9". If the value is a string that holds JSON of
 * a `wanted` type, it adds advice to drop the quotes. */
void phrase_got_type(Wording *wording, unsigned wanted);

/* Gathers the values that would have been accepted, from one set or several. */
enum {
    MOST_CHOICES_SHOWN = 8
};
typedef struct {
    const JsonValue *shown[MOST_CHOICES_SHOWN];
    size_t count;
    const JsonValue *given;
    NearName near;
} Choices;

Choices choices_begin(const JsonValue *given);
void choices_add(Choices *choices, const ValueSet *set);

/* "expected "low", "medium" or "high", got "hihg"; did you mean "high"?" */
void phrase_choices(Wording *wording, const Choices *choices);

void phrase_suggestion(Wording *wording, Text suggestion);

#endif
