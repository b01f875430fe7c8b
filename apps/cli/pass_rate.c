/* Reads a rate, and compares a fraction with it by long division. */
#include "cli/pass_rate.h"

enum {
    WHOLE = 100
};

static Text take_digits(Text *text) {
    size_t length = 0;
    while (length < text->length && ascii_is_digit(text->bytes[length])) {
        length++;
    }
    Text digits = text_slice(*text, 0, length);
    *text = text_from(*text, length);
    return digits;
}

/* Moves a digit, or with none left a zero, to the end of the percent. One too large stays so. */
static void shift_digit(PassRate *rate, Text *digits) {
    unsigned digit = 0;
    if (digits->length > 0) {
        digit = (unsigned)(digits->bytes[0] - '0');
        *digits = text_from(*digits, 1);
    }
    if (rate->percent <= WHOLE) {
        rate->percent = rate->percent * 10 + digit;
    }
}

bool pass_rate_parse(PassRate *rate, Text text) {
    *rate = (PassRate){.given = text};
    Text whole = take_digits(&text);
    if (text_starts_with(text, TEXT("."))) {
        text = text_from(text, 1);
        rate->fraction = take_digits(&text);
    }
    if (whole.length + rate->fraction.length == 0 || (text.length > 0 && !text_is(text, "%"))) {
        return false;
    }
    while (whole.length > 0) {
        shift_digit(rate, &whole);
    }
    if (text.length == 0) {
        shift_digit(rate, &rate->fraction);
        shift_digit(rate, &rate->fraction);
    }
    return pass_rate_is_met(rate, 1, 1);
}

bool pass_rate_is_met(const PassRate *rate, uint64_t passed, uint64_t total) {
    uint64_t reached = passed * WHOLE / total;
    uint64_t remainder = passed * WHOLE % total;
    uint64_t wanted = rate->percent;
    for (size_t index = 0; reached == wanted && index < rate->fraction.length; index++) {
        reached = remainder * 10 / total;
        remainder = remainder * 10 % total;
        wanted = (uint64_t)(rate->fraction.bytes[index] - '0');
    }
    return reached >= wanted;
}
