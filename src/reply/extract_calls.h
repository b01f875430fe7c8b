/* The markup in which open models write tool calls, when no server has parsed it for them. */
#ifndef ASSAY_REPLY_EXTRACT_CALLS_H
#define ASSAY_REPLY_EXTRACT_CALLS_H

#include "base/text.h"

typedef enum {
    MARK_NONE,
    MARK_NAMED,    /* It names the tool, and the arguments follow. */
    MARK_UNNAMED,  /* It shows that a call follows, whose JSON has to name the tool. */
    MARK_UNPARSED, /* It belongs to a call in XML style. */
    MARK_PYTHON,   /* It opens a block of calls in Python's style. */
} CallMarkKind;

typedef struct {
    CallMarkKind kind;
    size_t end;
    Text tool;
} CallMark;

/* False if no markup of a call opens with this byte, and no list of arguments either. */
static inline bool call_may_open(char byte, bool has_tools) {
    return has_tools || byte == '<' || byte == '[' || byte == '`' || byte == 't' || byte == '(';
}

/* Markup that no table lists is recognised by its words, but only if the caller `has_tools`. */
CallMark call_mark_at(Text text, size_t offset, bool has_tools);

/* The header of a gpt-oss message to a tool, from its "to=". */
CallMark call_recipient_at(Text text, size_t offset);

/* Whether what stands right before the value at `start` may be a tool's name, as in name{...} and
 * <name>{...}. */
bool call_name_precedes(Text text, size_t start);

typedef struct {
    size_t end;        /* After the closing parenthesis; 0 if this is no call. */
    bool stands_alone; /* It is no part of a sentence. */
} PythonCall;

/* Reads the call whose parenthesis opens at `offset`. It looks no further than the call's end. */
PythonCall call_in_python_at(Text text, size_t offset, bool has_tools);

#endif
