/* Sorts names on their first eight bytes, and asks utf8_compare_as_utf16 where those tie. */
#include "json/name_order.h"

#include "base/sort.h"
#include "text/utf8.h"

enum {
    /* Up to here, inserting each name in its place beats a merge sort through a callback. */
    MOST_NAMES_TO_INSERT = 32
};

typedef struct {
    uint64_t prefix;
    const JsonValue *name;
} SortKey;

/* Only ASCII sorts the same in UTF-8 and UTF-16. From the first other byte on, the prefix is filled
 * with ones, so that such names tie and get the full comparison. */
static ALWAYS_INLINE SortKey key_of(const JsonValue *name) {
    uint64_t word = load_word(name->text);
    if (name->length < sizeof word) {
        word &= (UINT64_C(1) << 8 * name->length) - 1;
    }
    uint64_t beyond_ascii = word & UINT64_C(0x8080808080808080);
    if (UNLIKELY(beyond_ascii)) {
        word |= UINT64_MAX << (__builtin_ctzll(beyond_ascii) - 7);
    }
    return (SortKey){__builtin_bswap64(word), name};
}

static ALWAYS_INLINE bool goes_before(SortKey left, SortKey right) {
    if (LIKELY(left.prefix != right.prefix)) {
        return left.prefix < right.prefix;
    }
    return utf8_compare_as_utf16(json_text(left.name), json_text(right.name)) < 0;
}

static bool push_few(Buffer *stack, const JsonValue *object) {
    SortKey keys[MOST_NAMES_TO_INSERT];
    size_t count = 0;
    JSON_EACH_MEMBER(name, object) {
        SortKey key = key_of(name);
        size_t place = count++;
        for (; place > 0 && goes_before(key, keys[place - 1]); place--) {
            keys[place] = keys[place - 1];
        }
        keys[place] = key;
    }
    const void **names = buffer_extend(stack, count * sizeof *names);
    for (size_t index = 0; names && index < count; index++) {
        names[index] = keys[count - 1 - index].name;
    }
    return names != NULL;
}

static int last_first(const void *left, const void *right, void *context) {
    (void)context;
    return goes_before(*(const SortKey *)left, *(const SortKey *)right) ? 1 : -1;
}

/* The reserved space holds the pointers, as many again for the merge sort, and then the keys. Only
 * the pointers stay on the stack. The size cannot overflow, because each member already occupies 32
 * bytes of values. */
static bool push_many(Buffer *stack, const JsonValue *object) {
    size_t count = object->length;
    size_t misalignment = (0 - stack->length) % _Alignof(SortKey);
    char *room =
        buffer_reserve(stack, misalignment + count * (2 * sizeof(void *) + sizeof(SortKey)));
    if (!room) {
        return false;
    }
    const void **names = (void *)room;
    SortKey *keys = (void *)(room + misalignment + 2 * count * sizeof *names);
    size_t filled = 0;
    JSON_EACH_MEMBER(name, object) {
        keys[filled] = key_of(name);
        names[filled] = &keys[filled];
        filled++;
    }
    sort_pointers(names, names + count, count, last_first, NULL);
    for (size_t index = 0; index < count; index++) {
        names[index] = ((const SortKey *)names[index])->name;
    }
    stack->length += count * sizeof *names;
    return true;
}

bool json_push_sorted_names(Buffer *stack, const JsonValue *object) {
    return object->length <= MOST_NAMES_TO_INSERT ? push_few(stack, object)
                                                  : push_many(stack, object);
}
