/* The keywords: their names, where they hold and what their values must look like. */
#ifndef ASSAY_SCHEMA_KEYWORD_H
#define ASSAY_SCHEMA_KEYWORD_H

#include "schema/dialect.h"

/* By the length of the name, which keyword_find relies on. */
typedef enum {
    KEYWORD_NONE,
    KEYWORD_LEGACY_ID,
    KEYWORD_IF,
    KEYWORD_ID,
    KEYWORD_NOT,
    KEYWORD_TYPE,
    KEYWORD_REF,
    KEYWORD_ENUM,
    KEYWORD_THEN,
    KEYWORD_ELSE,
    KEYWORD_TITLE,
    KEYWORD_ITEMS,
    KEYWORD_ANY_OF,
    KEYWORD_CONST,
    KEYWORD_ONE_OF,
    KEYWORD_ALL_OF,
    KEYWORD_DEFS,
    KEYWORD_FORMAT,
    KEYWORD_DEFAULT,
    KEYWORD_MINIMUM,
    KEYWORD_MAXIMUM,
    KEYWORD_PATTERN,
    KEYWORD_SCHEMA,
    KEYWORD_ANCHOR,
    KEYWORD_REQUIRED,
    KEYWORD_MIN_ITEMS,
    KEYWORD_MAX_ITEMS,
    KEYWORD_EXAMPLES,
    KEYWORD_COMMENT,
    KEYWORD_CONTAINS,
    KEYWORD_NULLABLE,
    KEYWORD_READ_ONLY,
    KEYWORD_MIN_LENGTH,
    KEYWORD_MAX_LENGTH,
    KEYWORD_WRITE_ONLY,
    KEYWORD_PROPERTIES,
    KEYWORD_MULTIPLE_OF,
    KEYWORD_DEPRECATED,
    KEYWORD_DESCRIPTION,
    KEYWORD_DEFINITIONS,
    KEYWORD_UNIQUE_ITEMS,
    KEYWORD_PREFIX_ITEMS,
    KEYWORD_MIN_CONTAINS,
    KEYWORD_MAX_CONTAINS,
    KEYWORD_DYNAMIC_REF,
    KEYWORD_VOCABULARY,
    KEYWORD_DEPENDENCIES,
    KEYWORD_MIN_PROPERTIES,
    KEYWORD_MAX_PROPERTIES,
    KEYWORD_PROPERTY_NAMES,
    KEYWORD_RECURSIVE_REF,
    KEYWORD_CONTENT_SCHEMA,
    KEYWORD_DYNAMIC_ANCHOR,
    KEYWORD_ADDITIONAL_ITEMS,
    KEYWORD_CONTENT_ENCODING,
    KEYWORD_EXCLUSIVE_MINIMUM,
    KEYWORD_EXCLUSIVE_MAXIMUM,
    KEYWORD_DEPENDENT_SCHEMAS,
    KEYWORD_UNEVALUATED_ITEMS,
    KEYWORD_CONTENT_MEDIA_TYPE,
    KEYWORD_RECURSIVE_ANCHOR,
    KEYWORD_PATTERN_PROPERTIES,
    KEYWORD_DEPENDENT_REQUIRED,
    KEYWORD_ADDITIONAL_PROPERTIES,
    KEYWORD_UNEVALUATED_PROPERTIES,
    KEYWORD_COUNT
} Keyword;

/* The part of a schema node that a keyword feeds. */
typedef enum {
    GROUP_IDENTITY = 1 << 0,    /* Names the schema or its dialect. */
    GROUP_ANNOTATION = 1 << 1,  /* Says something, and asserts nothing. */
    GROUP_DEFINITIONS = 1 << 2, /* Holds schemas for references to find. */
    GROUP_VALUE = 1 << 3,       /* Holds for every type. */
    GROUP_NUMBER = 1 << 4,
    GROUP_STRING = 1 << 5,
    GROUP_ARRAY = 1 << 6,
    GROUP_OBJECT = 1 << 7,
    GROUP_IN_PLACE = 1 << 8, /* Applies other schemas to the same value. */

    GROUPS_THAT_CONSTRAIN =
        GROUP_VALUE | GROUP_NUMBER | GROUP_STRING | GROUP_ARRAY | GROUP_OBJECT | GROUP_IN_PLACE,
} KeywordGroup;

typedef struct {
    Text name;
    KeywordGroup group;
    unsigned dialects;
    Vocabulary vocabulary;
    unsigned value_types; /* The JsonType bits that its value may have in some dialect. */
} KeywordInfo;

extern const KeywordInfo keyword_table[KEYWORD_COUNT];

/* The keyword that a name spells in any dialect, or KEYWORD_NONE. */
Keyword keyword_find(Text name);

/* These three are in google.c. The first also knows `ref`, `defs` and names in snake_case. */
Keyword keyword_find_in_google(Text name);
bool google_member_is_unset(Keyword keyword, const JsonValue *value);
const JsonValue *google_keyword(const JsonValue *schema, Keyword keyword);

static inline Keyword keyword_find_in(Text name, Dialect dialect) {
    return dialect == DIALECT_GOOGLE ? keyword_find_in_google(name) : keyword_find(name);
}

static inline const char *keyword_name(Keyword keyword) {
    return keyword_table[keyword].name.bytes;
}

static inline bool keyword_holds(Keyword keyword, Language language) {
    return dialect_in(language.dialect, keyword_table[keyword].dialects) &&
           (keyword_table[keyword].vocabulary & language.vocabularies);
}

#endif
