/* Writes a schema anew from its compiled graph, in one normal form: each subschema is a reference
 * to a definition at the root, an `anyOf`, or plain types with their keywords. `allOf` is merged,
 * and what stands beside a union goes into each branch.
 *
 * The normal form is written as it is read, which is why converting twice changes nothing. */
#include "convert/converter.h"
#include "schema/in_place.h"
#include "json/pointer.h"
#include "json/writer.h"

enum {
    MOST_DEPTH = 100
};

#define RECURSION "this refers to itself, which the target does not take"

static bool accepts_null(Converter *converter, const Site *site) {
    static const char padded[JSON_PADDING] = "null";
    const JsonValue null = {.tag = JSON_NULL, .length = sizeof "null" - 1, .text = padded};
    return converter_fits(converter, &site->all, &null);
}

/* Whether it says nothing but through references, `allOf` and unions. */
static bool is_bare(const SchemaNode *node) {
    return node->types == JSON_ANY && !node_ruled_types(node) && !node->enumeration &&
           !node->constant &&
           !(node->in_place && (node->in_place->negated || node->in_place->condition));
}

/* The place of the node that the site merely refers to, or 0. */
static uint32_t find_referred(const Site *site) {
    for (uint32_t index = 0; site->all.given_count == 1 && index + 1 < site->all.count; index++) {
        const SchemaNode *node = site->all.nodes[index];
        InPlaceEdges edges = in_place_edges(node, FOLLOW_UNIONS);
        if (!is_bare(node) || !in_place_edges_next(&edges)) {
            return 0;
        }
        Keyword keyword = edges.keyword;
        if (in_place_edges_next(&edges) || keyword == KEYWORD_ANY_OF || keyword == KEYWORD_ONE_OF) {
            return 0;
        }
        if (keyword != KEYWORD_ALL_OF) {
            return index + 1;
        }
    }
    return 0;
}

/* The last token of the node's pointer, in characters that need no escape, and not used before. */
static Text choose_name(Converter *converter, const SchemaNode *node) {
    Buffer path = buffer_make(converter->arena.allocator);
    pointer_append_path(&path, node->resource->document->json.root, node->source);
    size_t start = 0;
    for (size_t index = 0; index < path.length; index++) {
        char byte = path.bytes[index];
        start = byte == '/' ? index + 1 : start;
        path.bytes[index] = (char)(ascii_is_alphanumeric(byte) || byte == '-' ? byte : '_');
    }
    buffer_append_string(&path, start == path.length ? "schema" : "");
    size_t stem = path.length;
    for (size_t number = 2;
         !path.failed && table_get(&converter->shared, NULL, text_from(buffer_text(&path), start));
         number++) {
        path.length = stem;
        buffer_format(&path, "_%zu", number);
    }
    Text name = path.failed
                    ? NO_TEXT
                    : arena_copy_text(&converter->arena, text_from(buffer_text(&path), start));
    buffer_free(&path);
    return name;
}

static bool remember(Converter *converter, const void *scope, Text key, SharedSchema *shared) {
    void **slot = table_slot(&converter->shared, &converter->arena, scope, key);
    if (slot) {
        *slot = shared;
    }
    return slot != NULL;
}

/* NULL if memory ran out. */
static const SharedSchema *share(Converter *converter, const SchemaNode *node) {
    SharedSchema *shared = table_get(&converter->shared, node, TEXT(""));
    if (shared) {
        return shared;
    }
    shared = ARENA_NEW(&converter->arena, SharedSchema);
    Text name = choose_name(converter, node);
    if (!shared || !name.bytes || !remember(converter, node, TEXT(""), shared) ||
        !remember(converter, NULL, name, shared)) {
        converter->status = STATUS_NO_MEMORY;
        return NULL;
    }
    shared->name = name;
    *converter->shared_end = shared;
    converter->shared_end = &shared->next;
    Buffer json = buffer_make(converter->arena.allocator);
    Site site = {0};
    conjunction_add(&site.all, node);
    convert_site(converter, &json, &site);
    shared->json = arena_copy_text(&converter->arena, buffer_text(&json));
    if (json.failed || !shared->json.bytes) {
        converter->status = STATUS_NO_MEMORY;
    }
    buffer_free(&json);
    return shared;
}

