/* What `check` and `validate` share: a batch through the gate, and its report. */
#ifndef ASSAY_CLI_COMMANDS_JUDGE_H
#define ASSAY_CLI_COMMANDS_JUDGE_H

#include "cli/records.h"

ExitStatus judge_inputs(const Settings *settings, Job job);

#endif
