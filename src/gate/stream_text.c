/* Finds the value within a model's text while that arrives, and hands it to the watcher.
 *
 * The watcher starts at each bracket that may open a value. Only when it gives up is it asked
 * whether that was the answer, so a sound reply costs little more than the watcher. The track stops
 * only if reply/extract.h will take the bracket for a value too, whatever follows. A closing tag of
 * reasoning that nothing opened is the one thing that could still undo that. */
#include "gate/stream_track.h"

enum {
    LONGEST_HEAD = 256,       /* Of {"name": ..., "arguments": */
    LONGEST_CLOSE_LOOK = 256, /* A longer doubt is looked into only as its length doubles. */
};

typedef enum {
    MATCH_NO,
    MATCH_YES,
    MATCH_CUT, /* The text ends before it tells. */
} Match;

/* In the pattern, a space is any white space or none. A match moves `*offset` past it. */
static Match match_at(Text text, size_t *offset, const char *pattern) {
    size_t at = *offset;
    for (; *pattern; pattern++) {
        if (*pattern == ' ') {
            at = skip_among(text, at, SPACES);
        } else if (at == text.length) {
            return MATCH_CUT;
        } else if (text.bytes[at++] != *pattern) {
            return MATCH_NO;
        }
    }
    *offset = at;
    return MATCH_YES;
}

/* A square bracket before a word is left to the lead, since it may be a tag such as [think]. */
static Match may_open_value(Text text, size_t offset) {
    static const char *const lists_of_words[] = {"[true", "[false", "[null"};
    if (text.bytes[offset] != '[') {
        return text.bytes[offset] == '{' ? MATCH_YES : MATCH_NO;
    }
    for (size_t index = 0; index < COUNT_OF(lists_of_words); index++) {
        size_t end = offset;
        Match match = match_at(text, &end, lists_of_words[index]);
        if (match != MATCH_NO) {
            return match;
        }
    }
    char next = text.bytes[offset + 1];
    return ascii_is_letter(next) || next == '/' ? MATCH_NO : MATCH_YES;
}

static const SchemaNode *schema_of_text(const Track *track) {
    return contract_schema_for(track->contract, track->options->reading.tool);
}

static void begin_arguments(Track *track) {
    track_begin_value(track, contract_schema_for(track->contract, track_tool(track)));
}

/* Reads {"name": "tool", "arguments": at the cursor, where only a call can pass. */
static Match begin_self_named_call(Track *track) {
    Text text = text_from(buffer_text(&track->text), track->cursor);
    text.length = text.length < LONGEST_HEAD ? text.length : LONGEST_HEAD;
    Match cut = text.length < LONGEST_HEAD ? MATCH_CUT : MATCH_NO;
    size_t offset = 0;
    Match match = match_at(text, &offset, "{ \"name\" : \"");
    if (match != MATCH_YES) {
        return match == MATCH_CUT ? cut : MATCH_NO;
    }
    size_t length = text_find_byte(text_from(text, offset), '"');
    if (length == TEXT_NOT_FOUND) {
        return cut;
    }
    Text tool = text_slice(text, offset, offset + length);
    if (text_find_byte(tool, '\\') != TEXT_NOT_FOUND) {
        return MATCH_NO;
    }
    track->value_start = track->cursor;
    if (!track_name_tool(track, NO_TEXT, tool)) {
        return MATCH_YES;
    }
    offset += length;
    match = match_at(text, &offset, "\" , \"arguments\" : {");
    if (match != MATCH_YES) {
        track->is_call = false;
        return match == MATCH_CUT ? cut : MATCH_NO;
    }
    track->cursor += offset - 1;
    track->names_itself = true;
    begin_arguments(track);
    return MATCH_YES;
}

static bool must_be_call(const Track *track) {
    return track->contract->tool_count > 0 && !track->may_be_response &&
           !track->options->reading.tool.bytes &&
           (track->lead.is_in_call || !schema_of_text(track));
}

/* At a bracket that the lead has reached. False if it takes more text to begin. */
static bool begin_value(Track *track) {
    track->is_call = false;
    track->names_itself = false;
    /* A response within a fence or tags fails in any case. */
    track->may_be_response &= track->lead.fence == FENCE_NONE && track->text.bytes[0] != '<';
    if (track->lead.tool.bytes) {
        track->value_start = track->cursor;
        if (track_name_tool(track, NO_TEXT, track->lead.tool)) {
            begin_arguments(track);
        }
        return true;
    }
    Match call = must_be_call(track) ? begin_self_named_call(track) : MATCH_NO;
    if (call == MATCH_NO) {
        track_begin_value(track, schema_of_text(track));
    }
    return call != MATCH_CUT;
}

