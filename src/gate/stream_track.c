/* A track's memory, its tool and its watcher. */
#include "gate/stream_track.h"

Track *track_create(const Contract *contract, const StreamOptions *options) {
    Track *track = memory_resize(&contract->allocator, NULL, sizeof *track);
    if (track) {
        *track = (Track){.contract = contract,
                         .options = options,
                         .text = buffer_make(&contract->allocator),
                         .name = buffer_make(&contract->allocator)};
        track_reset(track);
    }
    return track;
}

void track_destroy(Track *track) {
    if (track->watcher) {
        watcher_free(track->watcher);
    }
    buffer_free(&track->text);
    buffer_free(&track->name);
    memory_release(&track->contract->allocator, track);
}

void track_reset(Track *track) {
    const StreamOptions *options = track->options;
    buffer_clear(&track->text);
    buffer_clear(&track->name);
    *track = (Track){.contract = track->contract,
                     .options = options,
                     .text = track->text,
                     .name = track->name,
                     .watcher = track->watcher,
                     .lead.is_in_reasoning = options->has_untagged_reasoning,
                     .loop_end = options->allows_runaway ? SIZE_MAX : options->runaway_bytes};
}

bool track_append(Track *track, Text piece) {
    buffer_append(&track->text, piece);
    track->is_out_of_memory |= track->text.failed;
    return !track->is_out_of_memory;
}

Text track_tool(const Track *track) {
    return track->is_call ? text_from(buffer_text(&track->name), track->name_start) : NO_TEXT;
}

static bool can_call_pass(const Track *track) {
    const Contract *contract = track->contract;
    Text full_name = buffer_text(&track->name);
    Text wanted = track->options->reading.tool;
    if (wanted.bytes && !text_equal(full_name, wanted) && !text_equal(track_tool(track), wanted)) {
        return false;
    }
    return contract_schema_for(contract, full_name) &&
           !permissions_deny_name(&contract->policy.permissions, track_tool(track), full_name);
}

bool track_name_tool(Track *track, Text space, Text tool) {
    buffer_clear(&track->name);
    if (space.length > 0 && !text_equal(space, tool)) {
        buffer_append(&track->name, space);
        buffer_append_byte(&track->name, '.');
    }
    track->name_start = track->name.length;
    buffer_append(&track->name, tool);
    track->is_call = true;
    track->is_out_of_memory |= track->name.failed;
    if (!track->is_out_of_memory && !can_call_pass(track)) {
        track->stop = STOP_TOOL;
    }
    return !track->is_out_of_memory && track->stop == STOP_NONE;
}

void track_begin_value(Track *track, const SchemaNode *schema) {
    const ContractOptions *given = &track->contract->options;
    if (!track->watcher) {
        WatchOptions options = {
            .limits = given->schema.limits,
            .cpu = given->schema.cpu,
            .asserts_formats = given->formats == FORMATS_ASSERT,
            .elements = given->reads_nulls_as_absent ? NO_TEXT : track->options->elements};
        track->watcher = watcher_create(&track->contract->allocator, &options);
    }
    if (!track->watcher) {
        track->is_out_of_memory = true;
        return;
    }
    /* A watcher would give up at a null that stands for an absent member. */
    watcher_begin(track->watcher, given->reads_nulls_as_absent ? NULL : schema);
    track->phase = PHASE_VALUE;
    track->has_value = true;
    track->value_start = track->cursor;
}

WatchState track_feed_watcher(Track *track) {
    size_t used = 0;
    WatchState state =
        watcher_feed(track->watcher, text_from(buffer_text(&track->text), track->cursor), &used);
    track->cursor += used;
    if (state == WATCH_LOST && watcher_loss(track->watcher) == LOSS_NO_MEMORY) {
        track->is_out_of_memory = true;
    }
    return state;
}

void track_follow_call(Track *track, Text space, Text tool) {
    if (track->phase == PHASE_LEAD && tool.length > 0 && track_name_tool(track, space, tool)) {
        track_begin_value(track, contract_schema_for(track->contract, buffer_text(&track->name)));
    }
    if (track->phase != PHASE_VALUE) {
        return;
    }
    WatchState state = track_feed_watcher(track);
    if (state == WATCH_LOST) {
        track->stop = STOP_VALUE;
    } else if (state == WATCH_WHOLE) {
        track->phase = PHASE_UNWATCHED;
    }
}
