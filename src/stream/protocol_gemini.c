/* Gemini's streams, in which each event looks like a whole response.
 *
 * A call's arguments come whole, or as values with a path each, in the order of the text. They are
 * written as they come: what the last path had open and the new one lacks is closed, and the rest
 * of the new one is opened. A path that goes back makes a name come twice, which fails the call. */
#include "stream/protocol.h"

#include "json/pointer.h"

/* One step of a path such as $.rows[0]['a name']. */
typedef struct {
    Text text;
    bool is_index;
} Step;

static bool next_step(Text *path, Step *step) {
    size_t start = 1;
    size_t end = TEXT_NOT_FOUND;
    size_t closer = 0;
    *step = (Step){0};
    if (text_starts_with(*path, TEXT("['")) || text_starts_with(*path, TEXT("[\""))) {
        start = closer = 2;
        end = text_find(text_from(*path, start), path->bytes[1] == '"' ? TEXT("\"]") : TEXT("']"));
    } else if (text_starts_with(*path, TEXT("["))) {
        closer = 1;
        step->is_index = true;
        end = text_find_byte(text_from(*path, start), ']');
    } else if (text_starts_with(*path, TEXT("."))) {
        end = 0;
        while (start + end < path->length && path->bytes[start + end] != '.' &&
               path->bytes[start + end] != '[') {
            end++;
        }
    }
    if (end == TEXT_NOT_FOUND) {
        return false;
    }
    step->text = text_slice(*path, start, start + end);
    *path = text_from(*path, start + end + closer);
    return text_find_byte(step->text, '\\') == TEXT_NOT_FOUND;
}

/* Closes the containers of these steps, the innermost first. */
static void close_steps(Buffer *out, Text path) {
    size_t start = out->length;
    for (Step step; next_step(&path, &step);) {
        buffer_append_byte(out, step.is_index ? ']' : '}');
    }
    for (size_t end = out->length; start + 1 < end; start++, end--) {
        char closer = out->bytes[start];
        out->bytes[start] = out->bytes[end - 1];
        out->bytes[end - 1] = closer;
    }
}

static bool follows(Step before, Step after) {
    size_t earlier = 0;
    size_t later = 0;
    return before.is_index == after.is_index &&
           (!after.is_index || (pointer_read_index(before.text, &earlier) &&
                                pointer_read_index(after.text, &later) && later == earlier + 1));
}

static void write_step(Buffer *out, char opener, Step step) {
    buffer_append_byte(out, opener);
    if (!step.is_index) {
        json_write_string(out, step.text);
        buffer_append_byte(out, ':');
    }
}

/* Writes what stands between the values at two paths. False if the second can't follow the first.
 */
static bool write_move(Buffer *out, Text from, Text to) {
    Step before;
    Step after;
    if (from.length > 0) {
        do {
            if (!next_step(&from, &before) || !next_step(&to, &after)) {
                return false;
            }
        } while (before.is_index == after.is_index && text_equal(before.text, after.text));
        if (!follows(before, after)) {
            return false;
        }
        close_steps(out, from);
        write_step(out, ',', after);
    }
    while (to.length > 0) {
        if (!next_step(&to, &after) || (after.is_index && !text_is(after.text, "0"))) {
            return false;
        }
        write_step(out, after.is_index ? '[' : '{', after);
    }
    return true;
}

static bool write_entry(Buffer *out, Part *call, const JsonValue *entry) {
    Text path = path_text(entry, "jsonPath");
    if (path.length < 2 || path.bytes[0] != '$') {
        return false;
    }
    path = text_from(path, 1);
    Text last = buffer_text(&call->path);
    const JsonValue *value = path_find(entry, "stringValue|numberValue|boolValue");
    /* An SDK's dump fills every member with null, so there a null says nothing. */
    bool is_null = !value && (path_find(entry, "nullValue") || json_get(entry, "nullValue"));
    bool is_within = text_starts_with(last, path) &&
                     (last.length == path.length || last.bytes[path.length] == '[');
    bool goes_on = call->is_in_string && text_equal(last, path) && json_is(value, JSON_STRING);
    if (call->is_in_string && !goes_on) {
        buffer_append_byte(out, '"');
    }
    call->is_in_string = false;
    if (!value && !is_null && is_within) {
        return true;
    }
    if (!goes_on && !write_move(out, last, path)) {
        return false;
    }
    size_t start = out->length;
    if (value) {
        json_write_value(out, value);
    } else {
        buffer_append_string(out, is_null ? "null" : "[]");
    }
    if (json_is(value, JSON_STRING) && !out->failed) {
        /* The quotes between the pieces of one string are left out. */
        call->is_in_string = path_find_typed(entry, "willContinue", JSON_TRUE) != NULL;
        if (goes_on) {
            memmove(out->bytes + start, out->bytes + start + 1, --out->length - start);
        }
        out->length -= call->is_in_string;
    }
    call->path.length = 0;
    buffer_append(&call->path, path);
    return true;
}