static bool opens_reply_with_string(const Track *track, Text text) {
    return text.bytes[track->cursor] == '"' && !track->lead.is_in_reasoning &&
           skip_back_among(text, track->cursor, SPACES) == 0;
}

/* These steps return whether there may be more to do with the text so far. */
static bool find_value(Track *track) {
    const Contract *contract = track->contract;
    bool has_tools = contract_expects_calls(contract) || contract->policy.permissions.are_set;
    Text text = buffer_text(&track->text);
    for (; track->cursor < text.length; track->cursor++) {
        if (opens_reply_with_string(track, text)) {
            track_begin_value(track, schema_of_text(track));
            return true;
        }
        Match opens = may_open_value(text, track->cursor);
        if (opens == MATCH_CUT) {
            return false;
        }
        if (opens == MATCH_NO) {
            continue;
        }
        LeadEnd end = lead_read(&track->lead, text_slice(text, 0, track->cursor + 1), has_tools);
        if (end == LEAD_VALUE) {
            return begin_value(track);
        }
        if (end == LEAD_UNKNOWN) {
            track->phase = PHASE_UNWATCHED;
            return false;
        }
    }
    return false;
}

static void resume_lead(Track *track, size_t offset) {
    track->phase = PHASE_LEAD;
    track->cursor = offset;
    track->lead.offset = offset;
}

/* A string is the answer only if nothing else follows it, unless nothing else may. */
static void end_lone_string(Track *track, WatchState state) {
    bool is_lost = state == WATCH_LOST && track->options->reading.is_bare;
    track->stop = is_lost ? STOP_VALUE : STOP_NONE;
    track->phase = PHASE_UNWATCHED;
}

static bool read_value(Track *track) {
    WatchState state = track_feed_watcher(track);
    if (state == WATCH_ALIVE) {
        return false;
    }
    if (track->text.bytes[track->value_start] == '"') {
        end_lone_string(track, state);
    } else if (state == WATCH_LOST) {
        track->phase = PHASE_DOUBT;
        track->retry_at = 0;
    } else if (track->names_itself) {
        track->phase = PHASE_CALL_END;
    } else {
        track->lead.has_answer |= !track->is_call;
        resume_lead(track, track->cursor);
    }
    return true;
}

static bool end_call(Track *track) {
    Text text = buffer_text(&track->text);
    track->cursor = skip_among(text, track->cursor, SPACES);
    if (track->cursor == text.length) {
        return false;
    }
    if (text.bytes[track->cursor] == '}') {
        resume_lead(track, track->cursor + 1);
    } else {
        track->phase = PHASE_UNWATCHED;
    }
    return true;
}

/* After an answer, another value is for the whole check to call ambiguous. */
static bool does_loss_stand(const Track *track) {
    WatchLoss loss = watcher_loss(track->watcher);
    return !track->lead.has_answer && (loss != LOSS_FORM || !doubt_value(track));
}

static bool settle_doubt(Track *track) {
    if (track->text.length < track->retry_at) {
        return false;
    }
    size_t next = 0;
    BracketKind kind = doubt_bracket(track, &next);
    if (kind == BRACKET_UNDECIDED) {
        size_t length = track->text.length - track->value_start;
        track->retry_at = track->text.length + (length < LONGEST_CLOSE_LOOK ? 1 : length);
        return false;
    }
    if (kind == BRACKET_PROSE && track->lead.fence == FENCE_NONE) {
        track->has_value = false;
        track->lead.has_words = true;
        /* The last of a run of brackets may yet open a tag. */
        bool may_open_tag = next - 1 > track->value_start && track->text.bytes[next - 1] == '[';
        resume_lead(track, may_open_tag ? next - 1 : next);
        return true;
    }
    track->stop = kind == BRACKET_VALUE && does_loss_stand(track) ? STOP_VALUE : STOP_NONE;
    track->phase = PHASE_UNWATCHED;
    return false;
}

static bool step(Track *track) {
    switch (track->phase) {
    case PHASE_LEAD:
        return find_value(track);
    case PHASE_VALUE:
        return read_value(track);
    case PHASE_DOUBT:
        return settle_doubt(track);
    case PHASE_CALL_END:
        return end_call(track);
    case PHASE_UNWATCHED:
        break;
    }
    return false;
}

void track_follow_text(Track *track) {
    bool has_more = true;
    while (has_more && track->stop == STOP_NONE && !track->is_out_of_memory) {
        has_more = step(track);
    }
    if (track->may_be_ignored && track->stop != STOP_NONE) {
        track->stop = STOP_NONE;
        track->phase = PHASE_UNWATCHED;
    }
}
