/* Fills the caller's assay_error, without allocating. */
#include "api/error.h"

#include "text/utf8.h"

assay_status api_status(Status status) {
    static const assay_status statuses[] = {
        [STATUS_OK] = ASSAY_OK,
        [STATUS_INVALID] = ASSAY_INVALID,
        [STATUS_LIMIT] = ASSAY_LIMIT,
        [STATUS_NO_MEMORY] = ASSAY_NO_MEMORY,
    };
    return statuses[status];
}

/* A C string can't hold U+0000, so that cuts the text too. */
static void copy_text(char *field, size_t size, Text text) {
    static const char ellipsis[] = "...";
    size_t length = 0;
    while (length < text.length && length < size - 1 && text.bytes[length]) {
        field[length] = text.bytes[length];
        length++;
    }
    field[length] = '\0';
    if (length == text.length) {
        return;
    }
    while (length > size - sizeof ellipsis ||
           (length > 0 && utf8_is_continuation(text.bytes[length]))) {
        length--;
    }
    memcpy(field + length, ellipsis, sizeof ellipsis);
}

void api_error_from_note(assay_error *error, const char *code, const SchemaNote *note) {
    if (error) {
        copy_text(error->code, sizeof error->code, text_from_string(code));
        error->line = note->position.line;
        error->column = note->position.column;
        copy_text(error->message, sizeof error->message, note->message);
        copy_text(error->uri, sizeof error->uri, note->uri);
        copy_text(error->pointer, sizeof error->pointer, note->pointer);
    }
}

void api_error_clear(assay_error *error) {
    api_error_from_note(error, "", &(SchemaNote){.message = NO_TEXT});
}

assay_status api_fail(assay_error *error, assay_status status, const char *code,
                      const char *message) {
    api_error_from_note(error, code, &(SchemaNote){.message = text_from_string(message)});
    return status;
}

assay_status api_fail_for_argument(assay_error *error, const char *message) {
    return api_fail(error, ASSAY_BAD_ARGUMENT, "bad_argument", message);
}

assay_status api_fail_for_memory(assay_error *error) {
    return api_fail(error, ASSAY_NO_MEMORY, "no_memory", "out of memory");
}

assay_status api_fail_to_read(assay_error *error, Status status, Text text,
                              const JsonError *fault) {
    if (status == STATUS_NO_MEMORY) {
        return api_fail_for_memory(error);
    }
    SchemaNote note = {.position =
                           position_after(FIRST_POSITION, text_slice(text, 0, fault->offset)),
                       .message = text_from_string(fault->cause)};
    api_error_from_note(error, status == STATUS_LIMIT ? "limit_exceeded" : "invalid_input", &note);
    return api_status(status);
}