static void write_reference(Converter *converter, Buffer *out, const Site *site, uint32_t place) {
    const SchemaNode *referred = site->all.nodes[place];
    const SharedSchema *shared = referred == converter->root ? NULL : share(converter, referred);
    if ((!shared || !shared->json.bytes) &&
        target_trait(converter->target, TRAIT_RECURSION) == SUPPORT_REJECTED) {
        converter_refuse(converter, site_node(site), "recursion", RECURSION);
    }
    size_t start = out->length;
    convert_annotations(converter, out, site, place, 0);
    bool adds_null = site->adds_null && !accepts_null(converter, site);
    bool is_wrapped =
        adds_null || (out->length > start && !converter_takes(converter, TRAIT_REFERENCE_SIBLINGS));
    json_write_comma(out);
    buffer_append_string(out, is_wrapped ? "\"anyOf\":[{\"$ref\":\"#" : "\"$ref\":\"#");
    if (shared) {
        buffer_format(out, "/$defs/%.*s", TEXT_ARGUMENTS(shared->name));
    }
    buffer_append_string(out, is_wrapped ? "\"}" : "\"");
    buffer_append_string(out, adds_null ? ",{\"type\":\"null\"}" : "");
    buffer_append_string(out, is_wrapped ? "]" : "");
}

/* Whether nothing need go into the branches of the union that was just taken. */
static bool is_union_alone(const Site *site) {
    Conjunction rest = site->all;
    const SchemaNode *holder = NULL;
    for (uint32_t index = 0; index < rest.count; index++) {
        if (!is_bare(rest.nodes[index])) {
            return false;
        }
    }
    return !conjunction_take_union(&rest, &holder);
}

static void write_union(Converter *converter, Buffer *out, const Site *site, const Union *choice) {
    bool is_alone = is_union_alone(site);
    size_t written = 0;
    convert_annotations(converter, out, site, site->all.count, 0);
    json_write_name(out, "anyOf");
    buffer_append_byte(out, '[');
    for (uint32_t index = 0; index < choice->count; index++) {
        Site branch = {.origin = site_node(site)};
        if (!is_alone) {
            branch.all = site->all;
        }
        branch.annotated = branch.all.count;
        conjunction_add(&branch.all, choice->branches[index].schema);
        if (conjunction_types(&branch.all) != 0) {
            buffer_append_string(out, written++ > 0 ? "," : "");
            convert_site(converter, out, &branch);
        }
    }
    if (written == 0) {
        converter_refuse(converter, site_node(site), "no_value", "no value fits this schema");
    }
    bool adds_null = site->adds_null && !accepts_null(converter, site);
    buffer_append_string(out, adds_null ? ",{\"type\":\"null\"}]" : "]");
}

/* Whether the object's own members are all that the branches speak of, as when they only say which
 * of them are required. */
static COLD bool only_narrows(const Site *site, const Union *choice) {
    bool has_members = false;
    for (uint32_t index = 0; index < site->all.count; index++) {
        has_members |= node_keyword(site->all.nodes[index], KEYWORD_PROPERTIES) != NULL;
    }
    InPlaceWalk walk;
    for (uint32_t index = 0; has_members && index < choice->count; index++) {
        in_place_walk_begin(&walk, choice->branches[index].schema, FOLLOW_UNIONS);
        for (const SchemaNode *node = in_place_walk_next(&walk); node;
             node = in_place_walk_next(&walk)) {
            if (node->object && json_is(node->object->properties, JSON_OBJECT)) {
                JSON_EACH_MEMBER(name, node->object->properties) {
                    has_members &= conjunction_declares(&site->all, name);
                }
            }
        }
        has_members &= !walk.is_cut_short;
    }
    return has_members;
}

