/* Keeps a source, and tries each way of finding a value in turn, the most exact first.
 *
 * The texts of a source are laid end to end, a byte apart, so that one offset names a text and a
 * place in it. Its letters, its quantities and each index are made when first needed. */
#include "ground/context.h"

#include "ground/quantities.h"
#include "ground/search.h"
#include "json/pointer.h"

enum {
    LARGEST_SOURCE = 1 << 27, /* In bytes. The size of its letters still fits in 32 bits. */
    BASE_STEPS = 1 << 20,
    STEPS_PER_BYTE = 64,
    MOST_SPELLINGS = 16 /* Places that are tried for one that is exact. */
};

typedef struct {
    Text text;
    const JsonValue *value; /* NULL for plain text. */
    size_t base;
} Part;

struct Context {
    const Allocator *allocator;
    const JsonValue *root;
    Buffer parts;   /* Of Part. */
    size_t size;    /* The base of the next part. */
    Buffer letters; /* Of Letter, for the haystack. */
    Buffer wanted;  /* Of Letter, for the value. */
    Haystack haystack;
    Quantities quantities;
    bool has_quantities;
};

Context *context_new(const Allocator *allocator) {
    Context *context = memory_allocate_zeroed(allocator, sizeof *context);
    if (!context) {
        return NULL;
    }
    context->allocator = allocator;
    context->parts = context->letters = context->wanted = buffer_make(allocator);
    context->quantities = quantities_make(allocator);
    for (size_t width = 0; width < WIDEST_GRAM; width++) {
        context->haystack.grams[width].memory = buffer_make(allocator);
    }
    return context;
}

void context_free(Context *context) {
    if (!context) {
        return;
    }
    buffer_free(&context->parts);
    buffer_free(&context->letters);
    buffer_free(&context->wanted);
    quantities_free(&context->quantities);
    for (size_t width = 0; width < WIDEST_GRAM; width++) {
        buffer_free(&context->haystack.grams[width].memory);
    }
    memory_release(context->allocator, context);
}

static void clear(Context *context) {
    context->root = NULL;
    context->size = 0;
    context->has_quantities = false;
    buffer_clear(&context->parts);
    buffer_clear(&context->letters);
    for (size_t width = 0; width < WIDEST_GRAM; width++) {
        buffer_clear(&context->haystack.grams[width].memory);
    }
}

static void add_part(Context *context, Text text, const JsonValue *value) {
    if (text.length >= LARGEST_SOURCE || context->size > LARGEST_SOURCE) {
        context->size = LARGEST_SOURCE + 1;
        return;
    }
    Part *part = BUFFER_PUSH(&context->parts, Part);
    if (part) {
        *part = (Part){text, value, context->size};
        context->size += text.length + 1;
    }
}

/* The reader's limit on depth bounds the recursion. */
static void add_parts(Context *context, const JsonValue *value) {
    if (json_is(value, JSON_ARRAY)) {
        JSON_EACH_ITEM(item, value) {
            add_parts(context, item);
        }
    } else if (json_is(value, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, value) {
            add_parts(context, json_value_of(name));
        }
    } else if (json_is(value, JSON_STRING | JSON_NUMBER)) {
        add_part(context, json_text(value), value);
    }
}

static Status finish_parts(Context *context) {
    Status status = context->size > LARGEST_SOURCE ? STATUS_LIMIT : STATUS_OK;
    if (context->parts.failed) {
        status = STATUS_NO_MEMORY;
    }
    if (status != STATUS_OK) {
        clear(context);
    }
    return status;
}

Status context_set_text(Context *context, Text text) {
    clear(context);
    add_part(context, text, NULL);
    return finish_parts(context);
}

Status context_set_json(Context *context, const JsonValue *root) {
    clear(context);
    context->root = root;
    add_parts(context, root);
    return finish_parts(context);
}

static bool need_letters(Context *context) {
    Buffer *letters = &context->letters;
    if (letters->length == 0 || letters->failed) {
        buffer_clear(letters);
        buffer_reserve(letters, context->size * sizeof(Letter));
        const Part *parts = BUFFER_ITEMS(&context->parts, Part);
        for (size_t at = 0; at < BUFFER_COUNT(&context->parts, Part) && !letters->failed; at++) {
            letters_append(letters, parts[at].text, parts[at].base);
        }
        context->haystack.letters =
            (Letters){BUFFER_ITEMS(letters, Letter), BUFFER_COUNT(letters, Letter)};
    }
    return !letters->failed;
}

