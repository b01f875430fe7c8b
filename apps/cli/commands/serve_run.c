/* Turns `assay serve` into assay-server. That is a program of its own, since loading its HTTP
 * library would slow the start of every other command. */
#include "cli/commands/processes.h"
#include "host/files/own_folder.h"

#include <errno.h>
#include <unistd.h>

ExitStatus serve_run(const Settings *settings) {
    Buffer path = buffer_make(&system_allocator);
    execvp(path_beside_program(&path, "assay-server"), settings->arguments - 1);
    complain("can't start %s: %s", buffer_string(&path), strerror(errno));
    buffer_free(&path);
    return EXIT_TROUBLE;
}
