/* The options. Adding one takes a row, and a field of Settings. */
#include "cli/options.h"

#include "cli/commands.h"
#include "cli/suggest.h"
#include "convert/convert.h"
#include "json/pointer.h"

enum {
    MOST_DEPTH = 10000, /* Reading and evaluating recurse, and threads get a stack to match. */
    MOST_THREADS = 1024,
    MOST_BYTES = INT32_MAX - 1, /* The reader's offsets have 31 bits. */
};

static void *field_of(Settings *settings, const Option *option) {
    return (char *)settings + option->field;
}

static bool refuse(const Option *option, const char *value) {
    refuse_option_value(option, text_from_string(value));
    return false;
}

/* Finds the value's place among the words of `value_name`. */
static bool read_choice(const Option *option, const char *value, unsigned *place) {
    const char *word = option->value_name;
    for (*place = 0; *word; ++*place) {
        size_t length = strcspn(word, "|");
        if (text_is((Text){word, length}, value)) {
            return true;
        }
        word += length + (word[length] == '|');
    }
    return refuse(option, value);
}

/* Takes the digits that open the text. A number too large for any option stays too large. */
static uint64_t take_digits(Text *text) {
    uint64_t number = 0;
    for (; text->length > 0 && ascii_is_digit(text->bytes[0]); *text = text_from(*text, 1)) {
        if (number <= UINT32_MAX) {
            number = number * 10 + (uint64_t)(text->bytes[0] - '0');
        }
    }
    return number;
}

static bool read_count(const Option *option, const char *value, uint32_t most, uint32_t *count) {
    Text rest = text_from_string(value);
    uint64_t number = take_digits(&rest);
    if (rest.length > 0 || number < 1 || number > most) {
        complain("--%s takes a whole number from 1 to %u, not \"%s\"", option->name, most, value);
        return false;
    }
    *count = (uint32_t)number;
    return true;
}

static bool set_flag(Settings *settings, const Option *option, const char *value) {
    (void)value;
    *(bool *)field_of(settings, option) = true;
    return true;
}

static bool set_count(Settings *settings, const Option *option, const char *value) {
    return read_count(option, value, INT32_MAX, field_of(settings, option));
}

static bool set_depth(Settings *settings, const Option *option, const char *value) {
    return read_count(option, value, MOST_DEPTH, field_of(settings, option));
}

static bool set_threads(Settings *settings, const Option *option, const char *value) {
    return read_count(option, value, MOST_THREADS, field_of(settings, option));
}

static bool set_size(Settings *settings, const Option *option, const char *value) {
    static const struct {
        const char *name;
        unsigned shift;
    } units[] = {{"", 0}, {"K", 10}, {"KiB", 10}, {"M", 20}, {"MiB", 20}, {"G", 30}, {"GiB", 30}};
    Text unit = text_from_string(value);
    uint64_t number = take_digits(&unit);
    for (size_t index = 0; index < COUNT_OF(units); index++) {
        if (text_equal_ignoring_case(unit, text_from_string(units[index].name)) && number > 0 &&
            number <= (uint64_t)MOST_BYTES >> units[index].shift) {
            *(size_t *)field_of(settings, option) = (size_t)(number << units[index].shift);
            return true;
        }
    }
    complain("--%s takes a size below 2G, such as 4096, 64K or 16M, not \"%s\"", option->name,
             value);
    return false;
}

/* For a field whose enumeration lists the option's words in order, from 0. */
static bool set_choice(Settings *settings, const Option *option, const char *value) {
    _Static_assert(sizeof(ColorChoice) == sizeof(unsigned), "enumerations are set as unsigned");
    return read_choice(option, value, field_of(settings, option));
}

static bool set_formats(Settings *settings, const Option *option, const char *value) {
    unsigned place;
    if (!read_choice(option, value, &place)) {
        return false;
    }
    settings->contract.formats = (FormatMode)(FORMATS_OFF + place);
    return true;
}

static bool set_output_format(Settings *settings, const Option *option, const char *value) {
    unsigned place;
    if (!read_choice(option, value, &place)) {
        return false;
    }
    settings->output_format = (OutputFormat)(OUTPUT_FLAG + place);
    settings->is_json = true;
    return true;
}

static bool set_dialect(Settings *settings, const Option *option, const char *value) {
    return dialect_from_name(text_from_string(value), &settings->contract.schema.dialect) ||
           refuse(option, value);
}

