/* The table of options, from which arguments are read and help is written. */
#ifndef ASSAY_CLI_OPTIONS_H
#define ASSAY_CLI_OPTIONS_H

#include "cli/settings.h"

typedef struct Option {
    const char *name;       /* Without the dashes. */
    char letter;            /* Of the short form, or 0. */
    const char *value_name; /* NULL if it takes no value. A choice lists its words: "a|b|c". */
    unsigned commands;      /* The CommandBit of each command that takes it. */
    /* False, with a complaint, for a bad value. */
    bool (*apply)(Settings *settings, const struct Option *option, const char *value);
    size_t field; /* The offset in Settings, for an `apply` that serves several options. */
    const char *help;
} Option;

extern const Option options[];
extern const size_t option_count;

/* NULL if there is none. */
const Option *option_by_name(Text name);
const Option *option_by_letter(char letter);

#endif
