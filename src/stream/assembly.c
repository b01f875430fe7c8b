/* Collects the pieces of each part, and tells the sink of them. */
#include "stream/assembly.h"

#include "text/utf8.h"

enum {
    SURROGATE_BYTES = 3,
    LONGEST_QUOTE = 200
};

Assembly assembly_make(const Allocator *allocator, const Limits *limits, DeltaSink sink) {
    return (Assembly){.arena = arena_make(allocator),
                      .sink = sink,
                      .reader = json_reader_within(allocator, 0, limits),
                      .scratch = buffer_make(allocator),
                      .message = buffer_make(allocator)};
}

void assembly_clear(Assembly *assembly) {
    for (StreamChoice *choice = assembly->first; choice; choice = choice->next) {
        for (Part *part = choice->first; part; part = part->next) {
            buffer_free(&part->text);
            buffer_free(&part->path);
        }
    }
    arena_reset(&assembly->arena);
    buffer_clear(&assembly->scratch);
    buffer_clear(&assembly->message);
    assembly->table = (Table){0};
    assembly->first = assembly->last = NULL;
    assembly->part_count = 0;
    assembly->response = NO_TEXT;
    assembly->fault = REPLY_OK;
}

void assembly_free(Assembly *assembly) {
    assembly_clear(assembly);
    arena_free(&assembly->arena);
    json_reader_free(&assembly->reader);
    buffer_free(&assembly->scratch);
    buffer_free(&assembly->message);
}

static void tell(const Assembly *assembly, Delta delta) {
    if (assembly->sink.take && !assembly_lacks_memory(assembly)) {
        assembly->sink.take(assembly->sink.context, &delta);
    }
}

void assembly_fail(Assembly *assembly, ReplyStatus fault, const char *cause,
                   const JsonValue *reason) {
    if (assembly->fault != REPLY_OK) {
        return;
    }
    assembly->fault = fault;
    buffer_append_string(&assembly->message, cause);
    const JsonValue *words = path_find_typed(reason, "|message|Message|code|type", JSON_STRING);
    if (words) {
        buffer_append(&assembly->message, TEXT(": "));
        json_write_excerpt(&assembly->message, words, LONGEST_QUOTE);
    }
    tell(assembly, (Delta){.kind = DELTA_ERROR, .text = TEXT("")});
}

void assembly_fail_unknown(Assembly *assembly, const JsonValue *type) {
    assembly_fail(assembly, REPLY_PROVIDER_ERROR,
                  "the stream has an event that assay does not know, or that is out of place",
                  type);
}

Text assembly_keep(Assembly *assembly, Text text) {
    return text.bytes ? arena_copy_text(&assembly->arena, text) : NO_TEXT;
}

static Text keep_scratch(Assembly *assembly) {
    Text kept = assembly_keep(assembly, buffer_text(&assembly->scratch));
    assembly->scratch.length = 0;
    return kept;
}

Text assembly_keep_json(Assembly *assembly, const JsonValue *value) {
    if (!value) {
        return NO_TEXT;
    }
    json_write_value(&assembly->scratch, value);
    return keep_scratch(assembly);
}

static Text key_of(const JsonValue *index) {
    return json_is(index, JSON_NUMBER | JSON_STRING) ? json_text(index) : TEXT("0");
}

static void remember(Assembly *assembly, const void *scope, Text key, void *value) {
    Text kept = assembly_keep(assembly, key);
    void **slot = kept.bytes ? table_slot(&assembly->table, &assembly->arena, scope, kept) : NULL;
    if (slot) {
        *slot = value;
    }
}

StreamChoice *assembly_choice(Assembly *assembly, const JsonValue *index) {
    StreamChoice *choice = table_get(&assembly->table, NULL, key_of(index));
    if (choice) {
        return choice;
    }
    choice = ARENA_NEW(&assembly->arena, StreamChoice);
    if (choice) {
        choice->number = assembly->last ? assembly->last->number + 1 : 0;
        *(assembly->last ? &assembly->last->next : &assembly->first) = choice;
        assembly->last = choice;
        remember(assembly, NULL, key_of(index), choice);
    }
    return choice;
}

static StreamChoice *choice_at(Assembly *assembly, uint32_t index) {
    buffer_append_unsigned(&assembly->scratch, index);
    StreamChoice *choice = table_get(&assembly->table, NULL, buffer_text(&assembly->scratch));
    assembly->scratch.length = 0;
    return choice;
}

void assembly_order_choices(Assembly *assembly) {
    uint32_t count = assembly->last ? assembly->last->number + 1 : 0;
    StreamChoice **ordered = ARENA_ARRAY(&assembly->arena, StreamChoice *, count + 1);
    if (!ordered) {
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        ordered[index] = choice_at(assembly, index);
        if (!ordered[index] || assembly->scratch.failed) {
            return;
        }
    }
    assembly->first = ordered[0];
    for (uint32_t index = 0; index < count; index++) {
        ordered[index]->next = ordered[index + 1];
        assembly->last = ordered[index];
    }
}

void choice_end(Assembly *assembly, StreamChoice *choice, const JsonValue *holder,
                const char *const *names) {
    const JsonValue *reason = path_find(holder, names[0]);
    if (!reason || json_is_string(reason, "")) {
        return;
    }
    /* A later reason must not cover up an earlier one that was not clean. */
    bool is_clean = path_says(reason, "", "stop|tool_calls|end_turn|tool_use|STOP|COMPLETE");
    if (choice->ending.bytes && is_clean) {
        return;
    }
    for (; *names; names++) {
        json_write_value_member(&assembly->scratch, *names, path_find(holder, *names));
    }
    choice->ending = keep_scratch(assembly);
}

