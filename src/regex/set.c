/* Union, inversion and case closure of sets of code points. */
#include "regex/set.h"

#include "base/sort.h"

enum {
    FIRST_WIDE = 0x80,
    LONG_S = 0x17F,
    KELVIN_SIGN = 0x212A,
};

static bool ranges_have(const UnicodeRange *ranges, size_t count, uint32_t code_point) {
    while (count > 1) {
        size_t half = count / 2;
        ranges += ranges[half].first <= code_point ? half : 0;
        count -= half;
    }
    return count > 0 && code_point >= ranges->first && code_point <= ranges->last;
}

bool regex_set_search(const RegexSet *set, uint32_t code_point) {
    return ranges_have(set->ranges, set->count, code_point);
}

void set_add_range(SetBuilder *builder, uint32_t first, uint32_t last) {
    while (first <= last && first < FIRST_WIDE) {
        uint32_t end = last < (first | 63) ? last : first | 63;
        builder->ascii[first / 64] |= UINT64_MAX >> (63 - (end - first)) << (first % 64);
        first = end + 1;
    }
    if (first <= last) {
        UnicodeRange *range = BUFFER_PUSH(&builder->wide, UnicodeRange);
        if (range) {
            *range = (UnicodeRange){first, last};
        }
        builder->work++;
    }
}

/* Adds a range or, if `inverted`, the gap before it, which starts at `*gap`. */
static void add_range_or_gap(SetBuilder *builder, UnicodeRange range, bool inverted,
                             uint32_t *gap) {
    if (!inverted) {
        set_add_range(builder, range.first, range.last);
    } else if (range.first > *gap) {
        set_add_range(builder, *gap, range.first - 1);
    }
    *gap = range.last + 1;
}

void set_add_ranges(SetBuilder *builder, const UnicodeRange *ranges, size_t count, bool inverted) {
    uint32_t gap = 0;
    for (size_t index = 0; index < count; index++) {
        add_range_or_gap(builder, ranges[index], inverted, &gap);
    }
    if (inverted) {
        set_add_range(builder, gap, UNICODE_LAST);
    }
}

void set_add_property(SetBuilder *builder, UnicodeProperty property, bool inverted) {
    uint32_t gap = 0;
    for (UnicodeRange range; unicode_next_range(&property, &range);) {
        add_range_or_gap(builder, range, inverted, &gap);
    }
    if (inverted) {
        set_add_range(builder, gap, UNICODE_LAST);
    }
}

/* Appends a range that starts no earlier than the last one, and returns the new count. */
static size_t append_merging(UnicodeRange *ranges, size_t count, UnicodeRange range) {
    if (count == 0 || range.first > ranges[count - 1].last + 1) {
        ranges[count++] = range;
    } else if (range.last > ranges[count - 1].last) {
        ranges[count - 1].last = range.last;
    }
    return count;
}

static int order_ranges(const void *left, const void *right, void *context) {
    (void)context;
    return (int)((const UnicodeRange *)left)->first - (int)((const UnicodeRange *)right)->first;
}

/* Sorts and merges the wide ranges, and returns their number. */
static size_t normalise(Buffer *wide) {
    UnicodeRange *ranges = BUFFER_ITEMS(wide, UnicodeRange);
    size_t count = BUFFER_COUNT(wide, UnicodeRange);
    size_t tidy = 1;
    while (tidy < count && ranges[tidy].first > ranges[tidy - 1].last + 1) {
        tidy++;
    }
    if (tidy >= count) {
        return count;
    }
    const void **order =
        memory_resize(wide->allocator, NULL, count * (2 * sizeof *order + sizeof *ranges));
    if (!order) {
        wide->failed = true;
        return 0;
    }
    UnicodeRange *copy = memcpy(order + 2 * count, ranges, wide->length);
    for (size_t index = 0; index < count; index++) {
        order[index] = &copy[index];
    }
    sort_pointers(order, order + count, count, order_ranges, NULL);
    size_t merged = 0;
    for (size_t index = 0; index < count; index++) {
        merged = append_merging(ranges, merged, *(const UnicodeRange *)order[index]);
    }
    memory_release(wide->allocator, order);
    wide->length = merged * sizeof *ranges;
    return merged;
}

