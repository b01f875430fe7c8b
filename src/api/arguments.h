/* Checks a caller's arguments and puts them into the core's form. */
#ifndef ASSAY_API_ARGUMENTS_H
#define ASSAY_API_ARGUMENTS_H

#include "assay.h"
#include "gate/contract.h"
#include "gate/result.h"

/* The bits of `flags` that this release can honour. */
#define KNOWN_READING_FLAGS                                                                        \
    (ASSAY_READING_SKIP_MISSING | ASSAY_READING_REFUSE_RESPONSES | ASSAY_READING_SPANS)
#define KNOWN_VERIFIER_FLAGS UINT64_C(0)

/* assay_options with the defaults filled in. It borrows the caller's strings. */
typedef struct {
    Allocator allocator;
    assay_loader loader;
    ContractOptions contract;    /* Without a loader. */
    const char *const *grounded; /* Not yet in `contract`. */
} ApiOptions;

/* `given` may be NULL, or of an earlier or a later release. */
assay_status api_read_options(const assay_options *given, ApiOptions *options, assay_error *error);

/* `given` may be NULL. False if a member is out of range. */
bool api_read_reading(const assay_reading *given, Reading *reading);

/* Appends, as Text, the JSON Pointers of a list that a NULL ends. The list may be NULL. */
assay_status api_read_ignored(const char *const *pointers, Buffer *ignored);

/* For the public structs that open with their `size`: copies the members that both sides know, and
 * returns what is wrong or NULL. `given` may be NULL. `last` is the last member of the struct's
 * first release, since no caller knows fewer. */
const char *api_copy_sized(const void *given, void *known, size_t known_size, size_t least_size);
#define API_COPY_SIZED(given, known, last)                                                         \
    api_copy_sized(given, known, sizeof *(known),                                                  \
                   (size_t)((const char *)&(known)->last - (const char *)(known)) +                \
                       sizeof((known)->last))

/* False if `bytes` is NULL although `length` is not 0. */
static inline bool api_read_text(const char *bytes, size_t length, Text *text) {
    *text = (Text){bytes ? bytes : "", length};
    return bytes || length == 0;
}

/* Hands the buffer's memory over as a string; or frees it and returns false, if it is incomplete.
 */
bool api_give_string(Buffer *buffer, assay_string *string);

#endif
