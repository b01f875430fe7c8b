/* The public way to check a record that may hold several outputs. */
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"

typedef struct {
    assay_checker *checker;
    assay_result_callback callback;
    void *context;
    bool is_out_of_memory;
} Relay;

static void relay_result(void *context, const Result *result) {
    Relay *relay = context;
    assay_result *published = &relay->checker->result;
    published->core = *result;
    relay->is_out_of_memory = relay->is_out_of_memory || !api_result_publish(published);
    if (!relay->is_out_of_memory) {
        relay->callback(relay->context, published);
    }
}

assay_status assay_check_each(assay_checker *checker, const char *record, size_t length,
                              const assay_reading *reading, assay_result_callback callback,
                              void *context) {
    Record given = {.position = FIRST_POSITION};
    if (!checker || !callback || !api_read_text(record, length, &given.text) ||
        (reading && !api_read_reading(reading, &given.reading))) {
        return ASSAY_BAD_ARGUMENT;
    }
    Relay relay = {checker, callback, context, false};
    Status status =
        checker_run(checker->core, JOB_CHECK, &given, (ResultSink){relay_result, &relay});
    return relay.is_out_of_memory ? ASSAY_NO_MEMORY : api_status(status);
}
