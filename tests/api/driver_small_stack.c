/* Puts a schema and a reply through every main call, on a thread with a 512 KB stack.
 * Usage: driver_small_stack SCHEMA REPLY. It prints the verdict, or "refused". */
#include <pthread.h>
#include <stdio.h>

#include "assay.h"
#include "support/support.h"

enum {
    STACK_BYTES = 512 * 1024
};

static void use_checker(assay_checker *checker, assay_text reply) {
    const assay_result *result;
    assay_text text;
    assay_validate(checker, reply.bytes, reply.length, &result);
    assay_result_output(result, ASSAY_OUTPUT_DETAILED, &text);
    assay_check(checker, reply.bytes, reply.length, &result);
    assay_result_json(result, &text);
    assay_result_value_json(result, &text);
    assay_result_feedback(result, &text);
    puts(assay_verdict_name(assay_result_verdict(result)));
}

static void use_contract(const assay_contract *contract, assay_text reply) {
    assay_string json;
    assay_consistency consistency;
    assay_cases(contract, NULL, &json, NULL);
    assay_string_free(&json);
    assay_compare(contract, (assay_text[]){reply, reply, {"[[]]", 4}}, 3, NULL, &consistency,
                  &json);
    assay_string_free(&json);
}

static void *run(void *context) {
    const Buffer *files = context;
    assay_text reply = {files[1].bytes, files[1].length};
    assay_contract *contract;
    assay_checker *checker;
    if (assay_contract_compile(files[0].bytes, files[0].length, NULL, &contract, NULL) !=
        ASSAY_OK) {
        puts("refused");
        return NULL;
    }
    assay_checker_create(contract, &checker);
    use_checker(checker, reply);
    use_contract(contract, reply);
    assay_checker_free(checker);
    assay_contract_free(contract);
    return NULL;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    Buffer files[] = {read_file(argv[1]), read_file(argv[2])};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool ran = pthread_create(&thread, &attributes, run, files) == 0 && !pthread_join(thread, NULL);
    buffer_free(&files[0]);
    buffer_free(&files[1]);
    return ran ? 0 : 2;
}
