/* Functions of assay.h for the other surfaces that are built on them. They differ only in how their
 * messages spell options. */
#ifndef ASSAY_API_SURFACE_H
#define ASSAY_API_SURFACE_H

#include "assay.h"
#include "base/surface.h"

assay_status api_contract_compile(Surface surface, const char *schema, size_t length,
                                  const assay_options *options, assay_contract **contract,
                                  assay_error *error);
assay_status api_canonicalize(Surface surface, const char *json, size_t length,
                              const assay_options *options, assay_string *canonical,
                              assay_error *error);
assay_status api_hash(Surface surface, const char *json, size_t length,
                      const assay_options *options, char sha256[ASSAY_SHA256_SIZE],
                      assay_error *error);

#endif
