/* How the scanner uses memory. */
#include "harness.h"

typedef struct {
    size_t calls;
    size_t failing_call; /* Counted from 1; 0 for none. */
} Ration;

static void *resize(void *context, void *block, size_t size) {
    Ration *ration = context;
    return ++ration->calls == ration->failing_call ? NULL
                                                   : memory_resize(&system_allocator, block, size);
}

static void release(void *context __attribute__((unused)), void *block) {
    memory_release(&system_allocator, block);
}

static void take_verdict(void *context, const Result *result) {
    *(ContentVerdict *)context = result->content;
}

/* Checks a value that needs each of the scanner's buffers, and gives the allocations that the last
 * of `runs` took. Each run either gives the right verdict or says that memory ran out. */
static size_t run_with_failure(size_t failing_call, int runs) {
    Ration ration = {0};
    Allocator allocator = {resize, release, &ration, NULL};
    Buffer schema = with_quotes("{`properties`:{`s`:{`enum`:[1,2]}}}");
    Buffer value = with_quotes("{`s`:1,`w`:`n/a`,`t`:`a b a b b a a a b b b a.`,`u`:`Oslo`,"
                               "`l`:[{`x`:1,`y`:2},{`y`:2,`x`:1},{`x`:1,`y`:2}]}");
    ContractOptions options = contract_default_options();
    Contract contract;
    assert_int_equal(contract_compile(&contract, &allocator, buffer_text(&schema), &options),
                     STATUS_OK);
    Checker *checker = checker_create(&contract);
    Record record = {.text = buffer_text(&value), .position = {1, 1}};
    for (int run = 0; run < runs; run++) {
        ration = (Ration){.failing_call = failing_call};
        ContentVerdict verdict = CONTENT_UNJUDGED;
        Status status =
            checker_run(checker, JOB_CHECK, &record, (ResultSink){take_verdict, &verdict});
        assert_int_equal(status, failing_call > 0 ? STATUS_NO_MEMORY : STATUS_OK);
        assert_int_equal(verdict, failing_call > 0 ? CONTENT_UNJUDGED : CONTENT_EMPTY);
    }
    checker_destroy(checker);
    contract_free(&contract);
    buffer_free(&value);
    buffer_free(&schema);
    return ration.calls;
}

TEST(a_warm_scanner_allocates_nothing) {
    assert_int_equal(run_with_failure(0, 4), 0);
}

TEST(each_failed_allocation_is_an_error_and_no_verdict) {
    size_t calls = run_with_failure(0, 1);
    assert_true(calls > 0);
    for (size_t call = 1; call <= calls; call++) {
        run_with_failure(call, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_warm_scanner_allocates_nothing),
        RUN(each_failed_allocation_is_an_error_and_no_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