static bool set_target(Settings *settings, const Option *option, const char *value) {
    if (!target_from_name(text_from_string(value), &settings->target)) {
        return refuse(option, value);
    }
    settings->contract.reads_nulls_as_absent = convert_adds_nulls(settings->target);
    return true;
}

/* The empty pointer, as from an unset variable, would make all runs agree. */
static bool add_ignored(Settings *settings, const Option *option, const char *value) {
    Text pointer = text_from_string(value);
    if (pointer.length == 0 || !pointer_is_valid(pointer)) {
        complain("--%s takes a JSON Pointer such as /created, not \"%s\"", option->name, value);
        return false;
    }
    buffer_append(&settings->ignored, (Text){(const char *)&pointer, sizeof pointer});
    if (settings->ignored.failed) {
        complain("out of memory");
    }
    return !settings->ignored.failed;
}

static bool set_text(Settings *settings, const Option *option, const char *value) {
    *(Text *)field_of(settings, option) = text_from_string(value);
    return true;
}

static bool set_pointer(Settings *settings, const Option *option, const char *value) {
    if (!pointer_is_valid(text_from_string(value))) {
        complain("--%s takes a JSON Pointer, such as /response/text or '/*', not \"%s\"",
                 option->name, value);
        return false;
    }
    return set_text(settings, option, value);
}

static bool add_grounded(Settings *settings, const Option *option, const char *value) {
    Text pointer = text_from_string(value);
    if (!pointer_is_valid(pointer)) {
        complain("--%s takes a JSON Pointer, such as /total or '/items/*/name', not \"%s\"",
                 option->name, value);
        return false;
    }
    buffer_append(&settings->grounded, (Text){(const char *)&pointer, sizeof pointer});
    return true;
}

static bool set_envelope(Settings *settings, const Option *option, const char *value) {
    unsigned place;
    settings->has_envelope_choice = true;
    return read_choice(option, value, &place) &&
           envelope_choice_from_name(text_from_string(value), &settings->reading.envelope);
}

static bool add_resolution(Settings *settings, const Option *option, const char *value) {
    const char *equals = strchr(value, '=');
    if (!equals || equals == value || equals[1] == '\0') {
        return refuse(option, value);
    }
    Resolution *resolution = BUFFER_PUSH(&settings->resolutions, Resolution);
    if (resolution) {
        *resolution = (Resolution){{value, (size_t)(equals - value)}, equals + 1};
    }
    return true;
}

/* A forgotten FILE must not turn the next option into one. */
static bool set_argument(Settings *settings, const Option *option, const char *value) {
    *(const char **)field_of(settings, option) = value;
    return (value[0] != '\0' && strncmp(value, "--", 2) != 0) || refuse(option, value);
}

static bool set_port(Settings *settings, const Option *option, const char *value) {
    Text rest = text_from_string(value);
    if (take_digits(&rest) > UINT16_MAX || rest.length > 0) {
        complain("--%s takes a number from 0 to 65535, not \"%s\"", option->name, value);
        return false;
    }
    return set_argument(settings, option, value);
}

static bool add_key(Settings *settings, const Option *option, const char *value) {
    (void)option;
    buffer_append(&settings->key_paths, (Text){(const char *)&value, sizeof value});
    return true;
}

static bool set_pass_rate(Settings *settings, const Option *option, const char *value) {
    if (!pass_rate_parse(field_of(settings, option), text_from_string(value))) {
        complain("--%s takes a rate from 0 to 1, such as 0.95 or 95%%, not \"%s\"", option->name,
                 value);
        return false;
    }
    return true;
}

/* Takes one word, or several with commas between them. */
static bool add_fail_on(Settings *settings, const Option *option, const char *value) {
    for (const char *rest = value;; rest++) {
        Text word = {rest, strcspn(rest, ",")};
        if (text_is(word, "review")) {
            settings->fails_on_review = true;
        } else if (text_is(word, "drift")) {
            settings->fails_on_drift = true;
        } else if (text_is(word, "regression")) {
            settings->fails_on_regression = true;
        } else {
            refuse_option_value(option, word);
            return false;
        }
        rest += word.length;
        if (*rest == '\0') {
            return true;
        }
    }
}

/* The names in one of the core's lists, as "a|b|c". */
#define CHOICES(LIST) (&LIST(AS_CHOICE)[1])
#define AS_CHOICE(id, ...) "|" FIRST_OF(__VA_ARGS__, 0)
#define FIRST_OF(first, ...) first

#define FIELD(name) offsetof(Settings, name)
#define LIMIT(name) offsetof(Settings, contract.schema.limits.name)

