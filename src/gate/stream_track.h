/* A track follows one text of a stream: a choice's answer, a call's arguments, or reasoning.
 *
 *   stream.c          from pieces to tracks, and from tracks to the end of the stream
 *   stream_track.c    a track's memory, and the arguments of a call
 *   stream_text.c     finds the value within a model's text
 *   stream_lead.c     what stands before that value
 *   stream_doubt.c    whether a value that is lost takes the reply with it
 *   stream_runaway.c  text that goes round in a loop
 *   stream_stop.c     the result of a stream that stopped
 */
#ifndef ASSAY_GATE_STREAM_TRACK_H
#define ASSAY_GATE_STREAM_TRACK_H

#include "gate/stream.h"
#include "live/watcher.h"
#include "reply/extract_marks.h"

typedef enum {
    PHASE_LEAD,      /* Before a value; or for a call, before its name. */
    PHASE_VALUE,     /* The watcher is reading. */
    PHASE_DOUBT,     /* The watcher has given up, but the bracket may yet prove to be prose. */
    PHASE_CALL_END,  /* After the arguments of a call that names itself. */
    PHASE_UNWATCHED, /* Only the whole text can tell any more. */
} Phase;

typedef enum {
    STOP_NONE,
    STOP_VALUE, /* The watcher knows why. */
    STOP_TOOL,
    STOP_RUNAWAY,
} StopCause;

/* What the text before a value has shown. */
typedef struct {
    size_t offset;        /* It has been read up to here. */
    size_t searched;      /* For the end of reasoning, up to here. */
    bool is_in_reasoning; /* Which `reasoning` opened, unless that is TAG_NONE. */
    Tag reasoning;
    bool is_in_call; /* Within <tool_call>. */
    bool has_words;  /* Since the start, or the last tag. */
    bool has_answer; /* A value that is no call has closed. */
    FenceKind fence; /* That opens right before the value. */
    Text tool;       /* That markup names right before the value. It lasts until the text grows. */
} Lead;

typedef struct Track {
    const Contract *contract;
    const StreamOptions *options;
    Buffer text;
    Buffer name;       /* Of the tool, after its namespace and a dot if it has one. */
    size_t name_start; /* Where the namespace ends. */
    Watcher *watcher;  /* Made at the first value. */

    Phase phase;
    StopCause stop;
    bool is_call;
    bool has_value;      /* The watcher has begun one. */
    bool names_itself;   /* The value is the arguments within {"name": ..., "arguments": ...}. */
    bool may_be_ignored; /* A call may follow, beside which this text would not be checked. */
    bool may_be_response;
    bool is_out_of_memory;
    Lead lead;
    size_t cursor;      /* The next byte to look at. */
    size_t value_start; /* Of what the watcher reads. */
    size_t retry_at;    /* The length at which a doubt is next looked into. */
    size_t loop_end;    /* Where the next stretch that may be a loop ends. */
} Track;

/* stream_track.c. NULL if memory ran out. */
Track *track_create(const Contract *contract, const StreamOptions *options);
void track_destroy(Track *track);
void track_reset(Track *track);
/* False if memory ran out. */
bool track_append(Track *track, Text piece);
/* Makes it a call of this tool. Returns false, and stops the track, if no such call can pass. */
bool track_name_tool(Track *track, Text space, Text tool);
Text track_tool(const Track *track);
/* Sets the watcher to read from the cursor on. */
void track_begin_value(Track *track, const SchemaNode *schema);
WatchState track_feed_watcher(Track *track);
/* For a provider's call, after a piece was appended. `tool` is NO_TEXT until it is known. */
void track_follow_call(Track *track, Text space, Text tool);

/* stream_text.c: for a model's text, after a piece was appended. */
void track_follow_text(Track *track);

/* stream_lead.c */
typedef enum {
    LEAD_VALUE,     /* A value may open at the bracket. */
    LEAD_REASONING, /* The bracket is within reasoning. */
    LEAD_UNKNOWN,   /* What stands before it can't be read until the text is whole. */
} LeadEnd;

/* Reads on to the bracket that ends `text`. */
LeadEnd lead_read(Lead *lead, Text text, bool has_tools);

/* stream_doubt.c */
typedef enum {
    BRACKET_VALUE,
    BRACKET_PROSE,
    BRACKET_UNDECIDED,
} BracketKind;

/* What the bracket at `value_start` opens, whatever follows. For prose it sets `*next`. */
BracketKind doubt_bracket(Track *track, size_t *next);
/* Whether a value that misses its schema may be a call or a response, which is judged otherwise. */
bool doubt_value(const Track *track);

/* stream_runaway.c: looks at the text up to each `loop_end` that it has reached. */
void track_find_runaway(Track *track);

#endif