static bool need_quantities(Context *context) {
    if (!context->has_quantities) {
        quantities_free(&context->quantities);
        context->quantities = quantities_make(context->allocator);
        const Part *parts = BUFFER_ITEMS(&context->parts, Part);
        for (size_t at = 0; at < BUFFER_COUNT(&context->parts, Part); at++) {
            if (json_is(parts[at].value, JSON_NUMBER)) {
                quantities_add_number(&context->quantities, parts[at].text, parts[at].base);
            } else {
                quantities_add_text(&context->quantities, parts[at].text, parts[at].base);
            }
        }
        context->has_quantities = quantities_finish(&context->quantities);
    }
    return context->has_quantities;
}

static const Part *part_holding(const Context *context, size_t offset) {
    const Part *part = BUFFER_ITEMS(&context->parts, Part);
    for (size_t count = BUFFER_COUNT(&context->parts, Part); count > 1; count -= count / 2) {
        part += part[count / 2].base <= offset ? count / 2 : 0;
    }
    return part;
}

static GroundMatch match_in(const Part *part, GroundKind kind, size_t start, size_t end) {
    return (GroundMatch){kind, false, text_slice(part->text, start, end), part->value, start, end};
}

static GroundMatch match_of(const Context *context, GroundKind kind, Stretch stretch) {
    if (stretch.end == 0) {
        return (GroundMatch){.kind = GROUND_MISSING};
    }
    const Letter *letters = context->haystack.letters.items;
    const Part *part = part_holding(context, letters[stretch.start].offset);
    size_t end = letters_character_end(part->text, letters[stretch.end - 1].offset - part->base);
    return match_in(part, kind, letters[stretch.start].offset - part->base, end);
}

/* The first exact place among the first few, or else the first. */
static GroundMatch find_whole(Context *context, const Wanted *wanted, Text text) {
    Stretch first = search_whole(&context->haystack, wanted, 0);
    Stretch found = first;
    size_t lead = wanted->letters.items[0].offset;
    for (size_t tries = 0; found.end > 0 && tries < MOST_SPELLINGS; tries++) {
        size_t offset = context->haystack.letters.items[found.start].offset;
        const Part *part = part_holding(context, offset);
        offset -= part->base;
        if (offset >= lead && text_starts_with(text_from(part->text, offset - lead), text)) {
            return match_in(part, GROUND_EXACT, offset - lead, offset - lead + text.length);
        }
        found = search_whole(&context->haystack, wanted, found.start + 1);
    }
    return match_of(context, GROUND_NORMALISED, first);
}

/* A value with no letter, such as a row of stars, must stand there byte for byte, and not as the
 * punctuation after a word. */
static GroundMatch find_signs(const Context *context, Text text, int64_t *steps) {
    const Part *parts = BUFFER_ITEMS(&context->parts, Part);
    for (size_t at = 0; at < BUFFER_COUNT(&context->parts, Part) && *steps > 0; at++) {
        Text source = parts[at].text;
        for (size_t start = 0; start + text.length <= source.length && *steps > 0; start++) {
            size_t same = 0;
            while (same < text.length && source.bytes[start + same] == text.bytes[same]) {
                same++;
            }
            if (same == text.length &&
                (start == 0 || !ascii_is_alphanumeric(source.bytes[start - 1]))) {
                return match_in(&parts[at], GROUND_EXACT, start, start + same);
            }
            *steps -= (int64_t)same + 1;
        }
    }
    return (GroundMatch){.kind = GROUND_MISSING};
}

/* Tells a date and a time from a number by the runs of digits and the words of its spelling. */
static GroundKind kind_of_quantity(const JsonValue *value) {
    static const char months[][4] = {"jan", "feb", "mar", "apr", "may", "jun",
                                     "jul", "aug", "sep", "oct", "nov", "dec"};
    Text text = json_is(value, JSON_STRING) ? json_text(value) : TEXT("");
    size_t separators = 0;
    size_t points = 0;
    for (size_t at = 0; at < text.length; at++) {
        bool follows_digit = at > 0 && ascii_is_digit(text.bytes[at - 1]);
        separators += follows_digit && (text.bytes[at] == '-' || text.bytes[at] == '/');
        points += follows_digit && text.bytes[at] == '.';
        for (size_t month = 0; month < COUNT_OF(months) && at + 3 <= text.length; month++) {
            if (text_equal_ignoring_case(text_slice(text, at, at + 3), (Text){months[month], 3})) {
                return GROUND_DATE;
            }
        }
    }
    if (separators > 0 ||
        (points == 2 && text.length == sizeof "31.12.2000" - 1 && text.bytes[5] == '.')) {
        return GROUND_DATE;
    }
    Text tail = text_from(text, text.length < 2 ? 0 : text.length - 2);
    bool is_time = text_find_byte(text, ':') != TEXT_NOT_FOUND ||
                   text_equal_ignoring_case(tail, TEXT("am")) ||
                   text_equal_ignoring_case(tail, TEXT("pm"));
    return is_time ? GROUND_TIME : GROUND_NUMBER;
}