/* The next union to write, or NULL. */
static const Union *take_union(Converter *converter, Site *site) {
    const SchemaNode *holder = NULL;
    const Union *choice = conjunction_take_union(&site->all, &holder);
    while (choice && site->bars_union && only_narrows(site, choice)) {
        Keyword keyword = choice == &holder->in_place->one_of ? KEYWORD_ONE_OF : KEYWORD_ANY_OF;
        converter_note(converter, (NotePlace){holder, node_keyword(holder, keyword)}, "dropped",
                       "the target takes no union at the root, so this is left out");
        choice = conjunction_take_union(&site->all, &holder);
    }
    if (choice && site->bars_union) {
        converter_refuse(converter, holder, "root",
                         "the target takes no union at the root; make it a member of an object");
    } else if (choice && choice == &holder->in_place->one_of) {
        converter_note(converter, (NotePlace){holder, node_keyword(holder, KEYWORD_ONE_OF)},
                       "any_of", "this is now anyOf, which lets a value fit several branches");
    }
    return choice;
}

static bool is_within_itself(const Converter *converter, const Site *site) {
    const Conjunction *all = &site->all;
    for (const Site *outer = converter->innermost; outer; outer = outer->outer) {
        uint32_t same = 0;
        while (same < all->count && outer->all.nodes[same] == all->nodes[same]) {
            same++;
        }
        /* A branch repeats the nodes of its union's site, without being a value within it. */
        if (site->annotated == 0 && same > 0 && same == all->count && same == outer->all.count) {
            return true;
        }
    }
    return false;
}

static void refuse_unwritable(Converter *converter, const Site *site) {
    for (uint32_t index = 0; index < site->all.count; index++) {
        InPlaceEdges edges = in_place_edges(site->all.nodes[index], FOLLOW_SCOPED);
        while (in_place_edges_next(&edges)) {
            if (edges.is_scoped) {
                converter_refuse(converter, site->all.nodes[index], "dynamic_reference",
                                 "the target has no dynamic references");
            }
        }
    }
    if (!converter_enforces(converter, KEYWORD_REF) && is_within_itself(converter, site)) {
        converter_refuse(converter, site_node(site), "recursion", RECURSION);
    } else if (converter->depth >= MOST_DEPTH) {
        converter_refuse(converter, site_node(site), "recursion",
                         "written out for the target, this nests too deeply or without end");
    } else if (site->all.is_cut_short || converter->schemas_left == 0) {
        converter_refuse(converter, site_node(site), "too_large",
                         "merging the schemas that apply here gives too many");
    }
}

void convert_site(Converter *converter, Buffer *out, Site *site) {
    refuse_unwritable(converter, site);
    if (converter->status != STATUS_OK) {
        return;
    }
    converter->schemas_left--;
    converter->depth++;
    site->outer = converter->innermost;
    converter->innermost = site;
    buffer_append_byte(out, '{');
    bool may_refer = !site->is_root && converter_enforces(converter, KEYWORD_REF);
    uint32_t referred = may_refer ? find_referred(site) : 0;
    const Union *choice = referred > 0 ? NULL : take_union(converter, site);
    if (referred > 0) {
        write_reference(converter, out, site, referred);
    } else if (choice) {
        write_union(converter, out, site, choice);
    } else {
        convert_plain(converter, out, site);
    }
    buffer_append_byte(out, '}');
    converter->innermost = site->outer;
    converter->depth--;
}

void convert_root(Converter *converter, Buffer *out, const SchemaNode *root, bool is_tool) {
    converter->root = root;
    converter->spells_google = false;
    converter->shared = (Table){0};
    converter->first_shared = NULL;
    converter->shared_end = &converter->first_shared;
    Site site = {.is_root = true};
    site.must_be_object =
        !converter_takes(converter, is_tool ? TRAIT_TOOL_NOT_OBJECT : TRAIT_RESPONSE_NOT_OBJECT);
    site.bars_union = site.must_be_object || !converter_takes(converter, TRAIT_RESPONSE_UNION);
    conjunction_add(&site.all, root);
    convert_site(converter, out, &site);
    if (converter->status != STATUS_OK || out->failed || !converter->first_shared) {
        return;
    }
    out->length--;
    buffer_append_string(out, ",\"$defs\":{");
    for (const SharedSchema *shared = converter->first_shared; shared; shared = shared->next) {
        json_write_name(out, shared->name.bytes);
        buffer_append(out, shared->json);
    }
    buffer_append_string(out, "}}");
}
