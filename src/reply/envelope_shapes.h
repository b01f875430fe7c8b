/* Tells providers' envelopes from one another, and from data that only resembles them. */
#ifndef ASSAY_REPLY_ENVELOPE_SHAPES_H
#define ASSAY_REPLY_ENVELOPE_SHAPES_H

#include "reply/envelope_layouts.h"

/* The events by which a Bedrock stream reports an error. */
#define BEDROCK_EXCEPTIONS                                                                         \
    "validationException|throttlingException|modelTimeoutException|internalServerException|"       \
    "modelStreamErrorException|serviceUnavailableException"

/* A record of a batch file, which wraps a response. */
typedef struct {
    const char *id;
    const char *payload;
    const char *error;
    const char *http_status;
    const char *outcome; /* If there is one, it must say "succeeded". */
} BatchLayout;

typedef enum {
    FORM_RESPONSE,
    FORM_BATCH,
    FORM_MESSAGE,    /* One message or a list of them. A schema may declare "role" too. */
    FORM_LIST,       /* An array of responses, or of a stream's events. */
    FORM_FRAGMENT,   /* One event of a stream. */
    FORM_BARE_ERROR, /* An error in place of a response. A schema may declare "error" too. */
} EnvelopeForm;

/* A kind of envelope. */
typedef struct {
    const char *name;   /* Of the provider, for messages. */
    unsigned providers; /* A bit for each EnvelopeChoice that accepts it. */
    EnvelopeForm form;
    const Layout *layout;
    const BatchLayout *batch;
    const char *id;   /* Where a response that is no batch record has its caller's id. */
    const char *body; /* Where a wrapper keeps the response; NULL if there is no wrapper. */
} Shape;

/* The shape of `record` among those that `choice` accepts, or NULL. */
const Shape *shape_recognise(const JsonValue *record, EnvelopeChoice choice);

#endif
