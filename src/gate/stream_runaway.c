/* Finds a runaway: a stretch of `runaway_bytes` that is all white space, or is one unit written at
 * least eight times over. Stretches end at fixed offsets, a quarter of that length apart, so the
 * time is linear and the answer does not depend on how the text was cut. */
#include "gate/stream_track.h"

enum {
    FEWEST_ROUNDS = 8,
    LOOKS_PER_STRETCH = 4,
};

/* If a period holds for `held` bytes and then breaks, the text has none up to `held` either, by the
 * theorem of Fine and Wilf. Skipping those keeps the search linear. */
static bool is_periodic(Text text) {
    for (size_t period = 1; period <= text.length / FEWEST_ROUNDS;) {
        size_t held = 0;
        while (period + held < text.length && text.bytes[held] == text.bytes[period + held]) {
            held++;
        }
        if (period + held == text.length) {
            return true;
        }
        period = (held > period ? held : period) + 1;
    }
    return false;
}

void track_find_runaway(Track *track) {
    size_t length = track->options->runaway_bytes;
    while (track->stop == STOP_NONE && track->loop_end <= track->text.length) {
        Text stretch =
            text_slice(buffer_text(&track->text), track->loop_end - length, track->loop_end);
        if (text_trim(stretch).length == 0 || is_periodic(stretch)) {
            track->stop = STOP_RUNAWAY;
        } else {
            track->loop_end += (length + LOOKS_PER_STRETCH - 1) / LOOKS_PER_STRETCH;
        }
    }
}
