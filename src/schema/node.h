/* A compiled schema: one immutable node for each subschema, with its keywords grouped by the type
 * that they speak of. The differences between drafts are gone, and references are pointers.
 * Every JsonValue here belongs to a schema document and lives as long as the schema. */
#ifndef ASSAY_SCHEMA_NODE_H
#define ASSAY_SCHEMA_NODE_H

#include "base/table.h"
#include "format/format.h"
#include "regex/regex.h"
#include "schema/keyword.h"
#include "schema/name_table.h"
#include "schema/value_index.h"
#include "json/reader.h"

/* Stands for a missing upper bound on a count, and for any too large to matter. */
#define NO_MOST UINT32_MAX

typedef struct {
    uint32_t least;
    uint32_t most;
} CountRange;

typedef struct {
    const SchemaNode **nodes;
    uint32_t count;
} NodeList;

/* The members of `enum`, or the one of `const`. */
typedef struct {
    const JsonValue *first; /* The others are its siblings. */
    uint32_t count;
    uint32_t types;     /* The JsonType bits that an equal value can have. */
    NameTable strings;  /* An index of the strings; without slots there is none. */
    NameTable integers; /* The same for integers, by their digits. Others may equal them too. */
    ValueIndex hashed;  /* Of its numbers, arrays and objects, if they are many. */
} ValueSet;

typedef struct {
    const JsonValue *limit;
    Keyword keyword; /* Draft 4 writes an exclusive bound as `minimum` or `maximum`. */
    bool is_upper;
    bool is_exclusive;
} NumberBound;

typedef struct {
    const JsonValue *multiple_of;
    NumberBound bounds[4];
    uint32_t bound_count;
    /* The index: every number from the one to the other passes. They may span nothing. */
    int32_t safe_least;
    int32_t safe_most;
} NumberRules;

typedef struct {
    const JsonValue *text;
    const Regex *regex; /* NULL where there is no pattern. */
} Pattern;

typedef struct {
    CountRange length;
    Pattern pattern;
    const Format *format;
    bool format_always_asserts; /* By the format-assertion vocabulary. */
} StringRules;

typedef struct {
    NodeList prefix;
    const SchemaNode *items; /* For those after the prefix. */
    const SchemaNode *contains;
    const SchemaNode *unevaluated;
    CountRange count;
    CountRange contains_count;
    Keyword prefix_keyword; /* Before 2020-12 these two are `items` and `additionalItems`. */
    Keyword items_keyword;
    bool unique;
    bool contains_evaluates; /* Since 2020-12, `unevaluatedItems` spares what `contains` took. */
} ArrayRules;

typedef struct {
    Pattern pattern;
    const SchemaNode *schema;
} PatternProperty;

/* What an object must also satisfy if it has the member `name`. */
typedef struct {
    const JsonValue *name;
    const JsonValue *required; /* An array of names, */
    const SchemaNode *schema;  /* or else a schema. */
    Keyword keyword;
} Dependency;

typedef struct {
    NameTable names; /* Those of `properties` and of `required`. */
    const SchemaNode *additional;
    uint32_t required_count; /* Of distinct names. */
    uint32_t pattern_count;
    uint32_t dependency_count;
    CountRange count;
    bool ignores_names; /* The index: neither patterns nor `propertyNames` can change a verdict. */
    const PatternProperty *patterns;
    const Dependency *dependencies;
    const SchemaNode *property_names;
    const SchemaNode *unevaluated;
    const JsonValue *properties; /* The object and the array as written, for their order. */
    const JsonValue *required;
} ObjectRules;

typedef struct {
    const SchemaNode *schema;
    const ValueSet *tag_values; /* All that the union's tag may hold in this branch, or NULL. */
} Branch;

/* The branches of a wide union, by the constants that they allow: for its tag, or without one for
 * the value itself. */
typedef struct {
    ValueIndex constants;
    uint32_t types;         /* As in a ValueSet, for all of those constants. */
    const uint32_t *others; /* The branches that are not in it, in order, and then UINT32_MAX. */
} BranchIndex;

/* `anyOf` or `oneOf`. */
typedef struct {
    Branch *branches;
    uint32_t count;
    const JsonValue *tag; /* The name of a member that tells branches apart, or NULL. */
    /* Where each branch allows one string and no two the same, those strings with their branches.
     */
    const NameTable *by_constant;
    const BranchIndex *wide; /* NULL unless many branches have constants. */
} Union;

typedef struct {
    const SchemaNode *target; /* NULL where there is no such reference. */
    const JsonValue *uri;
    Keyword keyword;
    /* Where only the dynamic scope can settle the target: the anchor to look for there, which is
     * empty for `$recursiveRef`. */
    Text dynamic_anchor;
} Reference;

