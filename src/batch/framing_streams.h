/* The part of the framer that keeps the events of a provider's stream together, as one record. */
#ifndef ASSAY_BATCH_FRAMING_STREAMS_H
#define ASSAY_BATCH_FRAMING_STREAMS_H

#include "batch/framing.h"

/* framer_next, for a framer that seeks streams. */
FramerStep framer_next_stream(Framer *framer, Text *pending, bool is_last, Frame *frame);

/* framer_next, with no regard to streams. It is in framing.c. */
FramerStep framer_next_piece(Framer *framer, Text *pending, bool is_last, Frame *frame);

#endif
