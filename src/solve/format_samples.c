/* The table of samples for the formats. */
#include "solve/format_samples.h"

enum {
    LABEL_LENGTH = 50, /* Within the 63 that a host name's label may have. */
    MOST_MISSES = 2
};

typedef struct {
    const char *format;
    const char *varied; /* Each '#' takes a digit of the variant. */
    /* A string of any length is `head`, then `filler` repeated, then `tail`. */
    const char *head;
    char filler;
    const char *tail;
    const char *misses[MOST_MISSES];
} FormatSamples;

/* clang-format off */
static const FormatSamples table[] = {
    {"date-time", "2###-04-09T08:15:00Z", "2027-04-09T08:15:00.", '0', "Z",
     {"2027-02-30T08:15:00Z", "2027-04-09T25:15:00.000Z"}},
    {"date", "2###-04-09", NULL, 0, NULL, {"2027-02-30"}},
    {"time", "0#:1#:0#Z", "08:15:00.", '0', "Z", {"25:15:00Z"}},
    {"duration", "P1###D", "P", '1', "D", {"P1DT", "1D"}},
    {"email", "name####@example.com", "a@", 'a', ".io", {"name.example.com", "name@@example.com"}},
    {"idn-email", "name####@example.com", "a@", 'a', ".io", {"name.example.com"}},
    {"hostname", "host####.example.com", "", 'a', "", {"-example.com", "a_b!"}},
    {"idn-hostname", "host####.example.com", "", 'a', "", {"-example.com"}},
    {"ipv4", "10.#.#.#", "10.0.0.", '1', "", {"192.0.2.256", "192.0.2"}},
    {"ipv6", "2001:db8::####", "::", '1', "", {"2001:db8::1::2"}},
    {"uri", "https://example.com/####", "https://a.io/", 'a', "",
     {"example.com/a", "https://example.com/a b"}},
    {"iri", "https://example.com/####", "https://a.io/", 'a', "",
     {"example.com/a", "https://example.com/a b"}},
    {"uri-reference", "/a/####", "", 'a', "", {"/a b", "https://example.com/a b"}},
    {"iri-reference", "/a/####", "", 'a', "", {"/a b"}},
    {"uri-template", "/items/####/{id}", "", 'a', "", {"/items/{id"}},
    {"uuid", "3f2b8c1e-7a4d-4e9b-a5c6-0d1e2f3a####", NULL, 0, NULL,
     {"3f2b8c1e-7a4d-4e9b-a5c6-0d1e2f3a4b5g"}},
    {"json-pointer", "/items/a####", "/", 'a', "", {"items/0"}},
    {"relative-json-pointer", "1/name####", "0/", 'a', "", {"/name"}},
    {"regex", "^a####$", "", 'a', "", {"^[a-z+$"}},
};
/* clang-format on */

static const FormatSamples *find_samples(const Format *format) {
    for (size_t index = 0; index < COUNT_OF(table); index++) {
        if (strcmp(table[index].format, format->name) == 0) {
            return &table[index];
        }
    }
    return NULL;
}

static bool has_length(const char *string, CountRange length) {
    return strlen(string) >= length.least && strlen(string) <= length.most;
}

static void append_varied(Buffer *out, const char *varied, uint32_t variant) {
    for (; *varied; varied++) {
        if (*varied == '#') {
            buffer_append_byte(out, (char)('0' + variant % 10));
            variant /= 10;
        } else {
            buffer_append_byte(out, *varied);
        }
    }
}

static bool append_stretched(Buffer *out, const FormatSamples *samples, CountRange length) {
    size_t fixed = strlen(samples->head) + strlen(samples->tail);
    size_t fill = length.least > fixed ? length.least - fixed : 1;
    if (fixed + fill > length.most) {
        return false;
    }
    buffer_append_string(out, samples->head);
    for (size_t place = 1; place <= fill; place++) {
        bool ends_label = samples->filler == 'a' && place % LABEL_LENGTH == 0 && place < fill;
        buffer_append_byte(out, (char)(ends_label ? '.' : samples->filler));
    }
    buffer_append_string(out, samples->tail);
    return true;
}

bool format_sample(const Format *format, CountRange length, uint32_t variant, Buffer *out) {
    const FormatSamples *samples = find_samples(format);
    if (samples && variant > 0 && has_length(samples->varied, length)) {
        append_varied(out, samples->varied, variant);
        return true;
    }
    if (has_length(format->example, length)) {
        buffer_append_string(out, format->example);
        return true;
    }
    return samples && samples->head && append_stretched(out, samples, length);
}

Text format_near_miss(const Format *format, uint32_t index) {
    const FormatSamples *samples = find_samples(format);
    return samples && index < MOST_MISSES ? text_from_string(samples->misses[index]) : NO_TEXT;
}
