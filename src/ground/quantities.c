/* The table of quantities. A context and a value go through the same readers, which reduce every
 * spelling to one key for each of its readings. A value is found if a reading that covers all of it
 * has an equal key in the table. Keys are exact: nothing is rounded or hashed. */
#include "base/sort.h"
#include "ground/quantity_scan.h"
#include "text/decimal_parts.h"

enum {
    WORD_DIGITS = 19,
    LARGEST_SCALE = 1000000,
    LONGEST_VALUE = 96
};

bool quantity_set_digits(Quantity *quantity, Text digits, int64_t scale) {
    size_t end = digits.length;
    for (; end > 0 && (digits.bytes[end - 1] == '0' || !ascii_is_digit(digits.bytes[end - 1]));
         end--) {
        scale += digits.bytes[end - 1] == '0';
    }
    quantity->high = quantity->low = 0;
    size_t count = 0;
    for (size_t i = 0; i < end; i++) {
        if (ascii_is_digit(digits.bytes[i]) && (count > 0 || digits.bytes[i] != '0')) {
            /* The last digits start with a 1, so that zeros at their front count. */
            quantity->high += count == WORD_DIGITS;
            uint64_t *word = count++ < WORD_DIGITS ? &quantity->low : &quantity->high;
            *word = *word * 10 + (uint64_t)(digits.bytes[i] - '0');
        }
    }
    quantity->scale = count ? (int32_t)(scale % LARGEST_SCALE) : 0;
    return count < (size_t)2 * WORD_DIGITS && (count == 0 || quantity->scale == scale);
}

static void push(Buffer *entries, Quantity quantity) {
    Quantity *entry = BUFFER_PUSH(entries, Quantity);
    if (entry) {
        *entry = quantity;
    }
}

static size_t offset_of(const QuantityScan *scan, const Piece *piece) {
    return scan->base + (size_t)(piece->text.bytes - scan->text.bytes);
}

void quantity_add(QuantityScan *scan, Quantity quantity, size_t first, size_t end) {
    const Piece *last = &scan->pieces[end - 1];
    quantity.span = (QuantitySpan){offset_of(scan, &scan->pieces[first]),
                                   offset_of(scan, last) + last->text.length};
    push(scan->entries, quantity);
}

/* Fills the scan's entries. `pieces` holds its pieces until the caller frees it. */
static void run_readers(QuantityScan *scan, Buffer *pieces) {
    pieces_split(scan->text, pieces);
    scan->entries->failed |= pieces->failed;
    scan->pieces = BUFFER_ITEMS(pieces, Piece);
    scan->count = BUFFER_COUNT(pieces, Piece);
    quantity_scan_dates(scan);
    quantity_scan_times(scan);
    quantity_scan_numerals(scan);
    quantity_scan_number_words(scan);
}

void quantities_add_text(Quantities *quantities, Text text, size_t base) {
    Buffer pieces = buffer_make(quantities->entries.allocator);
    QuantityScan scan = {.text = text, .base = base, .entries = &quantities->entries};
    run_readers(&scan, &pieces);
    buffer_free(&pieces);
}

static bool read_json_number(Text number, Quantity *quantity) {
    DecimalParts parts = decimal_split(number);
    *quantity = (Quantity){.kind = parts.sign < 0 ? QUANTITY_NEGATIVE : QUANTITY_POSITIVE};
    return parts.sign == 0 || quantity_set_digits(quantity, parts.digits,
                                                  decimal_scale(&parts) - (int64_t)parts.count);
}

void quantities_add_number(Quantities *quantities, Text number, size_t base) {
    Quantity quantity;
    if (read_json_number(number, &quantity)) {
        quantity.span = (QuantitySpan){base, base + number.length};
        push(&quantities->entries, quantity);
    }
}

#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

/* The order of keys, without their units. */
static int compare_keys(const Quantity *left, const Quantity *right) {
    if (left->low != right->low) {
        return ORDER(left->low, right->low);
    }
    if (left->high != right->high) {
        return ORDER(left->high, right->high);
    }
    return left->kind != right->kind ? ORDER(left->kind, right->kind)
                                     : ORDER(left->scale, right->scale);
}

