/* The templates from which random schemas and values are made. */
#include "support/maker.h"

static const char *const names[] = {"\"a\"", "\"b\"", "\"kind\"", "\"a rather longer name\""};
static const char *const scalars[] = {
    "null",  "true",   "false",           "0", "1", "1.0", "2.5", "-3", "\"\"", "\"a\"",
    "\"b\"", "\"ab\"", "\"\u00e9\u00e9\""};

void make_value(Maker *maker, unsigned depth) {
    size_t kind = depth == 0 ? 0 : random_below(&maker->seed, 4);
    if (maker->favours_objects && depth > 1 && random_below(&maker->seed, depth) > 0) {
        kind = 3;
    }
    if (kind < 2) {
        buffer_append_string(&maker->text, PICK(maker, scalars));
        return;
    }
    buffer_append_string(&maker->text, kind == 2 ? "[" : "{");
    for (size_t count = random_below(&maker->seed, 4); count > 0; count--) {
        if (kind == 3) {
            buffer_format(&maker->text, "%s:", PICK(maker, names));
        }
        make_value(maker, depth - 1);
        buffer_append_string(&maker->text, count > 1 ? "," : "");
    }
    buffer_append_string(&maker->text, kind == 2 ? "]" : "}");
}

static const char *const tag_conditions[] = {
    "{\"properties\":{\"kind\":{\"const\":@N}}}",
    "{\"properties\":{\"kind\":{\"enum\":[@N,@N,@V]}},\"required\":[@N]}",
    "{\"properties\":{\"kind\":{\"not\":{\"const\":@N}}},\"type\":\"object\"}",
    "{\"properties\":{\"kind\":{\"enum\":[@N,@N]},@N:{\"type\":@T}}}",
    "{\"properties\":{\"kind\":{\"enum\":[@N,@N]}},\"additionalProperties\":{\"type\":@T}}",
};
static const char *const leaves[] = {
    "\"type\":@T",
    "\"type\":[\"null\",\"object\"]",
    "\"enum\":[@V,@V,\"a\",\"b\",\"ab\"]",
    "\"enum\":[@C,1,-3,@V,7]",
    "\"const\":@V",
    "\"oneOf\":[{\"const\":\"a\"},{\"enum\":[\"ab\"],\"maxLength\":@C},{\"const\":@N}]",
    "\"oneOf\":[{\"enum\":[\"ab\",@N]},{\"pattern\":\"^a\"},{\"maxLength\":@C}]",
    "\"minimum\":@C",
    "\"exclusiveMaximum\":@C",
    "\"multipleOf\":0.5",
    "\"minLength\":@C",
    "\"maxLength\":@C",
    "\"pattern\":\"^a\"",
    "\"required\":[@N]",
    "\"minItems\":@C",
    "\"minProperties\":@C",
    "\"maxProperties\":@C",
    "\"uniqueItems\":true",
    "\"dependentRequired\":{@N:[@N]}",
    "\"items\":{\"$ref\":\"#\"}",
    "\"properties\":{\"kind\":{\"const\":@V}}",
};
static const char *const applicators[] = {
    "\"allOf\":[@S,@S]",
    "\"allOf\":[@S]",
    "\"anyOf\":[@S,@S,@S]",
    "\"oneOf\":[@S,@S]",
    "\"not\":@S",
    "\"if\":@S,\"then\":@S,\"else\":@S",
    "\"properties\":{@N:@S,@N:@S}",
    "\"additionalProperties\":@S",
    "\"patternProperties\":{\"^a\":@S}",
    "\"patternProperties\":{\"a\":@S,\"n\":@S}",
    "\"propertyNames\":@S",
    "\"dependentSchemas\":{@N:@S}",
    "\"prefixItems\":[@S]",
    "\"items\":@S",
    "\"contains\":@S",
    "\"contains\":@S,\"maxContains\":@C",
    "\"unevaluatedProperties\":@S",
    "\"unevaluatedItems\":@S",
    ("\"oneOf\":[{\"properties\":{\"kind\":{\"const\":\"a\"},\"a\":@S}},"
     "{\"properties\":{\"kind\":{\"enum\":[\"b\",1]},\"b\":@S}},@S]"),
};
static const char *const object_leaves[] = {
    "\"type\":@T",
    "\"required\":[@N]",
    "\"minProperties\":1",
    "\"dependentRequired\":{@N:[@N]}",
    "\"additionalProperties\":{\"type\":@T}",
    "\"properties\":{@N:{\"type\":@T},@N:true},\"additionalProperties\":false",
    "\"properties\":{@N:{\"$ref\":\"#\"}}",
    "\"properties\":{@N:{\"items\":{\"$ref\":\"#\"}}}",
    "\"properties\":{@N:{\"items\":{\"type\":@T},\"uniqueItems\":true}}",
    "\"properties\":{\"kind\":{\"const\":@N}}",
    "\"properties\":{\"kind\":{\"enum\":[@N,\"ab\",@V]}},\"required\":[\"kind\"]",
    "\"properties\":{\"kind\":{\"not\":{\"enum\":[@N,\"\"]}}}",
};
static const char *const object_applicators[] = {
    "\"allOf\":[@S,@S]",
    "\"anyOf\":[@S,@S]",
    "\"oneOf\":[@S,@S]",
    "\"oneOf\":[@S,@S,@S,@S]",
    "\"not\":@S",
    "\"if\":@S,\"then\":@S",
    "\"if\":@S,\"else\":@S",
    "\"if\":@S,\"then\":@S,\"else\":@S",
    "\"properties\":{@N:@S,@N:@S}",
    "\"additionalProperties\":@S",
    "\"dependentSchemas\":{@N:@S}",
    "\"patternProperties\":{\"^b\":@S},\"additionalProperties\":@S",
    "\"propertyNames\":{\"maxLength\":4}",
};

