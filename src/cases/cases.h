/* Boundary and negative test cases for a schema, each checked against the whole of it. */
#ifndef ASSAY_CASES_CASES_H
#define ASSAY_CASES_CASES_H

#include "schema/schema.h"

enum {
    DEFAULT_MOST_CASES = 256
};

typedef struct {
    const JsonValue *example; /* A value to start from, or NULL to have one built. */
    uint32_t most_cases;      /* Spread over the schema; the others are only counted. */
    bool asserts_formats;
    /* For profiles with a budget. Zero means the generator's own bounds. */
    uint32_t most_candidates;  /* Whole documents checked. */
    uint32_t most_size;        /* Of a string or array that is built. */
    bool stays_within_example; /* Go into no member that the example lacks. */
} CaseOptions;

typedef struct {
    bool is_valid;
    bool is_boundary; /* A valid case on the edge of what its keyword allows. */
    uint32_t rank;    /* From 0: the order in which cases would be kept if there were less room. */
    /* That an invalid case breaks, or that a valid one shows; KEYWORD_NONE for the plain value that
     * the others start from. A `false` schema goes by the keyword that applies it. */
    Keyword keyword;
    Text keyword_location; /* Through references, as findings have it. */
    Text instance_location;
    Text member; /* For `required` and dependencies, the name that is left out; else NO_TEXT. */
    Text description;
    Text value; /* The whole document, as compact JSON. */
} Case;

typedef enum {
    GAP_NOT_IN_EXAMPLE, /* It is within a member that the example lacks. */
    GAP_NO_ROOM,        /* A case was made, but is not among `most_cases`. */
    GAP_COUPLED,        /* Each value that breaks it breaks another keyword too. */
    GAP_OUT_OF_BUDGET,  /* The search ended before it came to this. */
    GAP_NO_CANDIDATE,   /* No value was found that breaks it and so fails the schema. */
    GAP_TOO_LARGE,      /* A case would be larger than the generator builds. */
    GAP_NO_VALID_VALUE, /* No valid document was found that reaches this subschema. */
} GapReason;

/* A code such as "coupled_constraints", and the same as a clause for people. */
const char *gap_reason_name(GapReason reason);
const char *gap_reason_text(GapReason reason);

/* An assertion with no invalid case. */
typedef struct {
    Keyword keyword;
    Text keyword_location;
    Text instance_location;
    Text member; /* As in Case. */
    GapReason reason;
} Gap;

typedef enum {
    CASES_MADE,
    CASES_EXAMPLE_INVALID, /* The example does not fit the schema. */
    CASES_NO_VALID_VALUE,  /* None was found; `stuck_at` says where. */
} CasesOutcome;

/* Owns all that it points to. Every Text has a NUL after it. */
typedef struct {
    Arena arena;
    CasesOutcome outcome;
    const SchemaNode *stuck_at; /* The innermost subschema for which no value was found. */
    const Case *cases;
    size_t case_count;
    const Gap *gaps;
    size_t gap_count;
    size_t assertions;         /* That were met, each required name counting once. */
    size_t assertions_covered; /* By an invalid case among `cases`. */
    size_t cases_omitted;      /* Made, but beyond `most_cases`. */
    size_t candidates_checked;
    bool ran_out; /* Of candidates or of steps, so that the search was cut short. */
} CaseSet;

/* The same input gives the same cases, on every platform. The schema must have been compiled with
 * its formats if those are asserted. Fails only for memory; either way cases_free must follow. */
Status cases_generate(CaseSet *set, const Schema *schema, const SchemaNode *root,
                      const CaseOptions *options);

void cases_free(CaseSet *set);

#endif
