/* The schemas and instances that contract-cases accepts, and how it counts their assertions. */
#include "tools/cases.h"

#include "text/decimal.h"
#include "json/equal.h"

typedef struct {
    Buffer *scratch;
    uint32_t depth; /* Steps below the root. */
    uint32_t nodes;
    uint32_t properties;
} Vetting;

static ContractFault vet_node(Vetting *vetting, const JsonValue *node);

static ContractFault unsupported(const char *message, const JsonValue *at) {
    return contract_fault("unsupported_schema", message, at);
}

static ContractFault malformed(const char *message, const JsonValue *at) {
    return contract_fault("invalid_schema", message, at);
}

/* Every number within a value, or the value itself. */
static ContractFault vet_magnitudes(const JsonValue *value) {
    for (const JsonValue *part = value; part != json_next(value); part++) {
        if (json_is(part, JSON_NUMBER) &&
            (decimal_compare(json_text(part), TEXT(SPELL(CONTRACT_NUMBER_MAGNITUDE))) > 0 ||
             decimal_compare(json_text(part), TEXT("-" SPELL(CONTRACT_NUMBER_MAGNITUDE))) < 0)) {
            return contract_limit("number_magnitude", CONTRACT_NUMBER_MAGNITUDE, part);
        }
    }
    return NO_CONTRACT_FAULT;
}

static ContractFault vet_dialect(Vetting *vetting, const JsonValue *value) {
    if (vetting->depth > 0) {
        return unsupported("\"$schema\" is only accepted at the root", value);
    }
    if (!json_is_string(value, DIALECT_2020_12_URI)) {
        return unsupported("\"$schema\" must be " DIALECT_2020_12_URI, value);
    }
    return NO_CONTRACT_FAULT;
}

static ContractFault vet_type(Vetting *vetting, const JsonValue *value) {
    (void)vetting;
    if (json_is(value, JSON_ARRAY)) {
        return unsupported("\"type\" must name a single type", value);
    }
    return is_type_name(value) ? NO_CONTRACT_FAULT
                               : malformed("this is not the name of a type", value);
}

static ContractFault vet_subschema(Vetting *vetting, const JsonValue *value) {
    vetting->depth++;
    ContractFault fault = vet_node(vetting, value);
    vetting->depth--;
    return fault;
}

static ContractFault vet_additional(Vetting *vetting, const JsonValue *value) {
    return json_is(value, JSON_BOOLEAN) ? NO_CONTRACT_FAULT : vet_subschema(vetting, value);
}

static ContractFault vet_properties(Vetting *vetting, const JsonValue *value) {
    if (value->length > CONTRACT_PROPERTIES_PER_OBJECT) {
        return contract_limit("properties_per_object", CONTRACT_PROPERTIES_PER_OBJECT, value);
    }
    vetting->properties += value->length;
    if (vetting->properties > CONTRACT_TOTAL_PROPERTIES) {
        return contract_limit("total_properties", CONTRACT_TOTAL_PROPERTIES, value);
    }
    JSON_EACH_MEMBER(name, value) {
        ContractFault fault = vet_subschema(vetting, json_value_of(name));
        if (fault.code) {
            return fault;
        }
    }
    return NO_CONTRACT_FAULT;
}

static ContractFault vet_required(Vetting *vetting, const JsonValue *value) {
    JSON_EACH_ITEM(name, value) {
        if (!json_is(name, JSON_STRING)) {
            return malformed("a required name must be a string", name);
        }
    }
    uint32_t indexes[2];
    if (json_find_equal_items(value, vetting->scratch, indexes)) {
        return malformed("this name is required twice", json_item(value, indexes[1]));
    }
    return NO_CONTRACT_FAULT;
}

static ContractFault vet_size(const JsonValue *value, const char *limit, uint32_t most) {
    if (!decimal_is_integer(json_text(value)) || decimal_sign(json_text(value)) < 0) {
        return malformed("a size must be an integer of 0 or more", value);
    }
    int64_t size;
    if (!decimal_to_int64(json_text(value), &size) || size > most) {
        return contract_limit(limit, most, value);
    }
    return NO_CONTRACT_FAULT;
}

static ContractFault vet_item_count(Vetting *vetting, const JsonValue *value) {
    (void)vetting;
    return vet_size(value, "array_items", CONTRACT_ARRAY_ITEMS);
}

static ContractFault vet_length(Vetting *vetting, const JsonValue *value) {
    (void)vetting;
    return vet_size(value, "string_length", CONTRACT_STRING_LENGTH);
}

typedef struct {
    unsigned value_types; /* What its value may be; 0 for a keyword outside the subset. */
    unsigned counts_for;  /* The types of instance for which it is one checked assertion. */
    ContractFault (*vet)(Vetting *vetting, const JsonValue *value);
} SubsetKeyword;

