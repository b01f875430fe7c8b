/* The map from text to a pointer. */
#include "base/table.h"
#include "support/rationed.h"
#include "support/support.h"

TEST(every_key_finds_its_own_value) {
    static uint64_t keys[5000];
    Arena arena = arena_make(&system_allocator);
    Table table = {0};
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        keys[index] = index;
        void **slot = table_slot(&table, &arena, NULL, (Text){(const char *)&keys[index], 8});
        assert_null(*slot);
        *slot = &keys[index];
    }
    for (uint64_t key = 0; key < 2 * COUNT_OF(keys); key++) {
        assert_ptr_equal(table_get(&table, NULL, (Text){(const char *)&key, 8}),
                         key < COUNT_OF(keys) ? &keys[key] : NULL);
    }
    arena_free(&arena);
}

TEST(scopes_keep_equal_text_apart) {
    Arena arena = arena_make(&system_allocator);
    Table table = {0};
    int owners[2] = {0};
    *table_slot(&table, &arena, &owners[0], TEXT("")) = &owners[0];
    *table_slot(&table, &arena, &owners[1], TEXT("")) = &owners[1];
    assert_ptr_equal(table_get(&table, &owners[0], TEXT("")), &owners[0]);
    assert_ptr_equal(*table_slot(&table, &arena, &owners[1], TEXT("")), &owners[1]);
    assert_null(table_get(&table, NULL, TEXT("")));
    arena_free(&arena);
}

TEST(a_refused_allocation_adds_nothing) {
    Rationed rationed = {.ration = 0};
    Allocator allocator = rationed_allocator(&rationed);
    Arena arena = arena_make(&allocator);
    Table table = {0};
    assert_null(table_slot(&table, &arena, NULL, TEXT("key")));
    assert_null(table_get(&table, NULL, TEXT("key")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(every_key_finds_its_own_value),
        RUN(scopes_keep_equal_text_apart),
        RUN(a_refused_allocation_adds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
