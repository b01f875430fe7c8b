/* A schema with no reference or union left in it: its types, and the values that it lists. */
#include "convert/converter.h"
#include "json/writer.h"

static const struct {
    unsigned types;
    const char *name;
    const char *in_capitals;
} type_names[] = {
    {JSON_OBJECT, "object", "OBJECT"},    {JSON_ARRAY, "array", "ARRAY"},
    {JSON_STRING, "string", "STRING"},    {JSON_NUMBER, "number", "NUMBER"},
    {JSON_INTEGER, "integer", "INTEGER"}, {JSON_BOOLEAN, "boolean", "BOOLEAN"},
    {JSON_NULL, "null", "NULL"},
};

/* The values of `enum` or `const` that the whole site allows. */
typedef struct {
    Buffer json; /* With commas between them. */
    size_t count;
    unsigned types;
    bool is_constant;
} Values;

/* Takes the first of the types out of the set, and returns its row. */
static size_t take_type(unsigned *types) {
    size_t row = 0;
    while ((*types & type_names[row].types) != type_names[row].types) {
        row++;
    }
    *types &= ~type_names[row].types;
    return row;
}

static bool is_one_type(unsigned types) {
    take_type(&types);
    return types == 0;
}

static void write_type(const Converter *converter, Buffer *out, unsigned types) {
    bool is_nullable = converter->spells_google && (types & JSON_NULL) && types != JSON_NULL;
    types &= is_nullable ? ~(unsigned)JSON_NULL : JSON_ANY;
    bool is_list = !is_one_type(types);
    json_write_name(out, "type");
    buffer_append_string(out, is_list ? "[" : "");
    while (types != 0) {
        size_t row = take_type(&types);
        buffer_format(out, "\"%s\"%s",
                      converter->spells_google ? type_names[row].in_capitals : type_names[row].name,
                      types != 0 ? "," : "");
    }
    buffer_append_string(out, is_list ? "]" : "");
    buffer_append_string(out, is_nullable ? ",\"nullable\":true" : "");
}

/* False if the site lists no values. */
static bool list_values(Converter *converter, const Site *site, Values *values) {
    const ValueSet *set = NULL;
    for (uint32_t index = 0; !set && index < site->all.count; index++) {
        const SchemaNode *node = site->all.nodes[index];
        set = node->constant ? node->constant : node->enumeration;
        values->is_constant = node->constant != NULL;
    }
    const JsonValue *value = set ? set->first : NULL;
    for (uint32_t index = 0; set && index < set->count; index++, value = json_next(value)) {
        if (converter_fits(converter, &site->all, value)) {
            json_write_comma(&values->json);
            json_write_value(&values->json, value);
            values->count++;
            values->types |= json_type(value);
        }
    }
    return set != NULL;
}

static void write_values(Converter *converter, Buffer *out, const Site *site, Values *values) {
    unsigned types = values->types | (site->adds_null ? JSON_NULL : 0);
    unsigned declared = conjunction_types(&site->all);
    bool is_number = declared != JSON_ANY && (declared & JSON_DECIMAL) && (types & JSON_INTEGER);
    types |= is_number || (types & JSON_DECIMAL) ? JSON_NUMBER : 0;
    types |= types & JSON_BOOLEAN ? JSON_BOOLEAN : 0;
    if ((types & JSON_CONTAINER) ||
        (!converter_takes(converter, TRAIT_TYPE_LIST) && types != JSON_NULL &&
         !is_one_type(converter->spells_google ? types & ~(unsigned)JSON_NULL : types))) {
        converter_refuse(converter, site_node(site), "listed_values",
                         "the target can't list values of these types");
        return;
    }
    convert_annotations(converter, out, site, site->all.count, 0);
    write_type(converter, out, types);
    Text list = buffer_text(&values->json);
    bool gains_null = site->adds_null && !(values->types & JSON_NULL);
    if (values->types != JSON_STRING && !converter_takes(converter, TRAIT_NON_STRING_ENUM)) {
        converter_note(converter, (NotePlace){site_node(site), NULL}, "dropped",
                       "the target lists only strings, so these values are left out");
    } else if (values->is_constant && !gains_null && converter_enforces(converter, KEYWORD_CONST)) {
        buffer_format(out, ",\"const\":%.*s", TEXT_ARGUMENTS(list));
    } else {
        buffer_format(out, ",\"enum\":[%.*s%s]", TEXT_ARGUMENTS(list), gains_null ? ",null" : "");
    }
}

