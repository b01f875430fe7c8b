/* What `canon` and `hash` share: reading each record, and refusing one with no canonical form. */
#ifndef ASSAY_CLI_COMMANDS_CANONICAL_LINES_H
#define ASSAY_CLI_COMMANDS_CANONICAL_LINES_H

#include "cli/records.h"
#include "json/canonical.h"

typedef struct {
    const Record *record;
    const JsonValue *value;
    CpuFeatures cpu;
    Buffer *scratch;
    CanonicalNotes *notes; /* To be filled. */
} CanonicalRequest;

/* Appends a record's line, without the break, and returns the status of the canonical form. The
 * line is taken back unless that is STATUS_OK. */
typedef Status (*CanonicalLine)(Buffer *out, const CanonicalRequest *request);

ExitStatus canonical_lines_run(const Settings *settings, CanonicalLine write_line);

#endif
