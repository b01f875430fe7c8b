/* Tells a schema from the wrappers that providers put around one. Paths are those of
 * envelope_marks.h. */
#include "reply/wrappers.h"

#include "schema/keyword.h"

static bool names_a_json_type(const JsonValue *type) {
    static const char *const names[] = {"object",  "array",   "string", "number",
                                        "integer", "boolean", "null"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (text_equal_ignoring_case(json_text(type), text_from_string(names[index]))) {
            return true;
        }
    }
    return false;
}

/* Wrappers have a `type` and a `format` too, but with values that mean nothing in a schema. */
static bool constrains(Keyword keyword, const JsonValue *value) {
    const KeywordInfo *info = &keyword_table[keyword];
    if (!(info->group & GROUPS_THAT_CONSTRAIN) || !json_is(value, info->value_types & NOT_NULL)) {
        return false;
    }
    if (keyword == KEYWORD_TYPE && json_is(value, JSON_STRING)) {
        return names_a_json_type(value);
    }
    return keyword != KEYWORD_FORMAT || !words_include("json|", json_text(value));
}

Keywords keywords_of(const JsonValue *value) {
    Keywords keywords = KEYWORDS_NONE;
    if (!json_is(value, JSON_OBJECT)) {
        return keywords;
    }
    JSON_EACH_MEMBER(name, value) {
        Keyword keyword = keyword_find(json_text(name));
        if (!constrains(keyword, json_value_of(name))) {
            continue;
        }
        if (keyword != KEYWORD_REQUIRED && keyword != KEYWORD_ADDITIONAL_PROPERTIES) {
            return KEYWORDS_REAL;
        }
        keywords = KEYWORDS_STRAY;
    }
    return keywords;
}

const JsonValue *find_misnamed_schema(const JsonValue *tool, const JsonValue *result_schema) {
    JSON_EACH_MEMBER(name, tool) {
        const JsonValue *value = json_value_of(name);
        if (value != result_schema && keyword_find(json_text(name)) == KEYWORD_NONE &&
            keywords_of(value) == KEYWORDS_REAL) {
            return value;
        }
    }
    return keywords_of(tool) == KEYWORDS_NONE ? NULL : tool;
}

/* The first row whose marks are all found counts. */
static const struct {
    Wrapper wrapper;
    Mark marks[2];
} wrappers[] = {
    {WRAPPER_FORMAT, {SAYS("type", FORMAT_TYPES)}},
    {WRAPPER_TOOL, {SAYS("type", "function")}},
    {WRAPPER_TOOL, {SAYS("type", "namespace"), HAS("tools", JSON_ARRAY)}},
    {WRAPPER_TOOL,
     {HAS("name", JSON_STRING), HAS(TOOL_SCHEMAS "|outputSchema|parameterDefinitions", JSON_ANY)}},
    {WRAPPER_TOOL, {HAS("function/name|function/parameters|toolSpec", NOT_NULL)}},
    {WRAPPER_TOOL, {HAS("functionDeclarations", JSON_CONTAINER)}},
    {WRAPPER_TOOL, {HAS("parametersJsonSchema|inputSchema|parameters/properties", JSON_OBJECT)}},
    {WRAPPER_REQUEST, {HAS("tools|functions|result/tools", JSON_ARRAY)}},
    {WRAPPER_REQUEST,
     {HAS("toolConfig|responseFormat|generationConfig|outputConfig|outputFormat|text/format|"
          "responseSchema|responseJsonSchema|textFormat|config/responseSchema|"
          "config/responseJsonSchema",
          JSON_OBJECT)}},
    {WRAPPER_REQUEST, {HAS("format/type|format/properties|format/$ref|config/tools", NOT_NULL)}},
    {WRAPPER_REQUEST,
     {HAS("model|modelId", JSON_STRING),
      HAS("messages|input|prompt|contents|format|tools", NOT_NULL)}},
    {WRAPPER_REQUEST, {HAS("messages/*/role|contents/*/parts|request/contents", NOT_NULL)}},
    {WRAPPER_REQUEST, {HAS("custom_id", JSON_STRING), HAS("body|params", NOT_NULL)}},
    {WRAPPER_REQUEST, {HAS(GUIDED_SCHEMAS "|tools/functionDeclarations", NOT_NULL)}},
    {WRAPPER_REQUEST, {HAS("model", JSON_STRING), HAS("jsonSchema", NOT_NULL)}},
    {WRAPPER_REQUEST, {HAS("input/*/tools|responseFormat/*/type", NOT_NULL)}},
    {WRAPPER_REQUEST, {HAS("modelInput", JSON_OBJECT)}},
    {WRAPPER_REQUEST, {SAYS("jsonrpc", "2.0")}},
    {WRAPPER_FORMAT, {HAS("name", JSON_STRING), HAS("schema", NOT_NULL)}},
    {WRAPPER_FORMAT, {HAS("schema|jsonSchema|structure/jsonSchema", JSON_OBJECT)}},
};

Wrapper wrapper_of(const JsonValue *value) {
    if (keywords_of(value) == KEYWORDS_REAL) {
        return WRAPPER_NONE;
    }
    for (size_t index = 0; index < COUNT_OF(wrappers); index++) {
        if (marks_all_found(value, wrappers[index].marks, COUNT_OF(wrappers[index].marks))) {
            return wrappers[index].wrapper;
        }
    }
    bool is_misspelt_tool = keywords_of(value) == KEYWORDS_NONE &&
                            path_find_typed(value, "name", JSON_STRING) &&
                            path_find(find_misnamed_schema(value, NULL), "properties");
    return is_misspelt_tool ? WRAPPER_TOOL : WRAPPER_NONE;
}

bool is_surely_schema(const JsonValue *value) {
    const JsonValue *type = path_find_typed(value, "type", JSON_STRING);
    return (type && names_a_json_type(type)) ||
           path_find(value, "$ref|anyOf/*/type|anyOf/*/$ref|oneOf/*|allOf/*") ||
           (!type && path_find_typed(value, "properties", JSON_OBJECT) &&
            path_find(value, "required|additionalProperties|$schema"));
}

/* Google and Bedrock name a built-in tool by a member that holds its settings. */
static bool holds_only_settings(const JsonValue *tool) {
    JSON_EACH_MEMBER(name, tool) {
        const JsonValue *settings = json_value_of(name);
        if (!json_is(settings, JSON_CONTAINER | JSON_NULL) || is_surely_schema(settings) ||
            path_find(settings, TOOL_SCHEMAS "|*/parameters|*/parametersJsonSchema")) {
            return false;
        }
    }
    return tool->length > 0;
}

bool is_built_in_tool(const JsonValue *tool) {
    if (!json_is(tool, JSON_OBJECT) || keywords_of(tool) != KEYWORDS_NONE) {
        return false;
    }
    bool has_parameters = path_find(tool, TOOL_SCHEMAS "|parameterDefinitions") != NULL;
    if (path_find_typed(tool, "type", JSON_STRING)) {
        /* No call can name a nameless tool, whatever parameters it takes. */
        return !path_says(tool, "type", "function|" FORMAT_TYPES) &&
               !(has_parameters && path_find(tool, "name"));
    }
    return !has_parameters && holds_only_settings(tool);
}
