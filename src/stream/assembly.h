/* A reply while it is put together: its choices, and the parts of each in the order they began. */
#ifndef ASSAY_STREAM_ASSEMBLY_H
#define ASSAY_STREAM_ASSEMBLY_H

#include "base/table.h"
#include "reply/envelope_marks.h"
#include "stream/joiner.h"
#include "json/brackets.h"
#include "json/reader.h"
#include "json/writer.h"

typedef struct Part {
    struct Part *next; /* In its choice. */
    DeltaKind kind;    /* DELTA_DISCARD once it is withdrawn. */
    uint32_t number;
    uint32_t choice;
    Buffer text;
    size_t told;       /* How much of the text the sink has had. */
    Brackets brackets; /* Of a call's arguments. */
    Text tool;
    Text space;
    Text id;
    Text whole;        /* The provider's own JSON for the part, where that is kept. */
    Text unstreamed;   /* The arguments that stand if no piece of them comes. */
    bool is_named;     /* The sink has had the tool's name. */
    bool is_open;      /* The provider has said that more of it will come. */
    Buffer path;       /* Of the latest value, where arguments come as values. */
    bool is_in_string; /* That value is a string which goes on. */
} Part;

typedef struct StreamChoice {
    struct StreamChoice *next;
    uint32_t number;
    Text ending; /* The response's members that say why it stopped, as JSON; or NO_TEXT. */
    Part *first;
    Part *last;
    Part *latest_call;
    Part *sole[DELTA_ERROR]; /* By kind, for providers that don't number their parts. */
} StreamChoice;

typedef struct {
    Arena arena;
    Table table; /* Choices by their index, and parts by theirs within a choice. */
    DeltaSink sink;
    JsonReader reader; /* For arguments that must be a value in the response. */
    Buffer scratch;
    StreamChoice *first;
    StreamChoice *last;
    uint32_t part_count;
    Text response; /* The whole response, if an event has held it. */
    ReplyStatus fault;
    Buffer message; /* Why, unless the fault is REPLY_OK. */
} Assembly;

Assembly assembly_make(const Allocator *allocator, const Limits *limits, DeltaSink sink);
void assembly_clear(Assembly *assembly);
void assembly_free(Assembly *assembly);

static inline bool assembly_lacks_memory(const Assembly *assembly) {
    return assembly->arena.failed || assembly->scratch.failed || assembly->message.failed;
}

/* Only the first fault counts. `reason` is a provider's error to quote, or NULL. */
void assembly_fail(Assembly *assembly, ReplyStatus fault, const char *cause,
                   const JsonValue *reason);
void assembly_fail_unknown(Assembly *assembly, const JsonValue *type);

/* A lasting copy of a text, and of a value as JSON. NO_TEXT and NULL give NO_TEXT. */
Text assembly_keep(Assembly *assembly, Text text);
Text assembly_keep_json(Assembly *assembly, const JsonValue *value);

/* The choice with this index, which is begun if it is new. NULL stands for the index 0. This and
 * the functions that begin a part give NULL if memory ran out. */
StreamChoice *assembly_choice(Assembly *assembly, const JsonValue *index);

/* At the end, puts choices whose indices count from 0 in that order, as a response has them. */
void assembly_order_choices(Assembly *assembly);

/* If `holder` has the first of `names`, which a NULL ends, keeps all of them as the ending. */
void choice_end(Assembly *assembly, StreamChoice *choice, const JsonValue *holder,
                const char *const *names);

/* The part that last began with this index, or NULL. */
Part *part_find(Assembly *assembly, StreamChoice *choice, const JsonValue *index);
Part *part_begin(Assembly *assembly, StreamChoice *choice, const JsonValue *index, DeltaKind kind);

/* The functions below do nothing to a NULL part. This one takes a call's whole name. */
void part_name(Assembly *assembly, Part *part, Text tool, Text id);
void part_append(Assembly *assembly, Part *part, Text piece);
void part_append_json(Assembly *assembly, Part *part, const JsonValue *value);
void part_discard(Assembly *assembly, Part *part);

/* Appends a string. NULL is no piece, and any other value fails the stream. */
void part_take(Assembly *assembly, Part *part, const JsonValue *piece);

/* As part_take, for the choice's one part of this kind. */
void choice_take(Assembly *assembly, StreamChoice *choice, DeltaKind kind, const JsonValue *piece);

/* Writes a call's arguments as a value. If they are no JSON, it writes {} and fails the stream,
 * unless `is_excused` says that the stop reason fails the call anyway. */
void part_write_arguments(Assembly *assembly, const Part *part, bool is_excused, Buffer *out);

/* Writes the choice's ending, after a comma, if it has one. */
void choice_write_ending(const StreamChoice *choice, Buffer *out);

#endif
