/* Runs a task on the records of a command's inputs, with its output and progress on the console. */
#ifndef ASSAY_CLI_RECORDS_H
#define ASSAY_CLI_RECORDS_H

#include "cli/console.h"
#include "cli/settings.h"
#include "host/parallel/parallel.h"

/* All the inputs of the command line. */
InputOptions records_inputs(const Settings *settings);

/* If no input has a record, that is trouble too, and is complained of. */
ParallelOutcome records_run(const Settings *settings, InputOptions inputs,
                            const ParallelTask *task);

ExitStatus records_exit_status(const ParallelOutcome *outcome);

#endif
