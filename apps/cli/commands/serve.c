/* assay serve: answers over HTTP. */
#include "cli/commands/processes.h"

const Command command_serve = {
    .name = "serve",
    .bit = COMMAND_SERVE,
    .arguments = "",
    .summary = "Serve the gate over HTTP",
    .examples = "  assay serve --contracts schemas/ --policy policy.yaml\n"
                "  assay serve --host 0.0.0.0 --port 8470 --token-file token.txt\n",
    .run = serve_run,
};
