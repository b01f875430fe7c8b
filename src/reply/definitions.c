/* Finds what tool definitions, response formats and requests hold. Paths are those of
 * envelope_marks.h. A schema that stands where none is read makes the document unusable. */
#include "reply/definitions.h"

#include "reply/wrappers.h"

#define CONVERSATION                                                                               \
    "messages|input|contents|prompt|system*|chat_history|documents|tool_results|metadata|_meta"

enum {
    MOST_TOOL_LISTS = 6, /* Three places, in a batch line and in the request within it. */
    DEEPEST_SETTING = 8
};

typedef struct {
    Buffer *found;
    size_t count;
    const JsonValue *group; /* These two are given to each tool that is found. */
    bool may_repeat;
    size_t format_count; /* Of the formats that have a schema. */
    const JsonValue *format_schema;
    const JsonValue *plain_format; /* A format that only asks for JSON. */
    const JsonValue *tool_lists[MOST_TOOL_LISTS];
    size_t tool_list_count;
    DefinitionError error; /* The first one. */
} DefinitionCollector;

static void refuse(DefinitionCollector *collector, const JsonValue *place, const char *cause) {
    if (!collector->error.cause) {
        collector->error = (DefinitionError){place, cause};
    }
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
    if (!definition.name && definition.schema) {
        collector->format_schema = definition.schema;
        collector->format_count++;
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
        .group = collector->group,
        .may_repeat = collector->may_repeat,
        .parameter_list = path_find(tool, "parameterDefinitions"),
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
    if (definition.schema && definition.parameter_list) {
        refuse(collector, definition.parameter_list, "this tool has its parameters twice");
    }
    const JsonValue *misnamed = definition.schema || definition.parameter_list
                                    ? NULL
                                    : find_misnamed_schema(tool, definition.result_schema);
    if (misnamed) {
        refuse(collector, misnamed,
               "a tool's schema belongs in \"parameters\", \"input_schema\" or \"inputSchema\"");
    }
    add_definition(collector, definition);
}

static void read_declarations(DefinitionCollector *collector, const JsonValue *list) {
    if (!json_is(list, JSON_ARRAY)) {
        refuse(collector, list, "function declarations must be an array");
        return;
    }
    JSON_EACH_ITEM(function, list) {
        read_function(collector, function, true);
    }
}

static void read_tools(DefinitionCollector *collector, const JsonValue *list);

static void read_namespace(DefinitionCollector *collector, const JsonValue *tool) {
    const JsonValue *name = path_find_typed(tool, "name", JSON_STRING);
    if (!name || name->length == 0 || collector->group) {
        refuse(collector, tool, "a namespace needs a name, and can't stand within another");
        return;
    }
    collector->group = name;
    read_tools(collector, path_find(tool, "tools"));
    collector->group = NULL;
}

static void read_tool(DefinitionCollector *collector, const JsonValue *tool) {
    const JsonValue *declarations = path_find(tool, "functionDeclarations");
    const JsonValue *function = path_find(tool, "function|toolSpec");
    if (declarations) {
        read_declarations(collector, declarations);
    } else if (function && path_find(tool, TOOL_SCHEMAS)) {
        refuse(collector, tool, "a tool's schema belongs beside its name, not beside its wrapper");
    } else if (function) {
        read_function(collector, function, false);
    } else if (path_says(tool, "type", "namespace") && path_find(tool, "tools")) {
        read_namespace(collector, tool);
    } else if (!is_built_in_tool(tool)) {
        read_function(collector, tool, false);
    }
}

static void read_tools(DefinitionCollector *collector, const JsonValue *list) {
    /* Google takes a single tool in place of a list. */
    if (path_find(list, "functionDeclarations")) {
        read_tool(collector, list);
        return;
    }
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
        const JsonValue *within =
            path_find(format, "jsonSchema/schema|structure/jsonSchema/schema|schema|text/schema");
        bool is_schema = json_is(schema, JSON_STRING) || keywords_of(schema) == KEYWORDS_STRAY;
        schema = within || !is_schema ? within : schema;
    }
    if (schema) {
        add_definition(collector, (Definition){.place = format, .schema = schema});
    } else if (path_says(format, "type", "json_object") ||
               path_says(format, "mimeType|text/mimeType", "application/json|APPLICATION_JSON")) {
        collector->plain_format = format;
    } else if (keywords_of(format) == KEYWORDS_REAL) {
        read_schema(collector, format);
    } else if (!path_says(format, "type", "text|image|audio|video") &&
               !path_find_typed(format, "image|audio|video", JSON_OBJECT)) {
        refuse(collector, format, "the response format gives no schema");
    }
}