typedef struct {
    Reference reference;
    Reference dynamic_reference;
    NodeList all_of;
    Union any_of;
    Union one_of;
    const SchemaNode *negated;
    const SchemaNode *condition;
    const SchemaNode *then_schema;
    const SchemaNode *else_schema;
} InPlaceRules;

typedef struct SchemaDocument {
    Text uri; /* By which it was loaded. */
    Text text;
    JsonDocument json;
    bool is_openapi;
    JsonReader reader; /* Owns the values. */
    struct SchemaDocument *next;
    struct NodeBuilder **builders; /* By the index of a value: the node made from it, if any. */
} SchemaDocument;

typedef struct DynamicAnchor {
    Text name;
    const SchemaNode *node;
    struct DynamicAnchor *next;
    bool is_linked;
} DynamicAnchor;

/* A schema with a URI of its own, and all within it that has none. */
typedef struct Resource {
    Text uri;
    const JsonValue *root;
    SchemaDocument *document;
    DynamicAnchor *dynamic_anchors;
    Table anchored;  /* Their nodes, by name. */
    bool shares_uri; /* A different schema claims the same one. */
} Resource;

typedef struct MergedObject MergedObject;
typedef struct Variants Variants;

struct SchemaNode {
    /* The index: answers that follow from the keywords, and only add speed. */
    uint8_t settled;        /* JsonType bits that pass with no further look. */
    uint8_t admits;         /* Those that can pass at all. */
    uint8_t skims;          /* Those of the containers that eval/skim.c can check as it reads. */
    bool enters_scope;      /* Its resource matters to some dynamic reference. */
    bool has_unevaluated;   /* It needs to know what its subschemas evaluated. */
    bool has_format;        /* The sure lengths below hold only where formats are not asserted. */
    NameTable sole_strings; /* If it has slots, a string passes exactly if it is in here. */
    uint32_t sure_least_bytes;   /* A string of at least so many bytes passes, */
    uint32_t sure_byte_counts;   /* if its length is among the first so many from there on. */
    const Pattern *sole_pattern; /* If there is one, a string passes exactly if it matches. */
    const SchemaNode *shortcut;  /* Itself, or the node that it merely refers to. */
    const SchemaNode
        *by_type[JSON_TYPE_COUNT];  /* The same for a value of one type; see node_for. */
    const Union *string_union;      /* A short one of plain branches that alone judges strings. */
    const MergedObject *merged;     /* For skimming objects where `skims` has none; may be NULL. */
    const Variants *variants;       /* The same where one table would be too large. */
    const SchemaNode *joined_array; /* Stands in for it where `skims` has no arrays; may be NULL. */

    /* The keywords. A group that the schema does not use is NULL. */
    uint8_t types;            /* From `type`; JSON_ANY without it, and none for `false`. */
    bool takes_whole_decimal; /* `type` has "integer", which since draft 6 includes 1.0. */
    ObjectRules *object;
    const ArrayRules *array;
    const StringRules *string;
    const NumberRules *number;
    const ValueSet *enumeration;
    const ValueSet *constant;
    InPlaceRules *in_place;

    /* Where it came from. Annotations such as `default` are read from the source. */
    const JsonValue *source;
    Resource *resource;
    Language language;
};

static inline const SchemaNode *resource_dynamic_anchor(const Resource *resource, Text name) {
    return table_get(&resource->anchored, NULL, name);
}

/* The types for which the node has a group of keywords. */
static inline unsigned node_ruled_types(const SchemaNode *node) {
    return (node->number ? JSON_NUMBER : 0) | (node->string ? JSON_STRING : 0) |
           (node->array ? JSON_ARRAY : 0) | (node->object ? JSON_OBJECT : 0);
}

/* A node that gives the same verdict on every value of this type, in fewer steps. */
static ALWAYS_INLINE const SchemaNode *node_for(const SchemaNode *node, uint32_t tag) {
    return node->by_type[__builtin_ctz(tag)];
}

static inline bool node_is_false(const SchemaNode *node) {
    return json_type(node->source) == JSON_FALSE;
}

/* The value of a keyword as written, or NULL. */
static inline const JsonValue *node_keyword(const SchemaNode *node, Keyword keyword) {
    if (node->language.dialect == DIALECT_GOOGLE) {
        return google_keyword(node->source, keyword);
    }
    return json_find(node->source, keyword_table[keyword].name);
}

/* The schema that `properties` gives a member's name, or NULL. */
static inline const SchemaNode *node_property(const SchemaNode *node, const JsonValue *name) {
    const NameEntry *entry = node->object ? name_table_find(&node->object->names, name) : NULL;
    return entry ? entry->schema : NULL;
}

static inline bool node_requires(const SchemaNode *node, const JsonValue *name) {
    const NameEntry *entry = node->object ? name_table_find(&node->object->names, name) : NULL;
    return entry && entry->required;
}

#endif
