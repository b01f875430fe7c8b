/* assay-server. It takes the arguments of `assay serve`. */
#include "server/server.h"

#include "cli/commands.h"
#include "host/files/own_folder.h"
#include "host/files/source.h"
#include "host/platform/platform.h"

#include <stdlib.h>

static void load_page(Server *server) {
    static const char *const places[] = {"assay.html", "../share/assay/assay.html"};
    Buffer path = buffer_make(&system_allocator);
    for (size_t index = 0; index < COUNT_OF(places) && server->page.length == 0; index++) {
        const char *problem = NULL;
        Source *source =
            source_open_regular_file(path_beside_program(&path, places[index]), &problem);
        if (source && source_drain(source, &server->page, SIZE_MAX / 2)) {
            buffer_clear(&server->page);
        }
    }
    buffer_free(&path);
}

static ExitStatus listen_and_serve(Server *server) {
    Buffer url = buffer_make(&system_allocator);
    int listener = admission_load_token(server) ? listener_open(server, &url) : -1;
    load_page(server);
    ExitStatus exit_status =
        listener < 0 ? EXIT_TROUBLE : http_serve(server, listener, buffer_string(&url));
    buffer_free(&url);
    return exit_status;
}

static ExitStatus serve(const Settings *settings) {
    Server *server = calloc(1, sizeof *server);
    if (!server) {
        complain("out of memory");
        return EXIT_TROUBLE;
    }
    server->settings = settings;
    server->page = buffer_make(&system_allocator);
    pthread_mutex_init(&server->lock, NULL);
    ExitStatus exit_status = settings_open_service(&server->service, settings);
    exit_status = exit_status == EXIT_PASSED ? listen_and_serve(server) : exit_status;
    service_close(&server->service);
    buffer_free(&server->page);
    free(server);
    return exit_status;
}

int main(int argc, char **argv) {
    if (!program_prepare()) {
        return EXIT_TROUBLE;
    }
    Settings settings;
    ExitStatus exit_status = EXIT_TROUBLE;
    if (settings_parse(&settings, argc > 0 ? argc - 1 : 0, argv + 1)) {
        if (settings.command == &command_serve && !settings.wants_help) {
            exit_status = serve(&settings);
        } else {
            complain("assay-server is started by assay serve; see assay serve --help");
        }
    }
    settings_free(&settings);
    return (int)exit_status;
}
