/* Tests of the Unicode look-ups. */
#include "support/support.h"

#include "text/unicode.h"

static bool has_property(const char *name, uint32_t code_point) {
    UnicodeProperty property;
    assert_true(unicode_find_property(text_from_string(name), &property));
    for (UnicodeRange range; unicode_next_range(&property, &range);) {
        if (code_point <= range.last) {
            return code_point >= range.first;
        }
    }
    return false;
}

TEST(predicates_agree_with_the_ranges_of_their_properties) {
    for (uint32_t code_point = 0; code_point <= UNICODE_LAST; code_point += 1 + code_point / 999) {
        assert_int_equal(unicode_is_mark(code_point), has_property("M", code_point));
        assert_int_equal(unicode_is_space(code_point), has_property("White_Space", code_point));
        assert_int_equal(unicode_script_is(code_point, "Grek"),
                         has_property("Script=Greek", code_point));
    }
}

TEST(script_extensions_replace_the_script) {
    assert_string_equal(unicode_script(0x30FC), "Zyyy");
    assert_true(has_property("scx=Hira", 0x30FC));
    assert_false(has_property("Script_Extensions=Common", 0x30FC));
}

TEST(folding_is_simple) {
    assert_int_equal(unicode_fold('Q'), 'q');
    assert_int_equal(unicode_fold(0x212A), 'k');
    assert_int_equal(unicode_fold(0x1E9E), 0xDF);
    assert_int_equal(unicode_fold(0xDF), 0xDF);
    assert_int_equal(unicode_fold(0x10400), 0x10428);
}

TEST(property_names_are_exact) {
    static const char *const names[] = {"", "letter", "Greek", "sc=", "gc=Emoji", "gc=gc=L"};
    UnicodeProperty property;
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        assert_false(unicode_find_property(text_from_string(names[index]), &property));
    }
    assert_false(unicode_find_property(TEXT("L\0"), &property));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(predicates_agree_with_the_ranges_of_their_properties),
        RUN(script_extensions_replace_the_script),
        RUN(folding_is_simple),
        RUN(property_names_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
