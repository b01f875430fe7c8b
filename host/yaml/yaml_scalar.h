/* Types scalars by the core schema of YAML 1.2 (section 10.3), which libyaml leaves undone. */
#ifndef ASSAY_HOST_YAML_YAML_SCALAR_H
#define ASSAY_HOST_YAML_YAML_SCALAR_H

#include "base/buffer.h"

#define YAML_STANDARD_TAG(name) "tag:yaml.org,2002:" name

/* Writes a scalar as JSON into the empty `out`. `tag` is NULL if it has none; `is_plain` means
 * neither quoted nor a block. Returns NULL, or the problem. */
const char *yaml_write_scalar(Buffer *out, Text content, const char *tag, bool is_plain);

#endif
