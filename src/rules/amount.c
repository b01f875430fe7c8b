/* Long addition and multiplication, one decimal digit at a time. Zeros at the low end are kept, so
 * that 100.20 and 18.20 sum to 118.40. */
#include "rules/amount.h"

enum {
    LARGEST_EXPONENT = 1000000,
    MOST_ZEROS_KEPT = 20
};

/* The power of ten just above the highest digit. */
static int top_of(const Amount *amount) {
    return amount->exponent + amount->count;
}

static int digit_at(const Amount *amount, int power) {
    bool is_held = power >= amount->exponent && power < top_of(amount);
    return is_held ? amount->digits[power - amount->exponent] : 0;
}

/* Drops leading zeros, and returns whether the exponent is in range. */
static bool settle(Amount *amount) {
    while (amount->count > 0 && amount->digits[amount->count - 1] == 0) {
        amount->count--;
    }
    amount->is_negative &= amount->count > 0;
    return amount->exponent > -LARGEST_EXPONENT && amount->exponent < LARGEST_EXPONENT;
}

/* Takes an optional sign, and returns whether it is a minus. */
static bool take_sign(Text *text) {
    bool is_minus = text_starts_with(*text, TEXT("-"));
    *text = text_from(*text, is_minus || text_starts_with(*text, TEXT("+")) ? 1 : 0);
    return is_minus;
}

static bool read_exponent(Text text, int *exponent) {
    bool is_negative = take_sign(&text);
    int size = 0;
    for (size_t offset = 0; offset < text.length; offset++) {
        if (!ascii_is_digit(text.bytes[offset]) || size >= LARGEST_EXPONENT) {
            return false;
        }
        size = size * 10 + (text.bytes[offset] - '0');
    }
    *exponent = is_negative ? -size : size;
    return text.length > 0;
}

bool amount_read(const JsonValue *value, Amount *amount) {
    if (!json_is(value, JSON_NUMBER | JSON_STRING)) {
        return false;
    }
    Text text = json_text(value);
    *amount = (Amount){.is_negative = take_sign(&text)};
    size_t end = 0;
    while (end < text.length && ascii_to_lower(text.bytes[end]) != 'e') {
        end++;
    }
    if (end < text.length && !read_exponent(text_from(text, end + 1), &amount->exponent)) {
        return false;
    }
    for (bool has_point = false; end > 0; end--) {
        char byte = text.bytes[end - 1];
        if (byte == '.' && !has_point) {
            has_point = true;
            amount->exponent -= amount->count;
        } else if (ascii_is_digit(byte) && amount->count < AMOUNT_DIGITS) {
            amount->digits[amount->count++] = (uint8_t)(byte - '0');
        } else {
            return false;
        }
    }
    return amount->count > 0 && settle(amount);
}

Amount amount_from_count(size_t count) {
    Amount amount = {0};
    for (; count > 0; count /= 10) {
        amount.digits[amount.count++] = (uint8_t)(count % 10);
    }
    return amount;
}

int amount_compare_sizes(const Amount *left, const Amount *right) {
    if (left->count == 0 || right->count == 0) {
        return left->count - right->count;
    }
    int order = top_of(left) - top_of(right);
    int low = left->exponent < right->exponent ? left->exponent : right->exponent;
    for (int power = top_of(left) - 1; order == 0 && power >= low; power--) {
        order = digit_at(left, power) - digit_at(right, power);
    }
    return order;
}

int amount_compare(const Amount *left, const Amount *right) {
    int sign = left->is_negative ? -1 : 1;
    return left->is_negative == right->is_negative ? sign * amount_compare_sizes(left, right)
                                                   : sign;
}

bool amount_add(Amount *sum, const Amount *term, bool subtracts) {
    bool is_term_negative = term->is_negative != subtracts;
    if (term->count == 0) {
        return true;
    }
    bool is_term_larger = amount_compare_sizes(term, sum) > 0;
    const Amount *large = is_term_larger ? term : sum;
    const Amount *small = is_term_larger ? sum : term;
    bool is_finer = small->count > 0 && small->exponent < large->exponent;
    Amount result = {.is_negative = is_term_larger ? is_term_negative : sum->is_negative,
                     .exponent = is_finer ? small->exponent : large->exponent};
    result.count = top_of(large) + 1 - result.exponent;
    if (result.count > AMOUNT_DIGITS) {
        return false;
    }
    int direction = is_term_negative == sum->is_negative ? 1 : -1;
    for (int place = 0, carry = 0; place < result.count; place++) {
        int power = result.exponent + place;
        int column = digit_at(large, power) + direction * digit_at(small, power) + carry;
        carry = column < 0 ? -1 : column / 10;
        result.digits[place] = (uint8_t)(column - carry * 10);
    }
    *sum = result;
    return settle(sum);
}

/* Many factors such as 1.00 would otherwise fill an amount with zeros. */
static void drop_spare_zeros(Amount *amount) {
    int zeros = 0;
    while (zeros < amount->count && amount->digits[zeros] == 0) {
        zeros++;
    }
    if (zeros > MOST_ZEROS_KEPT) {
        amount->count -= zeros;
        amount->exponent += zeros;
        memmove(amount->digits, amount->digits + zeros, (size_t)amount->count);
    }
}

bool amount_multiply(Amount *product, const Amount *factor) {
    Amount result = {.is_negative = product->is_negative != factor->is_negative,
                     .count = product->count + factor->count,
                     .exponent = product->exponent + factor->exponent};
    if (result.count > AMOUNT_DIGITS) {
        return false;
    }
    for (int row = 0; row < factor->count; row++) {
        int carry = 0;
        for (int place = 0; place < product->count; place++) {
            carry += result.digits[row + place] + product->digits[place] * factor->digits[row];
            result.digits[row + place] = (uint8_t)(carry % 10);
            carry /= 10;
        }
        result.digits[row + product->count] = (uint8_t)carry;
    }
    *product = result;
    drop_spare_zeros(product);
    return settle(product);
}

void amount_write(Buffer *out, const Amount *amount) {
    if (amount->count == 0) {
        buffer_append_byte(out, '0');
        return;
    }
    bool is_plain = amount->exponent <= MOST_ZEROS_KEPT && top_of(amount) >= -MOST_ZEROS_KEPT;
    int shift = is_plain ? 0 : amount->exponent;
    int top = top_of(amount) - shift;
    int low = amount->exponent - shift;
    buffer_append_string(out, amount->is_negative ? "-" : "");
    for (int power = top > 0 ? top - 1 : 0; power >= 0 || power >= low; power--) {
        buffer_append_string(out, power == -1 ? "." : "");
        buffer_append_byte(out, (char)('0' + digit_at(amount, power + shift)));
    }
    if (!is_plain) {
        buffer_format(out, "e%d", shift);
    }
}