/* clang-format off */
const Option options[] = {
    {"json", 0, NULL, COMMAND_CONVERT | COMMAND_LINT |
     COMMAND_DIFF | SCHEMA_COMMANDS | COMMAND_VERIFY | COMMAND_SCAN,
     set_flag, FIELD(is_json), "Print one JSON record a line, passing ones too"},
    {"output-format", 0, "flag|basic|detailed|verbose", COMMAND_VALIDATE, set_output_format, 0,
     "Print JSON Schema's standard output, one record a line"},
    {"value", 0, NULL, JUDGING_COMMANDS, set_flag, FIELD(report.with_value),
     "Add the JSON that was checked"},
    {"feedback", 0, NULL, JUDGING_COMMANDS, set_flag, FIELD(report.with_feedback),
     "Add a short text to send back to the model for a retry"},
    {"quiet", 'q', NULL, ALL_COMMANDS, set_flag, FIELD(is_quiet),
     "Give the exit status only"},
    {"verbose", 'v', NULL, COMMAND_DIFF | SCHEMA_COMMANDS | COMMAND_SCAN,
     set_flag, FIELD(report.is_verbose),
     "List all findings, and passes too; for cases, every gap"},
    {"color", 0, "auto|always|never", ALL_COMMANDS, set_choice, FIELD(color),
     "auto colours a terminal, unless NO_COLOR is set"},
    {"input-format", 0, "auto|json|jsonl|text|yaml|csv|tsv", RECORD_COMMANDS, set_choice,
     FIELD(input_format), "How an input splits into records"},
    {"at", 0, "POINTER", FINDING_COMMANDS, set_pointer, FIELD(reading.at),
     "Where in each record the output is; * is every element, -1 the last"},
    {"skip-missing", 0, NULL, FINDING_COMMANDS, set_flag, FIELD(reading.skips_missing),
     "Leave out the records and elements that have nothing at --at"},
    {"id", 0, "POINTER", FINDING_COMMANDS, set_pointer, FIELD(reading.id),
     "Where in each record its id is"},
    {"expected", 0, "POINTER", COMMAND_CHECK | COMMAND_COMPARE, set_pointer,
     FIELD(reading.expected), "Where in each record the right value is, to count matches"},
    {"group-by", 0, "POINTER", COMMAND_CHECK | COMMAND_COMPARE, set_pointer,
     FIELD(reading.group_by), "Give a row of the table to each value here, such as the model"},
    {"schema-at", 0, "POINTER", JUDGING_COMMANDS, set_pointer, FIELD(reading.schema_at),
     "Where in each record its own schema or tools are; leave out SCHEMA"},
    {"envelope", 0, "auto|none|any" PROVIDERS(AS_CHOICE), FINDING_COMMANDS,
     set_envelope, 0, "Whose responses the records are (default: auto; none for validate)"},
    {"bare", 0, NULL, JUDGING_COMMANDS, set_flag, FIELD(reading.is_bare),
     "A reply must be JSON and nothing else"},
    {"tool", 0, "NAME", SCHEMA_COMMANDS | COMMAND_VERIFY, set_text, FIELD(reading.tool),
     "The tool that the records are for"},
    {"dialect", 0, CHOICES(DIALECTS),
     COMMAND_CONVERT | COMMAND_LINT |
     COMMAND_DIFF | SCHEMA_COMMANDS | COMMAND_VERIFY | SERVICES_AND_PROXY, set_dialect, 0,
     "For a schema with no $schema (default: 2020-12)"},
    {"formats", 0, CHOICES(FORMAT_MODES), COMMAND_LINT |
     COMMAND_DIFF | SCHEMA_COMMANDS | SERVICES_AND_PROXY, set_formats, 0,
     "Default: hint for check, off for validate and diff, assert for cases"},
    {"resolve", 0, "URI_PREFIX=PATH", COMMAND_CONVERT | COMMAND_LINT |
     COMMAND_DIFF | SCHEMA_COMMANDS | COMMAND_VERIFY | SERVICES,
     add_resolution, 0, "Where referenced schemas are; may be repeated"},
    {"for", 0, CHOICES(TARGETS),
     COMMAND_LINT | COMMAND_CONVERT | FINDING_COMMANDS, set_target, 0,
     "The strict mode that the schema is for, or was converted for"},
    {"direction", 0, "backward|forward|both", COMMAND_DIFF, set_choice, FIELD(direction),
     "What must be compatible; backward, the default, is that old values still fit"},
    {"declared-only", 0, NULL, COMMAND_DIFF, set_flag, FIELD(is_declared_only),
     "Assume that producers write only the members that they declare"},
    {"ignore", 0, "POINTER", COMMAND_COMPARE, add_ignored, 0,
     "Leave this out of the comparison; * stands for any; may be repeated"},
    {"strict", 0, NULL, COMMAND_CHECK | COMMAND_COMPARE | COMMAND_LINT | SERVICES_AND_PROXY,
     set_flag, FIELD(contract.is_strict),
     "Any emptiness signal denies CONTENT_PRESENT; for lint, a warning fails"},
    {"policy", 0, "FILE", COMMAND_CHECK | COMMAND_COMPARE | COMMAND_VERIFY | COMMAND_SCAN |
     SERVICES_AND_PROXY,
     set_argument, FIELD(policy_path), "Severities, placeholders, allowed hosts and permissions"},
    {"grounded", 0, "POINTER", COMMAND_CHECK | COMMAND_COMPARE, add_grounded, 0,
     "This part must stand in the context; * is any, '' all; may be repeated"},
    {"context", 0, "FILE", COMMAND_CHECK | COMMAND_COMPARE | COMMAND_VERIFY, set_argument,
     FIELD(context_path), "The text or JSON that the outputs were taken from"},
    {"context-at", 0, "POINTER", COMMAND_CHECK | COMMAND_COMPARE | COMMAND_VERIFY, set_pointer,
     FIELD(reading.context_at), "Where in each record its context is"},
    {"spans", 0, NULL, COMMAND_CHECK, set_flag, FIELD(reading.wants_spans),
     "Add where each grounded value was found, and how exactly"},
    {"sign", 0, "KEY", COMMAND_CHECK | SERVICES_AND_PROXY, set_argument, FIELD(sign_path),
     "Add a receipt to each record, signed with this private key"},
    {"log", 0, "FILE", COMMAND_PROXY, set_argument, FIELD(log_path),
     "Append a result record for each decision"},
    {"key", 0, "PUB", COMMAND_VERIFY | COMMAND_SERVE, add_key, 0,
     "A public key to trust; may be repeated"},
    {"schema", 0, "SCHEMA", COMMAND_VERIFY, set_argument, FIELD(schema_path),
     "The schema that the receipts must be for"},
    {"accept", 0, "pass|review", COMMAND_VERIFY, set_choice, FIELD(accepted),
     "The least verdict that verifies (default: pass)"},
    {"passed", 0, "FILE", COMMAND_CHECK | COMMAND_VALIDATE, set_argument, FIELD(passed_path),
     "Write {id, tool, value} for what gets through"},
    {"failed", 0, "FILE", COMMAND_CHECK | COMMAND_VALIDATE, set_argument, FIELD(failed_path),
     "Write the other records as they came"},
    {"summary", 0, "FILE", SCHEMA_COMMANDS, set_argument, FIELD(summary_path),
     "Write the counts as JSON, with the commonest findings or the gaps"},
    {"junit", 0, "FILE", COMMAND_CHECK | COMMAND_VALIDATE, set_argument, FIELD(junit_path),
     "Write a JUnit XML report for CI"},
    {"html", 0, "FILE", COMMAND_CHECK | COMMAND_COMPARE, set_argument, FIELD(html_path),
     "Write a report with charts and failing rows, as one file"},
    {"markdown", 0, "FILE", COMMAND_CHECK | COMMAND_COMPARE, set_argument, FIELD(markdown_path),
     "Write a short report for a pull request or a CI job"},
    {"min-pass-rate", 0, "RATE", COMMAND_CHECK | COMMAND_VALIDATE, set_pass_rate,
     FIELD(min_pass_rate), "Exit with 1 only below this, such as 0.95 or 95%"},
    {"fail-fast", 0, NULL, COMMAND_CHECK | COMMAND_VALIDATE, set_flag, FIELD(fails_fast),
     "Stop after the first record that fails"},
    {"live", 0, NULL, COMMAND_CHECK, set_flag, FIELD(is_live),
     "Read one reply as it arrives, and stop once it can't pass"},
    {"untagged-reasoning", 0, NULL, COMMAND_CHECK, set_flag, FIELD(has_untagged_reasoning),
     "With --live, take all before a closing tag for reasoning"},
    {"runaway-bytes", 0, "N", COMMAND_CHECK, set_count, FIELD(runaway_bytes),
     "With --live, how long a loop may go on (default: 4096)"},
    {"allow-runaway", 0, NULL, COMMAND_CHECK, set_flag, FIELD(allows_runaway),
     "With --live, let a loop go on"},
    {"fail-on", 0, "review|drift|regression", JUDGING_COMMANDS | COMMAND_SCAN,
     add_fail_on, 0, "What else fails; drift and regression are for compare"},
    {"example", 0, "FILE", COMMAND_CASES, set_argument, FIELD(example_path),
     "A valid value to start from (default: one is built)"},
    {"max", 0, "N", COMMAND_CASES, set_count, FIELD(most_cases),
     "The most cases, spread over the schema (default: 256)"},
    {"suite", 0, NULL, COMMAND_CASES, set_flag, FIELD(wants_suite),
     "Print a file in the official test suite's format"},
    {"run", 0, "COMMAND", COMMAND_CASES, set_argument, FIELD(trial_command),
     "Give each case to a command; its exit status 0 means accepted"},
    {"timeout", 0, "SECONDS", COMMAND_CASES | SERVICES_AND_PROXY, set_count, FIELD(timeout_seconds),
     "For each run of a command (default: 10), or each request (default: 30)"},
    {"describe", 0, NULL, COMMAND_TOOL, set_flag, FIELD(wants_description),
     "Print the tool's limits and schemas"},
    {"host", 0, "HOST", COMMAND_SERVE, set_argument, FIELD(host),
     "The address to listen on (default: 127.0.0.1)"},
    {"port", 0, "N", COMMAND_SERVE, set_port, FIELD(port),
     "The port (default: 8470; 0 takes a free one)"},
    {"contracts", 0, "DIR", SERVICES, set_argument, FIELD(contracts_path),
     "Schemas that a request can name by their files' names"},
    {"token-file", 0, "FILE", COMMAND_SERVE, set_argument, FIELD(token_path),
     "The bearer token; or set ASSAY_TOKEN"},
    {"no-token", 0, NULL, COMMAND_SERVE, set_flag, FIELD(needs_no_token),
     "Serve anyone who can reach a host that is not loopback"},
    {"max-body-bytes", 0, "SIZE", SERVICES_AND_PROXY, set_size, FIELD(most_body_bytes),
     "The size of one request (default: 8M)"},
    {"max-memory", 0, "SIZE", SERVICES, set_size, FIELD(most_memory_bytes),
     "For all requests under way; one may take half (default: 1G)"},
    {"max-connections", 0, "N", COMMAND_SERVE, set_count, FIELD(most_connections),
     "Open connections (default: 1024)"},
    {"jobs", 'j', "N", RECORD_COMMANDS | COMMAND_SCAN,
     set_threads, FIELD(threads), "Threads (default: one for each core)"},
    {"max-record-bytes", 0, "SIZE", RECORD_COMMANDS | COMMAND_SCAN,
     set_size, LIMIT(record_bytes), "The size of one record (default: 256M)"},
    {"max-schema-bytes", 0, "SIZE", COMMAND_CONVERT | COMMAND_LINT |
     COMMAND_DIFF | SCHEMA_COMMANDS | SERVICES_AND_PROXY, set_size,
     LIMIT(schema_bytes),
     "The schema with all it references (default: 64M)"},
    {"max-depth", 0, "N", ALL_COMMANDS, set_depth, LIMIT(depth),
     "Nesting (default: 1000; at most 10000)"},
    {"max-steps-per-byte", 0, "N", JUDGING_COMMANDS | SERVICES_AND_PROXY, set_count,
     LIMIT(steps_per_byte),
     "Evaluation and regex steps (default: 200)"},
    {"max-findings", 0, "N", JUDGING_COMMANDS | SERVICES_AND_PROXY | COMMAND_SCAN,
     set_count, LIMIT(findings), "Findings reported for a record (default: 100)"},
    {"help", 'h', NULL, ALL_COMMANDS, set_flag, FIELD(wants_help),
     "Show this help"},
    {"version", 0, NULL, ALL_COMMANDS, set_flag, FIELD(wants_version),
     "Show the version"},
};
/* clang-format on */

const size_t option_count = COUNT_OF(options);

const Option *option_by_name(Text name) {
    for (size_t index = 0; index < option_count; index++) {
        if (text_is(name, options[index].name)) {
            return &options[index];
        }
    }
    return NULL;
}

const Option *option_by_letter(char letter) {
    for (size_t index = 0; index < option_count; index++) {
        if (options[index].letter == letter) {
            return &options[index];
        }
    }
    return NULL;
}
