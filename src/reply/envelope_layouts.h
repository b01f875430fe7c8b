/* Where each provider's response keeps its answers. Paths are those of envelope_marks.h. */
#ifndef ASSAY_REPLY_ENVELOPE_LAYOUTS_H
#define ASSAY_REPLY_ENVELOPE_LAYOUTS_H

#include "reply/envelope.h"
#include "reply/envelope_marks.h"

#define MODEL_ROLES "assistant|model"
#define OTHER_ROLES "system|developer|user|tool|function"

typedef enum {
    PART_IGNORED,      /* Reasoning, media, or the work of a tool that the provider ran. */
    PART_TEXT,         /* Joined with the choice's other text. */
    PART_CALL,         /* Its arguments are a value. */
    PART_ENCODED_CALL, /* Its arguments are JSON within a string. */
    PART_ECHOED_CALL,  /* An encoded call, which is skipped if the choice has given it already. */
    PART_INVALID_CALL, /* A call that a framework could not read, and so will not run. */
    PART_RESULT,       /* A tool's structured result. */
    PART_VALUE,        /* The model's text, already parsed. */
    PART_REFUSAL,
    PART_OTHER, /* Skipped if envelope_work.h finds it to be the provider's own; else unknown. */
    PART_GROUP, /* Its content is further parts. */
} PartRole;

/* A kind of part. In a list of kinds the first that fits is used, and a zeroed row ends the list. A
 * part that fits no kind gives a failing answer. */
typedef struct PartKind {
    Mark when;
    PartRole role;
    const char *content;
    const char *tool;
    const char *call_id;
    const struct PartKind *within; /* The kinds of a group's parts. */
} PartKind;

/* A place within a choice that holds one part, or an array of them. */
typedef struct {
    const char *path;
    const PartKind *kinds;
} PartSource;

/* A mark that makes a response fail whatever else it holds, such as an error member. */
typedef struct {
    Mark when;
    ReplyStatus status;
    const char *reason; /* Where the provider explains it. */
} FailureMark;

/* Stop reasons, by what they mean. Any other is an error. */
typedef struct {
    const char *path;
    const char *clean;
    const char *cut_off;
    const char *refused;
    const char *detail; /* Where the provider explains the reason. */
    bool optional;      /* Whether a finished reply may have none. */
} StopReasons;

enum {
    MOST_FAILURE_MARKS = 2,
    MOST_PART_SOURCES = 6,
};

typedef struct {
    FailureMark failure_marks[MOST_FAILURE_MARKS]; /* Of the whole response. */
    /* The path to the array of choices; NULL if the response is the only choice. */
    const char *choices;
    Mark others; /* Marks an item of that array as no choice, such as a user's turn. */
    /* The rest is within each choice. */
    PartSource sources[MOST_PART_SOURCES];
    Mark unfinished;       /* Marks a part as cut off, whatever the stop reason says. */
    const char *error;     /* Where a choice reports an error of its own. */
    const char *reasoning; /* Where the text of its reasoning is. */
    StopReasons stop;
    AnswerKind text_kind;
    Mark null_result; /* See Answer. */
} Layout;

extern const Layout layout_openai_chat, layout_openai_responses, layout_anthropic, layout_gemini,
    layout_bedrock, layout_titan, layout_llama, layout_mistral, layout_ollama, layout_interaction,
    layout_cohere_v1, layout_cohere_v2, layout_message, layout_messages, layout_output_items,
    layout_ai_sdk_step, layout_ai_sdk_object, layout_mcp_call, layout_mcp_result,
    layout_mcp_sampling, layout_langchain, layout_langchain_chunk;

#endif
