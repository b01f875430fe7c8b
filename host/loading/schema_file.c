/* Reads and compiles the schema that the command line names, and reports on it. */
#include "host/loading/schema_file.h"

#include <unistd.h>

#include "host/files/output_target.h"
#include "host/files/side_file.h"
#include "host/loading/loader.h"
#include "report/result_text.h"
#include "report/terminal.h"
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
    if (position.line > 0) {
        complain_of_place(text_from_string(path), position, "error", NO_TEXT,
                          text_from_string(problem));
    } else if (problem) {
        complain("can't read the schema %s: %s", path, problem);
    }
    return !problem;
}

static void write_note(const Loader *loader, const SchemaNote *note, const char *label) {
    const char *path = loader_path_of(loader, note->uri);
    complain_of_place(path ? text_from_string(path) : note->uri, loader_position_of(loader, note),
                      label, note->pointer, note->message);
}

static void write_error(const Contract *contract, const Loader *loader, const SideFile *policy) {
    const SchemaNote *note = contract_error(contract);
    if (contract->schema.error) {
        write_note(loader, note, "error");
    } else {
        side_file_complain(policy, note->position, note->pointer, note->message);
    }
}

static ExitStatus compile(Contract *contract, Loader *loader, SchemaAddress *address,
                          const SideFile *policy, ContractOptions options) {
    options.policy = policy->path ? buffer_text(&policy->text) : options.policy;
    options.pointer = buffer_text(&address->pointer);
    options.schema.uri = loader_add_root(loader, buffer_string(&address->path));
    options.schema.loader = (SchemaLoader){loader_load, loader};

    /* The loader answers in its own buffer, while the first text may still be needed. */
    Buffer text = loader->text;
    loader->text = buffer_make(&system_allocator);
    bool has_memory = options.schema.uri.bytes && !text.failed && !address->path.failed &&
                      !address->pointer.failed;
    Status status =
        has_memory ? contract_compile(contract, &system_allocator, buffer_text(&text), &options)
                   : STATUS_NO_MEMORY;
    buffer_free(&text);

    if (status == STATUS_OK) {
        for (const SchemaNote *note = contract->schema.warnings;
             note && !loader->settings->is_quiet; note = note->next) {
            write_note(loader, note, "warning");
        }
        return EXIT_PASSED;
    }
    if (status == STATUS_NO_MEMORY) {
        complain("out of memory");
    } else {
        write_error(contract, loader, policy);
    }
    if (has_memory) {
        contract_free(contract);
    }
    return status == STATUS_NO_MEMORY ? EXIT_TROUBLE : EXIT_BAD_SCHEMA;
}

/* Only the loader knows which files the references led to. */
static bool is_safe_from_outputs(const Loader *loader) {
    for (const SchemaDocument *document = loader->schema->documents; document;
         document = document->next) {
        const char *path = loader_path_of(loader, document->uri);
        if (path && !output_targets_spare(loader->settings, path, "the schema")) {
            return false;
        }
    }
    return true;
}

ExitStatus schema_file_compile(Contract *contract, const Settings *settings,
                               const ContractOptions *options) {
    Loader loader = loader_make(settings, &contract->schema);
    SchemaAddress address = {buffer_make(&system_allocator), buffer_make(&system_allocator)};
    SideFile policy = {.path = NULL};
    bool is_read = read_schema(&loader, &address, settings->subject) &&
                   (!settings->policy_path ||
                    side_file_read(&policy, settings, settings->policy_path, "the policy"));
    ExitStatus exit_status =
        is_read ? compile(contract, &loader, &address, &policy, *options) : EXIT_BAD_SCHEMA;
    side_file_free(&policy);
    if (exit_status == EXIT_PASSED && !is_safe_from_outputs(&loader)) {
        contract_free(contract);
        exit_status = EXIT_TROUBLE;
    }
    buffer_free(&address.path);
    buffer_free(&address.pointer);
    loader_free(&loader);
    return exit_status;
}
