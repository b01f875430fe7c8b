/* The part of the framer that notices one JSON array in a file that is named as JSON Lines. */
#ifndef ASSAY_BATCH_FRAMING_ARRAY_H
#define ASSAY_BATCH_FRAMING_ARRAY_H

#include "batch/framing.h"

/* Has the input read as JSON if it opens such an array. False if that needs more bytes. */
bool framer_weigh_array(Framer *framer, Text pending, bool is_last);

#endif
