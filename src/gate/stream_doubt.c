/* Decides whether a value that the watcher has given up takes the whole reply with it. It does not
 * if its bracket is prose, or if it may be a call or a provider's response. */
#include "gate/stream_track.h"
#include "reply/call_search.h"
#include "reply/envelope_marks.h"
#include "reply/extract_prose.h"
#include "schema/declared.h"
#include "json/name.h"

enum {
    LONGEST_CITATION = sizeof "[999]" - 1,
    LONGEST_NAME = 128,
};

#define CALL_MEMBERS "name|function|type|index|status|" CALL_IDS "|" CALL_ARGUMENTS
/* Those of providers' responses, events and batch records that a schema may well declare too. */
#define RESPONSE_MEMBERS                                                                           \
    "id|type|object|model|role|name|index|status|content|message|text|error|response|result|"      \
    "results|output|outputs|choices|candidates|created|created_at|metadata|usage|done|delta|"      \
    "item|key|request|steps|instructions|tools|user|temperature|background|provider|thinking|"     \
    "context|reasoning|completion|generation|body|custom_id|metrics|citations|version|"            \
    "usageMetadata|promptFeedback|modelVersion|responseId|messageStart|sdk_http_response|"         \
    "prompt_filter_results|event_type|sequence_number|system_fingerprint"

/* The rules for prose take a text that ends early for a value that was cut off. With a parenthesis
 * after it, they take it for a value only if no continuation could make it prose. */
static bool surely_opens_value(Track *track) {
    size_t next = 0;
    if (!track_append(track, TEXT(")"))) {
        return false;
    }
    bool opens = prose_opens_value(buffer_text(&track->text), track->value_start, &next);
    track->text.length--;
    return opens;
}

/* A short list may be a subscript, a link or a citation. */
static BracketKind judge_list(Text text, size_t start, size_t *next) {
    Extent extent = container_extent(text, start);
    ReplySpan span = {start, extent.end};
    bool is_short = span.end - start <= LONGEST_CITATION;
    bool may_be_notation = prose_is_notation(text, span, true);
    *next = span.end;
    if (!extent.is_closed || span.end == text.length) {
        return may_be_notation || is_short ? BRACKET_UNDECIDED : BRACKET_VALUE;
    }
    bool follows_list = byte_at(text, start - 1) == ']';
    return is_short || prose_is_notation(text, span, follows_list) ? BRACKET_PROSE : BRACKET_VALUE;
}

BracketKind doubt_bracket(Track *track, size_t *next) {
    size_t start = track->value_start;
    if (track->is_call || track->lead.fence == FENCE_JSON) {
        return BRACKET_VALUE;
    }
    if (!prose_opens_value(buffer_text(&track->text), start, next)) {
        return BRACKET_PROSE;
    }
    if (!surely_opens_value(track)) {
        return BRACKET_UNDECIDED;
    }
    Text text = buffer_text(&track->text);
    return text.bytes[start] == '[' ? judge_list(text, start, next) : BRACKET_VALUE;
}

/* What the members of a value so far rule out. */
typedef struct {
    bool is_no_call;
    bool is_no_response;
} Evidence;

static bool is_declared(const SchemaNode *schema, Text name) {
    char padded[LONGEST_NAME + sizeof(uint64_t)] = {0};
    if (name.length > LONGEST_NAME) {
        return false;
    }
    memcpy(padded, name.bytes, name.length);
    JsonValue string = {
        .tag = name_tag(padded, name.length), .length = (uint32_t)name.length, .text = padded};
    return node_declares(schema, &string) == DECLARED_YES;
}

static void weigh_member(Evidence *evidence, const SchemaNode *schema, Text name, char first) {
    if (text_find_byte(name, '\\') != TEXT_NOT_FOUND) {
        return;
    }
    /* A call may have any member that is null. */
    evidence->is_no_call |= first != 0 && first != 'n' && !words_include(CALL_MEMBERS, name);
    evidence->is_no_response |= !words_include(RESPONSE_MEMBERS, name) && is_declared(schema, name);
}

/* Weighs the outermost members of an object that is sound as far as it goes. */
static Evidence weigh_members(Text object, const SchemaNode *schema) {
    Evidence evidence = {0};
    size_t depth = 0;
    for (size_t offset = 0; offset < object.length; offset++) {
        char byte = object.bytes[offset];
        depth += byte == '{' || byte == '[';
        depth -= byte == '}' || byte == ']';
        if (byte != '"') {
            continue;
        }
        size_t end = scalar_extent(object, offset).end;
        size_t colon = skip_among(object, end, SPACES);
        if (depth == 1 && byte_at(object, colon) == ':') {
            weigh_member(&evidence, schema, text_slice(object, offset + 1, end - 1),
                         byte_at(object, skip_among(object, colon + 1, SPACES)));
        }
        offset = end - 1;
    }
    return evidence;
}

static bool may_be_list_of_chunks(Text list) {
    size_t item = skip_among(list, 1, SPACES);
    if (byte_at(list, item) != '{') {
        return item >= list.length;
    }
    size_t name = skip_among(list, item + 1, SPACES);
    Extent extent = scalar_extent(list, name);
    return byte_at(list, name) != '"' || !extent.is_closed ||
           words_include(RESPONSE_MEMBERS, text_slice(list, name + 1, extent.end - 1));
}

bool doubt_value(const Track *track) {
    const Contract *contract = track->contract;
    bool may_be_call = contract_expects_calls(contract);
    if (track->is_call || !(may_be_call || track->may_be_response)) {
        return false;
    }
    Text value = watcher_text(track->watcher);
    const SchemaNode *schema = contract_schema_for(contract, track->options->reading.tool);
    if (byte_at(value, 0) != '{') {
        return may_be_call || may_be_list_of_chunks(value);
    }
    Evidence evidence = weigh_members(value, schema);
    return (may_be_call && !evidence.is_no_call) ||
           (track->may_be_response && !evidence.is_no_response);
}
