/* The schemas that json-schema-output-validate accepts: its keywords, each with the values that the
 * 2020-12 meta-schema allows. */
#include "tools/validate.h"

#include "schema/schema.h"
#include "text/decimal.h"
#include "text/uri.h"
#include "json/equal.h"
#include "json/pointer.h"

enum {
    SCHEMA_TYPES = JSON_OBJECT | JSON_BOOLEAN
};

typedef struct {
    Exchange *call;
    const JsonValue *root;
    Buffer scratch;
    Buffer references; /* const JsonValue * */
    char *is_schema;   /* By the index of a value. */
} Vetting;

static Status vet_schema(Vetting *vetting, const JsonValue *schema);

static Status refuse(Vetting *vetting, const char *code, const JsonValue *at, const char *message) {
    exchange_detail_pointer(vetting->call, "schema_location", vetting->root, at);
    return exchange_refuse(vetting->call, code, "%s", message);
}

static Status unsupported(Vetting *vetting, const JsonValue *at, const char *message) {
    return refuse(vetting, "unsupported_input", at, message);
}

static Status malformed(Vetting *vetting, const JsonValue *at, const char *message) {
    return refuse(vetting, "invalid_input", at, message);
}

static Status vet_dialect(Vetting *vetting, const JsonValue *value) {
    return json_is_string(value, DIALECT_2020_12_URI)
               ? STATUS_OK
               : unsupported(vetting, value, "\"$schema\" must be " DIALECT_2020_12_URI);
}

static Status vet_id(Vetting *vetting, const JsonValue *value) {
    return uri_fragment(json_text(value)).length == 0
               ? STATUS_OK
               : malformed(vetting, value, "\"$id\" can't have a fragment");
}

static Status vet_reference(Vetting *vetting, const JsonValue *value) {
    Text uri = json_text(value);
    if (!text_is(uri, "#") && !text_starts_with(uri, TEXT("#/"))) {
        return unsupported(vetting, value, "a reference must be \"#\" and a JSON Pointer");
    }
    buffer_append(&vetting->references, (Text){(const char *)&value, sizeof(const JsonValue *)});
    return STATUS_OK;
}

static Status vet_schema_list(Vetting *vetting, const JsonValue *list) {
    Status status = list->length ? STATUS_OK : malformed(vetting, list, "this list can't be empty");
    JSON_EACH_ITEM(item, list) {
        status = status == STATUS_OK ? vet_schema(vetting, item) : status;
    }
    return status;
}

static Status vet_schema_map(Vetting *vetting, const JsonValue *map) {
    Status status = STATUS_OK;
    JSON_EACH_MEMBER(name, map) {
        status = status == STATUS_OK ? vet_schema(vetting, json_value_of(name)) : status;
    }
    return status;
}

static Status vet_names(Vetting *vetting, const JsonValue *list) {
    JSON_EACH_ITEM(item, list) {
        if (!json_is(item, JSON_STRING)) {
            return malformed(vetting, list, "this list must hold only strings");
        }
    }
    uint32_t pair[2];
    return json_find_equal_items(list, &vetting->scratch, pair)
               ? malformed(vetting, list, "this list holds a name twice")
               : STATUS_OK;
}

static Status vet_type(Vetting *vetting, const JsonValue *value) {
    bool is_list = json_is(value, JSON_ARRAY);
    bool is_sound = !is_list || value->length > 0;
    for (const JsonValue *name = value + is_list; name != json_next(value); name++) {
        is_sound &= is_type_name(name);
    }
    if (!is_sound) {
        return malformed(vetting, value, "\"type\" must be the name of a type, or a list of them");
    }
    return is_list ? vet_names(vetting, value) : STATUS_OK;
}

static Status vet_divisor(Vetting *vetting, const JsonValue *value) {
    return decimal_sign(json_text(value)) > 0 ? STATUS_OK
                                              : malformed(vetting, value, "this must be above 0");
}

static Status vet_count(Vetting *vetting, const JsonValue *value) {
    return decimal_is_integer(json_text(value)) && decimal_sign(json_text(value)) >= 0
               ? STATUS_OK
               : malformed(vetting, value, "this must be an integer of 0 or more");
}

typedef struct {
    unsigned value_types; /* 0 for a keyword outside the subset. */
    Status (*vet)(Vetting *vetting, const JsonValue *value);
} SubsetKeyword;

