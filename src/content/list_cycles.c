/* The signal uniform_list, for a list in which no item has a majority but a few items repeat in a
 * cycle: A B C A B C. */
#include "content/scanner.h"

#include "json/equal.h"

enum {
    LONGEST_CYCLE = 8
};

/* Returns the distance, 2 or more, from the last item back to the nearest equal one; 0 if there is
 * none within LONGEST_CYCLE. */
static size_t find_period(Buffer *scratch, const JsonValue *list) {
    const JsonValue *recent[LONGEST_CYCLE + 1] = {NULL};
    size_t count = 0;
    JSON_EACH_ITEM(item, list) {
        recent[count++ % COUNT_OF(recent)] = item;
    }
    const JsonValue *last = recent[(count - 1) % COUNT_OF(recent)];
    for (size_t period = 2; period <= LONGEST_CYCLE && 2 * period < count; period++) {
        if (json_equal(last, recent[(count - 1 - period) % COUNT_OF(recent)], scratch)) {
            return period;
        }
    }
    return 0;
}

Cycle lists_find_cycle(Buffer *scratch, const JsonValue *list) {
    Cycle cycle = {.period = find_period(scratch, list)};
    const JsonValue *earlier = list + 1;
    const JsonValue *item = cycle.period > 0 ? json_item(list, cycle.period) : json_next(list);
    for (; item != json_next(list); item = json_next(item), earlier = json_next(earlier)) {
        if (json_equal(earlier, item, scratch)) {
            cycle.repeats++;
            cycle.item = item;
        }
    }
    return cycle;
}
