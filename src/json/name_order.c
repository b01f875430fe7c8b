/* Sorts names on their first eight bytes, and asks utf8_compare_as_utf16 where those tie. */
#include "json/name_order.h"

#include "base/sort.h"
#include "text/utf8.h"
#include "json/name.h"

enum {
    /* Up to here, counting the names that go after each beats a merge sort through a callback. */
    MOST_NAMES_TO_RANK = 64,
    PREFIXES_AT_ONCE = 4
};

typedef struct {
    uint64_t prefix;
    const JsonValue *name;
} SortKey;

/* Only ASCII sorts the same in UTF-8 and UTF-16. From the first other byte on, the prefix is filled
 * with ones, so that such names tie and get the full comparison. */
static ALWAYS_INLINE SortKey key_of(const JsonValue *name) {
    uint64_t word = name_ends(name->text, name->length).head;
    uint64_t beyond_ascii = word & UINT64_C(0x8080808080808080);
    if (UNLIKELY(beyond_ascii)) {
        word |= UINT64_MAX << (__builtin_ctzll(beyond_ascii) - 7);
    }
    return (SortKey){__builtin_bswap64(word), name};
}

static ALWAYS_INLINE bool name_goes_before(const JsonValue *left, const JsonValue *right) {
    return utf8_compare_as_utf16(json_text(left), json_text(right)) < 0;
}

static ALWAYS_INLINE bool goes_before(SortKey left, SortKey right) {
    return LIKELY(left.prefix != right.prefix) ? left.prefix < right.prefix
                                               : name_goes_before(left.name, right.name);
}

/* The prefixes are padded with zeros to a multiple of PREFIXES_AT_ONCE. */
static ALWAYS_INLINE size_t count_greater(const uint64_t *prefixes, size_t count, uint64_t prefix) {
    size_t greater = 0;
    for (size_t index = 0; index < count; index += PREFIXES_AT_ONCE) {
        greater += prefixes[index] > prefix;
        greater += prefixes[index + 1] > prefix;
        greater += prefixes[index + 2] > prefix;
        greater += prefixes[index + 3] > prefix;
    }
    return greater;
}

/* A name's place is the number of names that go after it, and counting them takes no branch that
 * depends on the text. Names whose prefixes tie get the same count, and share the places from there
 * on by insertion. */
static ALWAYS_INLINE bool push_few(Buffer *stack, const JsonValue *object) {
    size_t count = object->length;
    const void **sorted = buffer_extend(stack, count * sizeof *sorted);
    if (!sorted) {
        return false;
    }
    const JsonValue *names[MOST_NAMES_TO_RANK];
    uint64_t prefixes[MOST_NAMES_TO_RANK + PREFIXES_AT_ONCE];
    const JsonValue *name = object + 1;
    for (size_t index = 0; index < count; index++, name = json_next(json_value_of(name))) {
        names[index] = name;
        prefixes[index] = key_of(name).prefix;
    }
    memset(prefixes + count, 0, PREFIXES_AT_ONCE * sizeof *prefixes);
    uint64_t taken = 0;
    for (size_t index = 0; index < count; index++) {
        name = names[index];
        size_t place = count_greater(prefixes, count, prefixes[index]);
        for (; UNLIKELY(taken >> place & 1); place++) {
            const JsonValue *other = sorted[place];
            if (name_goes_before(other, name)) {
                sorted[place] = name;
                name = other;
            }
        }
        sorted[place] = name;
        taken |= UINT64_C(1) << place;
    }
    return true;
}

/* The commonest objects have one member or two, and need no loop. */
static ALWAYS_INLINE bool push_one_or_two(Buffer *stack, const JsonValue *object) {
    const void **sorted = buffer_extend(stack, object->length * sizeof *sorted);
    if (!sorted) {
        return false;
    }
    const JsonValue *first = object + 1;
    if (object->length == 1) {
        sorted[0] = first;
        return true;
    }
    const JsonValue *second = json_next(json_value_of(first));
    bool is_in_order = goes_before(key_of(first), key_of(second));
    sorted[is_in_order] = first;
    sorted[!is_in_order] = second;
    return true;
}

static int last_first(const void *left, const void *right, void *context) {
    (void)context;
    return goes_before(*(const SortKey *)left, *(const SortKey *)right) ? 1 : -1;
}

/* The reserved space holds the pointers, as many again for the merge sort, and then the keys. Only
 * the pointers stay on the stack. The size cannot overflow, because each member already occupies 32
 * bytes of values. */
static NEVER_INLINE bool push_many(Buffer *stack, const JsonValue *object) {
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
    if (object->length == 1 || object->length == 2) {
        return push_one_or_two(stack, object);
    }
    return object->length <= MOST_NAMES_TO_RANK ? push_few(stack, object)
                                                : push_many(stack, object);
}