static const char *pick_template(Maker *maker, unsigned depth) {
    bool nests = depth > 0 && random_below(&maker->seed, 3) > 0;
    if (maker->favours_objects && random_below(&maker->seed, 12) > 0) {
        return nests ? PICK(maker, object_applicators) : PICK(maker, object_leaves);
    }
    return nests ? PICK(maker, applicators) : PICK(maker, leaves);
}

static void fill_template(Maker *maker, const char *template, unsigned depth);

static void fill(Maker *maker, char hole, unsigned depth) {
    static const char *const types[] = {"string", "integer", "number",
                                        "array",  "object",  "boolean"};
    if (hole == 'S') {
        make_schema(maker, depth - 1);
    } else if (hole == 'V') {
        make_value(maker, 1);
    } else if (hole == 'O') {
        make_value(maker, 2);
    } else if (hole == 'K') {
        fill_template(maker, PICK(maker, tag_conditions), depth);
    } else if (hole == 'N') {
        buffer_append_string(&maker->text, PICK(maker, names));
    } else if (hole == 'T') {
        buffer_format(&maker->text, "\"%s\"", PICK(maker, types));
    } else {
        buffer_append_unsigned(&maker->text, random_below(&maker->seed, 3));
    }
}

static void fill_template(Maker *maker, const char *template, unsigned depth) {
    for (const char *at = template; *at; at++) {
        if (*at == '@') {
            fill(maker, *++at, depth);
        } else {
            buffer_append_byte(&maker->text, *at);
        }
    }
}

void make_from_templates(Maker *maker, Templates templates, unsigned depth) {
    fill_template(maker, templates.texts[random_below(&maker->seed, templates.count)], depth);
}

void make_schema(Maker *maker, unsigned depth) {
    if (random_below(&maker->seed, 8) == 0) {
        buffer_append_string(&maker->text, random_below(&maker->seed, 2) ? "true" : "false");
        return;
    }
    buffer_append_byte(&maker->text, '{');
    for (size_t count = 1 + random_below(&maker->seed, 2); count > 0; count--) {
        fill_template(maker, pick_template(maker, depth), depth);
        buffer_append_byte(&maker->text, count > 1 ? ',' : '}');
    }
}
