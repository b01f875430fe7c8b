/* Punycode (RFC 3492), for labels. */
#include "format/idna.h"
#include "text/unicode.h"

/* Section 5. */
enum {
    BASE = 36,
    MIN_THRESHOLD = 1,
    MAX_THRESHOLD = 26,
    SKEW = 38,
    DAMP = 700,
    INITIAL_BIAS = 72,
    FIRST_EXTENDED = 0x80,
};

/* No label needs a larger delta, and stopping here rules out overflow. */
#define MAX_DELTA ((UNICODE_LAST + 1) * (MAX_LABEL + 1))

static const char digits[] = "abcdefghijklmnopqrstuvwxyz0123456789";

static size_t adapt_bias(size_t delta, size_t count, bool is_first) {
    delta /= is_first ? DAMP : 2;
    delta += delta / count;
    size_t bias = 0;
    for (; delta > (BASE - MIN_THRESHOLD) * MAX_THRESHOLD / 2; bias += BASE) {
        delta /= BASE - MIN_THRESHOLD;
    }
    return bias + (BASE - MIN_THRESHOLD + 1) * delta / (delta + SKEW);
}

/* A digit below its threshold is the last of its number. */
static size_t threshold_at(size_t level, size_t bias) {
    if (level <= bias) {
        return MIN_THRESHOLD;
    }
    return level - bias < MAX_THRESHOLD ? level - bias : MAX_THRESHOLD;
}

static bool write_delta(Label *encoded, size_t delta, size_t bias) {
    for (size_t level = BASE; delta >= threshold_at(level, bias); level += BASE) {
        size_t threshold = threshold_at(level, bias);
        size_t digit = threshold + (delta - threshold) % (BASE - threshold);
        if (!label_append(encoded, (uint32_t)digits[digit])) {
            return false;
        }
        delta = (delta - threshold) / (BASE - threshold);
    }
    return label_append(encoded, (uint32_t)digits[delta]);
}

static bool read_delta(const Label *encoded, size_t *offset, size_t bias, size_t *delta) {
    uint64_t sum = 0;
    uint64_t weight = 1;
    for (size_t level = BASE; *offset < encoded->length; level += BASE) {
        size_t digit = text_find_byte((Text){digits, BASE}, (char)encoded->points[(*offset)++]);
        if (digit == TEXT_NOT_FOUND || sum + digit * weight > MAX_DELTA) {
            return false;
        }
        sum += digit * weight;
        size_t threshold = threshold_at(level, bias);
        if (digit < threshold) {
            *delta = (size_t)sum;
            return true;
        }
        weight *= BASE - threshold;
    }
    return false;
}

static uint32_t smallest_from(const Label *label, uint32_t floor) {
    uint32_t smallest = UNICODE_LAST;
    for (size_t index = 0; index < label->length; index++) {
        if (label->points[index] >= floor && label->points[index] < smallest) {
            smallest = label->points[index];
        }
    }
    return smallest;
}

bool punycode_encode(const Label *label, Label *encoded) {
    encoded->length = 0;
    for (size_t index = 0; index < label->length; index++) {
        if (label->points[index] < FIRST_EXTENDED) {
            encoded->points[encoded->length++] = label->points[index];
        }
    }
    size_t basic = encoded->length;
    if (basic > 0 && !label_append(encoded, '-')) {
        return false;
    }
    size_t done = basic;
    size_t delta = 0;
    size_t bias = INITIAL_BIAS;
    for (uint32_t point = FIRST_EXTENDED; done < label->length; point++, delta++) {
        uint32_t next = smallest_from(label, point);
        delta += (next - point) * (done + 1);
        point = next;
        for (size_t index = 0; index < label->length; index++) {
            if (label->points[index] < point) {
                delta++;
            } else if (label->points[index] == point) {
                if (!write_delta(encoded, delta, bias)) {
                    return false;
                }
                bias = adapt_bias(delta, done + 1, done == basic);
                delta = 0;
                done++;
            }
        }
    }
    return true;
}

bool punycode_decode(const Label *encoded, Label *label) {
    size_t basic = 0;
    for (size_t index = 0; index < encoded->length; index++) {
        if (encoded->points[index] == '-') {
            basic = index;
        }
    }
    *label = *encoded;
    label->length = basic;
    size_t point = FIRST_EXTENDED;
    size_t place = 0;
    size_t bias = INITIAL_BIAS;
    for (size_t offset = basic > 0 ? basic + 1 : 0; offset < encoded->length; place++) {
        size_t delta;
        if (!read_delta(encoded, &offset, bias, &delta) || !label_append(label, 0)) {
            return false;
        }
        bias = adapt_bias(delta, label->length, label->length == basic + 1);
        point += (place + delta) / label->length;
        place = (place + delta) % label->length;
        if (point > UNICODE_LAST) {
            return false;
        }
        memmove(&label->points[place + 1], &label->points[place],
                (label->length - 1 - place) * sizeof *label->points);
        label->points[place] = (uint32_t)point;
    }
    return true;
}
