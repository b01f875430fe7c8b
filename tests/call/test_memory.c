/* Each allocation of each of the JSON calls fails in turn. The call then says so, or gives the same
 * answer, and it leaks nothing. The requests are the seeds of the calls' fuzzer. */
#include "../../fuzz/call_trial.h"
#include "support/support.h"

static void fail_each_allocation(const RequestShapes *shapes, Text input) {
    Faults sound = {0};
    Buffer expected = answer_call(shapes, input, &sound);
    assert_false(expected.failed);
    if (text_starts_with(buffer_text(&expected), TEXT("{\"error\""))) {
        fail_msg("%.*s is refused: %s", TEXT_ARGUMENTS(input), buffer_string(&expected));
    }
    for (size_t call = 1; call <= sound.calls; call++) {
        Buffer found = answer_call(shapes, input, &(Faults){.failing_call = call});
        if (!found.failed) {
            assert_string_equal(buffer_string(&found), buffer_string(&expected));
        }
        buffer_free(&found);
    }
    buffer_free(&expected);
}

TEST(any_allocation_may_fail_in_any_call) {
    RequestShapes shapes;
    assert_int_equal(request_shapes_compile(&shapes, &system_allocator), STATUS_OK);
    Buffer seeds = read_file(PROJECT_ROOT "/fuzz/seeds/call.txt");
    assert_true(seeds.length > 0);
    for (Text rest = buffer_text(&seeds), line; next_line(&rest, &line);) {
        fail_each_allocation(&shapes, line);
    }
    buffer_free(&seeds);
    schema_free(&shapes.schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(any_allocation_may_fail_in_any_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