/* Gemini takes a list, with a format for each medium. */
static void read_formats(DefinitionCollector *collector, const JsonValue *formats) {
    if (!json_is(formats, JSON_ARRAY)) {
        read_format(collector, formats);
        return;
    }
    JSON_EACH_ITEM(format, formats) {
        read_format(collector, format);
    }
}

static void read_schema_or_format(DefinitionCollector *collector, const JsonValue *value) {
    if (wrapper_of(value) == WRAPPER_FORMAT) {
        read_format(collector, value);
    } else {
        read_schema(collector, value);
    }
}

/* Reads a member named `format`. For Ollama it is the schema itself, or "json". Within OpenAI's
 * `text` it is a response format. */
static void read_format_member(DefinitionCollector *collector, const JsonValue *format) {
    if (json_is_string(format, "json")) {
        collector->plain_format = format;
    } else if (path_says(format, "type", FORMAT_TYPES "|text")) {
        read_format(collector, format);
    } else if (json_is(format, JSON_OBJECT)) {
        read_schema(collector, format);
    }
}

/* Requests. */

static void read_tool_list(DefinitionCollector *collector, const JsonValue *list) {
    if (collector->tool_list_count < MOST_TOOL_LISTS) {
        collector->tool_lists[collector->tool_list_count++] = list;
    }
    read_tools(collector, list);
}

/* Items of the conversation may offer more tools, or offer the same ones again. */
static void read_added_tools(DefinitionCollector *collector, const JsonValue *request) {
    const JsonValue *items = path_find_typed(request, "input|messages", JSON_ARRAY);
    if (!items) {
        return;
    }
    collector->may_repeat = true;
    JSON_EACH_ITEM(item, items) {
        const JsonValue *tools = path_find(item, "tools");
        /* The provider itself calls the tools that an MCP server lists. */
        if (tools && !path_says(item, "type", "mcp_*")) {
            read_tools(collector, tools);
        }
    }
    collector->may_repeat = false;
}

#define IN_GEMINI_CONFIG(name) "generationConfig/" name "|config/" name "|" name

static const struct {
    const char *path;
    void (*read)(DefinitionCollector *collector, const JsonValue *value);
} request_places[] = {
    {"tools|config/tools", read_tool_list},
    {"functions", read_tool_list},
    {"toolConfig/tools", read_tool_list},
    {IN_GEMINI_CONFIG("responseFormat"), read_formats},
    {"text/format", read_format},
    {"outputConfig/format|outputFormat", read_format},
    {"outputConfig/textFormat|textFormat", read_format},
    {IN_GEMINI_CONFIG("responseJsonSchema"), read_schema},
    {IN_GEMINI_CONFIG("responseSchema"), read_google_schema},
    {"format", read_format_member},
    {"jsonSchema", read_schema_or_format},
    {GUIDED_SCHEMAS, read_schema},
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
            read_added_tools(collector, request);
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
    if (collector->count == 0 && !collector->plain_format) {
        collector->plain_format = mark_find(request ? request : document, &asks_for_json);
    }
}

static bool was_read(const DefinitionCollector *collector, const JsonValue *value) {
    for (size_t index = 0; index < collector->tool_list_count; index++) {
        if (value == collector->tool_lists[index]) {
            return true;
        }
    }
    return value == collector->format_schema;
}

/* Searches the settings. What the conversation holds is data, even if it is a schema. */
static void refuse_unread_schema(DefinitionCollector *collector, const JsonValue *value,
                                 unsigned depth) {
    if (depth == 0 || !json_is(value, JSON_CONTAINER) || was_read(collector, value)) {
        return;
    }
    if (is_surely_schema(value)) {
        refuse(collector, value,
               "this schema stands where assay reads none; choose it with #/pointer");
    } else if (json_is(value, JSON_ARRAY)) {
        JSON_EACH_ITEM(item, value) {
            refuse_unread_schema(collector, item, depth - 1);
        }
    } else {
        JSON_EACH_MEMBER(name, value) {
            if (!words_include(CONVERSATION, json_text(name))) {
                refuse_unread_schema(collector, json_value_of(name), depth - 1);
            }
        }
    }
}

/* A format that only asks for JSON yields to one that has a schema. */
static void finish_formats(DefinitionCollector *collector, const JsonValue *document) {
    if (collector->format_count <= 1) {
        refuse_unread_schema(collector, document, DEEPEST_SETTING);
    }
    if (collector->format_count == 0 && collector->plain_format) {
        add_definition(collector, (Definition){.place = collector->plain_format});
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
        finish_formats(&collector, document);
    } else {
        read_request(&collector, document);
        finish_formats(&collector, document);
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
