/* Lines are counted as they are delivered, so the threads can't change which are shown. */
#include "cli/listing.h"

#include "cli/console.h"
#include "report/terminal.h"

bool listing_is_capped(const Settings *settings) {
    const ReportOptions *report = &settings->report;
    bool wants_more = report->is_verbose || report->with_value || report->with_feedback ||
                      settings->reading.wants_spans;
    return !wants_more && !settings->is_json && !settings->is_quiet && !settings->is_live;
}

bool listing_collect(void *context, Text lines) {
    Listing *listing = context;
    size_t shown = 0;
    size_t length;
    for (size_t offset = 0;
         (length = text_find_byte(text_from(lines, offset), '\n')) != TEXT_NOT_FOUND;) {
        offset += length + 1;
        shown = ++listing->count <= MOST_LISTED ? offset : shown;
    }
    Buffer out = buffer_make(&system_allocator);
    buffer_append(&out, text_slice(lines, 0, shown));
    if (listing->goes_to_errors) {
        console_write_errors(&out);
    }
    bool is_written = console_write(&out);
    buffer_free(&out);
    return is_written;
}

void listing_write_rest(Buffer *out, uint64_t count, const char *noun) {
    if (count > MOST_LISTED) {
        unsigned long long rest = count - MOST_LISTED;
        buffer_format(out, "%llu more %s%s not shown; -v shows all\n", rest, noun,
                      rest == 1 ? " is" : "s are");
    }
}

/* The pointer is made of a record's names, and people will paste it into a shell. */
static void write_for_shell(Buffer *out, Text word) {
    bool is_plain = true;
    for (size_t index = 0; index < word.length; index++) {
        char byte = word.bytes[index];
        is_plain &= ascii_is_alphanumeric(byte) || (byte && strchr("/_-.", byte));
    }
    buffer_append_string(out, is_plain ? "" : "'");
    for (size_t index = 0; index < word.length; index++) {
        Text byte = text_slice(word, index, index + 1);
        buffer_append(out, text_is(byte, "'") ? TEXT("'\\''") : byte);
    }
    buffer_append_string(out, is_plain ? "" : "'");
}

void listing_write_hint(Buffer *out, const AtHint *hint, const Settings *settings,
                        const Contract *contract, Job job) {
    Buffer pointer = buffer_make(&system_allocator);
    if (!settings->is_live && at_hint_find(hint, contract, job, settings->reading, &pointer)) {
        size_t start = out->length;
        buffer_append_string(out, hint->count == 1
                                      ? "The record fails, but a part of it fits"
                                      : "The first records fail alike, but a part of them fits");
        buffer_append_string(out, "; if that is the output, give --at ");
        write_for_shell(out, buffer_text(&pointer));
        terminal_escape_from(out, start);
        buffer_append_byte(out, '\n');
    }
    buffer_free(&pointer);
}
