/* Writes Cohere's `parameter_definitions` as a JSON Schema. */
#include "reply/parameter_list.h"

#include "reply/envelope_marks.h"
#include "json/writer.h"

static const struct {
    const char *spellings;
    const char *type;
} types[] = {
    {"str|string", "string"},     {"int|integer", "integer"},
    {"float|number", "number"},   {"bool|boolean", "boolean"},
    {"list|List|array", "array"}, {"dict|Dict|object|dict[*|Dict[*", "object"},
};

/* Returns whether the type is known. */
static bool write_type(Buffer *out, Text type) {
    size_t lists = 0;
    for (; words_include("list[*|List[*", type) && text_ends_with(type, TEXT("]")); lists++) {
        buffer_append_string(out, "{\"type\":\"array\",\"items\":");
        type = text_slice(type, TEXT("list[").length, type.length - 1);
    }
    size_t row = 0;
    while (row < COUNT_OF(types) && !words_include(types[row].spellings, type)) {
        row++;
    }
    if (row == COUNT_OF(types)) {
        return false;
    }
    buffer_format(out, "{\"type\":\"%s\"}", types[row].type);
    for (; lists > 0; lists--) {
        buffer_append_string(out, "}");
    }
    return true;
}

static void write_required(Buffer *out, const JsonValue *list) {
    const char *separator = "";
    JSON_EACH_MEMBER(name, list) {
        if (path_find_typed(json_value_of(name), "required", JSON_TRUE)) {
            buffer_append_string(out, separator);
            json_write_value(out, name);
            separator = ",";
        }
    }
}

const JsonValue *parameter_list_write_schema(Buffer *out, const JsonValue *list) {
    if (!json_is(list, JSON_OBJECT)) {
        return list;
    }
    buffer_append_string(out,
                         "{\"type\":\"object\",\"additionalProperties\":false,\"properties\":{");
    JSON_EACH_MEMBER(name, list) {
        buffer_append_string(out, name == list + 1 ? "" : ",");
        json_write_value(out, name);
        buffer_append_string(out, ":");
        if (!write_type(out, path_text(json_value_of(name), "type"))) {
            return json_value_of(name);
        }
    }
    buffer_append_string(out, "},\"required\":[");
    write_required(out, list);
    buffer_append_string(out, "]}");
    return NULL;
}
