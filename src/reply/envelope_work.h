/* Tells the provider's own work from a call that the client is asked to run. */
#ifndef ASSAY_REPLY_ENVELOPE_WORK_H
#define ASSAY_REPLY_ENVELOPE_WORK_H

#include "json/value.h"

/* Whether a part of a type that no layout lists may be skipped. `following` is the number of parts
 * that come after it in its array. */
bool part_is_providers_work(const JsonValue *part, size_t following);

#endif
