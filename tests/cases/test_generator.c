/* What the generator covers, and what it says when it can't. Schemas are written with single
 * quotes. */
#include "cases/generated.h"
#include "support/rationed.h"
#include "support/requoted.h"

static const CaseOptions usual = {.most_cases = 256, .asserts_formats = true};

static void generate_quoted(Generated *generated, const char *schema, CaseOptions options) {
    Buffer json = requoted(schema);
    generate(generated, buffer_text(&json), options);
    buffer_free(&json);
}

static const Case *find_value(const CaseSet *set, const char *value) {
    Buffer json = requoted(value);
    const Case *found = NULL;
    for (size_t index = 0; index < set->case_count; index++) {
        found =
            text_equal(set->cases[index].value, buffer_text(&json)) ? &set->cases[index] : found;
    }
    buffer_free(&json);
    return found;
}

static bool breaks(const CaseSet *set, const char *keyword_location) {
    for (size_t index = 0; index < set->case_count; index++) {
        const Case *made = &set->cases[index];
        if (!made->is_valid && text_is(made->keyword_location, keyword_location)) {
            return true;
        }
    }
    return false;
}

static const struct {
    const char *schema;
    const char *broken[4];
} coverable[] = {
    {"{'type':'integer','minimum':3,'exclusiveMaximum':9,'multipleOf':1}",
     {"/minimum", "/exclusiveMaximum"}},
    {"{'type':'number','multipleOf':0.01}", {"/multipleOf", "/type"}},
    {"{'type':'string','pattern':'^[A-Z]+-[0-9]+$','minLength':5,'maxLength':9}",
     {"/pattern", "/minLength", "/maxLength"}},
    {"{'type':'string','format':'email','maxLength':120}", {"/format", "/maxLength"}},
    {"{'enum':[1,2,3]}", {"/enum"}},
    {"{'const':{'a':[1]}}", {"/const"}},
    {"{'type':'array','items':{'type':'string','format':'date'},'uniqueItems':true,'maxItems':30}",
     {"/uniqueItems", "/maxItems", "/items/format"}},
    {"{'prefixItems':[{'type':'string'},{'type':'null'}],'items':false}",
     {"/prefixItems/1/type", "/items"}},
    {"{'contains':{'type':'integer'},'minContains':2,'maxContains':3}",
     {"/minContains", "/maxContains"}},
    {"{'allOf':[{'prefixItems':[true]}],'unevaluatedItems':false}", {"/unevaluatedItems"}},
    {"{'properties':{'a':{'properties':{'b':{'maximum':1}}}},'additionalProperties':false}",
     {"/properties/a/properties/b/maximum", "/additionalProperties"}},
    {"{'patternProperties':{'^x-':{'type':'null'}},'additionalProperties':{'type':'integer'}}",
     {"/patternProperties/^x-/type", "/additionalProperties/type"}},
    {"{'propertyNames':{'pattern':'^[a-z]+$','maxLength':6},'minProperties':2,'maxProperties':4}",
     {"/propertyNames/pattern", "/propertyNames/maxLength", "/minProperties", "/maxProperties"}},
    {"{'dependentRequired':{'a':['b']},'dependentSchemas':{'c':{'required':['d']}}}",
     {"/dependentRequired", "/dependentSchemas/c/required"}},
    {"{'allOf':[{'properties':{'a':true}}],'unevaluatedProperties':false}",
     {"/unevaluatedProperties"}},
    {"{'anyOf':[{'type':'string','maxLength':2},{'type':'integer','minimum':0},{'type':'null'}]}",
     {"/anyOf", "/anyOf/0/maxLength", "/anyOf/1/minimum"}},
    {"{'type':'object','oneOf':[{'required':['a']},{'required':['b']}]}", {"/oneOf"}},
    {"{'oneOf':[{'properties':{'k':{'const':1},'x':{'maximum':5}}},"
     "{'properties':{'k':{'const':2},'x':{'minimum':7}}}]}",
     {"/oneOf/0/properties/x/maximum", "/oneOf/1/properties/x/minimum"}},
    {"{'type':'string','not':{'enum':['admin']}}", {"/not"}},
    {"{'properties':{'k':{'enum':['a','b']}},'required':['k'],'if':{'properties':{'k':{'const':"
     "'a'}}},'then':{'required':['x']},'else':{'required':['y']}}",
     {"/then/required", "/else/required", "/properties/k/enum"}},
    {"{'$ref':'#/$defs/n','$defs':{'n':{'type':'object','required':['next'],'properties':{'next':"
     "{'anyOf':[{'$ref':'#/$defs/n'},{'type':'null'}]}}}}}",
     {"/$ref/required", "/$ref/properties/next/anyOf"}},
    {"{'properties':{'never':{'not':{}},'none':false}}",
     {"/properties/never/not", "/properties/none"}},
};

