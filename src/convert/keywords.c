/* Annotations and bounds. A bound that the target enforces is kept, and any other is told to the
 * model in the description. */
#include "convert/converter.h"
#include "json/writer.h"

typedef struct {
    const SchemaNode *node;
    Keyword keyword; /* As 2020-12 spells it. */
    const JsonValue *value;
    bool is_kept;
} Bound;

/* Goes through the bounds of a site on some types. */
typedef struct {
    const Converter *converter;
    const Conjunction *all;
    unsigned types;
    uint32_t index;
    const JsonValue *name; /* The last member taken from that node, or NULL. */
    bool has_kept[KEYWORD_COUNT];
    Bound bound;
} Bounds;

bool converter_fits(Converter *converter, const Conjunction *all, const JsonValue *value) {
    for (uint32_t index = 0; index < all->count && converter->status == STATUS_OK; index++) {
        Outcome outcome = evaluate(&converter->evaluator, all->nodes[index], value);
        if (outcome == OUTCOME_INVALID) {
            return false;
        }
        if (outcome == OUTCOME_NO_MEMORY) {
            converter->status = STATUS_NO_MEMORY;
        } else if (outcome != OUTCOME_VALID) {
            converter_refuse(converter, all->nodes[index], "too_large",
                             "trying the values that this allows goes beyond a limit");
        }
    }
    return converter->status == STATUS_OK;
}

/* Draft 4 writes an exclusive bound as `minimum` or `maximum`, with a flag beside it. */
static Keyword number_keyword(const NumberRules *rules, Keyword written) {
    for (uint32_t index = 0; index < rules->bound_count; index++) {
        const NumberBound *bound = &rules->bounds[index];
        if (bound->keyword == written && bound->is_exclusive) {
            return bound->is_upper ? KEYWORD_EXCLUSIVE_MAXIMUM : KEYWORD_EXCLUSIVE_MINIMUM;
        }
        if (bound->keyword == written) {
            return written;
        }
    }
    return written == KEYWORD_MULTIPLE_OF ? written : KEYWORD_NONE;
}

/* Whether a keyword says something about these types that the structure does not. */
static bool is_bound(const Bounds *bounds, const Bound *bound) {
    const SchemaNode *node = bound->node;
    unsigned ruled = node_ruled_types(node) & bounds->types;
    switch (bound->keyword) {
    case KEYWORD_FORMAT:
        return bounds->types & JSON_STRING;
    case KEYWORD_NOT:
        return node->in_place && node->in_place->negated;
    case KEYWORD_IF:
    case KEYWORD_THEN:
    case KEYWORD_ELSE:
        return node->in_place && node->in_place->condition;
    case KEYWORD_DEPENDENT_SCHEMAS:
    case KEYWORD_DEPENDENCIES:
        return ruled & JSON_OBJECT;
    case KEYWORD_UNIQUE_ITEMS:
        return (ruled & JSON_ARRAY) && node->array->unique;
    case KEYWORD_ITEMS:
    case KEYWORD_PREFIX_ITEMS:
        return (ruled & JSON_ARRAY) && json_is(bound->value, JSON_ARRAY) &&
               !converter_enforces(bounds->converter, KEYWORD_PREFIX_ITEMS);
    case KEYWORD_PROPERTIES:
    case KEYWORD_REQUIRED:
    case KEYWORD_ADDITIONAL_PROPERTIES:
    case KEYWORD_ADDITIONAL_ITEMS:
        return false;
    default:
        break;
    }
    KeywordGroup group = keyword_table[bound->keyword].group;
    return (group == GROUP_NUMBER && (ruled & JSON_NUMBER)) ||
           (group == GROUP_STRING && (ruled & JSON_STRING)) ||
           (group == GROUP_ARRAY && (ruled & JSON_ARRAY)) ||
           (group == GROUP_OBJECT && (ruled & JSON_OBJECT));
}

static bool takes_pattern(const Converter *converter, Text pattern) {
    uint32_t traits = pattern_traits(pattern);
    for (Trait trait = TRAIT_LOOKAROUND; trait <= TRAIT_WORD_BOUNDARY; trait++) {
        if ((traits >> trait & 1) && !converter_takes(converter, trait)) {
            return false;
        }
    }
    return true;
}

static bool can_keep(const Converter *converter, const Bound *bound) {
    if (!converter_enforces(converter, bound->keyword)) {
        return false;
    }
    bool is_string = json_is(bound->value, JSON_STRING);
    switch (bound->keyword) {
    case KEYWORD_FORMAT:
        return is_string && target_knows_format(converter->target, json_text(bound->value));
    case KEYWORD_PATTERN:
        return is_string && takes_pattern(converter, json_text(bound->value));
    case KEYWORD_MIN_ITEMS:
        return json_is(bound->value, JSON_NUMBER) &&
               (bound->node->array->count.least <= 1 ||
                converter_takes(converter, TRAIT_LARGE_MIN_ITEMS));
    default:
        return json_is(bound->value, JSON_NUMBER);
    }
}

