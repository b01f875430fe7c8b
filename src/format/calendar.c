/* Dates, times and durations (RFC 3339, section 5.6 and appendix A). */
#include "format/cursor.h"
#include "format/grammars.h"

enum {
    MINUTES_A_DAY = 24 * 60
};

static int days_in_month(int year, int month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && is_leap);
}

static bool take_date(Text *rest) {
    int century, year, month, day;
    return take_pair(rest, 99, &century) && take_pair(rest, 99, &year) && take(rest, '-') &&
           take_pair(rest, 12, &month) && month > 0 && take(rest, '-') &&
           take_pair(rest, days_in_month(century * 100 + year, month), &day) && day > 0;
}

/* Takes "hh:mm", as minutes. */
static bool take_clock(Text *rest, int *minutes) {
    int hour, minute;
    if (!take_pair(rest, 23, &hour) || !take(rest, ':') || !take_pair(rest, 59, &minute)) {
        return false;
    }
    *minutes = hour * 60 + minute;
    return true;
}

static bool take_offset(Text *rest, int *minutes) {
    *minutes = 0;
    if (take(rest, '-')) {
        bool is_valid = take_clock(rest, minutes);
        *minutes = -*minutes;
        return is_valid;
    }
    return take(rest, '+') ? take_clock(rest, minutes) : take(rest, 'Z') || take(rest, 'z');
}

bool format_is_date(Text text, Arena *scratch) {
    (void)scratch;
    return take_date(&text) && text.length == 0;
}

bool format_is_time(Text text, Arena *scratch) {
    (void)scratch;
    int minutes, second, offset;
    if (!take_clock(&text, &minutes) || !take(&text, ':') || !take_pair(&text, 60, &second)) {
        return false;
    }
    if (take(&text, '.') && take_while(&text, ascii_is_digit) == 0) {
        return false;
    }
    if (!take_offset(&text, &offset) || text.length > 0) {
        return false;
    }
    /* A leap second ends the last minute of a day in UTC. */
    return second < 60 || (minutes - offset + MINUTES_A_DAY) % MINUTES_A_DAY == MINUTES_A_DAY - 1;
}

bool format_is_date_time(Text text, Arena *scratch) {
    return take_date(&text) && (take(&text, 'T') || take(&text, 't')) &&
           format_is_time(text, scratch);
}

/* Takes one or more numbers, whose units follow each other in `units` without a gap. */
static bool take_amounts(Text *rest, Text units) {
    if (take_while(rest, ascii_is_digit) == 0) {
        return false;
    }
    size_t unit = text_find_byte(units, peek(*rest));
    do {
        if (unit >= units.length || !take(rest, units.bytes[unit++])) {
            return false;
        }
    } while (take_while(rest, ascii_is_digit) > 0);
    return true;
}

bool format_is_duration(Text text, Arena *scratch) {
    (void)scratch;
    if (!take(&text, 'P')) {
        return false;
    }
    if (text_ends_with(text, TEXT("W"))) {
        return take_amounts(&text, TEXT("W")) && text.length == 0;
    }
    if (peek(text) != 'T' && !take_amounts(&text, TEXT("YMD"))) {
        return false;
    }
    if (take(&text, 'T') && !take_amounts(&text, TEXT("HMS"))) {
        return false;
    }
    return text.length == 0;
}
