/* assay hash: the SHA-256 of each record's canonical form, laid out as sha256sum does. */
#include "cli/commands.h"
#include "cli/commands/canonical_lines.h"
#include "report/terminal.h"

static bool needs_escapes(Text name) {
    return text_find_byte(name, '\\') != TEXT_NOT_FOUND ||
           text_find_byte(name, '\n') != TEXT_NOT_FOUND ||
           text_find_byte(name, '\r') != TEXT_NOT_FOUND;
}

static void write_name(Buffer *out, Text name) {
    for (size_t end; (end = text_find_byte(name, '\\')) != TEXT_NOT_FOUND;) {
        terminal_append(out, text_slice(name, 0, end + 1));
        buffer_append_byte(out, '\\');
        name = text_from(name, end + 1);
    }
    terminal_append(out, name);
}

static Status write_hash(Buffer *out, const CanonicalRequest *request) {
    uint8_t digest[SHA256_BYTES];
    Status status =
        json_hash_canonical(request->value, request->cpu, request->scratch, request->notes, digest);
    if (status != STATUS_OK) {
        return status;
    }
    const Record *record = request->record;
    if (needs_escapes(record->source)) {
        buffer_append_byte(out, '\\'); /* How sha256sum marks a name with escapes. */
    }
    buffer_append_hex(out, digest, sizeof digest);
    buffer_append(out, TEXT("  "));
    write_name(out, record->source);
    if (record->is_in_series) {
        buffer_append_byte(out, ':');
        buffer_append_unsigned(out, record->position.line);
    }
    return STATUS_OK;
}

static ExitStatus run_hash(const Settings *settings) {
    return canonical_lines_run(settings, write_hash);
}

const Command command_hash = {
    .name = "hash",
    .bit = COMMAND_HASH,
    .arguments = "[INPUT...]",
    .summary = "Print the SHA-256 of each record's canonical form",
    .examples = "  assay hash monday.json tuesday.json\n"
                "  assay hash runs.jsonl\n",
    .run = run_hash,
};
