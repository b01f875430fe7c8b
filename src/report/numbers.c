/* Writes the members of a report that are no whole numbers. */
#include "report/numbers.h"

#include "text/double.h"
#include "json/writer.h"

void report_double_member(Buffer *out, const char *name, double number) {
    char digits[DOUBLE_TEXT_BYTES];
    json_write_name(out, name);
    buffer_append(out, (Text){digits, double_print(number, digits)});
}

void report_ratio_member(Buffer *out, const char *name, uint64_t count, uint64_t total) {
    if (total == 0) {
        json_write_value_member(out, name, NULL);
    } else {
        report_double_member(out, name, (double)count / (double)total);
    }
}
