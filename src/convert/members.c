/* The members of objects and the items of arrays. */
#include "convert/converter.h"
#include "json/writer.h"

/* What is known of an object while its members are written. */
typedef struct {
    const Site *site;
    Buffer required; /* The names, as JSON. */
    size_t count;
} Members;

static bool is_named_before(const Conjunction *all, uint32_t end, const JsonValue *name,
                            bool as_required) {
    for (uint32_t index = 0; index < end; index++) {
        const SchemaNode *node = all->nodes[index];
        if (as_required ? node_requires(node, name) : node_property(node, name) != NULL) {
            return true;
        }
    }
    return false;
}

static void write_member(Converter *converter, Buffer *out, Members *members,
                         const JsonValue *name) {
    const Site *site = members->site;
    Site member = {.all = conjunction_of_member(&site->all, name), .origin = site_node(site)};
    bool is_required = conjunction_requires(&site->all, name);
    NotePlace place = {site_node(&member), NULL};
    if (!is_required && conjunction_types(&member.all) == 0) {
        converter_note(converter, place, "left_out",
                       "no value fits this member, so it is left out");
        return;
    }
    member.adds_null = !is_required && convert_adds_nulls(converter->target);
    if (member.adds_null) {
        converter_note(converter, place, "made_required",
                       "this optional member is now required, and may be null");
    }
    if (is_required || member.adds_null) {
        json_write_comma(&members->required);
        json_write_string(&members->required, json_text(name));
    }
    buffer_append_string(out, members->count++ == 0 ? "" : ",");
    json_write_string(out, json_text(name));
    buffer_append_byte(out, ':');
    convert_site(converter, out, &member);
}

static void write_members_of(Converter *converter, Buffer *out, Members *members, uint32_t index) {
    const Conjunction *all = &members->site->all;
    const ObjectRules *rules = all->nodes[index]->object;
    if (rules && json_is(rules->properties, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, rules->properties) {
            if (node_property(all->nodes[index], name) &&
                !is_named_before(all, index, name, false)) {
                write_member(converter, out, members, name);
            }
        }
    }
    if (rules && json_is(rules->required, JSON_ARRAY)) {
        Table seen = {0};
        JSON_EACH_ITEM(item, rules->required) {
            JsonValue name = name_from_string(item);
            if (conjunction_declares(all, &name) || is_named_before(all, index, &name, true)) {
                continue;
            }
            void **slot = table_slot(&seen, &converter->arena, NULL, json_text(item));
            if (slot && !*slot) {
                *slot = members;
                write_member(converter, out, members, &name);
            }
        }
    }
}

/* What an object says of the members that it does not declare. */
typedef struct {
    Conjunction all;
    bool has_patterns;
    bool lists_members;
} Others;

static Others find_others(const Conjunction *all) {
    Others others = {0};
    for (uint32_t index = 0; index < all->count; index++) {
        const ObjectRules *rules = all->nodes[index]->object;
        if (rules) {
            conjunction_add(&others.all, rules->additional);
            others.has_patterns |= rules->pattern_count > 0;
            others.lists_members |= rules->properties != NULL;
        }
    }
    return others;
}

static void write_others(Converter *converter, Buffer *out, const Members *members) {
    Others others = find_others(&members->site->all);
    const SchemaNode *node = site_node(members->site);
    bool is_closed = !others.has_patterns && conjunction_types(&others.all) == 0;
    bool is_ruled = others.has_patterns || others.all.count > 0;
    if (!converter_takes(converter, TRAIT_OPEN_OBJECT)) {
        bool means_empty = !is_ruled && (others.lists_members || members->site->is_root);
        if (!is_closed && members->count == 0 && !means_empty) {
            converter_refuse(converter, node, "free_names",
                             "the target takes only declared members, so this object could only "
                             "be empty; use an array of names and values");
        } else if (!is_closed) {
            converter_note(converter, (NotePlace){node, NULL}, "closed",
                           "this object now takes only its declared members");
        }
        buffer_append_string(out, ",\"additionalProperties\":false");
    } else if (others.all.count == 0 || (!is_closed && others.all.nodes[0]->settled == JSON_ANY)) {
        return;
    } else if (others.has_patterns ||
               !converter_enforces(converter, KEYWORD_ADDITIONAL_PROPERTIES)) {
        converter_note(converter, (NotePlace){others.all.nodes[0], NULL}, "dropped",
                       "the target can't hold undeclared members to this, so it is left out");
    } else if (is_closed) {
        buffer_append_string(out, ",\"additionalProperties\":false");
    } else {
        json_write_name(out, "additionalProperties");
        convert_site(converter, out, &(Site){.all = others.all, .origin = node});
    }
}

void convert_object(Converter *converter, Buffer *out, const Site *site) {
    Members members = {.site = site, .required = buffer_make(out->allocator)};
    buffer_append_string(out, ",\"properties\":{");
    for (uint32_t index = 0; index < site->all.count; index++) {
        write_members_of(converter, out, &members, index);
    }
    buffer_append_byte(out, '}');
    if (members.required.length > 0 || convert_adds_nulls(converter->target)) {
        buffer_format(out, ",\"required\":[%.*s]", TEXT_ARGUMENTS(buffer_text(&members.required)));
    }
    if (members.required.failed) {
        converter->status = STATUS_NO_MEMORY;
    }
    write_others(converter, out, &members);
    buffer_free(&members.required);
}

static void write_positions(Converter *converter, Buffer *out, const Site *site, size_t count) {
    buffer_append_byte(out, '[');
    for (size_t index = 0; index < count; index++) {
        Site item = {.all = conjunction_of_item(&site->all, index), .origin = site_node(site)};
        json_write_comma(out);
        convert_site(converter, out, &item);
    }
    buffer_append_byte(out, ']');
}

void convert_array(Converter *converter, Buffer *out, const Site *site) {
    uint32_t positions = 0;
    for (uint32_t index = 0; index < site->all.count; index++) {
        const ArrayRules *rules = site->all.nodes[index]->array;
        positions = rules && rules->prefix.count > positions ? rules->prefix.count : positions;
    }
    Site rest = {.all = conjunction_of_item(&site->all, positions), .origin = site_node(site)};
    bool ends = conjunction_types(&rest.all) == 0;
    if (positions > 0 && !converter_enforces(converter, KEYWORD_PREFIX_ITEMS)) {
        /* The order is lost here, and the description tells it. */
        buffer_append_string(out, ",\"items\":{\"anyOf\":");
        write_positions(converter, out, site, positions + (rest.all.count > 0 && !ends));
        buffer_append_byte(out, '}');
        return;
    }
    if (positions > 0) {
        json_write_name(out, "prefixItems");
        write_positions(converter, out, site, positions);
    }
    if (positions > 0 && ends) {
        buffer_append_string(out, ",\"items\":false");
    } else if (rest.all.count > 0) {
        json_write_name(out, "items");
        convert_site(converter, out, &rest);
    } else if (!converter_takes(converter, TRAIT_BARE_ARRAY)) {
        converter_refuse(converter, site_node(site), "any_value",
                         "the target needs a schema for this array's items");
    }
}
