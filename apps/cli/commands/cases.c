/* assay cases: prints test cases for a schema, or runs a user's command on each. */
#include "report/cases.h"
#include "cli/commands.h"
#include "cli/commands/trial_run.h"
#include "cli/host_options.h"
#include "cli/output/output_file.h"
#include "gate/checker.h"
#include "host/loading/side_file.h"
#include "report/result_text.h"
#include "report/terminal.h"

enum {
    DEFAULT_TIMEOUT_SECONDS = 10
};

typedef struct {
    const Settings *settings;
    const Contract *contract;
    const SchemaNode *root;
    CaseOptions options;
    Text example_text;
    CaseSet set;
    OutputFile summary;
    Buffer out;
} Generation;

static void write_case(Generation *generation, size_t index, const char *outcome) {
    Buffer *out = &generation->out;
    size_t start = out->length;
    if (!generation->settings->is_json) {
        buffer_format(out, "%s%s", outcome ? outcome : "", outcome ? ": " : "");
        report_case_text(out, &generation->set, index);
        return;
    }
    report_case_json(out, &generation->set, index);
    if (outcome && !out->failed) {
        out->length--;
        buffer_format(out, ",\"outcome\":\"%s\"}", outcome);
    }
    terminal_escape_from(out, start);
    buffer_append_byte(out, '\n');
}

static bool flush(Generation *generation) {
    if (generation->settings->is_quiet) {
        buffer_clear(&generation->out);
    } else if (output_files_use_standard_output(&generation->summary, 1)) {
        console_write_errors(&generation->out);
    }
    return console_write(&generation->out);
}

static ExitStatus print_cases(Generation *generation) {
    if (generation->settings->wants_suite) {
        report_cases_suite(&generation->out, &generation->set, generation->root);
        terminal_escape_from(&generation->out, 0);
        buffer_append_byte(&generation->out, '\n');
    } else {
        for (size_t index = 0; index < generation->set.case_count; index++) {
            write_case(generation, index, NULL);
        }
    }
    return flush(generation) ? EXIT_PASSED : EXIT_TROUBLE;
}

static ExitStatus run_cases_through_command(Generation *generation) {
    static const char *const outcomes[] = {"accepted", "rejected", "crashed", "timed_out"};
    const Settings *settings = generation->settings;
    const CaseSet *set = &generation->set;
    unsigned seconds =
        settings->timeout_seconds ? settings->timeout_seconds : DEFAULT_TIMEOUT_SECONDS;
    size_t disagreements = 0;
    for (size_t index = 0; index < set->case_count; index++) {
        const Case *made = &set->cases[index];
        TrialOutcome outcome =
            trial_run(settings->trial_command, made->value, seconds, settings->report.is_verbose);
        if (outcome == TRIAL_NOT_RUN) {
            return EXIT_TROUBLE;
        }
        bool agrees = outcome == (made->is_valid ? TRIAL_ACCEPTED : TRIAL_REJECTED);
        disagreements += !agrees;
        if (!agrees || settings->is_json) {
            write_case(generation, index, outcomes[outcome]);
        }
        if (!flush(generation)) {
            return EXIT_TROUBLE;
        }
    }
    if (!settings->is_json) {
        buffer_format(&generation->out, "%zu run: the command agrees on %zu and disagrees on %zu\n",
                      set->case_count, set->case_count - disagreements, disagreements);
    }
    if (!flush(generation)) {
        return EXIT_TROUBLE;
    }
    return disagreements == 0 ? EXIT_PASSED : EXIT_FAILED;
}

static bool report_coverage(Generation *generation) {
    const Settings *settings = generation->settings;
    Buffer *out = &generation->out;
    if (!settings->is_quiet) {
        report_coverage_text(out, &generation->set, settings->report.is_verbose);
        console_write_errors(out);
    }
    report_coverage_json(out, &generation->set);
    buffer_append_byte(out, '\n');
    return output_file_write(&generation->summary, out) &&
           output_files_commit(&generation->summary, 1);
}

static void write_example_faults(void *context, const Result *result) {
    report_result_text(context, result, &(ReportOptions){0});
}

static void explain_lack_of_cases(Generation *generation) {
    Buffer *out = &generation->out;
    report_lack_of_cases(out, &generation->set);
    complain("%.*s", TEXT_ARGUMENTS(buffer_text(out)));
    buffer_clear(out);
    Checker *checker = generation->options.example ? checker_create(generation->contract) : NULL;
    if (checker) {
        Record record = {.text = generation->example_text,
                         .source = text_from_string(generation->settings->example_path),
                         .reading.tool = generation->settings->reading.tool,
                         .position = FIRST_POSITION};
        checker_run(checker, JOB_VALIDATE, &record, (ResultSink){write_example_faults, out});
        console_write_errors(out);
        checker_destroy(checker);
    }
}

