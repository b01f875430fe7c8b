/* Packs results into excerpts, and unpacks them. */
#include "report/excerpt.h"

#include "batch/run_note.h"
#include "batch/summary.h"
#include "text/utf8.h"
#include "json/pointer.h"
#include "json/writer.h"

enum {
    VALUE_CHARACTERS = 3000,
    LABEL_CHARACTERS = 300,
    AROUND_FAULT_BYTES = 1500,
    MOST_FURTHER_FAULTS = 100,
};

#define ELLIPSIS TEXT("\xE2\x80\xA6")

void append_json_for_script(Buffer *out, Text json) {
    for (size_t at; (at = text_find_byte(json, '<')) != TEXT_NOT_FOUND;) {
        buffer_append(out, text_slice(json, 0, at));
        buffer_append(out, TEXT("\\u003c"));
        json = text_from(json, at + 1);
    }
    buffer_append(out, json);
}

static void write_cut(Buffer *out, const char *name, Text text, size_t most_characters) {
    Text kept = utf8_prefix(text, most_characters);
    json_write_text_member(out, name, kept);
    if (kept.length < text.length && !out->failed) {
        out->length--; /* The string is opened again. */
        buffer_append(out, ELLIPSIS);
        buffer_append_byte(out, '"');
    }
}

/* As a string of JSON text, so that numbers stay as they were written. */
static void write_value(Buffer *out, Buffer *scratch, const char *name, const JsonValue *value,
                        size_t most_characters) {
    scratch->length = 0;
    json_write_excerpt(scratch, value, most_characters);
    json_write_text_member(out, name, buffer_text(scratch));
}

/* The JSON string that names the member which the finding misses, or NO_TEXT. */
static Text missing_member(const Finding *finding) {
    Text opening = TEXT("{\"property\":");
    bool is_missing = finding->layer == LAYER_FORM && strcmp(finding->code, "required") == 0;
    if (!is_missing || !text_starts_with(finding->params, opening) ||
        finding->params.length > LABEL_CHARACTERS) {
        return NO_TEXT;
    }
    return text_slice(finding->params, opening.length, finding->params.length - 1);
}

/* Writes the members by which a chart counts the finding, and returns their hash. */
static uint64_t write_kind(Buffer *out, Buffer *scratch, const Finding *finding,
                           const JsonValue *value) {
    json_write_text_member(out, "code", text_from_string(finding->code));
    json_write_text_member(out, "severity", text_from_string(severity_name(finding->severity)));
    scratch->length = 0;
    summary_append_path(scratch, finding->instance_location, value);
    json_write_text_member(out, "field", buffer_text(scratch));
    Text missing = missing_member(finding);
    if (missing.bytes) {
        json_write_name(out, "missing");
        buffer_append(out, missing);
        buffer_append(scratch, missing);
    }
    uint64_t place = hash_mix(text_hash(buffer_text(scratch)), finding->severity);
    return hash_mix(place, text_hash(text_from_string(finding->code)));
}

/* Returns the finding's kind. */
static uint64_t write_finding(Buffer *out, Buffer *scratch, const Finding *finding,
                              const JsonValue *value) {
    json_write_comma(out);
    buffer_append_byte(out, '{');
    uint64_t kind = write_kind(out, scratch, finding, value);
    write_cut(out, "instance_location", finding->instance_location, LABEL_CHARACTERS);
    write_cut(out, "message", finding->message, LABEL_CHARACTERS);
    const JsonValue *part = value ? pointer_follow(value, finding->instance_location) : NULL;
    if (part && part != value) {
        write_value(out, scratch, "json", part, LABEL_CHARACTERS);
    }
    buffer_append_byte(out, '}');
    return kind;
}

/* The kinds of the faults that had no room, so that each bar which counts the row leads to it. */
static void write_further_faults(Buffer *out, Buffer *scratch, const Result *result,
                                 const ExcerptHead *head) {
    uint64_t kinds[EXCERPT_FINDINGS + MOST_FURTHER_FAULTS];
    size_t count = head->kind_count;
    memcpy(kinds, head->kinds, sizeof head->kinds);
    buffer_append(out, TEXT(",\"further_faults\":["));
    for (size_t index = 0; index < result->finding_count && count < COUNT_OF(kinds); index++) {
        const Finding *finding = &result->findings[index];
        size_t start = out->length;
        json_write_comma(out);
        buffer_append_byte(out, '{');
        kinds[count] = write_kind(out, scratch, finding, result->value);
        buffer_append_byte(out, '}');
        size_t first = 0;
        while (kinds[first] != kinds[count]) {
            first++;
        }
        if (first == count && finding->severity > SEVERITY_LOW) {
            count++;
        } else {
            out->length = start;
        }
    }
    buffer_append_byte(out, ']');
}

