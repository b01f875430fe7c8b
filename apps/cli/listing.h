/* Keeps the report for people short: the first findings, a count of the rest, and advice. */
#ifndef ASSAY_CLI_LISTING_H
#define ASSAY_CLI_LISTING_H

#include "batch/at_hint.h"
#include "cli/settings.h"

enum {
    MOST_LISTED = 50
};

typedef struct {
    bool goes_to_errors;
    uint64_t count; /* Of findings, shown or not. */
} Listing;

/* Whether the report is one for people that asks for nothing beyond the findings. */
bool listing_is_capped(const Settings *settings);

/* Takes lines of findings in input order, and prints those within the cap. */
bool listing_collect(void *listing, Text lines);

/* Says how many of `count` things were not shown, if any. */
void listing_write_rest(Buffer *out, uint64_t count, const char *noun);

void listing_write_hint(Buffer *out, const AtHint *hint, const Settings *settings,
                        const Contract *contract, Job job);

#endif
