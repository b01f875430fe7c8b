/* Only the places of a value's rarest gram are compared with it. A value with k slips is cut into
 * more than k pieces, so that one of them is whole, and the rarest gram of each piece is tried.
 * A search whose steps run out finds nothing. */
#include "ground/search.h"

enum {
    SHORTEST_QUOTATION = 12, /* A few short words stand in order in any text. */
    MOST_LOOSE_PLACES = 256, /* For each piece. */
    LIKENESS_LETTERS = 48,
    LONGEST_WORD = 24
};

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

static const Grams *grams_of_width(Haystack *haystack, size_t width) {
    Grams *grams = &haystack->grams[width - 1];
    if (grams->memory.length == 0 && !grams_build(grams, haystack->letters, width)) {
        haystack->failed = true;
        return NULL;
    }
    return grams;
}

static size_t count_before(Places places, size_t position) {
    size_t low = 0;
    for (size_t high = places.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (places.items[middle] < position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Stretch search_whole(Haystack *haystack, const Wanted *wanted, size_t from) {
    Letters value = wanted->letters;
    const Grams *grams = grams_of_width(haystack, smaller(value.count, WIDEST_GRAM));
    Places places = grams ? grams_rarest(grams, value, 0, value.count, false) : (Places){0};
    *wanted->steps -= (int64_t)value.count;
    for (size_t at = count_before(places, from + places.lead);
         at<places.count && * wanted->steps> 0; at++) {
        size_t start = places.items[at] - places.lead;
        size_t end = align_at(wanted, haystack->letters, start);
        if (end > 0) {
            return (Stretch){start, end};
        }
    }
    return (Stretch){0};
}

/* The part of a quotation that begins at `first`. */
static Wanted part_at(const Wanted *wanted, size_t first) {
    Letters value = wanted->letters;
    size_t end = first + 1;
    while (end < value.count && !(value.items[end].marks & MARK_ELLIPSIS)) {
        end++;
    }
    return wanted_make((Letters){value.items + first, end - first}, false, wanted->steps);
}

/* The start of the text that holds `position`, but no less than `floor`. */
static size_t start_of_text(Letters source, size_t position, size_t floor) {
    while (position > floor && source.items[position - 1].code != 0) {
        position--;
    }
    return position;
}

Stretch search_quotation(Haystack *haystack, const Wanted *wanted) {
    size_t count = wanted->letters.count;
    Stretch whole = {0};
    if (count < SHORTEST_QUOTATION || part_at(wanted, 0).letters.count == count) {
        return whole;
    }
    for (size_t first = 0; first < count;) {
        Wanted part = part_at(wanted, first);
        Stretch found = search_whole(haystack, &part, whole.end);
        if (found.end == 0) {
            return found;
        }
        size_t text =
            first == 0 ? whole.end : start_of_text(haystack->letters, found.start, whole.end);
        *wanted->steps -= first == 0 ? 0 : (int64_t)(found.start - text) / 16;
        if (text > whole.end) {
            /* This part is in a later text, so the quotation can begin no sooner than that. */
            whole.end = text;
            first = 0;
        } else {
            whole = (Stretch){first == 0 ? found.start : whole.start, found.end};
            first += part.letters.count;
        }
    }
    return whole;
}

/* How many letters agree when the value's letter `lead` is laid on `position`. */
static size_t likeness(Letters value, size_t lead, Letters source, size_t position) {
    size_t back = smaller(smaller(lead, position), LIKENESS_LETTERS / 2);
    size_t count = smaller(value.count - lead, source.count - position) + back;
    size_t same = 0;
    for (size_t at = 0; at < smaller(count, LIKENESS_LETTERS); at++) {
        same += value.items[lead - back + at].code == source.items[position - back + at].code;
    }
    return same;
}

/* The whole words that the value would cover there. */
static Stretch words_around(Letters value, size_t lead, Letters source, size_t position) {
    size_t start = start_of_text(source, position, position - smaller(lead, position));
    size_t end = position;
    while (end < position + value.count - lead && source.items[end].code != 0) {
        end++;
    }
    if (end == position) {
        return (Stretch){0};
    }
    for (size_t step = 0; step < LONGEST_WORD; step++) {
        start -= !(source.items[start].marks & MARK_EDGE);
        end += !(source.items[end].marks & MARK_EDGE);
    }
    return (Stretch){start, end};
}

/* Slips before the gram may have moved the value's start either way. */
static Stretch align_near(const Wanted *wanted, Letters source, size_t lead, size_t position) {
    size_t drift = smaller(wanted->slips, lead);
    size_t start = position - smaller(position, lead + drift);
    for (; start + lead <= position + drift && *wanted->steps > 0; start++) {
        size_t end = align_at(wanted, source, start);
        if (end > 0) {
            return (Stretch){start, end};
        }
    }
    return (Stretch){0};
}

Stretch search_loosely(Haystack *haystack, Wanted wanted, Stretch *nearest) {
    Letters value = wanted.letters;
    Letters source = haystack->letters;
    wanted.slips = wanted_most_slips(&wanted);
    const Grams *grams =
        grams_of_width(haystack, value.count < (size_t)2 * WIDEST_GRAM ? 2 : WIDEST_GRAM);
    size_t pieces = 2 * wanted.slips + 2;
    size_t best = smaller(value.count, LIKENESS_LETTERS / 2) / 2;
    *nearest = (Stretch){0};
    for (size_t piece = 0; grams && piece < pieces; piece++) {
        size_t length = value.count / pieces + 1;
        Places places = grams_rarest(grams, value, piece * length, (piece + 1) * length, true);
        for (size_t at = 0; at < smaller(places.count, MOST_LOOSE_PLACES); at++) {
            size_t position = places.items[at];
            Stretch found = wanted.slips > 0 ? align_near(&wanted, source, places.lead, position)
                                             : (Stretch){0};
            if (found.end > 0) {
                return found;
            }
            size_t same = likeness(value, places.lead, source, position);
            if (same > best) {
                best = same;
                *nearest = words_around(value, places.lead, source, position);
            }
        }
    }
    return (Stretch){0};
}
