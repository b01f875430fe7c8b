/* Sorts the source's positions by the hash of their gram, with a counting sort. */
#include "ground/grams.h"

enum {
    MOST_BUCKETS = 1 << 18
};

static size_t bucket_of(const Grams *grams, const Letter *letters) {
    uint64_t hash = 0;
    for (size_t at = 0; at < grams->width; at++) {
        hash = (hash + letters[at].code) * 0x9E3779B97F4A7C15u;
    }
    return (size_t)(hash >> 40) & (grams->buckets - 1);
}

bool grams_build(Grams *grams, Letters source, size_t width) {
    size_t count = source.count < width ? 0 : source.count - width + 1;
    grams->width = width;
    grams->buckets = 16;
    while (grams->buckets < count && grams->buckets < MOST_BUCKETS) {
        grams->buckets *= 2;
    }
    buffer_clear(&grams->memory);
    uint32_t *starts = buffer_extend(&grams->memory, (grams->buckets + 1 + count) * sizeof *starts);
    if (!starts) {
        return false;
    }
    uint32_t *places = starts + grams->buckets + 1;
    memset(starts, 0, (grams->buckets + 1) * sizeof *starts);
    for (size_t at = 0; at < count; at++) {
        starts[bucket_of(grams, source.items + at)]++;
    }
    for (size_t bucket = 0; bucket < grams->buckets; bucket++) {
        starts[bucket + 1] += starts[bucket];
    }
    for (size_t at = count; at-- > 0;) {
        places[--starts[bucket_of(grams, source.items + at)]] = (uint32_t)at;
    }
    return true;
}

Places grams_rarest(const Grams *grams, Letters value, size_t first, size_t end, bool must_occur) {
    const uint32_t *starts = BUFFER_ITEMS(&grams->memory, uint32_t);
    Places rarest = {0};
    for (size_t at = first; at < end && at + grams->width <= value.count; at++) {
        size_t bucket = bucket_of(grams, value.items + at);
        size_t count = starts[bucket + 1] - starts[bucket];
        if ((count > 0 || !must_occur) && (!rarest.items || count < rarest.count)) {
            rarest = (Places){starts + grams->buckets + 1 + starts[bucket], count, at};
        }
    }
    return rarest;
}
