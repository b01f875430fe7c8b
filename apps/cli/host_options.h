/* Gives each of the host's modules its share of the command line. Their errors and warnings go to
 * standard error. */
#ifndef ASSAY_CLI_HOST_OPTIONS_H
#define ASSAY_CLI_HOST_OPTIONS_H

#include "cli/console.h"
#include "cli/settings.h"
#include "host/service/service.h"

LoadOptions settings_load_options(const Settings *settings);

/* Compiles the schema that is the subject, with the file of --policy. contract_free must follow
 * EXIT_PASSED, and no other status. */
ExitStatus settings_compile(Contract *contract, const Settings *settings,
                            const ContractOptions *options);

/* Loads the key of --sign. */
bool settings_load_key(SigningKey *key, const Settings *settings);

/* Whatever this returns, service_close must follow. */
ExitStatus settings_open_service(Service *service, const Settings *settings);

#endif
