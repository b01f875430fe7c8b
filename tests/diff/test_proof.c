/* The verdicts and witnesses of a comparison. Schemas are written with single quotes. */
#include "diff/diff.h"
#include "support/rationed.h"
#include "support/requoted.h"
#include "support/support.h"

typedef struct {
    const char *old_schema;
    const char *new_schema;
    const char *verdicts; /* The first letters of the backward and the forward one. */
    const char *excerpt;  /* Of the answer, or NULL. */
    DiffOptions options;
} Row;

#define TREE(type) "{'type':'object','properties':{'v':{'type':'" type "'},'n':{'$ref':'#'}}}"
#define TAGGED(tag) "{'type':'object','required':['t'],'properties':{'t':{'const':" tag "}}}"
#define TOOL(name) "{'name':'" name "','input_schema':{'type':'object'}}"
#define DYNAMIC(type) "{'$dynamicAnchor':'a','type':" type ",'items':{'$dynamicRef':'#a'}}"

static const Row rows[] = {
    {TREE("integer"), TREE("number"), "cb", "'/properties/v/type'", {0}},
    {"{'type':['string','null']}",
     "{'anyOf':[{'type':'null'},{'type':'string'}]}",
     "cc",
     NULL,
     {0}},
    {"{'type':'integer','exclusiveMaximum':10}", "{'type':'integer','maximum':9}", "cc", NULL, {0}},
    {"{'enum':['a','b','c']}", "{'enum':['a']}", "bc", "'value':'c'", {0}},
    {"{'oneOf':[" TAGGED("1") "]}", "{'oneOf':[" TAGGED("1") "," TAGGED("2") "]}", "cb", NULL, {0}},
    {"{'type':'integer'}", "{'oneOf':[{'type':'integer'},{'minimum':5}]}", "bb", NULL, {0}},
    {"{'$schema':'http://json-schema.org/draft-04/schema#','type':'integer'}",
     "{'type':'integer'}",
     "cb",
     ".0,",
     {0}},
    {"{'type':'array'}", "{'type':'array','uniqueItems':true}", "bc", NULL, {0}},
    {"{'properties':{'a':{}}}",
     "{'properties':{'a':{},'b':{'type':'string'}}}",
     "bc",
     "'undeclared':true",
     {0}},
    {"{'properties':{'a':{}}}",
     "{'properties':{'a':{},'b':{'type':'string'}}}",
     "cc",
     NULL,
     {.is_declared_only = true}},
    {"{'anyOf':[{'properties':{'b':{}}}]}",
     "{'properties':{'b':{'type':'string'}}}",
     "bc",
     "'undeclared':false",
     {.is_declared_only = true}},
    {"{'anyOf':[{'properties':{'a':{}}}],'unevaluatedProperties':false}",
     "{'additionalProperties':false}",
     "bc",
     NULL,
     {0}},
    {"{'type':'string'}", "{'type':'string','format':'date'}", "cc", NULL, {0}},
    {"{'type':'string'}",
     "{'type':'string','format':'date'}",
     "bc",
     NULL,
     {.asserts_formats = true}},
    {"{'pattern':'^aa*$'}", "{'pattern':'^a+$'}", "uu", "the patterns differ", {0}},
    {TREE("integer"), TREE("number"), "uu", "budget", {.most_steps = 10}},
    {DYNAMIC("'array'"), DYNAMIC("'array'"), "cc", NULL, {0}},
    {DYNAMIC("'array'"), DYNAMIC("['array','null']"), "ub", "dynamic", {0}},
    {"[" TOOL("a") "," TOOL("b") "]", "[" TOOL("b") "]", "bc", "'tool':'a'", {0}},
};

static void compile(Contract *contract, const Allocator *allocator, const char *schema) {
    ContractOptions options = contract_default_options();
    options.formats = FORMATS_ASSERT;
    Buffer json = requoted(schema);
    assert_int_equal(contract_compile(contract, allocator, buffer_text(&json), &options),
                     STATUS_OK);
    buffer_free(&json);
}

/* Returns false if the ration ran out. Any answer that is given must be the right one. */
static bool check_row(const Row *row, size_t ration) {
    Rationed rationed = {.ration = SIZE_MAX};
    Allocator allocator = rationed_allocator(&rationed);
    Contract old_contract;
    Contract new_contract;
    compile(&old_contract, &allocator, row->old_schema);
    compile(&new_contract, &allocator, row->new_schema);
    rationed.ration = ration;
    Buffer out = buffer_make(&allocator);
    Buffer excerpt = requoted(row->excerpt ? row->excerpt : "");
    DiffVerdicts verdicts;
    Status status = diff_contracts(&old_contract, &new_contract, &row->options, &out, &verdicts);
    const char *expected = status == STATUS_OK ? row->verdicts : "uu";
    rationed.ration = SIZE_MAX;
    if (diff_verdict_name(verdicts.backward)[0] != expected[0] ||
        diff_verdict_name(verdicts.forward)[0] != expected[1] ||
        (status == STATUS_OK && !strstr(buffer_string(&out), buffer_string(&excerpt)))) {
        fail_msg("%s to %s: %s", row->old_schema, row->new_schema, buffer_string(&out));
    }
    buffer_free(&excerpt);
    buffer_free(&out);
    contract_free(&old_contract);
    contract_free(&new_contract);
    assert_int_equal(rationed.live, 0);
    return status == STATUS_OK;
}

TEST(changes_get_their_verdicts) {
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        assert_true(check_row(&rows[index], SIZE_MAX));
    }
}

TEST(a_lack_of_memory_gives_no_verdict_and_leaks_nothing) {
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        size_t ration = 0;
        while (!check_row(&rows[index], ration)) {
            ration++;
        }
        assert_true(ration > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(changes_get_their_verdicts),
        RUN(a_lack_of_memory_gives_no_verdict_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
