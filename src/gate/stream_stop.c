/* The result of a stream that stopped. Places are counted within the text that lost it. */
#include "gate/pipeline.h"
#include "gate/stream_track.h"

static void refuse_spelling(Checker *checker, const Track *track, ReplyStatus status) {
    JsonError error = watcher_error(track->watcher);
    Text before = text_slice(buffer_text(&track->text), 0, track->value_start + error.offset);
    checker->result.fault_position = position_after(FIRST_POSITION, before);
    result_refuse(checker, status, error.offset, "%s", error.cause);
}

static void refuse_value(Checker *checker, const Track *track) {
    WatchLoss loss = watcher_loss(track->watcher);
    if (loss == LOSS_SYNTAX || loss == LOSS_LIMIT) {
        refuse_spelling(checker, track, loss == LOSS_SYNTAX ? REPLY_SYNTAX : REPLY_LIMIT_EXCEEDED);
        return;
    }
    checker->result.validity = loss == LOSS_FORM ? VALIDITY_INVALID : VALIDITY_UNKNOWN;
    checker->is_out_of_memory |= watcher_explain(track->watcher, &checker->findings) != STATUS_OK;
}

static void refuse_tool(Checker *checker) {
    const Permissions *permissions = &checker->contract->policy.permissions;
    answer_choose_schema(checker, ANSWER_CALL, 0);
    if (permissions_deny_name(permissions, checker->result.tool, checker->full_name)) {
        ToolUse use = {.tool = checker->result.tool, .full_name = checker->full_name};
        permissions_check(permissions, &use, &checker->findings);
    }
}

static void refuse_runaway(Checker *checker, const Track *track) {
    checker->result.reply = REPLY_TRUNCATED;
    result_note(checker, "runaway", SEVERITY_HIGH, 0,
                "the reply was stopped, since it had gone round in a loop for %zu bytes",
                track->options->runaway_bytes);
}

void stream_stop_run(Checker *checker, const Track *track) {
    Answer call = {.kind = ANSWER_CALL,
                   .tool = track_tool(track),
                   .full_name = track->name_start > 0 ? buffer_text(&track->name) : NO_TEXT};
    Origin origin = {track->value_start, false};
    result_begin(checker, track->is_call ? &call : NULL);
    if (track->stop == STOP_VALUE) {
        refuse_value(checker, track);
    } else if (track->stop == STOP_TOOL) {
        refuse_tool(checker);
    } else {
        refuse_runaway(checker, track);
        origin.offset = track->loop_end - track->options->runaway_bytes;
    }
    /* Part of a reply must not pass, even if explaining the stop has run into a limit. */
    if (checker->findings.worst != SEVERITY_HIGH) {
        result_refuse(checker, REPLY_TRUNCATED, 0, "the reply was stopped, since it can't pass");
    }
    result_deliver(checker, origin);
}