static ExitStatus generate(Generation *generation) {
    const Settings *settings = generation->settings;
    ExitStatus exit_status = EXIT_TROUBLE;
    if (cases_generate(&generation->set, &generation->contract->schema, generation->root,
                       &generation->options) != STATUS_OK) {
        complain("out of memory");
    } else if (generation->set.outcome != CASES_MADE) {
        explain_lack_of_cases(generation);
        exit_status = EXIT_FAILED;
    } else {
        exit_status = settings->trial_command ? run_cases_through_command(generation)
                                              : print_cases(generation);
        if (exit_status != EXIT_TROUBLE && !report_coverage(generation)) {
            exit_status = EXIT_TROUBLE;
        }
    }
    cases_free(&generation->set);
    return exit_status;
}

static bool parse_example(Generation *generation, const SideFile *file, JsonReader *reader) {
    Text text = buffer_text(&file->text);
    JsonDocument document;
    JsonError error;
    Status status = json_read(reader, text, &document, &error);
    if (status == STATUS_NO_MEMORY) {
        complain("out of memory");
    } else if (status != STATUS_OK) {
        Position position = position_after(FIRST_POSITION, text_slice(text, 0, error.offset));
        messenger_send(&console_messenger,
                       side_file_error(file, position, NO_TEXT, text_from_string(error.cause)));
    } else {
        generation->options.example = document.root;
        generation->example_text = text;
    }
    return status == STATUS_OK;
}

static ExitStatus generate_from_example(Generation *generation) {
    const Settings *settings = generation->settings;
    JsonReader reader =
        json_reader_within(&system_allocator, cpu_features(), settings_limits(settings));
    LoadOptions loading = settings_load_options(settings);
    SideFile file = side_file_make(settings->example_path, "the example");
    bool is_read = side_file_read(&file, &loading) && parse_example(generation, &file, &reader);
    ExitStatus exit_status = is_read ? generate(generation) : EXIT_TROUBLE;
    side_file_free(&file);
    json_reader_free(&reader);
    return exit_status;
}

static ExitStatus run_on_contract(const Settings *settings, const Contract *contract) {
    Generation generation = {
        .settings = settings,
        .contract = contract,
        .root = contract_schema_for(contract, settings->reading.tool),
        .options = {.most_cases = settings->most_cases ? settings->most_cases : DEFAULT_MOST_CASES,
                    .asserts_formats = contract->options.formats == FORMATS_ASSERT},
        .summary = {.option = "summary", .path = settings->summary_path},
        .out = buffer_make(&system_allocator),
    };
    if (!generation.root) {
        complain("name one of the %zu tools that the schema defines with --tool, such as \"%.*s\"",
                 contract->tool_count, TEXT_ARGUMENTS(contract->tools[0].name));
        return EXIT_TROUBLE;
    }
    ExitStatus exit_status = EXIT_TROUBLE;
    if (output_files_open(&generation.summary, 1, settings)) {
        exit_status =
            settings->example_path ? generate_from_example(&generation) : generate(&generation);
    }
    output_files_close(&generation.summary, 1);
    buffer_free(&generation.out);
    return exit_status;
}

static ExitStatus run_cases(const Settings *settings) {
    ContractOptions options = settings->contract;
    if (options.formats == FORMATS_HINT) {
        complain("a case is valid or not, so --formats must be assert or off");
        return EXIT_TROUBLE;
    }
    if (settings->wants_suite && settings->trial_command) {
        complain("--suite prints the cases, so it can't go with --run");
        return EXIT_TROUBLE;
    }
    options.formats = options.formats == FORMATS_OFF ? FORMATS_OFF : FORMATS_ASSERT;
    options.is_for_check = false;
    Contract contract;
    ExitStatus exit_status = settings_compile(&contract, settings, &options);
    if (exit_status == EXIT_PASSED) {
        exit_status = run_on_contract(settings, &contract);
        contract_free(&contract);
    }
    return exit_status;
}

const Command command_cases = {
    .name = "cases",
    .bit = COMMAND_CASES,
    .subject = "the schema",
    .arguments = "SCHEMA",
    .summary = "Make checked boundary and negative test cases",
    .examples = "  assay cases review.schema.json\n"
                "  assay cases review.schema.json --example good.json --max 50 --json\n"
                "  assay cases review.schema.json --run 'python parse_review.py'\n",
    .run = run_cases,
};
