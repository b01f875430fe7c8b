/* How an input splits into records: as the user says, or else as its name suggests. */
#ifndef ASSAY_BATCH_INPUT_FORMAT_H
#define ASSAY_BATCH_INPUT_FORMAT_H

#include "batch/framing.h"

typedef enum {
    INPUT_AUTO,
    INPUT_JSON,
    INPUT_JSONL,
    INPUT_TEXT,
    INPUT_YAML,
    INPUT_CSV,
    INPUT_TSV,
    INPUT_FORMAT_COUNT,
} InputFormat;

bool input_format_from_name(Text name, InputFormat *format);

/* `name` is the input's, or NO_TEXT. */
Framing input_format_framing(InputFormat format, Text name);

/* In any case. */
bool input_has_extension(Text name, Text extension);

/* The name without a ".gz" or the like. */
Text input_inner_name(Text name);

#endif
