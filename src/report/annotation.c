/* Annotations are read from the schema's source, or for an applicator from what it applied. */
#include "report/annotation.h"

#include "json/writer.h"

typedef enum {
    SAYS_NOTHING,
    SAYS_SETTING,
    SAYS_NAMES,
    SAYS_INDEXES,
    SAYS_LAST_INDEX, /* Or true, if that is the array's last. */
    SAYS_TRUE,
} Saying;

static const TraceUnit *last_application(const Outline *outline, const OutlineUnit *unit) {
    const TraceUnit *last = NULL;
    OUTLINE_EACH_CHILD(child, outline, unit->applied) {
        last = child->keyword == unit->keyword ? child : last;
    }
    return last;
}

static Saying only_if(bool condition, Saying saying) {
    return condition ? saying : SAYS_NOTHING;
}

static Saying saying_of(const Outline *outline, const OutlineUnit *unit) {
    const SchemaNode *node = unit->applied->node;
    const JsonValue *value = unit->applied->value;
    switch (unit->keyword) {
    case KEYWORD_NONE:
    case KEYWORD_FORMAT:
        return SAYS_SETTING;
    case KEYWORD_CONTENT_ENCODING:
    case KEYWORD_CONTENT_MEDIA_TYPE:
        return only_if(json_is(value, JSON_STRING), SAYS_SETTING);
    case KEYWORD_CONTENT_SCHEMA:
        return only_if(json_is(value, JSON_STRING) &&
                           node_keyword(node, KEYWORD_CONTENT_MEDIA_TYPE),
                       SAYS_SETTING);
    case KEYWORD_PROPERTIES:
    case KEYWORD_PATTERN_PROPERTIES:
    case KEYWORD_ADDITIONAL_PROPERTIES:
    case KEYWORD_UNEVALUATED_PROPERTIES:
        return only_if(json_is(value, JSON_OBJECT), SAYS_NAMES);
    case KEYWORD_PREFIX_ITEMS:
    case KEYWORD_ITEMS:
    case KEYWORD_ADDITIONAL_ITEMS:
    case KEYWORD_UNEVALUATED_ITEMS:
        return only_if(last_application(outline, unit),
                       json_is(unit->setting, JSON_ARRAY) ? SAYS_LAST_INDEX : SAYS_TRUE);
    case KEYWORD_CONTAINS:
        return only_if(json_is(value, JSON_ARRAY) && node->array && node->array->contains_evaluates,
                       SAYS_INDEXES);
    default:
        return only_if(keyword_table[unit->keyword].group == GROUP_ANNOTATION, SAYS_SETTING);
    }
}

bool annotation_exists(const Outline *outline, const OutlineUnit *unit) {
    return unit->setting && saying_of(outline, unit) != SAYS_NOTHING;
}

/* Several patterns may take one member, and then do so in a row. */
static void write_parts(Buffer *out, const Outline *outline, const OutlineUnit *unit) {
    const JsonValue *previous = NULL;
    buffer_append_byte(out, '[');
    OUTLINE_EACH_CHILD(child, outline, unit->applied) {
        if (child->keyword != unit->keyword || !child->is_valid || child->value == previous) {
            continue;
        }
        previous = child->value;
        json_write_comma(out);
        if (child->subject) {
            json_write_string(out, json_text(child->subject));
        } else {
            buffer_append_unsigned(out, child->numbers[0]);
        }
    }
    buffer_append_byte(out, ']');
}

void annotation_write(Buffer *out, const Outline *outline, const OutlineUnit *unit) {
    Saying saying = saying_of(outline, unit);
    const TraceUnit *last = saying == SAYS_LAST_INDEX ? last_application(outline, unit) : NULL;
    if (saying == SAYS_SETTING) {
        json_write_value(out, unit->setting);
    } else if (saying == SAYS_NAMES || saying == SAYS_INDEXES) {
        write_parts(out, outline, unit);
    } else if (last && last->numbers[0] + 1 < unit->applied->value->length) {
        buffer_append_unsigned(out, last->numbers[0]);
    } else {
        buffer_append_string(out, "true");
    }
}
