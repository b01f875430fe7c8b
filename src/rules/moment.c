/* Reads and compares dates and times. */
#include "rules/moment.h"

#include "format/cursor.h"
#include "format/grammars.h"

enum {
    DATE_LENGTH = sizeof "2024-03-09" - 1,
    MINUTES_A_DAY = 24 * 60
};

static int pair_at(Text text, size_t offset) {
    return (text.bytes[offset] - '0') * 10 + (text.bytes[offset + 1] - '0');
}

/* Years start in March here, so that a leap day is their last. Adding one whole cycle of 400 years
 * keeps them positive. */
static int64_t day_of(Text date) {
    int month = pair_at(date, 5);
    int year = pair_at(date, 0) * 100 + pair_at(date, 2) + 400 - (month < 3);
    int before_month = (153 * ((month + 9) % 12) + 2) / 5;
    return year * 365 + year / 4 - year / 100 + year / 400 + before_month + pair_at(date, 8);
}

static bool take_seconds(Text *rest, Moment *moment) {
    if (!take_pair(rest, 60, &moment->second)) {
        return false;
    }
    if (!take(rest, '.')) {
        return true;
    }
    Text digits = *rest;
    size_t count = take_while(rest, ascii_is_digit);
    moment->fraction = text_slice(digits, 0, count);
    while (text_ends_with(moment->fraction, TEXT("0"))) {
        moment->fraction.length--;
    }
    return count > 0;
}

static bool take_offset(Text *rest, Moment *moment) {
    moment->has_offset = true;
    if (take(rest, 'Z') || take(rest, 'z')) {
        return true;
    }
    bool is_west = take(rest, '-');
    int hour, minute;
    if (!(is_west || take(rest, '+')) || !take_pair(rest, 23, &hour)) {
        return false;
    }
    take(rest, ':');
    if (!take_pair(rest, 59, &minute)) {
        return false;
    }
    moment->minute += (int64_t)(is_west ? 1 : -1) * (hour * 60 + minute);
    return true;
}

bool moment_read(Text text, Moment *moment) {
    *moment = (Moment){.fraction = TEXT("")};
    if (text.length >= DATE_LENGTH && format_is_date(text_slice(text, 0, DATE_LENGTH), NULL)) {
        moment->has_date = true;
        moment->day = day_of(text);
        advance(&text, DATE_LENGTH);
        if (!take(&text, 'T') && !take(&text, 't') && !take(&text, ' ')) {
            return text.length == 0;
        }
    }
    int hour, minute;
    if (!take_pair(&text, 23, &hour) || !take(&text, ':') || !take_pair(&text, 59, &minute) ||
        (take(&text, ':') && !take_seconds(&text, moment))) {
        return false;
    }
    moment->has_time = true;
    moment->minute = hour * 60 + minute;
    return text.length == 0 || (take_offset(&text, moment) && text.length == 0);
}

bool moment_compare(const Moment *left, const Moment *right, int *order) {
    bool have_times = left->has_time && right->has_time;
    if (left->has_date != right->has_date ||
        (have_times && left->has_offset != right->has_offset)) {
        return false;
    }
    int64_t gap = left->day - right->day;
    if (have_times) {
        gap = gap * MINUTES_A_DAY + left->minute - right->minute;
        gap = gap ? gap : left->second - right->second;
        gap = gap ? gap : text_compare(left->fraction, right->fraction);
    }
    *order = (gap > 0) - (gap < 0);
    return true;
}
