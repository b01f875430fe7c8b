/* The dialects of JSON Schema, and the vocabularies that a meta-schema can switch on. */
#ifndef ASSAY_SCHEMA_DIALECT_H
#define ASSAY_SCHEMA_DIALECT_H

#include "json/value.h"

typedef enum {
    /* Nobody named one: 2020-12, and older spellings that can mean nothing else. */
    DIALECT_UNSTATED,
    DIALECT_DRAFT4,
    DIALECT_DRAFT6,
    DIALECT_DRAFT7,
    DIALECT_2019_09,
    DIALECT_2020_12,
    DIALECT_OPENAPI_3_0, /* Draft 4 with `nullable`. */
    DIALECT_GOOGLE,      /* Unstated, with `nullable`, upper-case types and counts as strings. */
} Dialect;

/* Sets of dialects. */
#define IN_DIALECT(dialect) (1u << (dialect))
enum {
    IN_LENIENT = IN_DIALECT(DIALECT_UNSTATED) | IN_DIALECT(DIALECT_GOOGLE),
    SINCE_2020 = IN_DIALECT(DIALECT_2020_12) | IN_LENIENT,
    SINCE_2019 = IN_DIALECT(DIALECT_2019_09) | SINCE_2020,
    SINCE_DRAFT7 = IN_DIALECT(DIALECT_DRAFT7) | SINCE_2019,
    SINCE_DRAFT6 = IN_DIALECT(DIALECT_DRAFT6) | SINCE_DRAFT7,
    IN_DRAFT4 = IN_DIALECT(DIALECT_DRAFT4) | IN_DIALECT(DIALECT_OPENAPI_3_0),
    IN_ALL = IN_DRAFT4 | SINCE_DRAFT6,
    BEFORE_2019 = IN_ALL & ~SINCE_2019,
    BEFORE_2020 = IN_ALL & ~SINCE_2020,
};

static inline bool dialect_in(Dialect dialect, unsigned set) {
    return IN_DIALECT(dialect) & set;
}

typedef enum {
    VOCABULARY_CORE = 1 << 0,
    VOCABULARY_APPLICATOR = 1 << 1,
    VOCABULARY_UNEVALUATED = 1 << 2,
    VOCABULARY_VALIDATION = 1 << 3,
    VOCABULARY_META_DATA = 1 << 4,
    VOCABULARY_FORMAT = 1 << 5,
    VOCABULARY_CONTENT = 1 << 6,
    VOCABULARY_FORMAT_ASSERTION = 1 << 7,
    USUAL_VOCABULARIES = VOCABULARY_FORMAT_ASSERTION - 1,
} Vocabulary;

/* How the keywords of one schema resource are read. */
typedef struct {
    Dialect dialect;
    unsigned vocabularies;
} Language;

/* By the name that --dialect takes, and by a meta-schema's URI in any usual spelling. */
bool dialect_from_name(Text name, Dialect *dialect);
bool dialect_from_uri(Text uri, Dialect *dialect);

const char *dialect_name(Dialect dialect);
/* Of its meta-schema below json-schema.org, such as "draft-07/"; NULL or empty if it has none. */
const char *dialect_path(Dialect dialect);

/* The Vocabulary bits that a key of `$vocabulary` stands for; 0 if it is unknown. */
unsigned vocabulary_from_uri(Text uri);

#endif
