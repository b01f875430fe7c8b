/* Takes from a result what a comparison needs, in a form that can outlast the result. */
#ifndef ASSAY_BATCH_DRIFT_SAMPLE_H
#define ASSAY_BATCH_DRIFT_SAMPLE_H

#include "gate/contract.h"
#include "gate/result.h"
#include "json/reader.h"

/* One run's answer, without its ignored parts. All zero for a run that can't be compared. */
typedef struct {
    Text value;                        /* Compact JSON, with numbers as they were written. */
    Text tool;                         /* NO_TEXT where none was called. */
    uint8_t sha256[SHA256_BYTES];      /* Of the value's canonical form. */
    uint8_t fingerprint[SHA256_BYTES]; /* Of the tool and the exact value. */
} Sample;

/* One thread's reusable memory. */
typedef struct {
    const Text *ignored; /* Valid JSON Pointers, in which a token "*" stands for any. Borrowed. */
    size_t ignored_count;
    Buffer pointers; /* Text: what is left of those that match the way so far, level by level. */
    Buffer value;
    Buffer exact;
    Buffer scratch;
    JsonReader reader;
} Sampler;

Sampler sampler_make(const Contract *contract, const Text *ignored, size_t ignored_count);
void sampler_free(Sampler *sampler);

/* The sample borrows from the result, and from the sampler until its next use. */
Status sampler_take(Sampler *sampler, const Result *result, Sample *sample);

/* A digest that two values share only if they are equal and have the same label. Unlike the
 * canonical hash, it tells apart numbers that round to one double. False if memory ran out. */
bool sampler_fingerprint(Sampler *sampler, Text label, const JsonValue *value,
                         uint8_t digest[SHA256_BYTES]);

#endif
