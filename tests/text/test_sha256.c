/* SHA-256, with and without the CPU's own instructions. */
#include "support/support.h"
#include "text/sha256.h"

static void assert_digest(Text text, const char *expected) {
    const CpuFeatures choices[] = {0, cpu_features()};
    for (size_t choice = 0; choice < COUNT_OF(choices); choice++) {
        uint8_t digest[SHA256_BYTES];
        sha256_of(text, choices[choice], digest);
        Buffer hex = buffer_make(&system_allocator);
        buffer_append_hex(&hex, digest, sizeof digest);
        assert_text_equal(buffer_text(&hex), expected);
        buffer_free(&hex);
    }
}

TEST(digests_agree_with_sha256sum_around_the_padding) {
    static char letters[1000000];
    memset(letters, 'a', sizeof letters);
    assert_digest(NO_TEXT, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    assert_digest(TEXT("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assert_digest((Text){letters, 55},
                  "9f4390f8d30c2dd92ec9f095b65e2b9ae9b0a925a5258e241c9f1e910f734318");
    assert_digest((Text){letters, 56},
                  "b35439a4ac6f0948b6d6f9e3c6af0f5f590ce20f1bde7090ef7970686ec6738a");
    assert_digest((Text){letters, 64},
                  "ffe054fe7ae0cb6dc65c3af9b61d5209f439851db43d0ba5997337df154668eb");
    assert_digest((Text){letters, 1000000},
                  "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

TEST(any_split_and_any_cpu_give_one_digest) {
    uint64_t seed = 1;
    char bytes[400];
    for (size_t length = 1; length <= sizeof bytes; length++) {
        bytes[length - 1] = (char)random_next(&seed);
        Text rest = {bytes, length};
        uint8_t whole[SHA256_BYTES];
        sha256_of(rest, 0, whole);

        Sha256 hash;
        sha256_begin(&hash, cpu_features());
        while (rest.length > 0) {
            size_t piece = random_below(&seed, rest.length + 1);
            sha256_add(&hash, text_slice(rest, 0, piece));
            rest = text_from(rest, piece);
        }
        uint8_t pieced[SHA256_BYTES];
        sha256_end(&hash, pieced);
        assert_memory_equal(whole, pieced, SHA256_BYTES);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(digests_agree_with_sha256sum_around_the_padding),
        RUN(any_split_and_any_cpu_give_one_digest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
