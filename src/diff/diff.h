/* Compares two versions of a contract. The answer is one JSON object:
 *
 *     {"backward": DIRECTION, "forward": DIRECTION}
 *     DIRECTION: {"verdict": "compatible" | "breaking" | "unknown",
 *                 "witnesses": [{"value", "instance_location", "keyword_location", "message",
 *                                "undeclared": true or false}],
 *                 "unknown": [{"instance_location", "keyword_location", "message"}]}
 *
 * Both arrays are always there. Where tools are compared, each entry also has "tool". A witness of
 * `backward` is valid under the old contract and not under the new, into which its keyword location
 * points; `forward` is the reverse. For a tool that is gone, the keyword location is empty. A
 * direction also has "stopped_at", a count, if the search gave up at that many witnesses. */
#ifndef ASSAY_DIFF_DIFF_H
#define ASSAY_DIFF_DIFF_H

#include "gate/contract.h"

/* From the best to the worst. */
typedef enum {
    DIFF_COMPATIBLE,
    DIFF_UNKNOWN,
    DIFF_BREAKING,
} DiffVerdict;

const char *diff_verdict_name(DiffVerdict verdict);

typedef struct {
    bool asserts_formats;  /* Both contracts must then have been compiled with their formats. */
    bool is_declared_only; /* Assume that producers write only the members that they declare. */
    uint64_t most_steps;   /* For each direction of each pair of schemas; zero for the default. */
} DiffOptions;

typedef struct {
    DiffVerdict backward; /* Is every value of the old contract a value of the new? */
    DiffVerdict forward;
} DiffVerdicts;

/* Appends the answer to `out`. Returns STATUS_OK or STATUS_NO_MEMORY. */
Status diff_contracts(const Contract *old_contract, const Contract *new_contract,
                      const DiffOptions *options, Buffer *out, DiffVerdicts *verdicts);

#endif