/* The gravest come first, so that notes never crowd out the cause of the verdict. */
static void write_findings(Buffer *out, Buffer *scratch, const Result *result, ExcerptHead *head) {
    buffer_append(out, TEXT(",\"findings\":["));
    for (Severity severity = SEVERITY_HIGH; severity >= SEVERITY_LOW; severity--) {
        for (size_t index = 0; index < result->finding_count; index++) {
            const Finding *finding = &result->findings[index];
            if (finding->severity == severity && head->kind_count < EXCERPT_FINDINGS) {
                head->kinds[head->kind_count++] =
                    write_finding(out, scratch, finding, result->value);
            }
        }
    }
    buffer_append_byte(out, ']');
    json_write_count_member(out, "findings_omitted",
                            result->finding_count - head->kind_count + result->findings_omitted);
    if (result->finding_count > head->kind_count) {
        write_further_faults(out, scratch, result, head);
    }
}

static void write_around_fault(Buffer *out, Buffer *scratch, Text text, size_t offset) {
    size_t start = offset > AROUND_FAULT_BYTES ? offset - AROUND_FAULT_BYTES : 0;
    while (start < offset && utf8_is_continuation(text.bytes[start])) {
        start++;
    }
    scratch->length = 0;
    buffer_append(scratch, start > 0 ? ELLIPSIS : TEXT(""));
    buffer_append(scratch, text_slice(text, start, offset));
    json_write_text_member(out, "before_fault", buffer_text(scratch));
    write_cut(out, "from_fault", text_from(text, offset), AROUND_FAULT_BYTES);
}

/* Where no reply was found, the record is left out: it may hold much that isn't output. */
static void write_result(Buffer *out, Buffer *scratch, const Result *result, ExcerptHead *head) {
    buffer_append_byte(out, '{');
    write_cut(out, "source", result->record->source, LABEL_CHARACTERS);
    json_write_count_member(out, "line", result->record->position.line);
    if (json_is(result->id, JSON_STRING)) {
        write_cut(out, "id", json_text(result->id), LABEL_CHARACTERS);
    } else if (json_is(result->id, JSON_ANY & ~(unsigned)JSON_NULL)) {
        write_value(out, scratch, "id", result->id, LABEL_CHARACTERS);
    }
    write_cut(out, "tool", result->tool, LABEL_CHARACTERS);
    json_write_text_member(out, "verdict", text_from_string(verdict_name(result->verdict)));
    if (result->needs_approval) {
        buffer_append(out, TEXT(",\"needs_approval\":true"));
    }
    if (result->group) {
        scratch->length = 0;
        run_note_write_group(scratch, result->group);
        json_write_text_member(out, "group", buffer_text(scratch));
    }
    write_findings(out, scratch, result, head);
    if (result->value) {
        write_value(out, scratch, "json", result->value, VALUE_CHARACTERS);
    } else if (result->unread_text.bytes) {
        write_around_fault(out, scratch, result->unread_text, result->unread_offset);
    }
    buffer_append_byte(out, '}');
}

void excerpt_pack(Buffer *out, const Result *result) {
    Buffer json = buffer_make(out->allocator);
    Buffer scratch = buffer_make(out->allocator);
    ExcerptHead head = {.verdict = result->verdict};
    write_result(&json, &scratch, result, &head);
    size_t start = out->length;
    if (buffer_extend(out, sizeof head)) {
        append_json_for_script(out, buffer_text(&json));
        head.size = out->length - start;
        memcpy(out->bytes + start, &head, sizeof head);
    }
    out->failed |= json.failed || scratch.failed;
    buffer_free(&json);
    buffer_free(&scratch);
}

Excerpt excerpt_unpack(Text bytes) {
    Excerpt excerpt;
    memcpy(&excerpt.head, bytes.bytes, sizeof excerpt.head);
    excerpt.json = text_slice(bytes, sizeof excerpt.head, excerpt.head.size);
    return excerpt;
}