static bool read_bound(Bounds *bounds, const SchemaNode *node, const JsonValue *name) {
    Bound *bound = &bounds->bound;
    *bound = (Bound){.node = node,
                     .keyword = keyword_find_in(json_text(name), node->language.dialect),
                     .value = json_value_of(name)};
    if (bound->keyword == KEYWORD_NONE || !keyword_holds(bound->keyword, node->language) ||
        json_is(bound->value, JSON_NULL) || !is_bound(bounds, bound)) {
        return false;
    }
    if (keyword_table[bound->keyword].group == GROUP_NUMBER) {
        bound->keyword = number_keyword(node->number, bound->keyword);
    }
    bound->is_kept = !bounds->has_kept[bound->keyword] && can_keep(bounds->converter, bound);
    bounds->has_kept[bound->keyword] |= bound->is_kept;
    return bound->keyword != KEYWORD_NONE;
}

static const Bound *next_bound(Bounds *bounds) {
    while (bounds->types != 0 && bounds->index < bounds->all->count) {
        const SchemaNode *node = bounds->all->nodes[bounds->index];
        bounds->name = bounds->name ? json_next(json_value_of(bounds->name)) : node->source + 1;
        if (bounds->name == json_next(node->source)) {
            bounds->name = NULL;
            bounds->index++;
        } else if (read_bound(bounds, node, bounds->name)) {
            return &bounds->bound;
        }
    }
    return NULL;
}

void convert_bounds(Converter *converter, Buffer *out, const Site *site, unsigned types) {
    Bounds bounds = {.converter = converter, .all = &site->all, .types = types};
    for (const Bound *bound = next_bound(&bounds); bound; bound = next_bound(&bounds)) {
        if (bound->is_kept) {
            json_write_value_member(out, keyword_name(bound->keyword), bound->value);
        }
    }
}

static void describe(Converter *converter, Buffer *moved, const Bound *bound) {
    buffer_format(moved, "%s%s: ", moved->length > 0 ? ", " : "", keyword_name(bound->keyword));
    json_write_value(moved, bound->value);
    converter_note(converter, (NotePlace){bound->node, bound->value}, "described",
                   "the target does not enforce this, so it moved into the description");
}

/* The nearest use of a keyword among the nodes that are still to be annotated. */
static Bound find_annotation(const Site *site, uint32_t end, Keyword keyword, unsigned types) {
    for (uint32_t index = site->annotated; index < end; index++) {
        const JsonValue *value = node_keyword(site->all.nodes[index], keyword);
        if (json_is(value, types)) {
            return (Bound){.node = site->all.nodes[index], .keyword = keyword, .value = value};
        }
    }
    return (Bound){0};
}

static void write_description(Converter *converter, Buffer *out, const JsonValue *given,
                              const Buffer *moved) {
    Buffer text = buffer_make(out->allocator);
    buffer_append(&text, given ? json_text(given) : TEXT(""));
    if (moved->length > 0) {
        buffer_append_string(&text, text.length > 0 ? " (" : "(");
        buffer_append(&text, buffer_text(moved));
        buffer_append_byte(&text, ')');
    }
    if (text.length > 0) {
        json_write_text_member(out, "description", buffer_text(&text));
    }
    if (text.failed || moved->failed) {
        converter->status = STATUS_NO_MEMORY;
    }
    buffer_free(&text);
}

void convert_annotations(Converter *converter, Buffer *out, const Site *site, uint32_t end,
                         unsigned types) {
    Buffer moved = buffer_make(out->allocator);
    Bounds bounds = {.converter = converter, .all = &site->all, .types = types};
    for (const Bound *bound = next_bound(&bounds); bound; bound = next_bound(&bounds)) {
        if (!bound->is_kept) {
            describe(converter, &moved, bound);
        }
    }
    /* A default within a container might not fit once its objects are closed. */
    Bound usual = find_annotation(site, end, KEYWORD_DEFAULT, JSON_ANY & ~JSON_NULL);
    bool keeps_default = usual.value && json_next(usual.value) == usual.value + 1 &&
                         converter_enforces(converter, KEYWORD_DEFAULT) &&
                         converter_fits(converter, &site->all, usual.value);
    if (usual.value && !keeps_default) {
        describe(converter, &moved, &usual);
    }
    const JsonValue *title = find_annotation(site, end, KEYWORD_TITLE, JSON_STRING).value;
    if (title) {
        json_write_value_member(out, "title", title);
    }
    write_description(converter, out,
                      find_annotation(site, end, KEYWORD_DESCRIPTION, JSON_STRING).value, &moved);
    if (keeps_default) {
        json_write_value_member(out, "default", usual.value);
    }
    buffer_free(&moved);
}
