/* The part of the framer that cuts a YAML stream into its documents. */
#ifndef ASSAY_BATCH_FRAMING_YAML_H
#define ASSAY_BATCH_FRAMING_YAML_H

#include "batch/framing.h"

/* framer_next, for FRAMING_YAML. */
FramerStep framer_next_yaml(Framer *framer, Text *pending, bool is_last, Frame *frame);

#endif