/* Membership, given that the first `count` wide ranges are in order. */
static bool builder_has(const SetBuilder *builder, size_t count, uint32_t code_point) {
    if (code_point < FIRST_WIDE) {
        return builder->ascii[code_point / 64] >> (code_point % 64) & 1;
    }
    return ranges_have(BUFFER_ITEMS(&builder->wide, UnicodeRange), count, code_point);
}

static void add_other_cases_of_ascii(SetBuilder *builder) {
    const uint64_t capitals = (((uint64_t)1 << 26) - 1) << ('A' - 64);
    uint64_t letters = (builder->ascii[1] | builder->ascii[1] >> ('a' - 'A')) & capitals;
    builder->ascii[1] |= letters | letters << ('a' - 'A');
    if (builder_has(builder, 0, 's')) {
        set_add_range(builder, LONG_S, LONG_S);
    }
    if (builder_has(builder, 0, 'k')) {
        set_add_range(builder, KELVIN_SIGN, KELVIN_SIGN);
    }
}

/* Adds what members fold to or, if `unfolding`, what folds to members. */
static void follow_folds(SetBuilder *builder, bool unfolding) {
    size_t fold_count;
    const UnicodeFold *folds = unicode_folds(&fold_count);
    size_t count = normalise(&builder->wide);
    for (size_t index = 0; index < fold_count; index++) {
        uint32_t source = unfolding ? folds[index].to : folds[index].from;
        uint32_t target = unfolding ? folds[index].from : folds[index].to;
        if (builder_has(builder, count, source) && !builder_has(builder, count, target)) {
            set_add_range(builder, target, target);
        }
    }
    builder->work += fold_count / 8;
}

void set_add_other_cases(SetBuilder *builder) {
    if (builder->wide.length == 0) {
        add_other_cases_of_ascii(builder);
    } else {
        follow_folds(builder, false);
        follow_folds(builder, true);
    }
}

void set_invert(SetBuilder *builder) {
    builder->ascii[0] = ~builder->ascii[0];
    builder->ascii[1] = ~builder->ascii[1];
    size_t count = normalise(&builder->wide);
    uint32_t gap = FIRST_WIDE;
    /* Each gap overwrites a range that has already been read. */
    builder->wide.length = 0;
    for (size_t index = 0; index < count; index++) {
        add_range_or_gap(builder, BUFFER_ITEMS(&builder->wide, UnicodeRange)[index], true, &gap);
    }
    set_add_range(builder, gap, UNICODE_LAST);
}

/* Writes the runs of bits as ranges, and returns their number. */
static size_t list_ascii(const uint64_t ascii[2], UnicodeRange *ranges) {
    size_t count = 0;
    for (uint32_t word = 0; word < 2; word++) {
        uint64_t firsts = ascii[word] & ~(ascii[word] << 1);
        uint64_t lasts = ascii[word] & ~(ascii[word] >> 1);
        for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
            UnicodeRange range = {word * 64 + (uint32_t)__builtin_ctzll(firsts),
                                  word * 64 + (uint32_t)__builtin_ctzll(lasts)};
            count = append_merging(ranges, count, range);
        }
    }
    return count;
}

bool set_finish(SetBuilder *builder, Arena *arena, RegexSet *set) {
    UnicodeRange narrow[FIRST_WIDE / 2];
    size_t count = list_ascii(builder->ascii, narrow);
    size_t wide_count = normalise(&builder->wide);
    UnicodeRange *ranges = ARENA_ARRAY(arena, UnicodeRange, count + wide_count);
    if (!ranges || builder->wide.failed) {
        return false;
    }
    memcpy(ranges, narrow, count * sizeof *ranges);
    for (size_t index = 0; index < wide_count; index++) {
        count = append_merging(ranges, count, BUFFER_ITEMS(&builder->wide, UnicodeRange)[index]);
    }
    *set = (RegexSet){ranges, count, {builder->ascii[0], builder->ascii[1]}};
    builder->ascii[0] = builder->ascii[1] = 0;
    builder->wide.length = 0;
    return true;
}
