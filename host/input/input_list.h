/* The files that a run reads: those named, and those in the folders named. */
#ifndef ASSAY_HOST_INPUT_INPUT_LIST_H
#define ASSAY_HOST_INPUT_INPUT_LIST_H

#include "cli/settings.h"

/* Replaces each folder in `settings->inputs` with its files. One that gives none, or can't be
 * listed, stays there to be complained of in its turn. False if memory ran out. */
bool input_list_expand(Settings *settings);

/* Whether the path leads to a regular file that is an input, by any name or as standard input. */
bool input_list_holds(const Settings *settings, const char *path);

#endif
