/* Which documents are schemas, and which schemas the others hold. */
#include "quoted.h"
#include "reply/definitions.h"

/* A schema is shown by its first keyword. */
static void append_definition(Buffer *out, const Definition *definition) {
    if (definition->name) {
        buffer_format(out, "%.*s ", TEXT_ARGUMENTS(json_text(definition->name)));
    }
    buffer_append_string(out, definition->dialect == DIALECT_GOOGLE ? "google " : "");
    if (json_is(definition->schema, JSON_OBJECT)) {
        buffer_format(out, "%.*s;", TEXT_ARGUMENTS(json_text(definition->schema + 1)));
    } else {
        buffer_append_string(out, definition->schema ? "text;" : "none;");
    }
}

static void check(const char *source, const char *expected) {
    Reading reading = reading_make(0);
    Buffer found = buffer_make(&system_allocator);
    DefinitionError error = {0};
    DocumentKind kind = definitions_find(read_quoted(&reading, source), &found, &error);
    if (kind == DOCUMENT_HAS_DEFINITIONS) {
        for (size_t index = 0; index < BUFFER_COUNT(&found, Definition); index++) {
            append_definition(&reading.out, &BUFFER_ITEMS(&found, Definition)[index]);
        }
    } else {
        assert_true(kind == DOCUMENT_IS_SCHEMA || (error.place && error.cause));
        buffer_append_string(&reading.out, kind == DOCUMENT_IS_SCHEMA ? "schema" : "unusable");
    }
    if (!text_is(buffer_text(&reading.out), expected)) {
        fail_msg("%s gave %s", source, buffer_string(&reading.out));
    }
    buffer_free(&found);
    reading_free(&reading);
}

TEST(tools_are_found_in_each_wrapper) {
    check("{'name':'f','parameters':{'minimum':1}}", "f minimum;");
    check("{'name':'f','input_schema':{'minimum':1}}", "f minimum;");
    check("{'name':'f','inputSchema':{'minimum':1},'outputSchema':{}}", "f minimum;");
    check("{'type':'function','function':{'name':'f','parameters':{'minimum':1}}}", "f minimum;");
    check("{'toolSpec':{'name':'f','inputSchema':{'json':{'minimum':1}}}}", "f minimum;");
    check("{'function_declarations':[{'name':'f','parameters_json_schema':{'minimum':1}}]}",
          "f minimum;");
    check("[{'type':'web_search'},{'googleSearch':{}},{'name':'f','parameters':{'minimum':1}}]",
          "f minimum;");
    check("{'functions':[{'name':'f','parameters':{'minimum':1}}]}", "f minimum;");
    check("{'jsonrpc':'2.0','result':{'tools':[{'name':'f','inputSchema':{'minimum':1}}]}}",
          "f minimum;");
    check("{'custom_id':'a','params':{'tools':[{'name':'f','input_schema':{'minimum':1}}]}}",
          "f minimum;");
    check("{'type':'function','name':'f'}", "f none;");
}

TEST(response_formats_are_found_in_each_wrapper) {
    check("{'type':'json_schema','json_schema':{'name':'n','schema':{'minimum':1}}}", "minimum;");
    check("{'name':'n','strict':true,'schema':{'minimum':1}}", "minimum;");
    check("{'format':{'type':'json_schema','schema':{'minimum':1}}}", "minimum;");
    check("{'text':{'format':{'type':'json_schema','schema':{'minimum':1}}}}", "minimum;");
    check("{'output_config':{'format':{'schema':{'minimum':1}}}}", "minimum;");
    check("{'generation_config':{'response_json_schema':{'minimum':1}}}", "minimum;");
    check("{'model':'m','format':{'minimum':1}}", "minimum;");
    check("{'custom_id':'a','body':{'response_format':{'json_schema':{'schema':{'minimum':1}}}}}",
          "minimum;");
    check("{'outputConfig':{'textFormat':{'structure':{'jsonSchema':{'schema':'{}'}}}}}", "text;");
    check("{'type':'json_object'}", "none;");
    check("{'model':'m','format':'json'}", "none;");
    check("{'response_format':{'type':'json_object'},'tools':[{'name':'f'}]}", "f none;none;");
}

TEST(googles_dialect_is_noticed) {
    check("{'functionDeclarations':[{'name':'f','parameters':{'type':'object'}}]}",
          "f google type;");
    check("{'name':'f','parameters':{'type':'OBJECT'}}", "f google type;");
    check("{'generationConfig':{'responseSchema':{'minimum':1}}}", "google minimum;");
}

TEST(a_schema_with_like_named_members_stays_one) {
    check("true", "schema");
    check("{}", "schema");
    check("{'name':'n'}", "schema");
    check("{'format':'date'}", "schema");
    check("{'type':'object','name':'n','parameters':{'minimum':1}}", "schema");
    check("{'$ref':'#/schema','schema':{'minimum':1}}", "schema");
    check("{'properties':{},'tools':[]}", "schema");
    check("{'name':'n','required':['a']}", "schema");
}

TEST(a_faulty_wrapper_is_never_a_schema) {
    check("[]", "unusable");
    check("{'tools':[]}", "unusable");
    check("{'tools':[{'type':'web_search'}]}", "unusable");
    check("{'tools':[{'name':'f'},3]}", "unusable");
    check("{'model':'m','messages':[]}", "unusable");
    check("{'type':'json_schema'}", "unusable");
    check("{'type':'function','parameters':{'minimum':1}}", "unusable");
    check("{'name':'f','parameters':[]}", "unusable");
    check("{'name':'f','paramaters':{'properties':{}}}", "unusable");
    check("{'name':'f','parameters':{'minimum':1},'required':['a']}", "unusable");
    check("{'name':'n','schema':{'name':'n','schema':{'minimum':1}}}", "unusable");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(tools_are_found_in_each_wrapper),    RUN(response_formats_are_found_in_each_wrapper),
        RUN(googles_dialect_is_noticed),         RUN(a_schema_with_like_named_members_stays_one),
        RUN(a_faulty_wrapper_is_never_a_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
