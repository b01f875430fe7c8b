/* Reads and compiles a schema from its file, and reports on it. */
#include "host/loading/schema_file.h"

#include <unistd.h>

#include "host/loading/loader.h"
#include "host/loading/side_file.h"
#include "text/uri.h"

/* What messages call an inline schema. Its references start from the working folder. */
#define INLINE_NAME "<schema>"

typedef struct {
    Buffer path;
    Buffer pointer;
} SchemaAddress;

static bool is_inline(const char *argument) {
    Text text = text_trim(text_from_string(argument));
    if (text_is(text, "true") || text_is(text, "false")) {
        return true;
    }
    bool has_bracket = text_starts_with(text, TEXT("{")) || text_starts_with(text, TEXT("["));
    return has_bracket && access(argument, F_OK) != 0;
}

/* A '#' may also be part of a file's name. */
static void split_address(SchemaAddress *address, const char *argument) {
    Text text = text_from_string(argument);
    size_t mark = text_find(text, TEXT("#/"));
    if (mark == TEXT_NOT_FOUND && text_ends_with(text, TEXT("#"))) {
        mark = text.length - 1;
    }
    if (mark != TEXT_NOT_FOUND && access(argument, F_OK) != 0) {
        uri_decode(&address->pointer, text_from(text, mark + 1));
        text.length = mark;
    }
    buffer_append(&address->path, text);
}

/* Leaves the text in `loader->text`. */
static bool read_schema(Loader *loader, SchemaAddress *address, const char *argument) {
    if (is_inline(argument)) {
        buffer_append_string(&address->path, INLINE_NAME);
        buffer_append_string(&loader->text, argument);
        return true;
    }
    split_address(address, argument);
    const char *path = buffer_string(&address->path);
    const char *problem = NULL;
    Source *source = source_open_file(path, &problem);
    Position position = {0, 0};
    problem = source ? loader_read(loader, source, path, &position) : problem;
    const Messenger *messenger = &loader->options->messenger;
    if (position.line > 0) {
        messenger_send(messenger, (HostMessage){.text = text_from_string(problem),
                                                .path = text_from_string(path),
                                                .position = position});
    } else if (problem) {
        messenger_error(messenger, "can't read the schema %s: %s", path, problem);
    }
    return !problem;
}

static void send_note(const Loader *loader, const SchemaNote *note, bool is_warning) {
    const char *path = loader_path_of(loader, note->uri);
    messenger_send(&loader->options->messenger,
                   (HostMessage){.is_warning = is_warning,
                                 .text = note->message,
                                 .path = path ? text_from_string(path) : note->uri,
                                 .position = loader_position_of(loader, note),
                                 .pointer = note->pointer});
}

static void send_error(const Contract *contract, const Loader *loader, const SideFile *policy) {
    const SchemaNote *note = contract_error(contract);
    if (contract->schema.error) {
        send_note(loader, note, false);
    } else {
        messenger_send(&loader->options->messenger,
                       side_file_error(policy, note->position, note->pointer, note->message));
    }
}

static LoadOutcome compile(Contract *contract, Loader *loader, SchemaAddress *address,
                           const SideFile *policy, ContractOptions options) {
    options.policy = policy->path ? buffer_text(&policy->text) : options.policy;
    options.pointer = buffer_text(&address->pointer);
    options.schema.uri = loader_add_root(loader, buffer_string(&address->path));
    options.schema.loader = (SchemaLoader){loader_load, loader};

    /* The loader answers in its own buffer, while the first text may still be needed. */
    Buffer text = loader->text;
    loader->text = buffer_make(&system_allocator);
    const Allocator *allocator =
        loader->options->allocator ? loader->options->allocator : &system_allocator;
    bool has_memory = options.schema.uri.bytes && !text.failed && !address->path.failed &&
                      !address->pointer.failed;
    Status status = has_memory ? contract_compile(contract, allocator, buffer_text(&text), &options)
                               : STATUS_NO_MEMORY;
    buffer_free(&text);

    if (status == STATUS_OK) {
        for (const SchemaNote *note = contract->schema.warnings; note; note = note->next) {
            send_note(loader, note, true);
        }
        return LOAD_OK;
    }
    if (status == STATUS_NO_MEMORY) {
        messenger_error(&loader->options->messenger, "out of memory");
    } else {
        send_error(contract, loader, policy);
    }
    if (has_memory) {
        contract_free(contract);
    }
    return status == STATUS_NO_MEMORY ? LOAD_FAILED : LOAD_UNUSABLE;
}

/* Only the loader knows which files the references led to. */
static bool are_files_allowed(const Loader *loader) {
    for (const SchemaDocument *document = loader->schema->documents; document;
         document = document->next) {
        const char *path = loader_path_of(loader, document->uri);
        if (path && !load_is_allowed(loader->options, path, "the schema")) {
            return false;
        }
    }
    return true;
}

/* Only the loader knows the paths, and where a YAML file has each value. */
static bool lint_in_files(Lint *lint, const Contract *contract, const Loader *loader) {
    Status status = lint_run(lint, &system_allocator, contract, lint->target);
    const char *source = loader_path_of(loader, contract->schema.documents->uri);
    lint->source = arena_copy_text(&lint->arena, text_from_string(source));
    for (size_t index = 0; status == STATUS_OK && index < lint->count; index++) {
        LintFinding *finding = lint->findings[index];
        const char *path = loader_path_of(loader, finding->note.uri);
        finding->file = path ? arena_copy_text(&lint->arena, text_from_string(path)) : NO_TEXT;
        finding->note.position = loader_position_of(loader, &finding->note);
    }
    if (status != STATUS_OK || lint->arena.failed) {
        messenger_error(&loader->options->messenger, "out of memory");
        return false;
    }
    return true;
}

/* `lint` may be NULL. */
static LoadOutcome load(Contract *contract, ContractFiles files, const ContractOptions *options,
                        const LoadOptions *loading, Lint *lint) {
    Loader loader = loader_make(loading, &contract->schema);
    SchemaAddress address = {buffer_make(&system_allocator), buffer_make(&system_allocator)};
    SideFile policy = side_file_make(files.policy, "the policy");
    bool is_read = read_schema(&loader, &address, files.schema) &&
                   (!files.policy || side_file_read(&policy, loading));
    LoadOutcome outcome =
        is_read ? compile(contract, &loader, &address, &policy, *options) : LOAD_UNUSABLE;
    side_file_free(&policy);
    if (outcome == LOAD_OK &&
        (!are_files_allowed(&loader) || (lint && !lint_in_files(lint, contract, &loader)))) {
        contract_free(contract);
        outcome = LOAD_FAILED;
    }
    buffer_free(&address.path);
    buffer_free(&address.pointer);
    loader_free(&loader);
    return outcome;
}

LoadOutcome schema_file_compile(Contract *contract, ContractFiles files,
                                const ContractOptions *options, const LoadOptions *loading) {
    return load(contract, files, options, loading, NULL);
}

LoadOutcome schema_file_lint(Lint *lint, const char *schema, const ContractOptions *options,
                             const LoadOptions *loading) {
    Contract contract;
    LoadOutcome outcome =
        load(&contract, (ContractFiles){.schema = schema}, options, loading, lint);
    if (outcome == LOAD_OK) {
        contract_free(&contract);
    }
    return outcome;
}
