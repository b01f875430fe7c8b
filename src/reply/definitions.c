/* Tells a schema from the wrappers that providers put around one, and finds what they hold.
 * Paths are those of envelope_marks.h. */
#include "reply/definitions.h"

#include "reply/envelope_marks.h"
#include "schema/keyword.h"

#define FORMAT_TYPES "json_schema|json_object"
#define TOOL_SCHEMAS "parametersJsonSchema|inputSchema|parameters"
#define BUILT_IN_TOOLS                                                                             \
    "googleSearch|googleSearchRetrieval|googleMaps|codeExecution|urlContext|retrieval|"            \
    "fileSearch|computerUse|enterpriseWebSearch|mcpServers|cachePoint|systemTool"

typedef struct {
    Buffer *found;
    size_t count;
    DefinitionError error; /* The first one. */
} DefinitionCollector;

static void refuse(DefinitionCollector *collector, const JsonValue *place, const char *cause) {
    if (!collector->error.cause) {
        collector->error = (DefinitionError){place, cause};
    }
}

/* Telling schemas from wrappers. */

typedef enum {
    KEYWORDS_NONE,
    /* Only `required` or `additionalProperties`, which people misplace beside a tool's
     * parameters. */
    KEYWORDS_STRAY,
    KEYWORDS_REAL,
} Keywords;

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

