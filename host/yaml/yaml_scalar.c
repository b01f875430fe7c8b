/* Recognises each type of scalar and respells it as JSON. No number passes through a double. */
#include "host/yaml/yaml_scalar.h"

#include "json/writer.h"

enum {
    MOST_RADIX_DIGITS = 256 /* Converting them takes quadratic time. */
};

typedef enum {
    SCALAR_NULL,
    SCALAR_BOOLEAN,
    SCALAR_INTEGER,
    SCALAR_FLOAT,
    SCALAR_NOT_FINITE,
    SCALAR_LONG_RADIX,
    SCALAR_STRING,
} ScalarType;

static const struct {
    const char *spellings[3];
    ScalarType type;
    const char *json;
} words[] = {
    {{"null", "Null", "NULL"}, SCALAR_NULL, "null"},
    {{"", "~", "~"}, SCALAR_NULL, "null"},
    {{"true", "True", "TRUE"}, SCALAR_BOOLEAN, "true"},
    {{"false", "False", "FALSE"}, SCALAR_BOOLEAN, "false"},
    {{".inf", ".Inf", ".INF"}, SCALAR_NOT_FINITE, ""},
    {{"+.inf", "+.Inf", "+.INF"}, SCALAR_NOT_FINITE, ""},
    {{"-.inf", "-.Inf", "-.INF"}, SCALAR_NOT_FINITE, ""},
    {{".nan", ".NaN", ".NAN"}, SCALAR_NOT_FINITE, ""},
};

static const struct {
    const char *tag;
    ScalarType type;
} tags[] = {
    {"!", SCALAR_STRING},
    {YAML_STANDARD_TAG("str"), SCALAR_STRING},
    {YAML_STANDARD_TAG("timestamp"), SCALAR_STRING},
    {YAML_STANDARD_TAG("binary"), SCALAR_STRING},
    {YAML_STANDARD_TAG("merge"), SCALAR_STRING},
    {YAML_STANDARD_TAG("null"), SCALAR_NULL},
    {YAML_STANDARD_TAG("bool"), SCALAR_BOOLEAN},
    {YAML_STANDARD_TAG("int"), SCALAR_INTEGER},
    {YAML_STANDARD_TAG("float"), SCALAR_FLOAT},
};

static bool take_one_of(Text *rest, const char *bytes) {
    if (rest->length == 0 ||
        text_find_byte(text_from_string(bytes), rest->bytes[0]) == TEXT_NOT_FOUND) {
        return false;
    }
    *rest = text_from(*rest, 1);
    return true;
}

static Text take_digits(Text *rest) {
    size_t count = 0;
    while (count < rest->length && ascii_is_digit(rest->bytes[count])) {
        count++;
    }
    Text digits = text_slice(*rest, 0, count);
    *rest = text_from(*rest, count);
    return digits;
}

static bool is_exponent(Text rest) {
    if (!take_one_of(&rest, "eE")) {
        return false;
    }
    take_one_of(&rest, "+-");
    return take_digits(&rest).length > 0 && rest.length == 0;
}

/* JSON has no plus sign or leading zero, and wants a digit on each side of the point. */
static ScalarType write_decimal(Buffer *out, Text content) {
    Text rest = content;
    take_one_of(&rest, "+-");
    Text whole = take_digits(&rest);
    bool has_point = take_one_of(&rest, ".");
    Text fraction = take_digits(&rest);
    if (whole.length + fraction.length == 0 || (rest.length > 0 && !is_exponent(rest))) {
        return SCALAR_STRING;
    }
    while (text_starts_with(whole, TEXT("0"))) {
        whole = text_from(whole, 1);
    }
    buffer_append_string(out, content.bytes[0] == '-' ? "-" : "");
    buffer_append(out, whole.length > 0 ? whole : TEXT("0"));
    if (has_point) {
        buffer_append_byte(out, '.');
        buffer_append(out, fraction.length > 0 ? fraction : TEXT("0"));
    }
    buffer_append(out, rest);
    return has_point || rest.length > 0 ? SCALAR_FLOAT : SCALAR_INTEGER;
}

static ScalarType write_in_radix(Buffer *out, Text digits, int radix) {
    for (size_t index = 0; index < digits.length; index++) {
        int value = ascii_hex_value(digits.bytes[index]);
        if (value < 0 || value >= radix) {
            return SCALAR_STRING;
        }
    }
    if (digits.length > MOST_RADIX_DIGITS) {
        return SCALAR_LONG_RADIX;
    }
    uint8_t decimal[2 * MOST_RADIX_DIGITS] = {0}; /* The lowest digit first. */
    size_t count = 1;
    for (size_t index = 0; index < digits.length; index++) {
        int carry = ascii_hex_value(digits.bytes[index]);
        size_t place = 0;
        for (; place < count || carry > 0; place++) {
            carry += decimal[place] * radix;
            decimal[place] = (uint8_t)(carry % 10);
            carry /= 10;
        }
        count = place;
    }
    while (count > 0) {
        buffer_append_byte(out, (char)('0' + decimal[--count]));
    }
    return SCALAR_INTEGER;
}

/* Writes nothing for a string. */
static ScalarType write_typed(Buffer *out, Text content) {
    for (size_t row = 0; row < COUNT_OF(words); row++) {
        for (size_t index = 0; index < COUNT_OF(words[row].spellings); index++) {
            if (text_is(content, words[row].spellings[index])) {
                buffer_append_string(out, words[row].json);
                return words[row].type;
            }
        }
    }
    bool is_hexadecimal = text_starts_with(content, TEXT("0x"));
    if (content.length > 2 && (is_hexadecimal || text_starts_with(content, TEXT("0o")))) {
        return write_in_radix(out, text_from(content, 2), is_hexadecimal ? 16 : 8);
    }
    return write_decimal(out, content);
}

static const ScalarType *type_of_tag(const char *tag) {
    for (size_t index = 0; index < COUNT_OF(tags); index++) {
        if (strcmp(tag, tags[index].tag) == 0) {
            return &tags[index].type;
        }
    }
    return NULL;
}

const char *yaml_write_scalar(Buffer *out, Text content, const char *tag, bool is_plain) {
    const ScalarType *wanted = tag ? type_of_tag(tag) : NULL;
    if (tag && !wanted) {
        return "this tag has no meaning in JSON";
    }
    bool is_string = wanted ? *wanted == SCALAR_STRING : !is_plain;
    ScalarType type = is_string ? SCALAR_STRING : write_typed(out, content);
    if (type == SCALAR_NOT_FINITE) {
        return "JSON has no infinity or NaN; put it in quotes if a string is meant";
    }
    if (type == SCALAR_LONG_RADIX) {
        return "this hexadecimal or octal number has too many digits";
    }
    if (wanted && *wanted != type && !(*wanted == SCALAR_FLOAT && type == SCALAR_INTEGER)) {
        return "the value doesn't fit its tag";
    }
    if (type == SCALAR_STRING) {
        json_write_string(out, content);
    }
    return NULL;
}
