/* Compares the matched items one after another, and prints them. */
#ifndef ASSAY_CLI_COMMANDS_COMPARE_ITEMS_H
#define ASSAY_CLI_COMMANDS_COMPARE_ITEMS_H

#include "cli/commands/compare_matching.h"
#include "report/compare.h"

/* Adds the items to `summary`, which has the contract's hash. False with a complaint. */
bool compare_items(const Settings *settings, const Contract *contract, const Matching *matching,
                   CompareSummary *summary);

#endif
