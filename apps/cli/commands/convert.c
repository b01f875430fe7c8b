/* assay convert: prints a schema that a provider's strict mode takes, and what it gave up. */
#include "convert/convert.h"

#include "cli/commands.h"
#include "cli/host_options.h"
#include "report/terminal.h"
#include "json/writer.h"

static uint64_t count_of(const JsonValue *number) {
    uint64_t count = 0;
    for (uint32_t index = 0; index < number->length; index++) {
        count = count * 10 + (uint64_t)(number->text[index] - '0');
    }
    return count;
}

static void tell(const Settings *settings, const Contract *contract, const JsonValue *note,
                 bool is_warning) {
    Text uri = json_text(json_get(note, "uri"));
    bool is_given = text_equal(uri, contract->schema.documents->uri);
    HostMessage message = {
        .is_warning = is_warning,
        .text = json_text(json_get(note, "message")),
        .path = is_given ? text_from_string(settings->subject) : uri,
        .position = {count_of(json_get(note, "line")), count_of(json_get(note, "column"))},
        .pointer = json_text(json_get(note, "pointer"))};
    messenger_send(&console_messenger, message);
}

/* Tells the notes of the answer in `out`, and leaves only its schema there. */
static void keep_schema(const Settings *settings, const Contract *contract, Buffer *out) {
    JsonReader reader = json_reader_make(&system_allocator, cpu_features(), UINT32_MAX);
    JsonDocument answer;
    JsonError error;
    bool is_read = json_read(&reader, buffer_text(out), &answer, &error) == STATUS_OK;
    buffer_clear(out);
    out->failed = !is_read;
    if (is_read && json_get(answer.root, "refusal")) {
        tell(settings, contract, json_get(answer.root, "refusal"), false);
    } else if (is_read) {
        const JsonValue *notes = json_get(answer.root, "given_up");
        JSON_EACH_ITEM(note, notes) {
            tell(settings, contract, note, true);
        }
        if (json_get(answer.root, "omitted")) {
            complain("%.*s more changes are not listed",
                     TEXT_ARGUMENTS(json_text(json_get(answer.root, "omitted"))));
        }
        json_write_value(out, json_get(answer.root, "schema"));
    }
    json_reader_free(&reader);
}

static ExitStatus print_conversion(const Settings *settings, const Contract *contract) {
    Buffer out = buffer_make(&system_allocator);
    Status status = convert_write_json(&out, contract, settings->target);
    ExitStatus exit_status = status == STATUS_OK ? EXIT_PASSED : EXIT_FAILED;
    if (status == STATUS_NO_MEMORY) {
        complain("out of memory");
        exit_status = EXIT_TROUBLE;
    } else if (!settings->is_quiet) {
        if (!settings->is_json) {
            keep_schema(settings, contract, &out);
        }
        terminal_escape_from(&out, 0);
        buffer_append_string(&out, out.length > 0 ? "\n" : "");
        exit_status = console_write(&out) ? exit_status : EXIT_TROUBLE;
    }
    buffer_free(&out);
    return exit_status;
}

static ExitStatus run_convert(const Settings *settings) {
    if (settings->target == TARGET_NONE) {
        complain("convert needs a target, such as --for openai");
        return EXIT_TROUBLE;
    }
    Contract contract;
    ExitStatus exit_status = settings_compile(&contract, settings, &settings->contract);
    if (exit_status == EXIT_PASSED) {
        exit_status = print_conversion(settings, &contract);
        contract_free(&contract);
    }
    return exit_status;
}

const Command command_convert = {
    .name = "convert",
    .bit = COMMAND_CONVERT,
    .subject = "the schema",
    .arguments = "SCHEMA --for TARGET",
    .summary = "Rewrite a schema for a provider's strict mode",
    .examples = "  assay convert review.schema.json --for openai > strict.json\n"
                "  assay convert tools.json --for anthropic --json\n",
    .run = run_convert,
};
