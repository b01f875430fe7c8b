/* Looks up a built-in meta-schema by its URI. */
#include "schema/metaschemas.h"

#include "base/compiler.h"

typedef struct {
    Text location; /* The URI without its scheme and "://". */
    Text json;
} Metaschema;

static const Metaschema metaschemas[] = {
#include "schema/metaschemas_table.h"
};

/* Real schemas spell every draft with either scheme. */
static Text without_web_scheme(Text uri) {
    static const Text schemes[] = {TEXT_INIT("http://"), TEXT_INIT("https://")};
    for (size_t index = 0; index < COUNT_OF(schemes); index++) {
        if (text_starts_with(uri, schemes[index])) {
            return text_from(uri, schemes[index].length);
        }
    }
    return NO_TEXT;
}

Text metaschema_find(Text uri) {
    Text location = without_web_scheme(uri);
    for (size_t index = 0; index < COUNT_OF(metaschemas); index++) {
        if (text_equal(location, metaschemas[index].location)) {
            return metaschemas[index].json;
        }
    }
    return NO_TEXT;
}
