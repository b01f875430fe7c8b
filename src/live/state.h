/* What the parts of a watcher share.
 *
 *     tokens.c   bytes to tokens
 *     values.c   tokens to values, in the reader's layout, with a frame for each that is open
 *     demands.c  which schemas apply to the next part of a container
 *     goals.c    what the schema asks of each open value
 *     probes.c   what it asks of an open string, character by character
 *     explain.c  findings for a value that was lost */
#ifndef ASSAY_LIVE_STATE_H
#define ASSAY_LIVE_STATE_H

#include "base/table.h"
#include "eval/modes.h"
#include "live/watcher.h"

/* What the next byte may be. */
typedef enum {
    AT_VALUE,
    AT_FIRST_PART, /* Just after an opening bracket. */
    AT_NAME,
    AT_COLON,
    AT_COMMA, /* Or the closing bracket. */
    AT_STRING,
    AT_LITERAL,
    AT_NUMBER,
    AT_MISTAKE, /* The syntax is broken, and a few more bytes will tell how. */
} Place;

/* What a number read last. */
typedef enum {
    AFTER_MINUS,
    AFTER_ZERO,
    AFTER_WHOLE,
    AFTER_POINT,
    AFTER_FRACTION,
    AFTER_E,
    AFTER_SIGN,
    AFTER_EXPONENT,
} NumberPart;

/* An open value, or an open name. */
typedef struct {
    uint32_t value; /* Its index among the values. */
    uint32_t start; /* Its offset in the text. */
    uint32_t first_goal;
    uint32_t first_edge;
    uint32_t name;      /* Of an object: the index of its latest name, */
    uint64_t name_bits; /* and a bit for the hash of each name so far. */
    bool is_name;
    bool is_on_path; /* The pointer to the elements leads to it or through it. */
} Frame;

typedef enum {
    GOAL_SCHEMA, /* The value must fit `node`. */
    GOAL_ANY,    /* One of the goals that lead here must be met. */
    GOAL_ONE,    /* Exactly one of them, for the `oneOf` of `node`. */
} GoalKind;

typedef struct {
    const SchemaNode *node;
    const DynamicScope *scope;
    GoalKind kind;
    uint32_t lives;     /* How many more failures lose it; 0 once it is lost. */
    uint32_t last_edge; /* To the goals that depend on it: an index plus one, or 0. */
    uint32_t required;  /* How many required members have come. */
    bool waits;         /* It has keywords that only the closed value can decide. */
} Goal;

/* A schema that a goal applies to the member, name or item in hand. */
typedef struct {
    const SchemaNode *schema;
    uint32_t goal;
} Demand;

/* An element that waits to be taken. */
typedef struct {
    size_t pointer_start;
    size_t pointer_end;
    size_t start;
    size_t end;
} QueuedElement;

struct Watcher {
    const Allocator *allocator;
    WatchOptions options;
    WatchState state;
    WatchLoss loss;
    const SchemaNode *schema;

    Buffer text;
    Buffer copy;      /* The text again, padded, with its strings decoded in place. */
    size_t seen;      /* The bytes that may be looked at. */
    size_t cursor;    /* The first of them that is not yet part of a token or a character. */
    size_t sound_end; /* Up to here the text is JSON, once what is open has been closed. */
    Place place;
    NumberPart number_part;
    Text literal; /* The word that is being read. */

    Buffer values; /* JsonValue */
    Buffer frames; /* Frame, outermost first. */
    Arena arena;   /* For the two tables. */
    Table names;   /* Those of large objects. */
    Table scopes;

    Evaluator evaluator;
    int64_t spent;     /* Steps. */
    bool has_given_up; /* A budget ran out, so only the spelling is still watched. */
    Buffer goals;      /* Goal. The first stands for the whole value. */
    Buffer edges;
    Buffer demands; /* Demand */
    Buffer failing; /* uint32_t: goals that are about to lose a life. */
    Buffer probes;
    uint32_t characters; /* Of the open string; only counted while it has probes. */

