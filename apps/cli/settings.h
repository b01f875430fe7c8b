/* What the command line asks for. */
#ifndef ASSAY_CLI_SETTINGS_H
#define ASSAY_CLI_SETTINGS_H

#include "batch/input_format.h"
#include "cli/pass_rate.h"
#include "gate/contract.h"
#include "gate/result.h"
#include "host/input/input_list.h"
#include "host/loading/load_options.h"
#include "lint/target.h"
#include "report/options.h"
#include "report/output_format.h"

typedef enum {
    COLOR_AUTO,
    COLOR_ALWAYS,
    COLOR_NEVER,
} ColorChoice;

typedef enum {
    ACCEPT_PASS,
    ACCEPT_REVIEW,
} AcceptChoice;

typedef enum {
    DIRECTION_BACKWARD,
    DIRECTION_FORWARD,
    DIRECTION_BOTH,
} DirectionChoice;

/* Strings are borrowed from the program's arguments. */
typedef struct {
    char **arguments;              /* After the program's name. */
    const struct Command *command; /* NULL if none is named. */
    const char *subject; /* The first argument, if the command takes one that is no input. */
    InputList inputs;
    Buffer ignored;           /* Text; the pointers of --ignore. */
    Buffer grounded;          /* Text; the pointers of --grounded. */
    Buffer context;           /* The content of --context. */
    Buffer resolutions;       /* Resolution */
    Buffer key_paths;         /* const char * */
    ContractOptions contract; /* With the limits. */
    Reading reading;
    ReportOptions report;
    InputFormat input_format;
    OutputFormat output_format;
    Target target;
    ColorChoice color;
    AcceptChoice accepted;
    DirectionChoice direction;
    unsigned threads;        /* 0 for one on each core. */
    const char *passed_path; /* These six are NULL unless the file is asked for. */
    const char *failed_path;
    const char *summary_path;
    const char *junit_path;
    const char *html_path;
    const char *markdown_path;
    const char *policy_path;
    const char *context_path;
    const char *sign_path;
    const char *log_path;
    char **server_arguments; /* For proxy: the rest of the arguments, up to their NULL. */
    const char *schema_path; /* Of --schema. */
    const char *example_path;
    const char *trial_command; /* Of --run. */
    uint32_t most_cases;       /* These three are 0 for the default. */
    uint32_t timeout_seconds;
    uint32_t runaway_bytes;
    const char *host; /* From here to `needs_no_token`, a service's. Zero is the default. */
    const char *port;
    const char *contracts_path;
    const char *token_path;
    size_t most_body_bytes;
    size_t most_memory_bytes;
    uint32_t most_connections;
    bool needs_no_token;
    PassRate min_pass_rate;
    bool has_named_inputs;
    bool is_live;
    bool is_declared_only;
    bool allows_runaway;
    bool has_untagged_reasoning;
    bool wants_suite;
    bool wants_description;
    bool fails_fast;
    bool fails_on_review;
    bool fails_on_drift;
    bool fails_on_regression;
    bool has_envelope_choice;
    bool is_json;
    bool is_quiet;
    bool wants_help;
    bool wants_version;
} Settings;

static inline const Limits *settings_limits(const Settings *settings) {
    return &settings->contract.schema.limits;
}

/* Whether some file needs the batch's summary. */
static inline bool settings_wants_summary(const Settings *settings) {
    return settings->summary_path || settings->html_path || settings->markdown_path;
}

/* False, with a complaint, for wrong usage. Either way settings_free must follow. */
bool settings_parse(Settings *settings, int count, char **arguments);
void settings_free(Settings *settings);

#endif
