/* Packs results into notes for the table of runs, and unpacks them. */
#include "batch/run_note.h"

#include "batch/summary_table.h"
#include "json/writer.h"

enum {
    MOST_NAME_BYTES = 80,
    NAME_HASH_BYTES = 8,
    NAME_OPENING_BYTES = 40,
};

typedef struct {
    size_t size;
    size_t group_length;
    Tally tally;
    bool is_grouped;
    bool has_group;
} NoteHead;

typedef struct {
    const char *code;
    Layer layer;
    Severity severity;
    size_t path_length;
} FaultHead;

/* A long value, such as a whole prompt, is named by its opening and its hash, so that two which
 * open alike stay apart. */
void run_note_write_group(Buffer *out, const JsonValue *group) {
    size_t start = out->length;
    if (json_is(group, JSON_STRING)) {
        buffer_append(out, json_text(group));
    } else {
        json_write_value(out, group);
    }
    if (out->length - start > MOST_NAME_BYTES) {
        uint8_t digest[SHA256_BYTES];
        sha256_of(text_from(buffer_text(out), start), 0, digest);
        summary_shorten(out, start, NAME_OPENING_BYTES);
        buffer_append_hex(out, digest, NAME_HASH_BYTES);
    }
}

static void write_fault(Buffer *out, const Finding *finding, const JsonValue *value) {
    size_t start = out->length;
    if (!buffer_extend(out, sizeof(FaultHead))) {
        return;
    }
    FaultHead head = {finding->code, finding->layer, finding->severity,
                      summary_append_path(out, finding->instance_location, value)};
    memcpy(out->bytes + start, &head, sizeof head);
}

void run_note_pack(Buffer *out, const Result *result) {
    size_t start = out->length;
    NoteHead head;
    memset(&head, 0, sizeof head); /* With its padding, which is written too. */
    if (!buffer_extend(out, sizeof head)) {
        return;
    }
    tally_count(&head.tally, result);
    head.is_grouped = result->record->reading.group_by.bytes != NULL;
    head.has_group = result->group != NULL;
    if (head.has_group) {
        run_note_write_group(out, result->group);
    }
    head.group_length = out->length - start - sizeof head;
    for (size_t index = 0; index < result->finding_count; index++) {
        if (result->findings[index].severity >= SEVERITY_MEDIUM) {
            write_fault(out, &result->findings[index], result->value);
        }
    }
    head.size = out->length - start;
    memcpy(out->bytes + start, &head, sizeof head);
}

RunNote run_note_unpack(Text bytes) {
    NoteHead head;
    memcpy(&head, bytes.bytes, sizeof head);
    size_t group_end = sizeof head + head.group_length;
    return (RunNote){.size = head.size,
                     .tally = head.tally,
                     .is_grouped = head.is_grouped,
                     .group = head.has_group ? text_slice(bytes, sizeof head, group_end) : NO_TEXT,
                     .faults = text_slice(bytes, group_end, head.size)};
}

bool run_note_next_fault(Text *faults, Finding *fault) {
    if (faults->length == 0) {
        return false;
    }
    FaultHead head;
    memcpy(&head, faults->bytes, sizeof head);
    size_t end = sizeof head + head.path_length;
    *fault = (Finding){.code = head.code,
                       .layer = head.layer,
                       .severity = head.severity,
                       .instance_location = text_slice(*faults, sizeof head, end),
                       .message = TEXT("")};
    *faults = text_from(*faults, end);
    return true;
}
