/* The finding: the one structure in which every layer reports what it saw. */
#ifndef ASSAY_FINDING_FINDING_H
#define ASSAY_FINDING_FINDING_H

#include "base/arena.h"
#include "text/position.h"
#include "json/path_index.h"
#include "json/reader.h"

typedef enum {
    LAYER_REPLY,
    LAYER_FORM,
    LAYER_CONTENT,
    LAYER_INJECTION,
    LAYER_PERMISSION,
    LAYER_GROUNDING,
    LAYER_RULES,
    LAYER_CUSTOM, /* The host's own checks. */
} Layer;

typedef enum {
    SEVERITY_OFF, /* No finding at all. */
    SEVERITY_LOW,
    SEVERITY_MEDIUM,
    SEVERITY_HIGH,
} Severity;

const char *layer_name(Layer layer);
const char *severity_name(Severity severity);

/* Every Text has a NUL after it, and may hold users' text, control characters included. One
 * that is too long is cut: see json/cut.h. */
typedef struct {
    Layer layer;
    Severity severity;
    const char *code; /* A constant string, except in the custom layer. */
    Text instance_location;
    Text keyword_location; /* NO_TEXT outside the form layer. */
    Text message;
    Text params;       /* A JSON object, or NO_TEXT. */
    size_t offset;     /* In bytes, within the text that was read. */
    Position position; /* In the source; the gate works it out from the offset. */
} Finding;

/* The findings for one record. One is added in three steps:
 *
 *     if (finding_begin(findings, LAYER_CONTENT, "uniform_list", SEVERITY_HIGH, list)) {
 *         buffer_format(&findings->message, "%zu of %zu items are identical", same, count);
 *         finding_add_count(findings, "identical", same);
 *         finding_end(findings);
 *     }
 */
typedef struct {
    Buffer items; /* Finding */
    Arena texts;
    uint32_t limit;
    bool omits_params; /* Nothing will read them. */
    size_t omitted;
    size_t kept_by_severity[SEVERITY_HIGH + 1];
    /* A finding that is dropped from a long list leaves a hole: see findings_close_holes. */
    size_t holes;
    size_t end_by_severity[SEVERITY_HIGH + 1]; /* No item from there on has that severity. */
    Severity worst;                            /* Of all findings, the omitted ones too. */

    const JsonDocument *document; /* The document that holds the values which findings point at. */
    const JsonValue *root;        /* The value from which instance locations start. */

    PathIndex paths;

    /* The finding being written. */
    Finding draft;
    Buffer message;
    Buffer params;
    Buffer instance_location;
    Buffer keyword_location;
} FindingList;

FindingList findings_make(const Allocator *allocator, uint32_t limit);
void findings_free(FindingList *findings);
void findings_clear(FindingList *findings);

/* Whether memory ran out since the list was cleared. */
bool findings_failed(const FindingList *findings);

static inline Finding *findings_items(const FindingList *findings) {
    return BUFFER_ITEMS(&findings->items, Finding);
}

static inline size_t findings_count(const FindingList *findings) {
    return BUFFER_COUNT(&findings->items, Finding);
}

/* Starts a finding at a value or a member's name, or at the start of the record if `at` is NULL. If
 * the list is full, a less severe finding is dropped to make room. If there is none, the new
 * finding is only counted. Returns false in that case and for SEVERITY_OFF, and then the caller
 * must write nothing. */
bool finding_begin(FindingList *findings, Layer layer, const char *code, Severity severity,
                   const JsonValue *at);

/* Members of the open finding's params. finding_add_param leaves the JSON value to the caller. */
Buffer *finding_add_param(FindingList *findings, const char *name);
void finding_add_count(FindingList *findings, const char *name, size_t count);
void finding_add_text(FindingList *findings, const char *name, Text text);

void finding_end(FindingList *findings);

/* Counts findings that were never built, because a limit had been reached. */
void findings_omit(FindingList *findings, Severity severity, size_t count);

/* Must come between the last finding and the reading of the items, unless findings_sort does. */
void findings_close_holes(FindingList *findings);

/* Puts the list in the order of the text, keeping the order of ties. */
void findings_sort(FindingList *findings);

#endif
