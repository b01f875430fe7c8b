/* What IDNA needs of Unicode: the traits of code points, and the test for NFC (UAX #15). */
#include "base/compiler.h"
#include "format/idna.h"
#include "text/unicode.h"

typedef struct {
    uint32_t composite; /* The table ascends by this. */
    uint32_t first;
    uint32_t second;
} Composition;

#include "format/idna_tables.h"

enum {
    MAX_DECOMPOSITION = 4 /* Code points in the longest canonical decomposition. */
};

typedef struct {
    uint32_t points[MAX_LABEL * MAX_DECOMPOSITION];
    size_t length;
} Decomposed;

unsigned idna_traits(uint32_t point) {
    return unicode_run_value(trait_runs, COUNT_OF(trait_runs), point);
}

unsigned idna_combining_class(uint32_t point) {
    return unicode_run_value(combining_class_runs, COUNT_OF(combining_class_runs), point);
}

static const Composition *find_parts(uint32_t composite) {
    size_t low = 0;
    size_t high = COUNT_OF(compositions);
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (compositions[middle].composite <= composite) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return compositions[low].composite == composite ? &compositions[low] : NULL;
}

/* 0 if there is none. */
static uint32_t find_composite(uint32_t first, uint32_t second) {
    if (!(idna_traits(second) & IDNA_MAY_COMPOSE)) {
        return 0;
    }
    for (size_t index = 0; index < COUNT_OF(compositions); index++) {
        if (compositions[index].first == first && compositions[index].second == second) {
            return compositions[index].composite;
        }
    }
    return 0;
}

/* Keeps marks in canonical order. Hangul syllables stay whole, as no label may hold a jamo. */
static void append_decomposed(Decomposed *text, uint32_t point) {
    const Composition *parts = find_parts(point);
    if (parts) {
        append_decomposed(text, parts->first);
        append_decomposed(text, parts->second);
        return;
    }
    unsigned rank = idna_combining_class(point);
    size_t place = text->length++;
    while (rank > 0 && place > 0 && idna_combining_class(text->points[place - 1]) > rank) {
        text->points[place] = text->points[place - 1];
        place--;
    }
    text->points[place] = point;
}

static void compose(Decomposed *text) {
    size_t kept = 0;
    uint32_t *starter = NULL;
    for (size_t index = 0; index < text->length; index++) {
        uint32_t point = text->points[index];
        unsigned rank = idna_combining_class(point);
        bool reaches_starter = starter && (starter == &text->points[kept - 1] ||
                                           idna_combining_class(text->points[kept - 1]) < rank);
        uint32_t composite = reaches_starter ? find_composite(*starter, point) : 0;
        if (composite) {
            *starter = composite;
            continue;
        }
        if (rank == 0) {
            starter = &text->points[kept];
        }
        text->points[kept++] = point;
    }
    text->length = kept;
}

bool idna_is_normalized(const Label *label) {
    Decomposed text = {.length = 0};
    for (size_t index = 0; index < label->length; index++) {
        append_decomposed(&text, label->points[index]);
    }
    compose(&text);
    return text.length == label->length &&
           memcmp(text.points, label->points, text.length * sizeof *text.points) == 0;
}