static QuantityMatch find_quantity(const Context *context, const JsonValue *value,
                                   GroundMatch *match) {
    QuantitySpan span = {0};
    Text text = json_text(value);
    QuantityMatch answer = json_is(value, JSON_NUMBER)
                               ? quantities_find_number(&context->quantities, text, &span)
                               : quantities_find_string(&context->quantities, text, &span);
    if (answer == QUANTITY_FOUND || answer == QUANTITY_PARTLY) {
        const Part *part = part_holding(context, span.start);
        *match =
            match_in(part, kind_of_quantity(value), span.start - part->base, span.end - part->base);
        match->kind = text_equal(match->text, text) ? GROUND_EXACT : match->kind;
    }
    return answer;
}

static bool is_address(Text text) {
    return text_find_byte(text, ' ') == TEXT_NOT_FOUND &&
           (text_find_byte(text, '@') != TEXT_NOT_FOUND ||
            text_find(text, TEXT("://")) != TEXT_NOT_FOUND);
}

/* A quantity has no slips, so for one this only finds the nearest text. */
static GroundMatch find_loosely(Context *context, const Wanted *wanted, bool is_quantity) {
    Stretch nearest = {0};
    Stretch found = is_quantity ? nearest : search_quotation(&context->haystack, wanted);
    if (found.end > 0) {
        return match_of(context, GROUND_ELLIPSIS, found);
    }
    found = search_loosely(&context->haystack, *wanted, &nearest);
    if (found.end > 0) {
        return match_of(context, is_quantity ? GROUND_MISSING : GROUND_APPROXIMATE, found);
    }
    return match_of(context, GROUND_MISSING, nearest);
}

/* False if memory ran out. */
static bool find(Context *context, const JsonValue *value, int64_t *steps, GroundMatch *match) {
    Text text = json_text(value);
    buffer_clear(&context->wanted);
    letters_append(&context->wanted, text, 0);
    if (context->wanted.failed || !need_letters(context)) {
        return false;
    }
    Letter *letters = BUFFER_ITEMS(&context->wanted, Letter);
    size_t count = BUFFER_COUNT(&context->wanted, Letter) - 1;
    if (count == 0) {
        *match = find_signs(context, text, steps);
        return true;
    }
    letters_mark_words(letters, count);
    Wanted wanted = wanted_make((Letters){letters, count}, is_address(text), steps);
    /* A number is a quantity, unless it is long enough to be written in groups, as an id is. */
    if (json_is(value, JSON_STRING) ||
        (json_is(value, JSON_INTEGER) && wanted.digits >= FEWEST_REGROUPED_DIGITS)) {
        *match = find_whole(context, &wanted, text);
    }
    if (match->kind != GROUND_MISSING) {
        return true;
    }
    if (!need_quantities(context)) {
        return false;
    }
    QuantityMatch answer = find_quantity(context, value, match);
    if (answer == QUANTITY_NO_MEMORY) {
        return false;
    }
    if (match->kind == GROUND_MISSING) {
        *match = find_loosely(context, &wanted, answer != QUANTITY_NONE);
    }
    return true;
}

Status context_find(Context *context, const JsonValue *value, GroundMatch *match) {
    *match = (GroundMatch){.kind = GROUND_MISSING};
    if (context->parts.length == 0 || !json_is(value, JSON_STRING | JSON_NUMBER)) {
        return STATUS_OK;
    }
    int64_t steps = BASE_STEPS + (int64_t)context->size + STEPS_PER_BYTE * (int64_t)value->length;
    context->haystack.failed = false;
    if (work_is_cancelled(context->allocator) || !find(context, value, &steps, match) ||
        context->haystack.failed) {
        *match = (GroundMatch){.kind = GROUND_MISSING};
        return STATUS_NO_MEMORY;
    }
    match->capped = match->kind == GROUND_MISSING && steps <= 0;
    return STATUS_OK;
}

void context_append_pointer(const Context *context, const GroundMatch *match, Buffer *out) {
    if (match->part) {
        pointer_append_path(out, context->root, match->part);
    }
}

const char *ground_kind_name(GroundKind kind) {
    static const char *const names[] = {"missing", "exact", "normalised", "number",
                                        "date",    "time",  "ellipsis",   "approximate"};
    return names[kind];
}
