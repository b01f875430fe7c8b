/* The quick first look at a record, which sets ordinary data aside. */
#ifndef ASSAY_REPLY_ENVELOPE_CUES_H
#define ASSAY_REPLY_ENVELOPE_CUES_H

#include "reply/envelope_marks.h"

/* A cue is a top-level member that suggests an envelope. Cues save time: a signature is tested only
 * if the record has all of its cues. */
typedef enum {
    CUE_OBJECT = 1 << 0,
    CUE_CHOICES = 1 << 1,
    CUE_OUTPUT = 1 << 2,
    CUE_TYPE = 1 << 3,
    CUE_STOP = 1 << 4,
    CUE_CANDIDATES = 1 << 5,
    CUE_GEMINI = 1 << 6,
    CUE_BEDROCK = 1 << 7,
    CUE_DONE = 1 << 8,
    CUE_MODEL = 1 << 9,
    CUE_MCP = 1 << 10,
    CUE_CUSTOM_ID = 1 << 11,
    CUE_RESPONSE = 1 << 12,
    CUE_REQUEST = 1 << 13,
    CUE_ERROR = 1 << 14,
    CUE_ROLE = 1 << 15,
    CUE_FINISH = 1 << 16,
    CUE_STEPS = 1 << 17,
    CUE_EVENT = 1 << 18,
} Cue;

enum {
    OBJECT_OR_NULL = JSON_OBJECT | JSON_NULL
};

/* The cues among an object's members. */
unsigned cues_of(const JsonValue *record);

#endif
