/* Compares items, stopping at the first real difference. */
#include "content/likeness.h"

#include "base/sort.h"
#include "content/words.h"
#include "text/decimal.h"
#include "json/name.h"

enum {
    MOST_COUNTER_DIGITS = 9,
    LEAST_SENTENCE_BYTES = 24,
    /* Two numbers whose spellings differ in length by more than this are treated as different. */
    MOST_LENGTH_DIFFERENCE = 32,
};

static const Text id_names[] = {
    TEXT_INIT("id"), TEXT_INIT("uuid"), TEXT_INIT("guid"), TEXT_INIT("index"), TEXT_INIT("idx"),
};

bool name_is_id(const JsonValue *name) {
    return phrases_match_name(PHRASES(id_names), name);
}

/* Moves past the digits at `*offset`; -1 if there are none, or too many for a counter. */
static int64_t take_counter(Text text, size_t *offset) {
    size_t start = *offset;
    int64_t number = 0;
    for (; *offset < text.length && ascii_is_digit(text.bytes[*offset]); ++*offset) {
        if (*offset - start == MOST_COUNTER_DIGITS) {
            return -1;
        }
        number = number * 10 + (text.bytes[*offset] - '0');
    }
    return *offset > start ? number : -1;
}

/* Whether two texts differ only in numbers, each by exactly `distance`, as "step 1" and "step 3" do
 * in items that are two apart. */
static bool differ_by_counters(Text left, Text right, int64_t distance) {
    while (left.length > 0 && right.length > 0) {
        size_t ours = count_common_bytes(left, right);
        if (ours == left.length && ours == right.length) {
            return true;
        }
        while (ours > 0 && ascii_is_digit(left.bytes[ours - 1])) {
            ours--;
        }
        size_t theirs = ours;
        int64_t first = take_counter(left, &ours);
        int64_t second = take_counter(right, &theirs);
        if (first < 0 || second < 0 || second - first != distance || distance == 0) {
            return false;
        }
        left = text_from(left, ours);
        right = text_from(right, theirs);
    }
    return left.length == right.length;
}

static bool spellings_equal(const JsonValue *left, const JsonValue *right) {
    if (!((left->tag | right->tag) & JSON_DECIMAL) ||
        left->length > right->length + MOST_LENGTH_DIFFERENCE ||
        right->length > left->length + MOST_LENGTH_DIFFERENCE) {
        return false;
    }
    return decimal_compare(json_text(left), json_text(right)) == 0;
}

static Text without_last_stop(Text text) {
    text.length -= text_ends_with(text, TEXT(".")) || text_ends_with(text, TEXT("!"));
    return text;
}

/* Whether two sentences differ only in case or in their last mark. Short texts are excluded, since
 * a list of words may exist to show exactly such differences. */
static bool are_one_sentence(Text left, Text right) {
    return left.length >= LEAST_SENTENCE_BYTES &&
           text_equal_ignoring_case(without_last_stop(left), without_last_stop(right));
}

/* Strings that are alike open with the same byte but for its case, or each with a digit. */
static ALWAYS_INLINE bool open_differently(const JsonValue *left, const JsonValue *right) {
    char ours = left->text[0];
    char theirs = right->text[0];
    return (left->length > 0) & ((ours | 0x20) != (theirs | 0x20)) & !ascii_is_digit(ours);
}

static NEVER_INLINE bool scalars_alike(const JsonValue *left, const JsonValue *right,
                                       Likeness *likeness) {
    bool are_numbers = (left->tag & JSON_NUMBER) && (right->tag & JSON_NUMBER);
    if (!are_numbers && json_type(left) != json_type(right)) {
        return false;
    }
    if (text_equal(json_text(left), json_text(right)) ||
        (are_numbers && spellings_equal(left, right))) {
        likeness->shares_a_value = true;
        return true;
    }
    likeness->is_inexact = true;
    if ((left->tag & JSON_STRING) && are_one_sentence(json_text(left), json_text(right))) {
        likeness->shares_a_value = true;
        return true;
    }
    return likeness->distance != 0 && !((left->tag | right->tag) & JSON_DECIMAL) &&
           differ_by_counters(json_text(left), json_text(right), likeness->distance);
}

static bool members_alike(const JsonValue *ours, const JsonValue *theirs, Likeness *likeness) {
    const JsonValue *left = json_value_of(ours);
    const JsonValue *right = json_value_of(theirs);
    if (values_alike(left, right, likeness)) {
        return true;
    }
    likeness->is_inexact = true;
    const unsigned id_types = JSON_STRING | JSON_INTEGER;
    return (left->tag & id_types) && (right->tag & id_types) && name_is_id(ours);
}

/* Leaves `count` names, from `name` on, at the end of `scratch` in one fixed order. */
static bool push_names(Buffer *scratch, const JsonValue *name, size_t count) {
    const void **names = (void *)buffer_reserve(scratch, 2 * count * sizeof *names);
    if (!names) {
        return false;
    }
    for (size_t index = 0; index < count; index++, name = json_next(json_value_of(name))) {
        names[index] = name;
    }
    sort_pointers(names, names + count, count, name_order, NULL);
    scratch->length += count * sizeof *names;
    return true;
}

/* Comparing the members may move the scratch memory, so names are found by index each time. */
static NEVER_INLINE bool shuffled_members_alike(const JsonValue *ours, const JsonValue *theirs,
                                                size_t count, Likeness *likeness) {
    Buffer *scratch = likeness->scratch;
    size_t first = BUFFER_COUNT(scratch, const void *);
    bool are_alike = push_names(scratch, ours, count) && push_names(scratch, theirs, count);
    for (size_t index = first; are_alike && index < first + count; index++) {
        ours = BUFFER_ITEMS(scratch, const void *)[index];
        theirs = BUFFER_ITEMS(scratch, const void *)[index + count];
        are_alike = name_equal(ours, theirs) && members_alike(ours, theirs, likeness);
    }
    scratch->length = first * sizeof(const void *);
    return are_alike;
}

static bool objects_alike(const JsonValue *left, const JsonValue *right, Likeness *likeness) {
    const JsonValue *theirs = right + 1;
    size_t remaining = left->length;
    JSON_EACH_MEMBER(ours, left) {
        if (!name_equal(ours, theirs)) {
            return shuffled_members_alike(ours, theirs, remaining, likeness);
        }
        if (!members_alike(ours, theirs, likeness)) {
            return false;
        }
        theirs = json_next(json_value_of(theirs));
        remaining--;
    }
    return true;
}

static bool arrays_alike(const JsonValue *left, const JsonValue *right, Likeness *likeness) {
    const JsonValue *theirs = right + 1;
    JSON_EACH_ITEM(ours, left) {
        if (!values_alike(ours, theirs, likeness)) {
            return false;
        }
        theirs = json_next(theirs);
    }
    return true;
}

bool values_alike(const JsonValue *left, const JsonValue *right, Likeness *likeness) {
    if (!(left->tag & JSON_CONTAINER)) {
        bool are_strings = left->tag & right->tag & JSON_STRING;
        return !(are_strings && open_differently(left, right)) &&
               scalars_alike(left, right, likeness);
    }
    if (json_type(left) != json_type(right) || left->length != right->length ||
        left->container.span != right->container.span) {
        return false;
    }
    return left->tag & JSON_ARRAY ? arrays_alike(left, right, likeness)
                                  : objects_alike(left, right, likeness);
}