static int compare_entries(const void *left_entry, const void *right_entry, void *context) {
    const Quantity *left = left_entry;
    const Quantity *right = right_entry;
    (void)context;
    int order = compare_keys(left, right);
    order = order ? order : ORDER(left->unit, right->unit);
    return order ? order : ORDER(left->is_partial, right->is_partial);
}

bool quantities_finish(Quantities *quantities) {
    Buffer *entries = &quantities->entries;
    size_t count = BUFFER_COUNT(entries, Quantity);
    if (entries->failed || count == 0) {
        return !entries->failed;
    }
    Buffer scratch = buffer_make(entries->allocator);
    Buffer sorted = buffer_make(entries->allocator);
    const void **order = (const void **)buffer_extend(&scratch, 2 * count * sizeof(void *));
    sorted.failed = !order;
    if (order) {
        for (size_t i = 0; i < count; i++) {
            order[i] = BUFFER_ITEMS(entries, Quantity) + i;
        }
        sort_pointers(order, order + count, count, compare_entries, NULL);
        /* The sort is stable, so the one that is kept of each key is the first in the text. */
        for (size_t i = 0; i < count; i++) {
            if (i == 0 || compare_entries(order[i - 1], order[i], NULL) != 0) {
                push(&sorted, *(const Quantity *)order[i]);
            }
        }
    }
    buffer_free(&scratch);
    buffer_free(entries);
    *entries = sorted;
    return !sorted.failed;
}

/* The best match so far. */
typedef struct {
    QuantityMatch match;
    QuantitySpan span;
} Sighting;

/* Looks up one key. A unit must agree where both sides have one. */
static void look_up(const Quantities *quantities, Quantity key, Sighting *best) {
    const Quantity *entries = BUFFER_ITEMS(&quantities->entries, Quantity);
    size_t count = BUFFER_COUNT(&quantities->entries, Quantity);
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_keys(&entries[middle], &key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < count && compare_keys(&entries[low], &key) == 0; low++) {
        const Quantity *entry = &entries[low];
        QuantityMatch match =
            entry->is_partial || key.is_partial ? QUANTITY_PARTLY : QUANTITY_FOUND;
        if (match > best->match && (!key.unit || !entry->unit || key.unit == entry->unit)) {
            *best = (Sighting){match, entry->span};
        }
    }
}

static void look_up_reading(const Quantities *quantities, Quantity key, Sighting *best) {
    look_up(quantities, key, best);
    if (key.kind != QUANTITY_DATE) {
        return;
    }
    look_up(quantities, (Quantity){.kind = QUANTITY_DATE_PART, .low = key.low}, best);
    /* The value may supply the year, or the year and the month, but never the day. */
    if (key.low % 100 != 0) {
        look_up(quantities,
                (Quantity){.kind = QUANTITY_DATE, .low = key.low % 10000, .is_partial = true},
                best);
        look_up(quantities,
                (Quantity){.kind = QUANTITY_DATE, .low = key.low % 100, .is_partial = true}, best);
    }
}

QuantityMatch quantities_find_number(const Quantities *quantities, Text number,
                                     QuantitySpan *span) {
    Sighting best = {.match = QUANTITY_MISSING};
    Quantity key;
    if (read_json_number(number, &key)) {
        look_up(quantities, key, &best);
        if (key.kind == QUANTITY_POSITIVE) {
            key.kind = QUANTITY_PADDED;
            look_up(quantities, key, &best);
        }
    }
    *span = best.span;
    return best.match;
}

/* The index after a time's zone at `at`, such as "Z" or "+01:00"; or `at`. */
static size_t skip_zone(const QuantityScan *scan, size_t at) {
    at += piece_is(piece_at(scan, at), "z utc gmt");
    const Piece *sign = piece_at(scan, at);
    const Piece *hours = piece_at(scan, at + 1);
    bool is_signed = piece_is_mark(sign, '+') || piece_is_mark(sign, '-');
    bool has_colon = piece_is_joined_mark(piece_at(scan, at + 2), ':');
    /* Without seconds or a date before it, "10:00-11:00" is a range. */
    if (!is_signed || !piece_is_joined_digits(hours) || at < 5) {
        return at;
    }
    return at + (has_colon && piece_is_joined_digits(piece_at(scan, at + 3)) ? 4 : 2);
}

