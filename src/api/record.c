/* The public way to check a record that may hold several outputs. */
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"
#include "json/pointer.h"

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

static bool read_reading(const assay_reading *given, Reading *reading) {
    static const EnvelopeChoice choices[] = {
        [ASSAY_ENVELOPE_NONE] = ENVELOPE_NONE,
        [ASSAY_ENVELOPE_AUTO] = ENVELOPE_AUTO,
        [ASSAY_ENVELOPE_ANY] = ENVELOPE_ANY,
        [ASSAY_ENVELOPE_OPENAI] = ENVELOPE_OPENAI,
        [ASSAY_ENVELOPE_ANTHROPIC] = ENVELOPE_ANTHROPIC,
        [ASSAY_ENVELOPE_GEMINI] = ENVELOPE_GEMINI,
        [ASSAY_ENVELOPE_BEDROCK] = ENVELOPE_BEDROCK,
        [ASSAY_ENVELOPE_OLLAMA] = ENVELOPE_OLLAMA,
        [ASSAY_ENVELOPE_MCP] = ENVELOPE_MCP,
    };
    assay_reading known = ASSAY_READING_INIT;
    if (API_COPY_SIZED(given, &known, bare) || (size_t)known.envelope >= COUNT_OF(choices)) {
        return false;
    }
    given = &known;
    *reading = (Reading){.envelope = choices[given->envelope],
                         .at = text_from_string(given->at),
                         .id = text_from_string(given->id),
                         .tool = text_from_string(given->tool),
                         .is_bare = given->bare};
    return pointer_is_valid(reading->at) && pointer_is_valid(reading->id);
}

assay_status assay_check_each(assay_checker *checker, const char *record, size_t length,
                              const assay_reading *reading, assay_result_callback callback,
                              void *context) {
    Record given = {.position = FIRST_POSITION};
    if (!checker || !callback || !api_read_text(record, length, &given.text) ||
        (reading && !read_reading(reading, &given.reading))) {
        return ASSAY_BAD_ARGUMENT;
    }
    Relay relay = {checker, callback, context, false};
    Status status =
        checker_run(checker->core, JOB_CHECK, &given, (ResultSink){relay_result, &relay});
    return relay.is_out_of_memory ? ASSAY_NO_MEMORY : api_status(status);
}
