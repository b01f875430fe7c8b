/* assay's workloads. All but "validate" go through the public API, as a user's program would. */
#include <stdio.h>

#include "assay.h"
#include "base/compiler.h"
#include "eval/evaluator.h"
#include "harness.h"
#include "schema/schema.h"
#include "json/reader.h"

static Text text_of(Slice slice) {
    return (Text){slice.bytes, slice.length};
}

static assay_contract *compile_contract(Slice schema) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.formats = ASSAY_FORMATS_OFF;
    assay_contract *contract;
    assay_error error;
    if (assay_contract_compile(schema.bytes, schema.length, &options, &contract, &error) !=
        ASSAY_OK) {
        harness_fail(error.message);
    }
    return contract;
}

static assay_checker *create_checker(const assay_contract *contract) {
    assay_checker *checker;
    if (assay_checker_create(contract, &checker) != ASSAY_OK) {
        harness_fail("out of memory");
    }
    return checker;
}

static void *prepare_bytes(const DataSet *set) {
    return create_checker(compile_contract(set->schema));
}

static size_t pass_bytes(const DataSet *set, void *checker) {
    size_t accepted = 0;
    for (size_t index = 0; index < set->document_count; index++) {
        Slice document = set->documents[index];
        bool valid;
        assay_status status = assay_is_valid(checker, document.bytes, document.length, &valid);
        accepted += status == ASSAY_OK && valid;
    }
    return accepted;
}

typedef struct {
    Schema schema;
    const SchemaNode *root;
    JsonReader reader;
    JsonDocument documents; /* All of them as one array, since a reader holds one at a time. */
    Evaluator evaluator;
} Validation;

static void read_as_one_array(const DataSet *set, Validation *validation) {
    Buffer array = buffer_make(&system_allocator);
    for (size_t index = 0; index < set->document_count; index++) {
        buffer_append(&array, index == 0 ? TEXT("[") : TEXT(","));
        buffer_append(&array, text_of(set->documents[index]));
    }
    buffer_append(&array, TEXT("]"));
    JsonError error;
    if (array.failed || json_read(&validation->reader, buffer_text(&array), &validation->documents,
                                  &error) != STATUS_OK) {
        harness_fail("the documents can't be read");
    }
    buffer_free(&array);
}

static void *prepare_validate(const DataSet *set) {
    Validation *validation = harness_allocate(1, sizeof *validation);
    Schema *schema = &validation->schema;
    SchemaOptions options = {
        .ignores_formats = true, .cpu = cpu_features(), .limits = DEFAULT_LIMITS};
    if (schema_open(schema, &system_allocator, text_of(set->schema), &options) != STATUS_OK ||
        schema_compile(schema, schema_text_root(schema), DIALECT_UNSTATED, &validation->root) !=
            STATUS_OK) {
        harness_fail(schema->error ? schema->error->message.bytes : "out of memory");
    }
    validation->reader = json_reader_make(&system_allocator, options.cpu, options.limits.depth);
    validation->evaluator = evaluator_make(&system_allocator, &options.limits);
    validation->evaluator.asserts_formats = false;
    read_as_one_array(set, validation);
    return validation;
}

static size_t pass_validate(const DataSet *set, void *prepared) {
    Validation *validation = prepared;
    const Slice *source = set->documents;
    size_t accepted = 0;
    JSON_EACH_ITEM(document, validation->documents.root) {
        validation->evaluator.steps = limits_step_budget(&DEFAULT_LIMITS, source->length);
        accepted += evaluate(&validation->evaluator, validation->root, document) == OUTCOME_VALID;
        source++;
    }
    return accepted;
}

static size_t pass_gate(const DataSet *set, void *checker) {
    size_t accepted = 0;
    for (size_t index = 0; index < set->document_count; index++) {
        Slice document = set->documents[index];
        const assay_result *result;
        assay_status status = assay_check(checker, document.bytes, document.length, &result);
        accepted += status == ASSAY_OK && assay_result_valid(result) && assay_result_sha256(result);
    }
    return accepted;
}

static size_t pass_hash(const DataSet *set, void *prepared) {
    (void)prepared;
    size_t accepted = 0;
    for (size_t index = 0; index < set->document_count; index++) {
        Slice document = set->documents[index];
        char sha256[ASSAY_SHA256_SIZE];
        accepted += assay_hash(document.bytes, document.length, NULL, sha256, NULL) == ASSAY_OK;
    }
    return accepted;
}

static void *find_smallest(const DataSet *set) {
    Slice *smallest = set->documents;
    for (size_t index = 1; index < set->document_count; index++) {
        if (set->documents[index].length < smallest->length) {
            smallest = &set->documents[index];
        }
    }
    return smallest;
}

static size_t pass_compile(const DataSet *set, void *smallest) {
    assay_contract *contract = compile_contract(set->schema);
    assay_checker *checker = create_checker(contract);
    size_t accepted = pass_bytes(&(DataSet){set->schema, smallest, 1}, checker);
    assay_checker_free(checker);
    assay_contract_free(contract);
    return accepted;
}

int main(int argc, char **argv) {
    static const Workload workloads[] = {
        {"bytes", prepare_bytes, pass_bytes},     {"validate", prepare_validate, pass_validate},
        {"compile", find_smallest, pass_compile}, {"gate", prepare_bytes, pass_gate},
        {"hash", find_smallest, pass_hash},
    };
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("%s, %s reader\n", BUILD_DESCRIPTION,
               cpu_features() & CPU_VECTOR ? "vector" : "scalar");
        return 0;
    }
    return harness_main(argc, argv, workloads, COUNT_OF(workloads));
}
