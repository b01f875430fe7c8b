/* Fills the host's option structs from the settings, and turns outcomes into exit statuses. */
#include "cli/host_options.h"

#include "cli/commands.h"
#include "cli/context_file.h"
#include "cli/output/output_target.h"

static const ExitStatus exit_statuses[] = {
    [LOAD_OK] = EXIT_PASSED,
    [LOAD_UNUSABLE] = EXIT_BAD_SCHEMA,
    [LOAD_FAILED] = EXIT_TROUBLE,
};

static bool is_safe_from_outputs(void *settings, const char *path, const char *role) {
    return output_targets_spare(settings, path, role);
}

LoadOptions settings_load_options(const Settings *settings) {
    return (LoadOptions){.limits = settings_limits(settings),
                         .messenger = settings->is_quiet ? quiet_messenger : console_messenger,
                         .resolutions = BUFFER_ITEMS(&settings->resolutions, Resolution),
                         .resolution_count = BUFFER_COUNT(&settings->resolutions, Resolution),
                         .guard = {is_safe_from_outputs, (void *)settings}};
}

ExitStatus settings_compile(Contract *contract, const Settings *settings,
                            const ContractOptions *options) {
    ContractFiles files = {.schema = settings->subject, .policy = settings->policy_path};
    LoadOptions loading = settings_load_options(settings);
    LoadOutcome outcome = schema_file_compile(contract, files, options, &loading);
    bool spares_context = settings->command->bit & (COMMAND_VERIFY | COMMAND_SCAN);
    if (outcome == LOAD_OK && !spares_context && !context_is_given(settings, contract)) {
        contract_free(contract);
        return EXIT_TROUBLE;
    }
    return exit_statuses[outcome];
}

bool settings_load_key(SigningKey *key, const Settings *settings) {
    return output_targets_spare(settings, settings->sign_path, "the key") &&
           signing_key_load(key, settings->sign_path, &console_messenger);
}

ExitStatus settings_open_service(Service *service, const Settings *settings) {
    ServiceOptions options = {.contract = settings->contract,
                              .loading = settings_load_options(settings),
                              .contracts_path = settings->contracts_path,
                              .policy_path = settings->policy_path,
                              .private_key_path = settings->sign_path,
                              .public_key_paths = &settings->key_paths,
                              .most_body_bytes = settings->most_body_bytes,
                              .most_memory_bytes = settings->most_memory_bytes,
                              .timeout_seconds = settings->timeout_seconds};
    return exit_statuses[service_open(service, &options)];
}
