/* Opens the service and the log of `assay proxy`, and runs its relay. */
#include "cli/commands/processes.h"
#include "cli/host_options.h"
#include "host/platform/platform.h"
#include "proxy/relay.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool names_same_file(const char *path, const char *other) {
    FileStatus left;
    FileStatus right;
    return other && file_status_of_path(path, &left) && file_status_of_path(other, &right) &&
           file_is_same(&left, &right);
}

/* Returns -1 after a complaint. */
static int open_log(const Settings *settings) {
    const char *path = settings->log_path;
    if (names_same_file(path, settings->policy_path) ||
        names_same_file(path, settings->sign_path)) {
        complain("--log would write into the policy or the key (%s)", path);
        return -1;
    }
    int log = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (log < 0) {
        complain("can't write %s: %s", path, strerror(errno));
    }
    return log;
}

static ExitStatus guard(const Service *service, const Settings *settings) {
    static const ExitStatus statuses[] = {[RELAY_ENDED] = EXIT_PASSED,
                                          [RELAY_SERVER_FAILED] = EXIT_FAILED,
                                          [RELAY_BROKE] = EXIT_TROUBLE};
    int log = settings->log_path ? open_log(settings) : -1;
    if (settings->log_path && log < 0) {
        return EXIT_TROUBLE;
    }
    RelayOutcome outcome = relay_run(service, settings->server_arguments, log);
    if (log >= 0) {
        close(log);
    }
    return statuses[outcome];
}

ExitStatus proxy_run(const Settings *settings) {
    if (settings->sign_path && !settings->log_path) {
        complain("--sign signs the records of --log, so it needs that too");
        return EXIT_TROUBLE;
    }
    Service service;
    ExitStatus exit_status = settings_open_service(&service, settings);
    exit_status = exit_status == EXIT_PASSED ? guard(&service, settings) : exit_status;
    service_close(&service);
    return exit_status;
}