/* Without `type`, the keywords tell which types were meant. JSON_ANY if there are none. */
static unsigned choose_types(Converter *converter, const Site *site) {
    unsigned types = conjunction_types(&site->all);
    unsigned chosen = types == JSON_ANY ? 0 : types;
    for (uint32_t index = 0; types == JSON_ANY && index < site->all.count; index++) {
        chosen |= node_ruled_types(site->all.nodes[index]);
    }
    chosen = chosen == 0 ? types : chosen;
    chosen &= site->must_be_object ? JSON_OBJECT : JSON_ANY;
    if (chosen != types) {
        converter_note(converter, (NotePlace){site_node(site), NULL}, "typed",
                       "this now takes only the types that its keywords or its place call for");
    }
    return chosen;
}

static void write_for_types(Converter *converter, Buffer *out, const Site *site, unsigned types) {
    convert_annotations(converter, out, site, site->all.count, types);
    write_type(converter, out, types);
    convert_bounds(converter, out, site, types);
    if (types & JSON_OBJECT) {
        convert_object(converter, out, site);
    }
    if (types & JSON_ARRAY) {
        convert_array(converter, out, site);
    }
}

static void write_type_by_type(Converter *converter, Buffer *out, Site *site, unsigned types) {
    convert_annotations(converter, out, site, site->all.count, 0);
    site->annotated = site->all.count;
    json_write_name(out, "anyOf");
    buffer_append_byte(out, '[');
    while (types != 0) {
        buffer_append_byte(out, '{');
        write_for_types(converter, out, site, type_names[take_type(&types)].types);
        buffer_append_string(out, types != 0 ? "}," : "}]");
    }
}

static void write_unlisted(Converter *converter, Buffer *out, Site *site) {
    unsigned types = choose_types(converter, site);
    if (types == 0) {
        converter_refuse(converter, site_node(site), "root", "the target needs an object here");
        return;
    }
    if (types == JSON_ANY) {
        if (!converter_takes(converter, TRAIT_UNTYPED)) {
            converter_refuse(converter, site_node(site), "any_value",
                             "this allows a value of any type, and the target needs a type");
        }
        convert_annotations(converter, out, site, site->all.count, types);
        return;
    }
    types |= site->adds_null ? JSON_NULL : 0;
    types |= types & JSON_DECIMAL ? JSON_NUMBER : 0;
    if (site->is_root && converter->target == TARGET_GEMINI_OPENAPI) {
        /* Only by these roots can a reader tell that the schema is in Google's dialect. */
        converter->spells_google = types == JSON_OBJECT || types == JSON_ARRAY;
    }
    bool is_nullable = converter->spells_google && types != JSON_NULL;
    if (converter_takes(converter, TRAIT_TYPE_LIST) ||
        is_one_type(is_nullable ? types & ~(unsigned)JSON_NULL : types)) {
        write_for_types(converter, out, site, types);
    } else {
        write_type_by_type(converter, out, site, types);
    }
}

void convert_plain(Converter *converter, Buffer *out, Site *site) {
    Values values = {.json = buffer_make(out->allocator)};
    bool is_listed = list_values(converter, site, &values);
    if (values.json.failed) {
        converter->status = STATUS_NO_MEMORY;
    } else if (conjunction_types(&site->all) == 0 || (is_listed && values.count == 0)) {
        converter_refuse(converter, site_node(site), "no_value", "no value fits this schema");
    } else if (is_listed && site->must_be_object) {
        converter_refuse(converter, site_node(site), "root", "the target needs an object here");
    } else if (is_listed) {
        write_values(converter, out, site, &values);
    } else {
        write_unlisted(converter, out, site);
    }
    buffer_free(&values.json);
}
