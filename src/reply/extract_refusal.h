/* Tells a model that declines from one that only apologises or hedges, by its English prose. */
#ifndef ASSAY_REPLY_EXTRACT_REFUSAL_H
#define ASSAY_REPLY_EXTRACT_REFUSAL_H

#include "base/text.h"

/* What a reply's prose has said so far. */
typedef struct {
    bool declines;          /* It declines something, which may be only a part of the task. */
    bool declines_outright; /* It declines the task, and the sentence ends there. */
    bool offers_example;
    size_t offset; /* Where it declines. */
} Refusal;

/* Call this at each offset of the prose. */
void refusal_notice(Refusal *refusal, Text text, size_t offset);

/* Whether a value beside this prose is not the answer. */
static inline bool refusal_stands(const Refusal *refusal) {
    return refusal->declines_outright || (refusal->declines && refusal->offers_example);
}

#endif
