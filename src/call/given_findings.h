/* The findings that a request brings from its host's own checks, each for one result. */
#ifndef ASSAY_CALL_GIVEN_FINDINGS_H
#define ASSAY_CALL_GIVEN_FINDINGS_H

#include "call/call.h"

typedef struct {
    Arena arena;
    const void **items; /* The request's objects, in the order of their results. */
    size_t count;
    size_t joined;
} GivenFindings;

/* Fails only for memory. Either way given_findings_free must follow. */
Status given_findings_read(GivenFindings *given, const Call *call);
void given_findings_free(GivenFindings *given);

/* For a sink: joins those that are for this result. False if memory ran out. */
bool given_findings_join(GivenFindings *given, Checker *checker, const Result **result);

/* Refuses the request if a finding was for no result, since it must not be lost. */
Status given_findings_refuse_unused(const GivenFindings *given, Call *call);

#endif