void choice_write_ending(const StreamChoice *choice, Buffer *out) {
    if (choice->ending.bytes) {
        json_write_comma(out);
        buffer_append(out, choice->ending);
    }
}

Part *part_find(Assembly *assembly, StreamChoice *choice, const JsonValue *index) {
    return table_get(&assembly->table, choice, key_of(index));
}

Part *part_begin(Assembly *assembly, StreamChoice *choice, const JsonValue *index, DeltaKind kind) {
    Part *part = ARENA_NEW(&assembly->arena, Part);
    if (!part) {
        return NULL;
    }
    *part = (Part){.kind = kind,
                   .number = assembly->part_count++,
                   .choice = choice->number,
                   .text = buffer_make(assembly->arena.allocator),
                   .path = buffer_make(assembly->arena.allocator)};
    *(choice->last ? &choice->last->next : &choice->first) = part;
    choice->last = part;
    if (kind == DELTA_ARGUMENTS) {
        choice->latest_call = part;
    }
    if (index) {
        remember(assembly, choice, key_of(index), part);
    }
    return part;
}

static void tell_of_part(const Assembly *assembly, const Part *part, Text text) {
    tell(assembly, (Delta){part->kind, part->number, part->choice,
                           part->is_named ? part->tool : NO_TEXT, part->space, text});
}

void part_name(Assembly *assembly, Part *part, Text tool, Text id) {
    if (part && tool.length > 0 && !part->is_named) {
        part->tool = assembly_keep(assembly, tool);
        part->id = assembly_keep(assembly, id);
        part->is_named = true;
        tell_of_part(assembly, part, TEXT(""));
    }
}

void part_discard(Assembly *assembly, Part *part) {
    if (part) {
        part->kind = DELTA_DISCARD;
        tell_of_part(assembly, part, TEXT(""));
    }
}

/* The ten bits of a surrogate that opens the text and lies in the block at `first`; or -1. */
static int32_t surrogate_bits(Text text, uint32_t first) {
    size_t offset = 0;
    uint32_t bits = text.length >= SURROGATE_BYTES ? utf8_next(text, &offset) - first : UINT32_MAX;
    return bits < 0x400 ? (int32_t)bits : -1;
}

static int32_t final_high_surrogate(const Buffer *text) {
    return text->length < SURROGATE_BYTES
               ? -1
               : surrogate_bits(text_from(buffer_text(text), text->length - SURROGATE_BYTES),
                                0xD800);
}

void part_append(Assembly *assembly, Part *part, Text piece) {
    if (!part || piece.length == 0 || part->text.failed) {
        return;
    }
    if (part->kind == DELTA_ARGUMENTS) {
        brackets_scan(&part->brackets, piece);
    }
    int32_t high = final_high_surrogate(&part->text);
    int32_t low = surrogate_bits(piece, 0xDC00);
    if (high >= 0 && low >= 0) {
        part->text.length -= SURROGATE_BYTES;
        utf8_append(&part->text, 0x10000 + (uint32_t)(high << 10 | low));
        piece = text_from(piece, SURROGATE_BYTES);
    }
    buffer_append(&part->text, piece);
    if (part->text.failed) {
        assembly->arena.failed = true;
        return;
    }
    size_t end = part->text.length - (final_high_surrogate(&part->text) >= 0 ? SURROGATE_BYTES : 0);
    tell_of_part(assembly, part, text_slice(buffer_text(&part->text), part->told, end));
    part->told = end;
}

void part_append_json(Assembly *assembly, Part *part, const JsonValue *value) {
    if (value) {
        json_write_value(&assembly->scratch, value);
        part_append(assembly, part, buffer_text(&assembly->scratch));
        assembly->scratch.length = 0;
    }
}

void part_take(Assembly *assembly, Part *part, const JsonValue *piece) {
    if (json_is(piece, JSON_STRING)) {
        part_append(assembly, part, json_text(piece));
    } else if (piece) {
        assembly_fail(assembly, REPLY_PROVIDER_ERROR, "the stream has a piece that is no string",
                      NULL);
    }
}

void choice_take(Assembly *assembly, StreamChoice *choice, DeltaKind kind, const JsonValue *piece) {
    if (!piece || json_is_string(piece, "")) {
        return;
    }
    if (!choice->sole[kind]) {
        choice->sole[kind] = part_begin(assembly, choice, NULL, kind);
    }
    part_take(assembly, choice->sole[kind], piece);
}

void part_write_arguments(Assembly *assembly, const Part *part, bool is_excused, Buffer *out) {
    Text text = part->text.length > 0 ? buffer_text(&part->text) : part->unstreamed;
    JsonDocument document;
    JsonError error;
    Status status = text.bytes ? json_read(&assembly->reader, text, &document, &error) : STATUS_OK;
    buffer_append(out, text.bytes && status == STATUS_OK ? text : TEXT("{}"));
    if (status == STATUS_NO_MEMORY) {
        assembly->arena.failed = true;
    } else if (status != STATUS_OK && !is_excused && assembly->fault == REPLY_OK) {
        ReplyStatus fault = error.truncated ? REPLY_TRUNCATED : REPLY_SYNTAX;
        assembly_fail(assembly, status == STATUS_LIMIT ? REPLY_LIMIT_EXCEEDED : fault,
                      "the arguments of a call in the stream can't be read: ", NULL);
        buffer_append_string(&assembly->message, error.cause);
    }
}
