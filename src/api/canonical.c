/* The canonical form and the hash of JSON text, with no contract. */
#include "json/canonical.h"

#include "api/arguments.h"
#include "api/digest.h"
#include "api/error.h"
#include "api/surface.h"
#include "json/pointer.h"
#include "json/reader.h"
#include "json/writer.h"

/* All that one call holds. It must not move. */
typedef struct {
    ApiOptions options;
    Text source;
    assay_error *error;
    JsonReader reader;
    JsonDocument document;
    CanonicalNotes notes;
    Buffer scratch;
    Buffer message; /* Of a refusal. */
} Canonicalizing;

/* Only if this gives ASSAY_OK must end_call follow. */
static assay_status begin_call(Canonicalizing *call, Surface surface, const char *json,
                               size_t length, const assay_options *options, assay_error *error) {
    call->error = error;
    call->notes.refused = NULL;
    api_error_clear(error);
    if (!api_read_text(json, length, &call->source)) {
        return api_fail_for_argument(error, "the JSON text is NULL");
    }
    if (api_read_options(options, &call->options, error) != ASSAY_OK) {
        return ASSAY_BAD_ARGUMENT;
    }
    SchemaOptions *settings = &call->options.contract.schema;
    settings->limits.surface = surface;
    if (length > settings->limits.record_bytes) {
        return api_fail(
            error, ASSAY_LIMIT, "no_canonical_form",
            WITH_OPTION(surface, "the text is larger than the limit", OPTION_MAX_RECORD_BYTES));
    }
    const Allocator *allocator = &call->options.allocator;
    call->reader = json_reader_within(allocator, settings->cpu, &settings->limits);
    call->scratch = buffer_make(allocator);
    call->message = buffer_make(allocator);
    return ASSAY_OK;
}

/* Reports the call's message at an offset, and at a value if there is one. */
static Status refuse(Canonicalizing *call, Status status, size_t offset, const JsonValue *value) {
    buffer_clear(&call->scratch);
    if (value) {
        pointer_append_path(&call->scratch, call->document.root, value);
    }
    if (call->scratch.failed || call->message.failed) {
        return STATUS_NO_MEMORY;
    }
    SchemaNote note = {
        .position = position_after(FIRST_POSITION, text_slice(call->source, 0, offset)),
        .pointer = buffer_text(&call->scratch),
        .message = buffer_text(&call->message),
    };
    api_error_from_note(call->error, "no_canonical_form", &note);
    return status;
}

static Status refuse_duplicate(Canonicalizing *call) {
    Text name = call->document.duplicate_name;
    buffer_append_string(&call->message, "an object has more than one member named ");
    json_write_string(&call->message, name);
    size_t quote = (size_t)(name.bytes - call->document.copy) - 1;
    return refuse(call, STATUS_INVALID, quote, json_first_duplicate(&call->document));
}

static Status refuse_value(Canonicalizing *call, const JsonValue *value) {
    if (json_is(value, JSON_NUMBER)) {
        buffer_append_string(&call->message,
                             "a number beyond the range of a double has no canonical form");
        return refuse(call, STATUS_INVALID, json_offset(&call->document, value), value);
    }
    buffer_append_string(&call->message, "half a surrogate pair has no canonical form");
    return refuse(call, STATUS_INVALID, call->document.lone_surrogate_offset, value);
}

static Status read_source(Canonicalizing *call) {
    JsonError fault;
    Status status = json_read(&call->reader, call->source, &call->document, &fault);
    if (status == STATUS_INVALID || status == STATUS_LIMIT) {
        buffer_append_string(&call->message, fault.cause);
        return refuse(call, status, fault.offset, NULL);
    }
    if (status == STATUS_OK && call->document.duplicate_count > 0) {
        return refuse_duplicate(call);
    }
    return status;
}

static assay_status end_call(Canonicalizing *call, Status status) {
    if (status == STATUS_INVALID && call->notes.refused) {
        status = refuse_value(call, call->notes.refused);
    }
    json_reader_free(&call->reader);
    buffer_free(&call->scratch);
    buffer_free(&call->message);
    return status == STATUS_NO_MEMORY ? api_fail_for_memory(call->error) : api_status(status);
}

static Status write_form(Canonicalizing *call, assay_string *canonical) {
    Buffer out = buffer_make(&call->options.allocator);
    Status status = json_write_canonical(&out, call->document.root, &call->scratch, &call->notes);
    if (status != STATUS_OK) {
        buffer_free(&out);
        return status;
    }
    return api_give_string(&out, canonical) ? STATUS_OK : STATUS_NO_MEMORY;
}

static Status write_hash(Canonicalizing *call, char sha256[ASSAY_SHA256_SIZE]) {
    uint8_t digest[SHA256_BYTES];
    Status status = json_hash_canonical(call->document.root, call->reader.cpu, &call->scratch,
                                        &call->notes, digest);
    if (status == STATUS_OK) {
        api_spell_digest(digest, sha256);
    }
    return status;
}

assay_status assay_canonicalize(const char *json, size_t length, const assay_options *options,
                                assay_string *canonical, assay_error *error) {
    return api_canonicalize(SURFACE_C, json, length, options, canonical, error);
}

assay_status api_canonicalize(Surface surface, const char *json, size_t length,
                              const assay_options *options, assay_string *canonical,
                              assay_error *error) {
    if (!canonical) {
        return api_fail_for_argument(error, "the place for the canonical form is NULL");
    }
    *canonical = (assay_string){.bytes = NULL};
    Canonicalizing call;
    assay_status begun = begin_call(&call, surface, json, length, options, error);
    if (begun != ASSAY_OK) {
        return begun;
    }
    Status status = read_source(&call);
    return end_call(&call, status == STATUS_OK ? write_form(&call, canonical) : status);
}

assay_status assay_hash(const char *json, size_t length, const assay_options *options,
                        char sha256[ASSAY_SHA256_SIZE], assay_error *error) {
    return api_hash(SURFACE_C, json, length, options, sha256, error);
}

assay_status api_hash(Surface surface, const char *json, size_t length,
                      const assay_options *options, char sha256[ASSAY_SHA256_SIZE],
                      assay_error *error) {
    if (!sha256) {
        return api_fail_for_argument(error, "the place for the hash is NULL");
    }
    sha256[0] = '\0';
    Canonicalizing call;
    assay_status begun = begin_call(&call, surface, json, length, options, error);
    if (begun != ASSAY_OK) {
        return begun;
    }
    Status status = read_source(&call);
    return end_call(&call, status == STATUS_OK ? write_hash(&call, sha256) : status);
}

void assay_string_free(assay_string *string) {
    if (string && string->bytes) {
        string->allocator.release(string->allocator.context, string->bytes);
        *string = (assay_string){.bytes = NULL};
    }
}
