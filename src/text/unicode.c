/* Look-ups in the generated Unicode tables. */
#include "text/unicode.h"

#include "base/compiler.h"

/* Names are inline and data is found by offset, so that the tables need no relocation. */
typedef struct {
    char name[32];   /* "Emoji", "gc=Lu", "sc=Greek" or "scx=Greek"; the rows are sorted by it. */
    uint16_t offset; /* In property_edges: distances between edges, seven bits a byte. */
    uint16_t range_count;
} PropertyRow;

#include "text/unicode_tables.h"

uint8_t unicode_run_value(const uint32_t *runs, size_t count, uint32_t code_point) {
    while (count > 1) {
        size_t half = count / 2;
        runs += runs[half] >> 8 <= code_point ? half : 0;
        count -= half;
    }
    return (uint8_t)*runs;
}

UnicodeCategory unicode_category(uint32_t code_point) {
    return (UnicodeCategory)unicode_run_value(category_runs, COUNT_OF(category_runs), code_point);
}

bool unicode_is_mark(uint32_t code_point) {
    if (code_point < 0x80) {
        return false;
    }
    UnicodeCategory category = unicode_category(code_point);
    return category >= UNICODE_MN && category <= UNICODE_ME;
}

bool unicode_is_space(uint32_t code_point) {
    if (code_point <= 0x85) {
        return code_point == ' ' || (code_point >= '\t' && code_point <= '\r') ||
               code_point == 0x85;
    }
    UnicodeCategory category = unicode_category(code_point);
    return category >= UNICODE_ZS && category <= UNICODE_ZP;
}

const char *unicode_script(uint32_t code_point) {
    return script_codes[unicode_run_value(script_runs, COUNT_OF(script_runs), code_point)];
}

bool unicode_script_is(uint32_t code_point, const char *code) {
    return strcmp(unicode_script(code_point), code) == 0;
}

uint32_t unicode_fold(uint32_t code_point) {
    if (code_point < 0x80) {
        return (uint32_t)ascii_to_lower((char)code_point);
    }
    const UnicodeFold *fold = folds;
    size_t count = COUNT_OF(folds);
    while (count > 1) {
        size_t half = count / 2;
        fold += fold[half].from <= code_point ? half : 0;
        count -= half;
    }
    return fold->from == code_point ? fold->to : code_point;
}

const UnicodeFold *unicode_folds(size_t *count) {
    *count = COUNT_OF(folds);
    return folds;
}

static bool find_row(const char *prefix, Text value, UnicodeProperty *property) {
    char name[sizeof property_rows[0].name] = {0};
    size_t prefix_length = strlen(prefix);
    if (value.length == 0 || value.length >= sizeof name - prefix_length ||
        text_find_byte(value, '\0') != TEXT_NOT_FOUND) {
        return false;
    }
    memcpy(name, prefix, prefix_length);
    memcpy(name + prefix_length, value.bytes, value.length);

    const PropertyRow *row = property_rows;
    size_t count = COUNT_OF(property_rows);
    while (count > 1) {
        size_t half = count / 2;
        row += strcmp(row[half].name, name) <= 0 ? half : 0;
        count -= half;
    }
    *property = (UnicodeProperty){property_edges + row->offset, row->range_count, 0};
    return strcmp(row->name, name) == 0;
}

bool unicode_find_property(Text name, UnicodeProperty *property) {
    static const struct {
        char spelling[20];
        char prefix[5];
    } keys[] = {
        {"General_Category=", "gc="},   {"gc=", "gc="},   {"Script=", "sc="}, {"sc=", "sc="},
        {"Script_Extensions=", "scx="}, {"scx=", "scx="},
    };
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        Text spelling = text_from_string(keys[index].spelling);
        if (text_starts_with(name, spelling)) {
            return find_row(keys[index].prefix, text_from(name, spelling.length), property);
        }
    }
    return find_row("gc=", name, property) || find_row("", name, property);
}

static uint32_t next_edge(UnicodeProperty *property) {
    for (unsigned shift = 0;; shift += 7) {
        uint32_t byte = *property->edges++;
        property->position += (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return property->position;
        }
    }
}

bool unicode_next_range(UnicodeProperty *property, UnicodeRange *range) {
    if (property->remaining == 0) {
        return false;
    }
    property->remaining--;
    range->first = next_edge(property);
    range->last = next_edge(property) - 1;
    return true;
}
