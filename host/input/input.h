/* Opens an input: chooses its framing, and stacks whatever decodes its bytes. */
#ifndef ASSAY_HOST_INPUT_INPUT_H
#define ASSAY_HOST_INPUT_INPUT_H

#include "batch/input_format.h"
#include "host/csv/csv_source.h"
#include "host/files/source.h"

typedef struct {
    const char *name; /* Borrowed. */
    Source *source;   /* From csv_source_open; NULL unless the input is open. */
    Framing framing;
} Input;

/* Whether a file of this name is read when it is found in a folder. */
bool input_has_known_extension(Text name);

/* Returns NULL, or the problem. */
const char *input_open(Input *input, const char *name, InputFormat format,
                       const CsvOptions *tables);

/* What an input's first record shows to be wrong with the whole file, or NULL. */
const char *input_layout_warning(const Input *input, Text first_record, Surface surface);

void input_close(Input *input);

#endif