static void read_values(Assembly *assembly, Part *call, const JsonValue *function) {
    Buffer *out = &assembly->scratch;
    const JsonValue *entries = path_find_typed(function, "partialArgs", JSON_ARRAY);
    if (entries) {
        JSON_EACH_ITEM(entry, entries) {
            if (!write_entry(out, call, entry)) {
                assembly_fail(assembly, REPLY_PROVIDER_ERROR,
                              "the stream gives an argument at a path that assay can't follow",
                              path_find(entry, "jsonPath"));
            }
        }
    }
    call->is_open = call->is_in_string || path_find_typed(function, "willContinue", JSON_TRUE);
    if (!call->is_open) {
        close_steps(out, buffer_text(&call->path));
    }
    assembly->arena.failed |= call->path.failed;
    part_append(assembly, call, buffer_text(out));
    out->length = 0;
}

static void read_call(Assembly *assembly, StreamChoice *choice, const JsonValue *function) {
    Part *call = choice->latest_call;
    Text name = path_text(function, "name");
    if (name.length > 0 || !call) {
        call = part_begin(assembly, choice, NULL, DELTA_ARGUMENTS);
        part_name(assembly, call, name, path_text(function, "id"));
    } else if (!call->is_open) {
        /* An empty call may confirm the end of the one before it. */
        if (path_find(function, "args|partialArgs/*")) {
            assembly_fail_unknown(assembly, NULL);
        }
        return;
    }
    if (call) {
        part_append_json(assembly, call, path_find(function, "args"));
        read_values(assembly, call, function);
    }
}

static void read_part(Assembly *assembly, StreamChoice *choice, const JsonValue *item) {
    const JsonValue *text = path_find(item, "text");
    if (path_find(item, "functionCall")) {
        read_call(assembly, choice, path_find(item, "functionCall"));
    } else if (text) {
        bool is_thought = path_find_typed(item, "thought", JSON_TRUE) != NULL;
        choice_take(assembly, choice, is_thought ? DELTA_REASONING : DELTA_TEXT, text);
    } else {
        Part *part = part_begin(assembly, choice, NULL, DELTA_WORK);
        if (part) {
            part->whole = assembly_keep_json(assembly, item);
        }
    }
}

static void read_gemini(Assembly *assembly, const JsonValue *event) {
    static const char *const ending[] = {"finishReason", "finishMessage", NULL};
    const JsonValue *candidates = path_find_typed(event, "candidates", JSON_ARRAY);
    if (path_find(event, "promptFeedback/blockReason")) {
        assembly->response = assembly_keep_json(assembly, event);
    }
    if (!candidates) {
        return;
    }
    JSON_EACH_ITEM(candidate, candidates) {
        StreamChoice *choice = assembly_choice(assembly, path_find(candidate, "index"));
        const JsonValue *parts = path_find(candidate, "content/parts");
        if (!choice) {
            return;
        }
        if (json_is(parts, JSON_ARRAY)) {
            JSON_EACH_ITEM(item, parts) {
                read_part(assembly, choice, item);
            }
        } else if (parts) {
            read_part(assembly, choice, parts);
        }
        choice_end(assembly, choice, candidate, ending);
    }
}

static void write_part(Assembly *assembly, const Part *part, Buffer *out) {
    json_write_comma(out);
    if (part->kind == DELTA_WORK) {
        buffer_append(out, part->whole);
    } else if (part->kind == DELTA_ARGUMENTS) {
        buffer_append(out, TEXT("{\"functionCall\":{"));
        json_write_text_member(out, "name", part->tool);
        json_write_text_member(out, "id", part->id);
        json_write_name(out, "args");
        part_write_arguments(assembly, part, part->is_open, out);
        buffer_append_string(out, part->is_open ? ",\"willContinue\":true}}" : "}}");
    } else {
        buffer_append_string(out, part->kind == DELTA_TEXT ? "{" : "{\"thought\":true");
        json_write_text_member(out, "text", buffer_text(&part->text));
        buffer_append_byte(out, '}');
    }
}

static void write_gemini(Assembly *assembly, Buffer *out) {
    if (assembly->response.bytes) {
        buffer_append(out, assembly->response);
        return;
    }
    buffer_append(out, TEXT("{\"candidates\":["));
    for (const StreamChoice *choice = assembly->first; choice; choice = choice->next) {
        json_write_comma(out);
        buffer_append(out, TEXT("{\"content\":{\"parts\":["));
        for (const Part *part = choice->first; part; part = part->next) {
            write_part(assembly, part, out);
        }
        buffer_append(out, TEXT("]}"));
        choice_write_ending(choice, out);
        buffer_append_byte(out, '}');
    }
    buffer_append(out, TEXT("]}"));
}

const Protocol protocol_gemini = {.closes = HAS("promptFeedback/blockReason", NOT_NULL),
                                  .id = "responseId",
                                  .choices = "candidates",
                                  .read = read_gemini,
                                  .write = write_gemini};
