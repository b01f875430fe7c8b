/* Resolving and percent-encoding URI references. */
#include "support/support.h"
#include "text/uri.h"

static void assert_resolves(const char *base, const char *reference, const char *expected) {
    Buffer out = buffer_make(&system_allocator);
    buffer_append_string(&out, "x/");
    uri_resolve(&out, text_from_string(base), text_from_string(reference));
    assert_text_equal(text_slice(buffer_text(&out), 0, 2), "x/");
    assert_text_equal(text_from(buffer_text(&out), 2), expected);
    buffer_free(&out);
}

TEST(references_resolve_as_in_rfc_3986) {
    static const char *const rows[][2] = {
        {"g:h", "g:h"},
        {"g", "http://a/b/c/g"},
        {"./g/.", "http://a/b/c/g/"},
        {"/g", "http://a/g"},
        {"//g", "http://g"},
        {"?y", "http://a/b/c/d;p?y"},
        {"?", "http://a/b/c/d;p?"},
        {"#s", "http://a/b/c/d;p?q#s"},
        {"#", "http://a/b/c/d;p?q#"},
        {"", "http://a/b/c/d;p?q"},
        {".", "http://a/b/c/"},
        {"..", "http://a/b/"},
        {"../..", "http://a/"},
        {"../../../../g", "http://a/g"},
        {"/../g", "http://a/g"},
        {"..g", "http://a/b/c/..g"},
        {"g//../h", "http://a/b/c/g/h"},
        {"g?y/../x", "http://a/b/c/g?y/../x"},
        {"g#s/../x?", "http://a/b/c/g#s/../x?"},
        {"#/a:b", "http://a/b/c/d;p?q#/a:b"},
        {"http:g", "http:g"},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        assert_resolves("http://a/b/c/d;p?q#f", rows[row][0], rows[row][1]);
    }
    assert_resolves("http://a", "g", "http://a/g");
    assert_resolves("file:///c:/a/b.json", "d.json", "file:///c:/a/d.json");
    assert_resolves("urn:example:A?=q", "#/b", "urn:example:A?=q#/b");
    assert_resolves("urn:example:a", "../b", "urn:b");
}

TEST(only_the_scheme_and_host_lose_their_case) {
    assert_resolves("HTTP://Me@Example.COM:80/A/", "B?C#D", "http://Me@example.com:80/A/B?C#D");
}

TEST(a_relative_base_keeps_what_climbs_above_it) {
    assert_resolves(NULL, NULL, "");
    assert_resolves("", "#a", "#a");
    assert_resolves("", "../../a/../b", "../../b");
    assert_resolves("a/b.json", "../../c.json", "../c.json");
    assert_resolves("../a/b.json", "./c.json", "../a/c.json");
    assert_resolves("/a/b.json", "../../c.json", "/c.json");
}

TEST(a_reference_has_its_parts) {
    assert_text_equal(uri_without_fragment(TEXT("a?b#c#d")), "a?b");
    assert_text_equal(uri_fragment(TEXT("a?b#c#d")), "c#d");
    assert_non_null(uri_fragment(TEXT("a#")).bytes);
    assert_null(uri_fragment(TEXT("a")).bytes);
    assert_true(uri_is_absolute(TEXT("a+1.b-c:")));
    static const char *const relative[] = {NULL, "", "a", ":a", "1a:b", "a/b:c", "#a:b", "//a:80"};
    for (size_t row = 0; row < COUNT_OF(relative); row++) {
        assert_false(uri_is_absolute(text_from_string(relative[row])));
    }
}

static void assert_converts(void (*convert)(Buffer *, Text), Text text, const char *expected) {
    Buffer out = buffer_make(&system_allocator);
    convert(&out, text);
    assert_text_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(percent_encoding_goes_both_ways) {
    assert_converts(uri_encode_fragment, TEXT("/$a~0 ?#%\0é"), "/$a~0%20?%23%25%00%C3%A9");
    assert_converts(uri_encode_path, TEXT("/a b?#"), "/a%20b%3F%23");
    assert_converts(uri_decode, TEXT("%2525+%c3%A9"), "%25+é");
    assert_converts(uri_decode, TEXT("%%41%4g%4"), "%A%4g%4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(references_resolve_as_in_rfc_3986),
        RUN(only_the_scheme_and_host_lose_their_case),
        RUN(a_relative_base_keeps_what_climbs_above_it),
        RUN(a_reference_has_its_parts),
        RUN(percent_encoding_goes_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