static const SubsetKeyword subset[KEYWORD_COUNT] = {
    [KEYWORD_SCHEMA] = {JSON_STRING, 0, vet_dialect},
    [KEYWORD_TITLE] = {JSON_STRING, 0, NULL},
    [KEYWORD_DESCRIPTION] = {JSON_STRING, 0, NULL},
    [KEYWORD_TYPE] = {JSON_STRING | JSON_ARRAY, JSON_ANY, vet_type},
    [KEYWORD_ENUM] = {JSON_ARRAY, JSON_ANY, NULL},
    [KEYWORD_CONST] = {JSON_ANY, JSON_ANY, NULL},
    [KEYWORD_PROPERTIES] = {JSON_OBJECT, 0, vet_properties},
    [KEYWORD_REQUIRED] = {JSON_ARRAY, 0, vet_required},
    [KEYWORD_ADDITIONAL_PROPERTIES] = {JSON_OBJECT | JSON_BOOLEAN, 0, vet_additional},
    [KEYWORD_ITEMS] = {JSON_OBJECT | JSON_BOOLEAN, 0, vet_subschema},
    [KEYWORD_MIN_ITEMS] = {JSON_NUMBER, JSON_ARRAY, vet_item_count},
    [KEYWORD_MAX_ITEMS] = {JSON_NUMBER, JSON_ARRAY, vet_item_count},
    [KEYWORD_MIN_LENGTH] = {JSON_NUMBER, JSON_STRING, vet_length},
    [KEYWORD_MAX_LENGTH] = {JSON_NUMBER, JSON_STRING, vet_length},
    [KEYWORD_MINIMUM] = {JSON_NUMBER, JSON_NUMBER, NULL},
    [KEYWORD_MAXIMUM] = {JSON_NUMBER, JSON_NUMBER, NULL},
    [KEYWORD_EXCLUSIVE_MINIMUM] = {JSON_NUMBER, JSON_NUMBER, NULL},
    [KEYWORD_EXCLUSIVE_MAXIMUM] = {JSON_NUMBER, JSON_NUMBER, NULL},
};

static ContractFault vet_keyword(Vetting *vetting, const JsonValue *name) {
    const SubsetKeyword *keyword = &subset[keyword_find(json_text(name))];
    const JsonValue *value = json_value_of(name);
    if (!keyword->value_types) {
        return unsupported("this keyword is outside the accepted subset", value);
    }
    if (!json_is(value, keyword->value_types)) {
        return malformed("this keyword's value has the wrong type", value);
    }
    return keyword->vet ? keyword->vet(vetting, value) : vet_magnitudes(value);
}

static ContractFault vet_node(Vetting *vetting, const JsonValue *node) {
    if (json_is(node, JSON_BOOLEAN)) {
        return unsupported("boolean schemas are outside the accepted subset", node);
    }
    if (!json_is(node, JSON_OBJECT)) {
        return malformed("a schema must be an object", node);
    }
    if (vetting->depth > CONTRACT_SCHEMA_DEPTH) {
        return contract_limit("schema_depth", CONTRACT_SCHEMA_DEPTH, node);
    }
    if (++vetting->nodes > CONTRACT_SCHEMA_NODES) {
        return contract_limit("schema_nodes", CONTRACT_SCHEMA_NODES, node);
    }
    JSON_EACH_MEMBER(name, node) {
        ContractFault fault = vet_keyword(vetting, name);
        if (fault.code) {
            return fault;
        }
    }
    return json_get(node, "type") ? NO_CONTRACT_FAULT
                                  : unsupported("every schema needs a single \"type\"", node);
}

ContractFault contract_vet_schema(const JsonValue *schema, Buffer *scratch) {
    if (!json_get(schema, "$schema")) {
        return unsupported("the schema must state \"$schema\": " DIALECT_2020_12_URI, schema);
    }
    return vet_node(&(Vetting){.scratch = scratch}, schema);
}

static ContractFault vet_value(const JsonValue *value, uint32_t depth, uint32_t *nodes) {
    if (depth > CONTRACT_INSTANCE_DEPTH) {
        return contract_limit("instance_depth", CONTRACT_INSTANCE_DEPTH, value);
    }
    if (++*nodes > CONTRACT_INSTANCE_NODES) {
        return contract_limit("instance_nodes", CONTRACT_INSTANCE_NODES, value);
    }
    if (!json_is(value, JSON_CONTAINER)) {
        return vet_magnitudes(value);
    }
    ContractFault fault = NO_CONTRACT_FAULT;
    const JsonValue *child = value + 1;
    while (child != json_next(value) && !fault.code) {
        child = json_is(value, JSON_OBJECT) ? json_value_of(child) : child;
        fault = vet_value(child, depth + 1, nodes);
        child = json_next(child);
    }
    return fault;
}

ContractFault contract_vet_instance(const JsonValue *instance) {
    uint32_t nodes = 0;
    return vet_value(instance, 0, &nodes);
}

static size_t count_for_members(const JsonValue *schema, const JsonValue *object) {
    const JsonValue *required = json_get(schema, "required");
    const JsonValue *properties = json_get(schema, "properties");
    const JsonValue *additional = json_get(schema, "additionalProperties");
    size_t count = required ? required->length : 0;
    JSON_EACH_MEMBER(name, object) {
        const JsonValue *declared = json_find(properties, json_text(name));
        count += contract_count_assertions(declared ? declared : additional, json_value_of(name));
    }
    return count;
}

size_t contract_count_assertions(const JsonValue *schema, const JsonValue *instance) {
    if (!json_is(schema, JSON_OBJECT)) {
        return json_is(schema, JSON_FALSE) ? 1 : 0;
    }
    size_t count = 0;
    JSON_EACH_MEMBER(name, schema) {
        count += json_is(instance, subset[keyword_find(json_text(name))].counts_for) ? 1 : 0;
    }
    if (json_is(instance, JSON_OBJECT)) {
        count += count_for_members(schema, instance);
    } else if (json_is(instance, JSON_ARRAY)) {
        const JsonValue *items = json_get(schema, "items");
        JSON_EACH_ITEM(item, instance) {
            count += contract_count_assertions(items, item);
        }
    }
    return count;
}
