/* assay serve: becomes assay-server. That is a program of its own, since loading its HTTP library
 * would slow the start of every other command. */
#include "cli/commands.h"
#include "host/files/own_folder.h"

#include <errno.h>
#include <unistd.h>

static ExitStatus run_serve(const Settings *settings) {
    Buffer path = buffer_make(&system_allocator);
    execvp(path_beside_program(&path, "assay-server"), settings->arguments - 1);
    complain("can't start %s: %s", buffer_string(&path), strerror(errno));
    buffer_free(&path);
    return EXIT_TROUBLE;
}

const Command command_serve = {
    .name = "serve",
    .bit = COMMAND_SERVE,
    .arguments = "",
    .summary = "Serve the gate over HTTP",
    .examples = "  assay serve --contracts schemas/ --policy policy.yaml\n"
                "  assay serve --host 0.0.0.0 --port 8470 --token-file token.txt\n",
    .run = run_serve,
};
