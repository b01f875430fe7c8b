/* Names and URIs of dialects and vocabularies. */
#include "schema/dialect.h"

#define AS_ROW(id, name, path) [DIALECT_##id] = {name, path},
static const struct {
    const char *name;
    const char *path; /* Of its meta-schemas, below json-schema.org. */
} dialects[] = {
    [DIALECT_UNSTATED] = {"2020-12", ""}, [DIALECT_GOOGLE] = {"google", NULL}, DIALECTS(AS_ROW)};

const char *dialect_name(Dialect dialect) {
    return dialects[dialect].name;
}

const char *dialect_path(Dialect dialect) {
    return dialects[dialect].path;
}

bool dialect_from_name(Text name, Dialect *dialect) {
    for (Dialect known = DIALECT_DRAFT4; known < COUNT_OF(dialects); known++) {
        if (text_is(name, dialects[known].name)) {
            *dialect = known;
            return true;
        }
    }
    return false;
}

static bool take_prefix(Text *text, const char *prefix) {
    Text wanted = text_from_string(prefix);
    bool is_there = text_starts_with(*text, wanted);
    *text = is_there ? text_from(*text, wanted.length) : *text;
    return is_there;
}

bool dialect_from_uri(Text uri, Dialect *dialect) {
    if (!take_prefix(&uri, "https://") && !take_prefix(&uri, "http://")) {
        return false;
    }
    if (take_prefix(&uri, "spec.openapis.org/oas/3.1/dialect/")) {
        *dialect = DIALECT_2020_12;
        return true;
    }
    if (!take_prefix(&uri, "json-schema.org/")) {
        return false;
    }
    for (Dialect known = DIALECT_UNSTATED; known < COUNT_OF(dialects); known++) {
        Text rest = uri;
        if (dialects[known].path && take_prefix(&rest, dialects[known].path) &&
            (take_prefix(&rest, "schema") || take_prefix(&rest, "hyper-schema")) &&
            (rest.length == 0 || text_is(rest, "#"))) {
            *dialect = known;
            return true;
        }
    }
    return false;
}

unsigned vocabulary_from_uri(Text uri) {
    static const struct {
        const char *path;
        unsigned vocabularies;
    } known[] = {
        {"2019-09/vocab/core", VOCABULARY_CORE},
        {"2019-09/vocab/applicator", VOCABULARY_APPLICATOR | VOCABULARY_UNEVALUATED},
        {"2019-09/vocab/validation", VOCABULARY_VALIDATION},
        {"2019-09/vocab/meta-data", VOCABULARY_META_DATA},
        {"2019-09/vocab/format", VOCABULARY_FORMAT},
        {"2019-09/vocab/content", VOCABULARY_CONTENT},
        {"2020-12/vocab/core", VOCABULARY_CORE},
        {"2020-12/vocab/applicator", VOCABULARY_APPLICATOR},
        {"2020-12/vocab/unevaluated", VOCABULARY_UNEVALUATED},
        {"2020-12/vocab/validation", VOCABULARY_VALIDATION},
        {"2020-12/vocab/meta-data", VOCABULARY_META_DATA},
        {"2020-12/vocab/format-annotation", VOCABULARY_FORMAT},
        {"2020-12/vocab/format-assertion", VOCABULARY_FORMAT | VOCABULARY_FORMAT_ASSERTION},
        {"2020-12/vocab/content", VOCABULARY_CONTENT},
    };
    if (!take_prefix(&uri, "https://json-schema.org/draft/")) {
        return 0;
    }
    for (size_t index = 0; index < COUNT_OF(known); index++) {
        if (text_is(uri, known[index].path)) {
            return known[index].vocabularies;
        }
    }
    return 0;
}