TEST(every_kind_of_assertion_gets_a_case_that_breaks_it) {
    for (size_t row = 0; row < COUNT_OF(coverable); row++) {
        Generated generated;
        generate_quoted(&generated, coverable[row].schema, usual);
        for (size_t index = 0; index < 4 && coverable[row].broken[index]; index++) {
            if (!breaks(&generated.set, coverable[row].broken[index])) {
                fail_msg("no case for %s of %s", coverable[row].broken[index],
                         coverable[row].schema);
            }
        }
        generated_free(&generated);
    }
}

/* With unions kept whole, as most validators report them. */
static size_t count_faults(const Generated *generated, Text value) {
    Parsed parsed;
    Evaluator evaluator = evaluator_make(&system_allocator, &DEFAULT_LIMITS);
    Trace trace = trace_make(&system_allocator);
    trace.unions = UNIONS_OPAQUE;
    evaluator.steps = INT32_MAX;
    evaluator.asserts_formats = true;
    evaluate_and_explain(&evaluator, generated->engine.roots[1], parse(&parsed, value), &trace);
    buffer_free(&trace.units);
    evaluator_free(&evaluator);
    parsed_free(&parsed);
    return trace.fault_count;
}

TEST(an_invalid_case_has_exactly_one_fault) {
    for (size_t row = 0; row < COUNT_OF(coverable); row++) {
        Generated generated;
        generate_quoted(&generated, coverable[row].schema, usual);
        for (size_t index = 0; index < generated.set.case_count; index++) {
            const Case *made = &generated.set.cases[index];
            assert_int_equal(count_faults(&generated, made->value), made->is_valid ? 0 : 1);
        }
        generated_free(&generated);
    }
}

TEST(valid_cases_catch_a_reader_that_is_too_strict) {
    Generated generated;
    generate_quoted(&generated,
                    "{'type':'object','properties':{'e':{'enum':['x','y','z']},'n':{'type':"
                    "'number'},'u':{'anyOf':[{'type':'boolean'},{'type':'null'}]}}}",
                    usual);
    static const char *const values[] = {"{}",         "{'e':'x'}",        "{'e':'y'}",
                                         "{'e':'z'}",  "{'n':1.5}",        "{'u':true}",
                                         "{'u':null}", "{'extra':'text'}", "{'n':1,'u':true}"};
    for (size_t index = 0; index < COUNT_OF(values); index++) {
        const Case *found = find_value(&generated.set, values[index]);
        assert_true(found && found->is_valid);
    }
    generated_free(&generated);
}

TEST(cases_start_from_the_example) {
    Parsed parsed;
    CaseOptions options = usual;
    options.example = parse(&parsed, TEXT("{\"name\": \"Ada\", \"age\": 36}"));
    const char *schema =
        "{'properties':{'age':{'type':'integer','minimum':0}},'required':['name']}";
    Generated generated;
    generate_quoted(&generated, schema, options);
    assert_text_equal(generated.set.cases[0].value, "{\"name\":\"Ada\",\"age\":36}");
    const Case *below = find_value(&generated.set, "{'name':'Ada','age':-1}");
    assert_non_null(below);
    assert_text_equal(below->instance_location, "/age");
    assert_text_equal(find_value(&generated.set, "{'age':36}")->member, "name");
    generated_free(&generated);

    generate_quoted(&generated, "{'type':'array'}", options);
    assert_int_equal(generated.set.outcome, CASES_EXAMPLE_INVALID);
    generated_free(&generated);
    parsed_free(&parsed);
}

TEST(few_cases_are_spread_over_the_schema) {
    Buffer schema = buffer_make(&system_allocator);
    buffer_append_string(&schema, "{'properties':{");
    for (unsigned index = 0; index < 40; index++) {
        buffer_format(&schema, "%s'p%u':{'type':'integer','minimum':0,'maximum':9}",
                      index ? "," : "", index);
    }
    buffer_append_string(&schema, "}}");
    Generated generated;
    generate_quoted(&generated, buffer_string(&schema), (CaseOptions){.most_cases = 20});
    const CaseSet *set = &generated.set;
    assert_int_equal(set->case_count, 20);
    for (size_t index = 1; index < set->case_count; index++) {
        assert_false(text_equal(set->cases[index].instance_location,
                                set->cases[index - 1].instance_location));
    }
    assert_true(text_starts_with(set->cases[19].instance_location, TEXT("/p3")));
    assert_int_equal(set->gap_count, 120 - 19);
    assert_int_equal(set->gaps[0].reason, GAP_NO_ROOM);
    generated_free(&generated);
    buffer_free(&schema);
}

