/* For each line of input, a JSON number: the bits of the nearest double, and how that prints. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "text/double.h"

int main(void) {
    char line[4096];
    while (fgets(line, sizeof line, stdin)) {
        double value = double_parse(text_trim(text_from_string(line)));
        char room[DOUBLE_TEXT_BYTES];
        Text printed = isinf(value) ? TEXT("null") : (Text){room, double_print(value, room)};
        printf("%016" PRIx64 " %.*s\n", load_word(&value), TEXT_ARGUMENTS(printed));
    }
    return 0;
}
