/* Draws the progress bar as the console's status line. */
#include "cli/progress.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "batch/input_format.h"
#include "cli/console.h"
#include "host/files/source.h"

enum {
    LONG_WORK_MILLISECONDS = 1000,
    REDRAW_MILLISECONDS = 100,
    BAR_CELLS = 20,
    USUAL_COLUMNS = 80,
};

static uint64_t milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static bool is_typed_in(const InputOptions *inputs) {
    return strcmp(inputs->paths[0], "-") == 0 && is_terminal(STDIN_FILENO);
}

Progress progress_begin(const InputOptions *inputs, bool is_quiet) {
    const char *terminal = getenv("TERM");
    bool is_dumb = terminal && strcmp(terminal, "dumb") == 0;
    uint64_t now = milliseconds_now();
    return (Progress){
        .inputs = inputs,
        .is_wanted = !is_quiet && !is_dumb && is_terminal(STDERR_FILENO) && !is_typed_in(inputs),
        .started = now,
        .next_drawing = now + LONG_WORK_MILLISECONDS,
    };
}

static uint64_t measure_inputs(const InputOptions *inputs) {
    uint64_t total = 0;
    for (size_t index = 0; index < inputs->count; index++) {
        const char *name = inputs->paths[index];
        FileStatus status;
        if (!source_status(name, &status)) {
            continue;
        }
        if (status.kind != FILE_KIND_REGULAR ||
            input_has_extension(text_from_string(name), TEXT(".gz"))) {
            return 0;
        }
        total += status.size;
    }
    return total;
}

static void write_bar(Buffer *line, const Progress *progress, uint64_t elapsed) {
    double share = (double)progress->done_bytes / (double)progress->total_bytes;
    buffer_append_byte(line, '[');
    for (int cell = 0; cell < BAR_CELLS; cell++) {
        buffer_append_byte(line, cell < (int)(share * (double)BAR_CELLS) ? '#' : '-');
    }
    double seconds_left = (double)elapsed / 1000 * (1 - share) / share;
    buffer_format(line, "] %d%%, %llu s left, ", (int)(share * 100),
                  (unsigned long long)seconds_left + 1);
}

static void draw(const Progress *progress, uint64_t now, uint64_t checked, uint64_t failed) {
    Buffer line = buffer_make(&system_allocator);
    if (progress->done_bytes > 0 && progress->done_bytes <= progress->total_bytes) {
        write_bar(&line, progress, now - progress->started);
    }
    buffer_format(&line, "%llu checked, %llu failed", (unsigned long long)checked,
                  (unsigned long long)failed);
    size_t columns = terminal_columns(STDERR_FILENO);
    /* A line that wraps can't be erased. */
    size_t room = (columns > 0 ? columns : USUAL_COLUMNS) - 1;
    console_show_status(text_slice(buffer_text(&line), 0, line.length < room ? line.length : room));
    buffer_free(&line);
}

void progress_advance(Progress *progress, uint64_t bytes, uint64_t checked, uint64_t failed) {
    if (!progress->is_wanted) {
        return;
    }
    progress->done_bytes += bytes;
    uint64_t now = milliseconds_now();
    if (now < progress->next_drawing || terminal_is_taken(STDERR_FILENO)) {
        return;
    }
    if (!progress->is_measured) {
        progress->total_bytes = measure_inputs(progress->inputs);
        progress->is_measured = true;
    }
    progress->next_drawing = now + REDRAW_MILLISECONDS;
    draw(progress, now, checked, failed);
}