static Keywords keywords_of(const JsonValue *value) {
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

/* A member that holds a schema under a name which no provider reads, such as a misspelt one. */
static const JsonValue *find_misnamed_schema(const JsonValue *tool,
                                             const JsonValue *result_schema) {
    JSON_EACH_MEMBER(name, tool) {
        const JsonValue *value = json_value_of(name);
        if (value != result_schema && keyword_find(json_text(name)) == KEYWORD_NONE &&
            keywords_of(value) == KEYWORDS_REAL) {
            return value;
        }
    }
    return keywords_of(tool) == KEYWORDS_NONE ? NULL : tool;
}

typedef enum {
    WRAPPER_NONE,
    WRAPPER_TOOL,
    WRAPPER_FORMAT,
    WRAPPER_REQUEST,
} Wrapper;

/* The first row whose marks are all found counts. */
static const struct {
    Wrapper wrapper;
    Mark marks[2];
} wrappers[] = {
    {WRAPPER_FORMAT, {SAYS("type", FORMAT_TYPES)}},
    {WRAPPER_TOOL, {SAYS("type", "function")}},
    {WRAPPER_TOOL, {HAS("name", JSON_STRING), HAS(TOOL_SCHEMAS "|outputSchema", JSON_ANY)}},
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
    {WRAPPER_REQUEST, {HAS("modelInput", JSON_OBJECT)}},
    {WRAPPER_REQUEST, {SAYS("jsonrpc", "2.0")}},
    {WRAPPER_FORMAT, {HAS("name", JSON_STRING), HAS("schema", NOT_NULL)}},
    {WRAPPER_FORMAT, {HAS("schema|jsonSchema|structure/jsonSchema", JSON_OBJECT)}},
};

static Wrapper wrapper_of(const JsonValue *value) {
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

/* Definitions. */

static bool has_upper_case_type(const JsonValue *schema) {
    return path_says(schema, "type", "OBJECT|ARRAY|STRING|NUMBER|INTEGER|BOOLEAN|NULL");
}

static void check_schema(DefinitionCollector *collector, const JsonValue *schema) {
    if (json_is(schema, JSON_ARRAY | JSON_NUMBER)) {
        refuse(collector, schema, "a schema must be an object or a boolean");
    } else if (keywords_of(schema) == KEYWORDS_NONE && wrapper_of(schema) != WRAPPER_NONE) {
        refuse(collector, schema, "another wrapper stands where the schema should be");
    }
}

static void add_definition(DefinitionCollector *collector, Definition definition) {
    check_schema(collector, definition.schema);
    check_schema(collector, definition.result_schema);
    if (has_upper_case_type(definition.schema) || has_upper_case_type(definition.result_schema)) {
        definition.dialect = DIALECT_GOOGLE;
    }
    Definition *room = BUFFER_PUSH(collector->found, Definition);
    if (room) {
        *room = definition;
    }
    collector->count++;
}

static void read_function(DefinitionCollector *collector, const JsonValue *tool, bool is_google) {
    Definition definition = {
        .place = tool,
        .name = path_find_typed(tool, "name", JSON_STRING),
        .schema = path_find(tool, "inputSchema/json|" TOOL_SCHEMAS "|schema"),
        .result_schema = path_find(tool, "outputSchema|responseJsonSchema"),
    };
    if (!definition.name || definition.name->length == 0) {
        refuse(collector, tool, "a tool definition needs a name");
        return;
    }
    if (is_google && !definition.result_schema) {
        definition.result_schema = path_find(tool, "response");
    }
    if (is_google && !path_find(tool, "parametersJsonSchema") &&
        path_find(tool, "parameters|response")) {
        definition.dialect = DIALECT_GOOGLE;
    }
    const JsonValue *misnamed =
        definition.schema ? NULL : find_misnamed_schema(tool, definition.result_schema);
    if (misnamed) {
        refuse(collector, misnamed,
               "a tool's schema belongs in \"parameters\", \"input_schema\" or \"inputSchema\"");
    }
    add_definition(collector, definition);
}

static void read_functions(DefinitionCollector *collector, const JsonValue *list, bool is_google) {
    if (!json_is(list, JSON_ARRAY)) {
        refuse(collector, list, "function declarations must be an array");
        return;
    }
    JSON_EACH_ITEM(function, list) {
        read_function(collector, function, is_google);
    }
}

/* Whether the provider defines the tool, or its input is free text. Either way it has no schema. */
static bool is_built_in(const JsonValue *tool) {
    if (path_find(tool, TOOL_SCHEMAS) || keywords_of(tool) != KEYWORDS_NONE) {
        return false;
    }
    if (path_find_typed(tool, "type", JSON_STRING)) {
        return !path_says(tool, "type", "function|" FORMAT_TYPES);
    }
    return path_find(tool, BUILT_IN_TOOLS) != NULL;
}

static void read_tool(DefinitionCollector *collector, const JsonValue *tool) {
    const JsonValue *declarations = path_find(tool, "functionDeclarations");
    const JsonValue *function = path_find(tool, "function|toolSpec");
    if (declarations) {
        read_functions(collector, declarations, true);
    } else if (function && path_find(tool, TOOL_SCHEMAS)) {
        refuse(collector, tool, "a tool's schema belongs beside its name, not beside its wrapper");
    } else if (function) {
        read_function(collector, function, false);
    } else if (path_says(tool, "type", "namespace") && path_find(tool, "tools")) {
        read_functions(collector, path_find(tool, "tools"), false);
    } else if (!is_built_in(tool)) {
        read_function(collector, tool, false);
    }
}

static void read_tools(DefinitionCollector *collector, const JsonValue *list) {
    if (!json_is(list, JSON_ARRAY)) {
        refuse(collector, list, "a list of tools must be an array");
        return;
    }
    JSON_EACH_ITEM(tool, list) {
        read_tool(collector, tool);
    }
}

static void read_schema(DefinitionCollector *collector, const JsonValue *schema) {
    add_definition(collector, (Definition){.place = schema, .schema = schema});
}

static void read_google_schema(DefinitionCollector *collector, const JsonValue *schema) {
    add_definition(collector,
                   (Definition){.place = schema, .schema = schema, .dialect = DIALECT_GOOGLE});
}

static void read_format(DefinitionCollector *collector, const JsonValue *format) {
    const JsonValue *schema = path_find(format, "jsonSchema");
    if (keywords_of(schema) != KEYWORDS_REAL) {
        schema = path_find(format, "jsonSchema/schema|structure/jsonSchema/schema|schema|"
                                   "text/schema|*/text/schema");
    }
    if (schema || path_says(format, "type", "json_object")) {
        add_definition(collector, (Definition){.place = format, .schema = schema});
    } else if (keywords_of(format) == KEYWORDS_REAL) {
        read_schema(collector, format);
    } else if (!path_says(format, "type", "text")) {
        refuse(collector, format, "the response format gives no schema");
    }
}

/* Reads a member named `format`. For Ollama it is the schema itself, or "json". Within OpenAI's
 * `text` it is a response format. */
static void read_format_member(DefinitionCollector *collector, const JsonValue *format) {
    if (json_is_string(format, "json")) {
        add_definition(collector, (Definition){.place = format});
    } else if (path_says(format, "type", FORMAT_TYPES "|text")) {
        read_format(collector, format);
    } else if (json_is(format, JSON_OBJECT)) {
        read_schema(collector, format);
    }
}

/* Requests. */

#define IN_GEMINI_CONFIG(name) "generationConfig/" name "|config/" name "|" name

static const struct {
    const char *path;
    void (*read)(DefinitionCollector *collector, const JsonValue *value);
} request_places[] = {
    {"tools|config/tools", read_tools},
    {"functions", read_tools},
    {"toolConfig/tools", read_tools},
    {IN_GEMINI_CONFIG("responseFormat"), read_format},
    {"text/format", read_format},
    {"outputConfig/format|outputFormat", read_format},
    {"outputConfig/textFormat|textFormat", read_format},
    {IN_GEMINI_CONFIG("responseJsonSchema"), read_schema},
    {IN_GEMINI_CONFIG("responseSchema"), read_google_schema},
    {"format", read_format_member},
};

/* Reads the places in the order of the text, which is the order of the values' addresses. */
static void read_request_places(DefinitionCollector *collector, const JsonValue *request) {
    const JsonValue *values[COUNT_OF(request_places)];
    for (size_t index = 0; index < COUNT_OF(values); index++) {
        values[index] = path_find(request, request_places[index].path);
    }
    for (;;) {
        size_t first = 0;
        for (size_t index = 1; index < COUNT_OF(values); index++) {
            if (values[index] && (!values[first] || values[index] < values[first])) {
                first = index;
            }
        }
        if (!values[first]) {
            return;
        }
        request_places[first].read(collector, values[first]);
        values[first] = NULL;
    }
}

static void read_request(DefinitionCollector *collector, const JsonValue *document) {
    read_request_places(collector, document);
    /* A line of a batch, or a JSON-RPC message. */
    const JsonValue *request =
        path_find_typed(document, "body|params|request|modelInput|result", JSON_OBJECT);
    if (collector->count == 0 && request) {
        read_request_places(collector, request);
    }
    const Mark asks_for_json = SAYS(IN_GEMINI_CONFIG("responseMimeType"), "application/json");
    const JsonValue *media_type = mark_find(request ? request : document, &asks_for_json);
    if (collector->count == 0 && media_type) {
        add_definition(collector, (Definition){.place = media_type});
    }
}

static void read_list(DefinitionCollector *collector, const JsonValue *list) {
    if (path_find(list, "*/name|*/function|*/toolSpec|*/functionDeclarations")) {
        read_tools(collector, list);
    } else {
        refuse(collector, list,
               "a schema must be an object or a boolean, and this array holds no tool definition");
    }
}

DocumentKind definitions_find(const JsonValue *document, Buffer *found, DefinitionError *error) {
    DefinitionCollector collector = {.found = found};
    Wrapper wrapper = wrapper_of(document);
    if (json_is(document, JSON_ARRAY)) {
        read_list(&collector, document);
    } else if (wrapper == WRAPPER_NONE) {
        return DOCUMENT_IS_SCHEMA;
    } else if (keywords_of(document) == KEYWORDS_STRAY) {
        /* Reading this as a schema, or as a wrapper, would each ignore part of what its author
         * wrote. */
        refuse(&collector, path_find(document, "required|additionalProperties"),
               "this keyword stands beside a wrapped schema; move it into that schema");
    } else if (wrapper == WRAPPER_TOOL) {
        read_tool(&collector, document);
    } else if (wrapper == WRAPPER_FORMAT) {
        read_format(&collector, document);
    } else {
        read_request(&collector, document);
    }
    if (collector.count == 0) {
        refuse(&collector, document, "this request or list of tools gives no schema");
    }
    if (collector.error.cause) {
        *error = collector.error;
        return DOCUMENT_IS_UNUSABLE;
    }
    return DOCUMENT_HAS_DEFINITIONS;
}
