/* Runs a batch whose output is a line about each record's canonical form. */
#include "cli/commands/canonical_lines.h"

#include <stdlib.h>

#include "report/result_text.h"
#include "report/terminal.h"
#include "json/pointer.h"
#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 40
};

typedef struct {
    const Settings *settings;
    CanonicalLine write_line;
} Canonicalizing;

/* One thread's state. */
typedef struct {
    const Canonicalizing *shared;
    JsonReader reader;
    Buffer scratch;
    Buffer message; /* A refusal or a warning about the current record, */
    size_t offset;  /* and its place there. */
} Canonicalizer;

static void *begin_canonicalizer(const void *shared) {
    const Canonicalizing *canonicalizing = shared;
    const SchemaOptions *options = &canonicalizing->settings->contract.schema;
    Canonicalizer *state = malloc(sizeof *state);
    if (state) {
        *state = (Canonicalizer){
            .shared = canonicalizing,
            .reader = json_reader_within(&system_allocator, options->cpu, &options->limits),
            .scratch = buffer_make(&system_allocator),
            .message = buffer_make(&system_allocator),
        };
    }
    return state;
}

static void end_canonicalizer(void *argument) {
    Canonicalizer *state = argument;
    json_reader_free(&state->reader);
    buffer_free(&state->scratch);
    buffer_free(&state->message);
    free(state);
}

/* Opens the message with the pointer to a value, the code and an excerpt. */
static void point_at(Canonicalizer *state, const JsonDocument *document, const JsonValue *value,
                     const char *code) {
    state->offset = json_offset(document, value);
    pointer_append_path(&state->message, document->root, value);
    buffer_format(&state->message, "%s%s: ", state->message.length > 0 ? ": " : "", code);
    json_write_excerpt(&state->message, value, EXCERPT_CHARACTERS);
}

static Status read_record(Canonicalizer *state, const Record *record, JsonDocument *document) {
    if (record->fault != REPLY_OK) {
        buffer_format(&state->message, "%s: ", reply_status_name(record->fault));
        record_write_fault(&state->message, record, settings_limits(state->shared->settings));
        return STATUS_INVALID;
    }
    JsonError error;
    Status status = json_read(&state->reader, record->text, document, &error);
    if (status == STATUS_INVALID || status == STATUS_LIMIT) {
        ReplyStatus fault = error.truncated ? REPLY_TRUNCATED : REPLY_SYNTAX;
        fault = status == STATUS_LIMIT ? REPLY_LIMIT_EXCEEDED : fault;
        buffer_format(&state->message, "%s: %s", reply_status_name(fault), error.cause);
        state->offset = error.offset;
    } else if (status == STATUS_OK && document->duplicate_count > 0) {
        buffer_append_string(&state->message, "duplicate_key: an object holds the name ");
        json_write_string(&state->message, document->duplicate_name);
        buffer_append_string(&state->message, " more than once");
        state->offset = (size_t)(document->duplicate_name.bytes - document->copy) - 1;
        return STATUS_INVALID;
    }
    return status;
}

static Status write_record(Canonicalizer *state, const Record *record, Buffer *out) {
    JsonDocument document;
    Status status = read_record(state, record, &document);
    if (status != STATUS_OK) {
        return status;
    }
    CanonicalNotes notes;
    CanonicalRequest request = {record, document.root, state->reader.cpu, &state->scratch, &notes};
    status = state->shared->write_line(out, &request);
    buffer_append_byte(out, '\n');
    if (status == STATUS_INVALID) {
        point_at(state, &document, notes.refused, "no_canonical_form");
        buffer_append_string(&state->message, json_is(notes.refused, JSON_NUMBER)
                                                  ? " overflows a double"
                                                  : " holds a lone surrogate");
    } else if (status == STATUS_OK && notes.inexact_count > 0) {
        point_at(state, &document, notes.first_inexact, "precision_loss");
        buffer_append_string(&state->message, " is rounded to the nearest double");
        if (notes.inexact_count > 1) {
            buffer_format(&state->message, " (%zu such numbers in all)", notes.inexact_count);
        }
    }
    return status;
}

static void write_message(const Canonicalizer *state, const Record *record, const char *label,
                          Buffer *errors) {
    const Locator *locator = &record->locator;
    Position position =
        locator->locate
            ? locator->locate(locator->context, state->offset)
            : position_after(record->position, text_slice(record->text, 0, state->offset));
    report_place(errors, record->source, position);
    buffer_format(errors, "%s: ", label);
    terminal_append(errors, buffer_text(&state->message));
    buffer_append_byte(errors, '\n');
}

static bool canonicalize_record(void *argument, const Record *record, ParallelOutput *output) {
    Canonicalizer *state = argument;
    bool is_quiet = state->shared->settings->is_quiet;
    size_t start = output->out.length;
    buffer_clear(&state->message);
    state->offset = 0;
    Status status = write_record(state, record, &output->out);
    if (status != STATUS_OK || is_quiet) {
        output->out.length = start;
    }
    if (state->message.length > 0 && !is_quiet) {
        write_message(state, record, status == STATUS_OK ? "warning" : "error", &output->errors);
    }
    output->tally.by_verdict[status == STATUS_OK ? VERDICT_PASS : VERDICT_FAIL]++;
    return status != STATUS_NO_MEMORY && !state->message.failed;
}

ExitStatus canonical_lines_run(const Settings *settings, CanonicalLine write_line) {
    Canonicalizing shared = {settings, write_line};
    ParallelTask task = {.shared = &shared,
                         .begin = begin_canonicalizer,
                         .end = end_canonicalizer,
                         .run = canonicalize_record};
    ParallelOutcome summary = records_run(settings, records_inputs(settings), &task);
    return records_exit_status(&summary);
}