static const SubsetKeyword subset[KEYWORD_COUNT] = {
    [KEYWORD_SCHEMA] = {JSON_STRING, vet_dialect},
    [KEYWORD_ID] = {JSON_STRING, vet_id},
    [KEYWORD_DEFS] = {JSON_OBJECT, vet_schema_map},
    [KEYWORD_REF] = {JSON_STRING, vet_reference},
    [KEYWORD_ALL_OF] = {JSON_ARRAY, vet_schema_list},
    [KEYWORD_ANY_OF] = {JSON_ARRAY, vet_schema_list},
    [KEYWORD_ONE_OF] = {JSON_ARRAY, vet_schema_list},
    [KEYWORD_NOT] = {SCHEMA_TYPES, vet_schema},
    [KEYWORD_TYPE] = {JSON_STRING | JSON_ARRAY, vet_type},
    [KEYWORD_ENUM] = {JSON_ARRAY, NULL},
    [KEYWORD_CONST] = {JSON_ANY, NULL},
    [KEYWORD_MULTIPLE_OF] = {JSON_NUMBER, vet_divisor},
    [KEYWORD_MAXIMUM] = {JSON_NUMBER, NULL},
    [KEYWORD_EXCLUSIVE_MAXIMUM] = {JSON_NUMBER, NULL},
    [KEYWORD_MINIMUM] = {JSON_NUMBER, NULL},
    [KEYWORD_EXCLUSIVE_MINIMUM] = {JSON_NUMBER, NULL},
    [KEYWORD_MAX_LENGTH] = {JSON_NUMBER, vet_count},
    [KEYWORD_MIN_LENGTH] = {JSON_NUMBER, vet_count},
    [KEYWORD_REQUIRED] = {JSON_ARRAY, vet_names},
    [KEYWORD_PROPERTIES] = {JSON_OBJECT, vet_schema_map},
    [KEYWORD_ADDITIONAL_PROPERTIES] = {SCHEMA_TYPES, vet_schema},
    [KEYWORD_MAX_PROPERTIES] = {JSON_NUMBER, vet_count},
    [KEYWORD_MIN_PROPERTIES] = {JSON_NUMBER, vet_count},
    [KEYWORD_PREFIX_ITEMS] = {JSON_ARRAY, vet_schema_list},
    [KEYWORD_ITEMS] = {SCHEMA_TYPES, vet_schema},
    [KEYWORD_MAX_ITEMS] = {JSON_NUMBER, vet_count},
    [KEYWORD_MIN_ITEMS] = {JSON_NUMBER, vet_count},
    [KEYWORD_UNIQUE_ITEMS] = {JSON_BOOLEAN, NULL},
    [KEYWORD_TITLE] = {JSON_STRING, NULL},
    [KEYWORD_DESCRIPTION] = {JSON_STRING, NULL},
    [KEYWORD_DEFAULT] = {JSON_ANY, NULL},
    [KEYWORD_EXAMPLES] = {JSON_ARRAY, NULL},
    [KEYWORD_DEPRECATED] = {JSON_BOOLEAN, NULL},
    [KEYWORD_READ_ONLY] = {JSON_BOOLEAN, NULL},
    [KEYWORD_WRITE_ONLY] = {JSON_BOOLEAN, NULL},
    [KEYWORD_FORMAT] = {JSON_STRING, NULL},
    [KEYWORD_COMMENT] = {JSON_STRING, NULL},
    [KEYWORD_CONTENT_ENCODING] = {JSON_STRING, NULL},
    [KEYWORD_CONTENT_MEDIA_TYPE] = {JSON_STRING, NULL},
};

static Status vet_keyword(Vetting *vetting, const JsonValue *schema, const JsonValue *name) {
    Keyword keyword = keyword_find(json_text(name));
    const JsonValue *value = json_value_of(name);
    if (!subset[keyword].value_types) {
        return unsupported(vetting, value, "this keyword is outside the supported subset");
    }
    if ((keyword == KEYWORD_SCHEMA || keyword == KEYWORD_ID) && schema != vetting->root) {
        return unsupported(vetting, value, "this keyword is only supported at the root");
    }
    if (!json_is(value, subset[keyword].value_types)) {
        return malformed(vetting, value, "this keyword's value has the wrong type");
    }
    return subset[keyword].vet ? subset[keyword].vet(vetting, value) : STATUS_OK;
}

static Status vet_schema(Vetting *vetting, const JsonValue *schema) {
    if (!json_is(schema, SCHEMA_TYPES)) {
        return malformed(vetting, schema, "a schema must be an object or a boolean");
    }
    vetting->is_schema[schema - vetting->root] = true;
    Status status = STATUS_OK;
    if (json_is(schema, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, schema) {
            status = status == STATUS_OK ? vet_keyword(vetting, schema, name) : status;
        }
    }
    return status;
}

static Status vet_targets(Vetting *vetting) {
    for (size_t index = 0; index < BUFFER_COUNT(&vetting->references, const JsonValue *); index++) {
        const JsonValue *reference = BUFFER_ITEMS(&vetting->references, const JsonValue *)[index];
        vetting->scratch.length = 0;
        uri_decode(&vetting->scratch, uri_fragment(json_text(reference)));
        const JsonValue *target = pointer_follow(vetting->root, buffer_text(&vetting->scratch));
        if (!target || !vetting->is_schema[target - vetting->root]) {
            return malformed(vetting, reference, "this reference leads to no schema");
        }
    }
    return STATUS_OK;
}

Status validate_vet_schema(Exchange *call, const JsonValue *schema) {
    Vetting vetting = {
        .call = call,
        .root = schema,
        .scratch = buffer_make(call->allocator),
        .references = buffer_make(call->allocator),
        .is_schema = memory_allocate_zeroed(call->allocator, (size_t)(json_next(schema) - schema)),
    };
    Status status = vetting.is_schema ? vet_schema(&vetting, schema) : STATUS_NO_MEMORY;
    status = status == STATUS_OK ? vet_targets(&vetting) : status;
    bool has_failed = vetting.scratch.failed || vetting.references.failed;
    buffer_free(&vetting.scratch);
    buffer_free(&vetting.references);
    memory_release(call->allocator, vetting.is_schema);
    return has_failed ? STATUS_NO_MEMORY : status;
}
