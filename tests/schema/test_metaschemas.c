/* The built-in meta-schemas: which URIs find one, and what stripping them has kept. */
#include "support/support.h"

#include "base/compiler.h"
#include "schema/metaschemas.h"

static bool contains(Text text, const char *part) {
    return text_find(text, text_from_string(part)) != TEXT_NOT_FOUND;
}

TEST(each_draft_and_vocabulary_is_found_by_its_own_id) {
    static const char *const uris[] = {
        "http://json-schema.org/draft-04/schema",
        "http://json-schema.org/draft-06/schema",
        "http://json-schema.org/draft-07/schema",
        "https://json-schema.org/draft/2019-09/schema",
        "https://json-schema.org/draft/2019-09/meta/format",
        "https://json-schema.org/draft/2020-12/schema",
        "https://json-schema.org/draft/2020-12/meta/format-assertion",
        "https://json-schema.org/draft/2020-12/meta/unevaluated",
    };
    for (size_t index = 0; index < COUNT_OF(uris); index++) {
        assert_true(contains(metaschema_find(text_from_string(uris[index])), uris[index]));
    }
}

TEST(either_scheme_finds_the_same_text) {
    Text plain = metaschema_find(TEXT("http://json-schema.org/draft-07/schema"));
    Text secure = metaschema_find(TEXT("https://json-schema.org/draft-07/schema"));
    assert_non_null(plain.bytes);
    assert_ptr_equal(plain.bytes, secure.bytes);
}

TEST(other_uris_find_nothing) {
    assert_null(metaschema_find(NO_TEXT).bytes);
    assert_null(metaschema_find(TEXT("json-schema.org/draft-07/schema")).bytes);
    assert_null(metaschema_find(TEXT("http://json-schema.org/draft-03/schema")).bytes);
    assert_null(metaschema_find(TEXT("http://json-schema.org/draft-07/schema/more")).bytes);
}

TEST(annotations_are_gone_but_properties_of_their_names_stay) {
    Text json = metaschema_find(TEXT("https://json-schema.org/draft/2020-12/meta/meta-data"));
    assert_false(contains(json, "\"title\":\""));
    assert_true(contains(json, "\"title\":{\"type\":\"string\"}"));
    assert_true(contains(json, "\"default\":true"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(each_draft_and_vocabulary_is_found_by_its_own_id),
        RUN(either_scheme_finds_the_same_text),
        RUN(other_uris_find_nothing),
        RUN(annotations_are_gone_but_properties_of_their_names_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