    Buffer path;     /* The text of `options.elements`. */
    Buffer tokens;   /* Text: its tokens. */
    Buffer elements; /* QueuedElement */
    Buffer pointers; /* The text of their pointers. */
    size_t elements_taken;
};

static inline JsonValue *value_at(const Watcher *watcher, size_t index) {
    return BUFFER_ITEMS(&watcher->values, JsonValue) + index;
}

static inline size_t value_count(const Watcher *watcher) {
    return BUFFER_COUNT(&watcher->values, JsonValue);
}

static inline Frame *frame_at(const Watcher *watcher, size_t depth) {
    return BUFFER_ITEMS(&watcher->frames, Frame) + depth;
}

static inline size_t frame_count(const Watcher *watcher) {
    return BUFFER_COUNT(&watcher->frames, Frame);
}

static inline Frame *top_frame(const Watcher *watcher) {
    return frame_at(watcher, frame_count(watcher) - 1);
}

static inline JsonValue *top_value(const Watcher *watcher) {
    return value_at(watcher, top_frame(watcher)->value);
}

static inline Goal *goal_at(const Watcher *watcher, size_t index) {
    return BUFFER_ITEMS(&watcher->goals, Goal) + index;
}

static inline uint32_t goal_count(const Watcher *watcher) {
    return (uint32_t)BUFFER_COUNT(&watcher->goals, Goal);
}

static inline int64_t steps_left(const Watcher *watcher) {
    return limits_step_budget(&watcher->options.limits, watcher->seen) - watcher->spent;
}

/* The first reason stays. */
static inline void watcher_lose(Watcher *watcher, WatchLoss loss) {
    if (watcher->state == WATCH_ALIVE) {
        watcher->state = WATCH_LOST;
        watcher->loss = loss;
    }
}

/* As BUFFER_PUSH, but a lack of memory also ends the watch. */
static inline void *watcher_extend(Watcher *watcher, Buffer *buffer, size_t size) {
    void *room = buffer_extend(buffer, size);
    if (UNLIKELY(!room)) {
        watcher_lose(watcher, LOSS_NO_MEMORY);
    }
    return room;
}
#define WATCHER_PUSH(watcher, buffer, Type)                                                        \
    ((Type *)watcher_extend(watcher, &(watcher)->buffer, sizeof(Type)))

/* tokens.c. Reads to the end of the text, or until the value is lost or whole. */
void tokens_read(Watcher *watcher);

/* values.c. A value opens at the offset `start`, and closes at the cursor. */
void values_open(Watcher *watcher, JsonType type, size_t start);
void values_open_name(Watcher *watcher, size_t start);
void values_close(Watcher *watcher);

/* demands.c. The first two are called with the new frame on top. */
void demands_open_value(Watcher *watcher);
void demands_open_name(Watcher *watcher);
/* The object on top has a new name, which is whole. */
void demands_take_name(Watcher *watcher, const JsonValue *name);
void demands_begin(Watcher *watcher);

/* goals.c */
/* Turns the demands on the value on top into goals, and adds all that those apply in place. */
void goals_meet_demands(Watcher *watcher);
/* Decides the goals of the value on top, which has closed, and drops them. */
void goals_close(Watcher *watcher);
/* Adds a goal of GOAL_ANY on which `parent` depends. Returns its index, or 0 if there is none. */
uint32_t goals_add_choice(Watcher *watcher, uint32_t parent, uint32_t lives);
void goals_fail(Watcher *watcher, uint32_t index);
/* Whether the value is alive, and the budget of steps has lasted. */
bool goals_are_checked(Watcher *watcher);

/* probes.c */
void probes_add_for_string(Watcher *watcher, uint32_t goal);
void probes_add_for_name(Watcher *watcher, uint32_t goal);
/* The open string has grown by one character of `size` bytes. */
void probes_take(Watcher *watcher, uint32_t code_point, size_t size);
/* Whether a fault of `enum`, `const` or `pattern` holds for every string that begins as its own. */
bool probes_refute(const TraceUnit *fault);

#endif
