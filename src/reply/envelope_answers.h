/* Reads the answers out of a response whose layout is known. */
#ifndef ASSAY_REPLY_ENVELOPE_ANSWERS_H
#define ASSAY_REPLY_ENVELOPE_ANSWERS_H

#include "reply/envelope_layouts.h"

/* Why an answer fails. */
typedef struct {
    ReplyStatus status;
    const JsonValue *place;
    const char *cause; /* Follows the provider's name, as in "reported an error". */
    /* The message quotes `reason` and `detail` if they are set. Each is a scalar or an error
     * object. */
    const JsonValue *reason;
    const JsonValue *detail;
} Failure;

/* Each adds at least one answer, unless memory runs out. */
void answers_read(Envelope *envelope, const char *provider, const Layout *layout,
                  const JsonValue *response);
void answers_add_failure(Envelope *envelope, const char *provider, Failure failure);

/* An answer for a call. Where `encoded`, arguments in a string are JSON still to be read. */
Answer answer_of_call(const JsonValue *call, const JsonValue *arguments, bool encoded);

#endif
