/* The providers' strict modes: which schemas each takes, and which constraints it holds a model to.
 * The facts are in target.c, as one dated table a target. What is not confirmed is marked so, and
 * may only lead to a warning. */
#ifndef ASSAY_LINT_TARGET_H
#define ASSAY_LINT_TARGET_H

#include "schema/keyword.h"

/* clang-format off */
#define TARGETS(ROW) \
    ROW(OPENAI, "openai") \
    ROW(ANTHROPIC, "anthropic") \
    ROW(GEMINI, "gemini") \
    ROW(GEMINI_OPENAPI, "gemini-openapi") \
    ROW(BEDROCK, "bedrock")
/* clang-format on */

#define AS_TARGET(id, name) TARGET_##id,
typedef enum {
    TARGET_NONE,
    TARGETS(AS_TARGET) TARGET_COUNT
} Target;

/* What a target does with something, from the best to the worst. */
typedef enum {
    SUPPORT_UNLISTED,       /* Only within a table; target_support never returns it. */
    SUPPORT_FULL,           /* It is taken, and enforced if it constrains. */
    SUPPORT_MAYBE_IGNORED,  /* It is taken, and nothing says that it is enforced. */
    SUPPORT_IGNORED,        /* It is taken, and not enforced. */
    SUPPORT_MAYBE_REJECTED, /* The sources disagree, or it is inferred. */
    SUPPORT_REJECTED,       /* The request fails. */
} Support;

/* What a schema can do with keywords that are themselves taken. */
typedef enum {
    TRAIT_OPEN_OBJECT,         /* An object without "additionalProperties": false. */
    TRAIT_OPTIONAL_MEMBER,     /* A member of `properties` that is not required. */
    TRAIT_UNDECLARED_REQUIRED, /* A required name that is not in `properties`. */
    TRAIT_EMPTY_OBJECT,        /* An object with no `properties`. */
    TRAIT_BARE_ARRAY,          /* An array without `items`. */
    TRAIT_UNTYPED,             /* A schema with no type, reference, union, `enum` or `const`. */
    TRAIT_TYPE_LIST,           /* `type` is an array. */
    TRAIT_ITEMS_LIST,          /* `items` is an array. */
    TRAIT_RESPONSE_NOT_OBJECT, /* The root of a response's schema is not of type "object". */
    TRAIT_TOOL_NOT_OBJECT,     /* The same for a tool's. */
    TRAIT_RESPONSE_UNION,      /* The root of a response's schema has `anyOf` or the like. */
    TRAIT_TOOL_UNION,          /* The same for a tool's. */
    TRAIT_UNION_SIBLINGS,      /* `anyOf` beside `type` or `properties`. */
    TRAIT_NESTED_ALL_OF,       /* One of several in `allOf` holds `$ref`, `anyOf` or `allOf`. */
    TRAIT_RECURSION,           /* A reference leads back to a schema that holds it. */
    TRAIT_OUTSIDE_REFERENCE,   /* A reference that does not start with "#". */
    TRAIT_DEEP_REFERENCE,      /* One to neither "#" nor a definition at the root. */
    TRAIT_REFERENCE_SIBLINGS,  /* `$ref` beside a keyword whose name does not start with "$". */
    TRAIT_CONTAINER_VALUE,     /* An array or an object in `enum` or `const`. */
    TRAIT_UNTYPED_ENUM,        /* `enum` without `type`. */
    TRAIT_NON_STRING_ENUM,     /* `enum` holds something other than strings. */
    TRAIT_LARGE_MIN_ITEMS,     /* `minItems` above 1. */
    TRAIT_OTHER_FORMAT,        /* A format that is not among `formats`. */
    TRAIT_LOOKAROUND,          /* These three are in a pattern. */
    TRAIT_BACKREFERENCE,
    TRAIT_WORD_BOUNDARY,
    TRAIT_MISPLACED_PROPERTIES, /* `properties` where the type is not "object". */
    TRAIT_UNKNOWN_MEMBER,       /* A member of a schema that is no keyword. */
    TRAIT_COUNT
} Trait;

/* Zero stands for no known limit. */
typedef struct {
    uint32_t properties; /* These two hold for the root and each definition apart. */
    uint32_t depth;      /* Of objects within each other. */
    uint32_t enum_values;
    uint32_t characters;       /* Of names, and of the values of `enum` and `const`. */
    uint32_t large_enum;       /* An `enum` with more values than this */
    uint32_t large_enum_text;  /* may have only so many characters. */
    uint32_t strict_tools;     /* These three hold for a whole request. */
    uint32_t optional_members; /* Those behind a reference don't count. */
    uint32_t union_members;    /* Members with `anyOf` or a list of types. */
    uint32_t tool_name;        /* In characters. */
    Support excess;            /* What going beyond one of them leads to. */
} TargetLimits;

typedef struct {
    const char *name;
    const char *date;                /* When the sources were read. */
    Support keywords[KEYWORD_COUNT]; /* Read these through target_support. */
    Support other_constraints;       /* For unlisted keywords that constrain, */
    Support other_keywords;          /* and for those that don't. */
    Support traits[TRAIT_COUNT];     /* Read these through target_trait. */
    const char *const *formats;      /* Those that it knows; a NULL ends them. */
    TargetLimits limits;
} TargetFacts;

/* None of these takes TARGET_NONE. */
const TargetFacts *target_facts(Target target);
Support target_support(Target target, Keyword keyword);
Support target_trait(Target target, Trait trait);
bool target_knows_format(Target target, Text format);

/* False if there is no such target. */
bool target_from_name(Text name, Target *target);

/* NULL for TARGET_NONE. */
const char *target_name(Target target);

/* The traits that a pattern has, as bits: 1 << TRAIT_LOOKAROUND and so on. */
uint32_t pattern_traits(Text pattern);

#endif