TEST(a_gap_has_its_reason) {
    static const struct {
        const char *schema;
        const char *location;
        GapReason reason;
    } rows[] = {
        {"{'type':'string','enum':['a']}", "/type", GAP_COUPLED},
        {"{'maxLength':9000000}", "/maxLength", GAP_TOO_LARGE},
        {"{'pattern':''}", "/pattern", GAP_NO_CANDIDATE},
        {"{'properties':{'a':{'allOf':[false,false],'properties':{'b':{'minimum':1}}}}}",
         "/properties/a/properties/b/minimum", GAP_NO_VALID_VALUE},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        Generated generated;
        generate_quoted(&generated, rows[row].schema, usual);
        assert_true(generated.set.gap_count > 0);
        const Gap *last = &generated.set.gaps[generated.set.gap_count - 1];
        assert_text_equal(last->keyword_location, rows[row].location);
        assert_int_equal(last->reason, rows[row].reason);
        generated_free(&generated);
    }
}

TEST(a_schema_with_no_valid_value_says_where) {
    Generated generated;
    generate_quoted(&generated,
                    "{'type':'object','required':['a'],'properties':{'a':{'title':'here',"
                    "'type':'integer','minimum':2,'maximum':1}}}",
                    usual);
    assert_int_equal(generated.set.outcome, CASES_NO_VALID_VALUE);
    assert_non_null(node_keyword(generated.set.stuck_at, KEYWORD_TITLE));
    generated_free(&generated);

    generate_quoted(&generated,
                    "{'type':'object','required':['a'],'properties':{'a':{'$ref':'#'}}}", usual);
    assert_int_equal(generated.set.outcome, CASES_NO_VALID_VALUE);
    generated_free(&generated);
}

TEST(sizes_that_multiply_end_in_the_budget) {
    Generated generated;
    generate_quoted(&generated,
                    "{'type':'array','minItems':9000,'items':{'type':'array','minItems':9000,"
                    "'items':{'type':'string','minLength':9000}}}",
                    usual);
    assert_int_equal(generated.set.outcome, CASES_NO_VALID_VALUE);
    assert_true(generated.set.ran_out);
    generated_free(&generated);
}

static void fail_each_allocation(const char *text) {
    Buffer json = requoted(text);
    Rationed rationed = {.ration = SIZE_MAX};
    Allocator allocator = rationed_allocator(&rationed);
    Schema schema;
    const SchemaNode *root = NULL;
    SchemaOptions options = {.limits = DEFAULT_LIMITS};
    assert_int_equal(schema_open(&schema, &allocator, buffer_text(&json), &options), STATUS_OK);
    assert_int_equal(schema_compile(&schema, schema_text_root(&schema), DIALECT_UNSTATED, &root),
                     STATUS_OK);
    CaseSet whole;
    assert_int_equal(cases_generate(&whole, &schema, root, &usual), STATUS_OK);
    Status status = STATUS_NO_MEMORY;
    for (size_t ration = 0; status == STATUS_NO_MEMORY; ration++) {
        CaseSet set;
        rationed.ration = ration;
        status = cases_generate(&set, &schema, root, &usual);
        assert_true(status == STATUS_NO_MEMORY || set.case_count == whole.case_count);
        cases_free(&set);
    }
    cases_free(&whole);
    schema_free(&schema);
    assert_int_equal(rationed.live, 0);
    buffer_free(&json);
}

TEST(a_failed_allocation_is_a_status) {
    for (size_t row = 0; row < COUNT_OF(coverable); row++) {
        fail_each_allocation(coverable[row].schema);
    }
}

static bool count_down(void *context) {
    size_t *polls_left = context;
    return *polls_left == 0 || --*polls_left == 0;
}

TEST(cancelled_work_gives_no_cases) {
    Buffer json = requoted("{'properties':{'a':{'type':'integer','not':{'const':0}}}}");
    size_t polls_left = SIZE_MAX;
    Allocator allocator = {system_allocator.resize, system_allocator.release, &polls_left,
                           count_down};
    Schema schema;
    const SchemaNode *root = NULL;
    SchemaOptions options = {.limits = DEFAULT_LIMITS};
    assert_int_equal(schema_open(&schema, &allocator, buffer_text(&json), &options), STATUS_OK);
    assert_int_equal(schema_compile(&schema, schema_text_root(&schema), DIALECT_UNSTATED, &root),
                     STATUS_OK);
    size_t polls = 0;
    do {
        CaseSet set;
        polls_left = ++polls;
        Status status = cases_generate(&set, &schema, root, &usual);
        assert_int_equal(status, polls_left == 0 ? STATUS_NO_MEMORY : STATUS_OK);
        cases_free(&set);
    } while (polls_left == 0);
    assert_true(polls > 10);
    schema_free(&schema);
    buffer_free(&json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(every_kind_of_assertion_gets_a_case_that_breaks_it),
        RUN(an_invalid_case_has_exactly_one_fault),
        RUN(valid_cases_catch_a_reader_that_is_too_strict),
        RUN(cases_start_from_the_example),
        RUN(few_cases_are_spread_over_the_schema),
        RUN(a_gap_has_its_reason),
        RUN(a_schema_with_no_valid_value_says_where),
        RUN(sizes_that_multiply_end_in_the_budget),
        RUN(a_failed_allocation_is_a_status),
        RUN(cancelled_work_gives_no_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
