/* Checks a caller's arguments and puts them into the core's form. */
#ifndef ASSAY_API_ARGUMENTS_H
#define ASSAY_API_ARGUMENTS_H

#include "assay.h"
#include "gate/contract.h"

/* assay_options with the defaults filled in. It borrows the caller's strings. */
typedef struct {
    Allocator allocator;
    assay_loader loader;
    ContractOptions contract; /* Without a loader. */
} ApiOptions;

/* `given` may be NULL, or of an earlier or a later release. */
assay_status api_read_options(const assay_options *given, ApiOptions *options, assay_error *error);

/* False if `bytes` is NULL although `length` is not 0. */
static inline bool api_read_text(const char *bytes, size_t length, Text *text) {
    *text = (Text){bytes ? bytes : "", length};
    return bytes || length == 0;
}

/* Hands the buffer's memory over as a string; or frees it and returns false, if it is incomplete.
 */
bool api_give_string(Buffer *buffer, assay_string *string);

#endif
