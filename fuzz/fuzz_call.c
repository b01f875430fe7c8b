/* A request to one of the JSON calls gets JSON back. If one allocation fails, the call says so or
 * gives the same answer. */
#include "call_trial.h"

/* Compiling them takes longer than a run, so they last as long as the process. */
static const RequestShapes *request_shapes(void) {
    static RequestShapes shapes;
    if (!shapes.roots[0]) {
        REQUIRE(request_shapes_compile(&shapes, &system_allocator) == STATUS_OK);
    }
    return &shapes;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Faults sound = {0};
    Buffer expected = answer_call(request_shapes(), input_of(data, size), &sound);
    REQUIRE(!expected.failed);
    require_json(expected.bytes, expected.length);
    size_t choice = 0;
    for (size_t index = 0; index < size; index++) {
        choice = 31 * choice + data[index];
    }
    Faults failing = {.failing_call = 1 + choice % (sound.calls + 1)};
    Buffer found = answer_call(request_shapes(), input_of(data, size), &failing);
    REQUIRE(found.failed || text_equal(buffer_text(&found), buffer_text(&expected)));
    buffer_free(&expected);
    buffer_free(&found);
    return 0;
}