/* Looks up the value's readings that start at the piece `*at` and go furthest, and moves past
 * them. Returns one of them, or NULL. */
static const Quantity *look_up_longest(const Quantities *quantities, const QuantityScan *value,
                                       size_t *at, Sighting *best) {
    const Quantity *readings = BUFFER_ITEMS(value->entries, Quantity);
    size_t count = BUFFER_COUNT(value->entries, Quantity);
    size_t start = offset_of(value, &value->pieces[*at]);
    const Quantity *longest = NULL;
    for (size_t i = 0; i < count; i++) {
        if (readings[i].span.start == start &&
            (!longest || readings[i].span.end > longest->span.end)) {
            longest = &readings[i];
        }
    }
    for (size_t i = 0; longest && i < count; i++) {
        if (readings[i].span.start == start && readings[i].span.end == longest->span.end) {
            look_up_reading(quantities, readings[i], best);
        }
    }
    while (longest && *at < value->count &&
           offset_of(value, &value->pieces[*at]) < longest->span.end) {
        ++*at;
    }
    return longest;
}

/* The index after what may stand between a date and a time, or at the end of either. */
static size_t skip_links(const QuantityScan *value, size_t at) {
    while (piece_is(piece_at(value, at), "t at on") || piece_is_mark(piece_at(value, at), ',') ||
           piece_is_mark(piece_at(value, at), '.')) {
        at++;
    }
    return at;
}

/* A value is one number, or a date and a time in either order, or one of those two. */
static Sighting look_up_value(const Quantities *quantities, const QuantityScan *value) {
    Sighting whole = {.match = QUANTITY_NONE};
    unsigned kinds_seen = 0;
    for (size_t at = piece_is(piece_at(value, 0), "the"); at < value->count;) {
        Sighting part = {.match = QUANTITY_MISSING};
        const Quantity *reading = look_up_longest(quantities, value, &at, &part);
        bool is_moment =
            reading && (reading->kind == QUANTITY_DATE || reading->kind == QUANTITY_TIME);
        if (!reading || reading->kind == QUANTITY_PADDED || (kinds_seen & 1u << reading->kind) ||
            (!is_moment && (kinds_seen || at < value->count))) {
            return (Sighting){.match = QUANTITY_NONE};
        }
        if (!kinds_seen) {
            whole = part;
        } else if (part.match < whole.match) {
            whole.match = part.match;
        }
        kinds_seen |= 1u << reading->kind;
        at = skip_links(value, reading->kind == QUANTITY_TIME ? skip_zone(value, at) : at);
    }
    return whole;
}

/* Midnight is how a date alone is put into a date-time, so it claims no time. */
static Text without_midnight(Text string) {
    static const char *const tails[] = {"T00:00:00", "T00:00:00Z", "T00:00:00.000Z",
                                        "T00:00:00+00:00", " 00:00:00"};
    for (size_t i = 0; i < sizeof tails / sizeof *tails; i++) {
        Text tail = text_from_string(tails[i]);
        if (text_ends_with(string, tail)) {
            return text_slice(string, 0, string.length - tail.length);
        }
    }
    return string;
}

QuantityMatch quantities_find_string(const Quantities *quantities, Text string,
                                     QuantitySpan *span) {
    if (string.length > LONGEST_VALUE) {
        return QUANTITY_NONE;
    }
    Buffer pieces = buffer_make(quantities->entries.allocator);
    Buffer readings = buffer_make(quantities->entries.allocator);
    QuantityScan value = {.text = without_midnight(string), .entries = &readings, .is_value = true};
    run_readers(&value, &pieces);
    Sighting best = readings.failed ? (Sighting){.match = QUANTITY_NO_MEMORY}
                                    : look_up_value(quantities, &value);
    buffer_free(&pieces);
    buffer_free(&readings);
    *span = best.span;
    return best.match;
}
