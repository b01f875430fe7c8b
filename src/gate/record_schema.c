/* Holds an output to the schema that its record brings. The checker's own contract is `true`, which
 * passes anything, so no output is judged unless the record's schema has taken its place. */
#include "gate/pipeline.h"

void record_refuse_schema(Checker *checker, size_t offset, const char *problem, Text cause) {
    result_begin(checker, NULL);
    checker->result.reply = REPLY_NO_JSON;
    result_note(checker, "invalid_schema", SEVERITY_HIGH, offset, "the schema at \"%.*s\" %s%.*s",
                TEXT_ARGUMENTS(checker->run.record->reading.schema_at), problem,
                TEXT_ARGUMENTS(cause));
    result_deliver(checker, checker->parses[LEVEL_RECORD].origin);
}

/* NULL if memory ran out. */
static const OwnContract *find_or_compile(Checker *checker, const JsonValue *schema) {
    const JsonDocument *document = &checker->parses[LEVEL_RECORD].document;
    Text text = json_is(schema, JSON_STRING)
                    ? json_text(schema)
                    : json_source(document, checker->run.record->text, schema);
    uint8_t key[SHA256_BYTES];
    sha256_of(text, checker->given->options.schema.cpu, key);
    const OwnContract *own = own_contracts_find(&checker->own_contracts, key);
    if (own) {
        return own;
    }
    checker_use_contract(checker, checker->given); /* The one in use may be dropped. */
    return own_contracts_add(&checker->own_contracts, checker->given, key, text);
}

bool record_use_schema(Checker *checker, const JsonValue *schema, bool is_in_doubt) {
    Run *run = &checker->run;
    size_t offset = schema ? json_offset(&checker->parses[LEVEL_RECORD].document, schema) : 0;
    const char *problem = NULL;
    if (!json_is(checker->given->given, JSON_TRUE)) {
        problem = "would replace the one that was given; give true in its place";
    } else if (!schema) {
        problem = "is missing from the record";
    } else if (is_in_doubt) {
        problem = "is in doubt, since an object around it holds a name twice";
    }
    if (problem) {
        record_refuse_schema(checker, offset, problem, TEXT(""));
        return false;
    }
    if (schema != run->schema) {
        run->schema = schema;
        run->own = find_or_compile(checker, schema);
    }
    if (!run->own) {
        run->status = STATUS_NO_MEMORY;
        return false;
    }
    if (run->own->status != STATUS_OK) {
        record_refuse_schema(checker, offset,
                             "can't be used: ", contract_error(&run->own->contract)->message);
        return false;
    }
    checker_use_contract(checker, &run->own->contract);
    return true;
}
