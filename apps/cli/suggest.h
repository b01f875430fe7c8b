/* Complaints about a word on the command line, with the word that was probably meant. */
#ifndef ASSAY_CLI_SUGGEST_H
#define ASSAY_CLI_SUGGEST_H

#include "cli/commands.h"
#include "cli/options.h"

void refuse_command(const char *word);

/* `spelling` has its dashes. `command` is the one named so far, or NULL. */
void refuse_option(Text spelling, const Command *command);

/* Where the option's `value_name` lists choices, the nearest is suggested. */
void refuse_option_value(const Option *option, Text value);

#endif
