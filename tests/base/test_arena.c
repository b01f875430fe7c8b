/* The arena, and the allocator calls beneath it. */
#include "base/arena.h"
#include "support/rationed.h"
#include "support/support.h"

TEST(pieces_are_aligned_zeroed_and_apart) {
    Arena arena = arena_make(&system_allocator);
    for (int round = 0; round < 2; round++) {
        uint8_t *pieces[256];
        for (size_t index = 0; index < COUNT_OF(pieces); index++) {
            pieces[index] = arena_allocate(&arena, index, 13);
            assert_non_null(pieces[index]);
            assert_int_equal((uintptr_t)pieces[index] % 8, 0);
            for (size_t offset = 0; offset < index * 13; offset++) {
                assert_int_equal(pieces[index][offset], 0);
                pieces[index][offset] = (uint8_t)index;
            }
        }
        for (size_t index = 1; index < COUNT_OF(pieces); index++) {
            assert_int_equal(pieces[index][0], index);
            assert_int_equal(pieces[index][index * 13 - 1], index);
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

TEST(a_size_that_overflows_fails_until_a_reset) {
    Arena arena = arena_make(&system_allocator);
    assert_null(arena_allocate(&arena, SIZE_MAX / 2 + 1, 2));
    assert_null(arena_allocate(&arena, SIZE_MAX - 3, 1));
    assert_non_null(ARENA_NEW(&arena, int));
    assert_true(arena.failed);
    arena_reset(&arena);
    assert_false(arena.failed);
    arena_free(&arena);
}

TEST(a_reset_keeps_the_largest_block_and_freeing_keeps_none) {
    Rationed rationed = {.ration = 2};
    Allocator allocator = rationed_allocator(&rationed);
    Arena arena = arena_make(&allocator);
    assert_non_null(arena_allocate(&arena, 1, 1));
    assert_non_null(arena_allocate(&arena, 100000, 1));
    arena_reset(&arena);
    assert_int_equal(rationed.live, 1);
    assert_non_null(arena_allocate(&arena, 100000, 1));
    assert_null(arena_copy_text(&arena, TEXT("no room")).bytes);
    arena_free(&arena);
    assert_int_equal(rationed.live, 0);
}

TEST(a_copy_ends_in_a_nul) {
    Arena arena = arena_make(&system_allocator);
    Text copy = arena_copy_text(&arena, TEXT("a\0b"));
    assert_int_equal(copy.length, 3);
    assert_memory_equal(copy.bytes, "a\0b", 4);
    assert_string_equal(arena_copy_text(&arena, NO_TEXT).bytes, "");
    arena_free(&arena);
}

TEST(an_allocator_never_sees_a_null_release) {
    Rationed rationed = {.ration = 1};
    Allocator allocator = rationed_allocator(&rationed);
    char *block = memory_allocate_zeroed(&allocator, 3);
    assert_memory_equal(block, "\0\0", 3);
    assert_null(memory_allocate_zeroed(&allocator, 3));
    memory_release(&allocator, NULL);
    memory_release(&allocator, block);
    assert_int_equal(rationed.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(pieces_are_aligned_zeroed_and_apart),
        RUN(a_size_that_overflows_fails_until_a_reset),
        RUN(a_reset_keeps_the_largest_block_and_freeing_keeps_none),
        RUN(a_copy_ends_in_a_nul),
        RUN(an_allocator_never_sees_a_null_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
