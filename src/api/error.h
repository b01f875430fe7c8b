/* Statuses and errors in their public form. Every `error` here may be NULL. */
#ifndef ASSAY_API_ERROR_H
#define ASSAY_API_ERROR_H

#include "assay.h"
#include "base/status.h"
#include "schema/schema.h"

assay_status api_status(Status status);

void api_error_clear(assay_error *error);
void api_error_from_note(assay_error *error, const char *code, const SchemaNote *note);

/* Record an error that has no place, and return its status. */
assay_status api_fail(assay_error *error, assay_status status, const char *code,
                      const char *message);
assay_status api_fail_for_argument(assay_error *error, const char *message);
assay_status api_fail_for_memory(assay_error *error);

/* For what json_read returned, other than STATUS_OK. */
assay_status api_fail_to_read(assay_error *error, Status status, Text text, const JsonError *fault);

#endif
