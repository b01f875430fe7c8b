/* Errors and warnings about a schema, each with its place. */
#include "schema/compiler.h"
#include "schema/document.h"
#include "json/pointer.h"

/* Takes the content of the scratch buffer. */
static Text keep_scratch(Compiler *compiler) {
    Text text = arena_copy_text(compiler->arena, buffer_text(&compiler->scratch));
    if (!text.bytes || compiler->scratch.failed) {
        compiler->status = STATUS_NO_MEMORY;
    }
    buffer_clear(&compiler->scratch);
    return text;
}

/* The message is in the scratch buffer. */
static SchemaNote *make_note(Compiler *compiler, const SchemaDocument *document, size_t offset) {
    SchemaNote *note = COMPILER_NEW(compiler, SchemaNote);
    if (note) {
        note->uri = document->uri;
        note->position = position_after(FIRST_POSITION, text_slice(document->text, 0, offset));
        note->pointer = TEXT("");
        note->message = keep_scratch(compiler);
    }
    return note;
}

static SchemaNote *make_note_at(Compiler *compiler, const JsonValue *at, const char *format,
                                va_list arguments) {
    const SchemaDocument *document = schema_document_holding(compiler->schema, at);
    buffer_clear(&compiler->scratch);
    buffer_format_list(&compiler->scratch, format, arguments);
    SchemaNote *note = make_note(compiler, document, json_offset(&document->json, at));
    if (note) {
        pointer_append_path(&compiler->scratch, document->json.root, at);
        note->pointer = keep_scratch(compiler);
    }
    return note;
}

static void add_error(Compiler *compiler, const JsonValue *at, const char *format,
                      va_list arguments) {
    if (compiler->status == STATUS_OK) {
        compiler->status = STATUS_INVALID;
        compiler->schema->error = make_note_at(compiler, at, format, arguments);
    }
}

static void add_warning(Compiler *compiler, const JsonValue *at, const char *format,
                        va_list arguments) {
    if (compiler->status != STATUS_OK || compiler->warning_count++ >= MOST_WARNINGS) {
        return;
    }
    SchemaNote *note = make_note_at(compiler, at, format, arguments);
    if (note) {
        *compiler->warnings_end = note;
        compiler->warnings_end = &note->next;
    }
}

void compiler_refuse(Compiler *compiler, const JsonValue *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_error(compiler, at, format, arguments);
    va_end(arguments);
}

Status schema_refuse(Schema *schema, const JsonValue *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_error(schema->compiler, value, format, arguments);
    va_end(arguments);
    return schema->compiler->status;
}

void compiler_refuse_at_limit(Compiler *compiler, const JsonValue *at, const char *message) {
    bool is_first = compiler->status == STATUS_OK;
    compiler_refuse(compiler, at, "%s", message);
    if (is_first && compiler->status == STATUS_INVALID) {
        compiler->status = STATUS_LIMIT;
    }
}

void compiler_refuse_text(Compiler *compiler, const SchemaDocument *document, Status status,
                          const JsonError *error) {
    compiler->status = status;
    if (status != STATUS_NO_MEMORY) {
        buffer_clear(&compiler->scratch);
        buffer_append_string(&compiler->scratch, error->cause);
        compiler->schema->error = make_note(compiler, document, error->offset);
    }
}

void compiler_warn(Compiler *compiler, const JsonValue *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_warning(compiler, at, format, arguments);
    va_end(arguments);
}

void schema_warn(Schema *schema, const JsonValue *value, const char *message) {
    compiler_warn(schema->compiler, value, "%s", message);
}

void compiler_refuse_or_warn(Compiler *compiler, const SchemaNode *node, const JsonValue *at,
                             const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (dialect_in(node->language.dialect, IN_LENIENT | IN_DIALECT(DIALECT_OPENAPI_3_0))) {
        add_warning(compiler, at, format, arguments);
    } else {
        add_error(compiler, at, format, arguments);
    }
    va_end(arguments);
}
