/* The dialects of JSON Schema, and the vocabularies that a meta-schema can switch on. */
#ifndef ASSAY_SCHEMA_DIALECT_H
#define ASSAY_SCHEMA_DIALECT_H

#include "json/value.h"

/* The one list of the dialects that users can name: the enumerator, the name, and the path of its
 * meta-schemas below json-schema.org. A row's place is its number in assay.h, so a new one goes
 * last. OpenAPI 3.0 is draft 4 with `nullable`. */
/* clang-format off */
#define DIALECTS(ROW) \
    ROW(DRAFT4, "draft4", "draft-04/") \
    ROW(DRAFT6, "draft6", "draft-06/") \
    ROW(DRAFT7, "draft7", "draft-07/") \
    ROW(2019_09, "2019-09", "draft/2019-09/") \
    ROW(2020_12, "2020-12", "draft/2020-12/") \
    ROW(OPENAPI_3_0, "openapi3.0", NULL)
/* clang-format on */

#define AS_DIALECT(id, name, path) DIALECT_##id,
typedef enum {
    /* Nobody named one: 2020-12, and older spellings that can mean nothing else. */
    DIALECT_UNSTATED,
    DIALECTS(AS_DIALECT)
    /* Unstated, with `nullable`, upper-case types and the spellings of google.c. Users can't name
       it. */
    DIALECT_GOOGLE,
} Dialect;

/* Those from 1 up to this are the rows of the list. */
#define LAST_NAMED_DIALECT (DIALECT_GOOGLE - 1)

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

/* By its name, and by a meta-schema's URI in any usual spelling. */
bool dialect_from_name(Text name, Dialect *dialect);
bool dialect_from_uri(Text uri, Dialect *dialect);

const char *dialect_name(Dialect dialect);
/* Of its meta-schema below json-schema.org, such as "draft-07/"; NULL or empty if it has none. */
const char *dialect_path(Dialect dialect);

/* The Vocabulary bits that a key of `$vocabulary` stands for; 0 if it is unknown. */
unsigned vocabulary_from_uri(Text uri);

#endif
