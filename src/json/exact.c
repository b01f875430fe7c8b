/* Writes a value so that only equal values are spelt alike. */
#include "json/exact.h"

#include "text/decimal_parts.h"
#include "json/name_order.h"
#include "json/writer.h"

enum {
    MOST_EXPONENT_DIGITS = 15 /* Up to this length, decimal_scale is exact. */
};

static void write_number(Buffer *out, Text number) {
    DecimalParts parts = decimal_split(number);
    while (text_starts_with(parts.exponent, TEXT("0"))) {
        parts.exponent = text_from(parts.exponent, 1);
    }
    if (parts.sign == 0 || parts.exponent.length > MOST_EXPONENT_DIGITS) {
        buffer_append(out, parts.sign == 0 ? TEXT("0") : number);
        return;
    }
    buffer_append_string(out, parts.sign < 0 ? "-0." : "0.");
    for (size_t offset = 0; offset < parts.digits.length; offset++) {
        if (parts.digits.bytes[offset] != '.') {
            buffer_append_byte(out, parts.digits.bytes[offset]);
        }
    }
    buffer_format(out, "e%lld", (long long)decimal_scale(&parts));
}

static void write_members(Buffer *out, const JsonValue *object, Buffer *names) {
    size_t base = names->length;
    out->failed |= !json_push_sorted_names(names, object);
    while (!out->failed && names->length > base) {
        names->length -= sizeof(const void *);
        const JsonValue *name =
            BUFFER_ITEMS(names, const void *)[BUFFER_COUNT(names, const void *)];
        json_write_comma(out);
        json_write_value(out, name);
        buffer_append_byte(out, ':');
        json_write_exact(out, json_value_of(name), names);
    }
}

void json_write_exact(Buffer *out, const JsonValue *value, Buffer *scratch) {
    if (json_is(value, JSON_NUMBER)) {
        write_number(out, json_text(value));
    } else if (json_is(value, JSON_ARRAY)) {
        buffer_append_byte(out, '[');
        JSON_EACH_ITEM(item, value) {
            json_write_comma(out);
            json_write_exact(out, item, scratch);
        }
        buffer_append_byte(out, ']');
    } else if (json_is(value, JSON_OBJECT)) {
        buffer_append_byte(out, '{');
        write_members(out, value, scratch);
        buffer_append_byte(out, '}');
    } else {
        json_write_value(out, value);
    }
}

bool json_hash_exact(const JsonValue *value, Buffer *text, Buffer *scratch,
                     uint8_t digest[SHA256_BYTES]) {
    buffer_clear(text);
    buffer_clear(scratch);
    json_write_exact(text, value, scratch);
    sha256_of(buffer_text(text), cpu_features(), digest);
    return !text->failed;
}
