/* What a renderer is asked to show. A zeroed ReportOptions is the default. */
#ifndef ASSAY_REPORT_OPTIONS_H
#define ASSAY_REPORT_OPTIONS_H

#include <stdbool.h>

typedef struct {
    bool with_value;    /* Add the JSON that was checked. */
    bool with_feedback; /* Add a text for the model's retry. */
    bool is_verbose;    /* For people: passes and low findings too. */
    bool with_id;       /* For people: the id on each line of a finding or a verdict. */
    bool has_color;     /* For people: ANSI colours. */
    bool is_unseen;     /* For people: lines will only be counted, so a finding's may be empty. */
} ReportOptions;

#endif
