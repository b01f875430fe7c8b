/* assay check --live: reads one reply as it arrives, and no further than it can still pass. */
#ifndef ASSAY_CLI_COMMANDS_LIVE_H
#define ASSAY_CLI_COMMANDS_LIVE_H

#include "cli/records.h"

/* As records_run, for the one record that the reply makes. */
ParallelOutcome live_run(const Settings *settings, const Contract *contract,
                         const ParallelTask *task);

#endif
