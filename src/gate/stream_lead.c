/* Reads what stands before a value in a model's text: reasoning, tags, markup, a fence and prose.
 *
 * It reads only when a bracket has come, and only up to there. No tag or label reaches past a
 * bracket, so the marks of reply/ then mean what they will mean in the whole text. Whatever could
 * still depend on later text is LEAD_UNKNOWN. */
#include "gate/stream_track.h"
#include "reply/extract_calls.h"
#include "reply/extract_prose.h"

/* Whether a string of some draft between these offsets is still open at `end`. */
static bool ends_within_draft(Text text, size_t start, size_t end) {
    size_t next = 0;
    for (size_t offset = start; offset < end; offset = next) {
        next = offset + 1;
        if (byte_is_among(text.bytes[offset], "{[") && prose_opens_value(text, offset, &next)) {
            next = container_extent(text, offset).end;
            if (next > end) {
                return true;
            }
        }
    }
    return false;
}

static LeadEnd leave_reasoning(Lead *lead, Text text) {
    size_t bracket = text.length - 1;
    for (; lead->searched < bracket; lead->searched++) {
        Tag tag = tag_at(text, lead->searched);
        bool is_untagged = lead->reasoning.kind == TAG_NONE;
        if (tag.kind != TAG_REASONING || !tag.closes ||
            !(is_untagged || tag.name == lead->reasoning.name)) {
            continue;
        }
        if (ends_within_draft(text, lead->offset, lead->searched)) {
            return LEAD_UNKNOWN;
        }
        lead->is_in_reasoning = false;
        lead->offset = tag.end;
        return LEAD_VALUE;
    }
    return LEAD_REASONING;
}

static void take_tag(Lead *lead, Tag tag) {
    lead->offset = tag.end;
    lead->has_words = false;
    if (tag.kind != TAG_REASONING) {
        lead->is_in_call = tag.kind == TAG_CALL && !tag.closes;
    } else if (tag.closes) {
        *lead = (Lead){.offset = tag.end};
    } else {
        lead->is_in_reasoning = true;
        lead->reasoning = tag;
        lead->searched = tag.end;
    }
}

/* A square bracket may stand among the attributes of a tag that has not closed yet. */
static bool is_open_tag(Text text, size_t offset) {
    if (text.bytes[offset] != '<') {
        return false;
    }
    do {
        offset++;
    } while (offset < text.length && !byte_is_among(text.bytes[offset], "<>{\n"));
    return offset == text.length;
}

/* Takes whatever starts at the lead's offset. False if it can't be read yet. */
static bool step(Lead *lead, Text text, bool has_tools) {
    size_t offset = lead->offset;
    size_t bracket = text.length - 1;
    Tag tag = tag_at(text, offset);
    if (tag.kind != TAG_NONE) {
        take_tag(lead, tag);
        return true;
    }
    CallMark mark = call_mark_at(text, offset, has_tools);
    if (mark.kind == MARK_NAMED) {
        lead->tool = mark.tool;
        lead->offset = bracket;
        return skip_among(text, mark.end, SPACES) == bracket && text.bytes[bracket] == '{';
    }
    Fence fence = fence_at(text, offset);
    if (fence.kind != FENCE_NONE) {
        lead->fence = fence.kind;
        lead->offset = bracket;
        return (fence.kind == FENCE_JSON || fence.kind == FENCE_PLAIN) && !lead->has_answer &&
               skip_among(text, fence.body, SPACES) == bracket;
    }
    /* A string that stands alone may be the answer, and the bracket a part of it. */
    char byte = text.bytes[offset];
    if ((byte == '"' && !lead->has_words) || is_open_tag(text, offset)) {
        return false;
    }
    lead->has_words |= ascii_is_letter(byte);
    lead->offset++;
    return true;
}

LeadEnd lead_read(Lead *lead, Text text, bool has_tools) {
    lead->fence = FENCE_NONE;
    lead->tool = NO_TEXT;
    while (lead->is_in_reasoning || lead->offset < text.length - 1) {
        if (lead->is_in_reasoning) {
            LeadEnd end = leave_reasoning(lead, text);
            if (end != LEAD_VALUE) {
                return end;
            }
        } else if (!step(lead, text, has_tools)) {
            return LEAD_UNKNOWN;
        }
    }
    return LEAD_VALUE;
}
