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

static void *prepare_bytes(const DataSet *set) {
    assay_checker *checker;
    if (assay_checker_create(compile_contract(set->schema), &checker) != ASSAY_OK) {
        harness_fail("out of memory");
    }
    return checker;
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

static void *prepare_nothing(const DataSet *set) {
    (void)set;
    return NULL;
}

static size_t pass_compile(const DataSet *set, void *prepared) {
    (void)prepared;
    assay_contract_free(compile_contract(set->schema));
    return 1;
}

int main(int argc, char **argv) {
    static const Workload workloads[] = {
        {"bytes", prepare_bytes, pass_bytes},
        {"validate", prepare_validate, pass_validate},
        {"compile", prepare_nothing, pass_compile},
    };
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("%s, %s reader\n", BUILD_DESCRIPTION,
               cpu_features() & CPU_VECTOR ? "vector" : "scalar");
        return 0;
    }
    return harness_main(argc, argv, workloads, COUNT_OF(workloads));
}
