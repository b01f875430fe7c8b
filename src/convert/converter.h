/* The converter's insides.
 *
 *   convert.c   the document around the schemas, and the answer
 *   structure.c references and unions
 *   types.c     types and listed values
 *   members.c   objects and arrays
 *   keywords.c  annotations and bounds: kept, or moved into the description
 *   notes.c     what was given up, and the refusal
 */
#ifndef ASSAY_CONVERT_CONVERTER_H
#define ASSAY_CONVERT_CONVERTER_H

#include "convert/convert.h"
#include "eval/evaluator.h"
#include "schema/conjunction.h"

/* A schema that references lead to, which is written once under `$defs`. */
typedef struct SharedSchema {
    Text name;
    Text json; /* NO_TEXT while it is being written. */
    struct SharedSchema *next;
} SharedSchema;

typedef struct {
    const Contract *contract;
    Target target;
    Status status; /* STATUS_INVALID once there is a refusal. */
    Arena arena;
    Evaluator evaluator;
    Buffer notes; /* JSON objects with commas between them; after a refusal, that alone. */
    Table noted;
    size_t note_count;
    size_t schemas_left; /* That may still be written, since merging can multiply them. */
    uint32_t depth;
    const struct Site *innermost; /* Of those that are being written. */

    /* The root in hand. */
    const SchemaNode *root;
    bool spells_google; /* Types are in capitals, and null is `nullable`. */
    Table shared;       /* By node, and within the root's scope by name. */
    SharedSchema *first_shared;
    SharedSchema **shared_end;
} Converter;

/* One schema that is to be written. */
typedef struct Site {
    const struct Site *outer;
    Conjunction all;
    const SchemaNode *origin; /* Where a note goes if `all` is empty. */
    uint32_t annotated;       /* The nodes before this one gave their annotations further out. */
    bool adds_null;
    bool must_be_object;
    bool bars_union;
    bool is_root;
} Site;

static inline bool converter_takes(const Converter *converter, Trait trait) {
    return target_trait(converter->target, trait) == SUPPORT_FULL;
}

static inline bool converter_enforces(const Converter *converter, Keyword keyword) {
    return target_support(converter->target, keyword) == SUPPORT_FULL;
}

static inline const SchemaNode *site_node(const Site *site) {
    return site->all.count > 0 ? site->all.nodes[0] : site->origin;
}

/* structure.c */
void convert_root(Converter *converter, Buffer *out, const SchemaNode *root, bool is_tool);
void convert_site(Converter *converter, Buffer *out, Site *site);

/* types.c: writes the members of a schema with no reference or union left. */
void convert_plain(Converter *converter, Buffer *out, Site *site);

/* members.c */
void convert_object(Converter *converter, Buffer *out, const Site *site);
void convert_array(Converter *converter, Buffer *out, const Site *site);

/* keywords.c. The first writes the annotations of the nodes before `end`, and describes the bounds
 * on `types` that the second does not write. */
void convert_annotations(Converter *converter, Buffer *out, const Site *site, uint32_t end,
                         unsigned types);
void convert_bounds(Converter *converter, Buffer *out, const Site *site, unsigned types);
bool converter_fits(Converter *converter, const Conjunction *all, const JsonValue *value);

/* notes.c. `at` is a value within the node's source, or NULL for all of it. */
typedef struct {
    const SchemaNode *node;
    const JsonValue *at;
} NotePlace;

enum {
    MOST_NOTES = 1000
};

void converter_note(Converter *converter, NotePlace place, const char *code, const char *message);
void converter_refuse(Converter *converter, const SchemaNode *node, const char *code,
                      const char *message);

#endif
