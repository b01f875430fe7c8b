/* The public way to check a record that may hold several outputs. */
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"

void api_relay_result(void *context, const Result *result) {
    const ResultRelay *relay = context;
    assay_result *published = &relay->checker->result;
    published->core = *result;
    if (api_result_publish(published)) {
        relay->callback(relay->context, published);
    } else {
        checker_stop(relay->checker->core, STATUS_NO_MEMORY);
    }
}

assay_status assay_check_each(assay_checker *checker, const char *record, size_t length,
                              const assay_reading *reading, assay_result_callback callback,
                              void *context) {
    Record given = {.position = FIRST_POSITION};
    if (!checker || !callback || !api_read_text(record, length, &given.text) ||
        !api_read_reading(reading, &given.reading)) {
        return ASSAY_BAD_ARGUMENT;
    }
    given.reading.refuses_responses |= !reading;
    ResultRelay relay = {checker, callback, context};
    return api_status(
        checker_run(checker->core, JOB_CHECK, &given, (ResultSink){api_relay_result, &relay}));
}
