/* The content layer: measurable signs that a value which fits its schema has no real content. */
#ifndef ASSAY_CONTENT_CONTENT_H
#define ASSAY_CONTENT_CONTENT_H

#include "eval/matches.h"
#include "finding/signal_rules.h"
#include "ground/context.h"
#include "schema/schema.h"
#include "text/phrases.h"

typedef enum {
    CONTENT_UNJUDGED,
    CONTENT_PRESENT,
    CONTENT_THIN,
    CONTENT_EMPTY,
} ContentVerdict;

/* "CONTENT_PRESENT", "THIN_CONTENT" or "VALID_BUT_EMPTY"; NULL for CONTENT_UNJUDGED. */
const char *content_verdict_name(ContentVerdict verdict);

typedef struct {
    const JsonValue *root; /* The value to check, which must fit the schema. */
    const Schema *schema;
    SchemaMatches *matches;
    SignalFilter *filter;
    Context *context;     /* What the model was given, or NULL. The next two go with it. */
    size_t context_bytes; /* Of its text, or of its strings if it is JSON. */
    const char *grounded; /* For each value within the root: whether it is a grounded part. */
    bool is_tool_call;
    /* If set, even a low signal rules out CONTENT_PRESENT, and a value that is wholly a placeholder
     * is always high. */
    bool is_strict;
} ContentRequest;

/* Whether a text is empty, or has nothing but white space and invisible characters. */
bool text_is_blank(Text text);

/* One thread's reusable memory. It remembers facts about the last schema by its address, so a
 * schema must be wholly compiled before it is used here, and must outlive the scanner. */
typedef struct ContentScanner ContentScanner;

/* Returns NULL if memory ran out. `placeholders` are added to the built-in ones, and must outlive
 * the scanner. */
ContentScanner *content_scanner_create(const Allocator *allocator, CpuFeatures cpu,
                                       PhraseList placeholders);
void content_scanner_destroy(ContentScanner *scanner);

/* Adds a finding for each signal. Takes time linear in the value, and fails only for memory. */
Status content_check(ContentScanner *scanner, const ContentRequest *request, FindingList *findings,
                     ContentVerdict *verdict);

#endif
