/* Works out annotations. Most are the keyword's own value in the schema; an applicator's lists the
 * members or items that it was applied to. */
#include "report/annotation.h"

#include "json/writer.h"

typedef enum {
    ANNOTATION_NONE,
    ANNOTATION_KEYWORD_VALUE,
    ANNOTATION_NAMES,
    ANNOTATION_INDEXES,
    ANNOTATION_LAST_INDEX, /* The last index applied to, or true if that is the array's last. */
    ANNOTATION_TRUE,
} AnnotationKind;

static const TraceUnit *last_application(const Outline *outline, const OutlineUnit *unit) {
    const TraceUnit *last = NULL;
    OUTLINE_EACH_CHILD(child, outline, unit->applied) {
        last = child->keyword == unit->keyword ? child : last;
    }
    return last;
}

static AnnotationKind only_if(bool condition, AnnotationKind kind) {
    return condition ? kind : ANNOTATION_NONE;
}

static AnnotationKind annotation_kind(const Outline *outline, const OutlineUnit *unit) {
    const SchemaNode *node = unit->applied->node;
    const JsonValue *value = unit->applied->value;
    switch (unit->keyword) {
    case KEYWORD_NONE:
    case KEYWORD_FORMAT:
        return ANNOTATION_KEYWORD_VALUE;
    case KEYWORD_CONTENT_ENCODING:
    case KEYWORD_CONTENT_MEDIA_TYPE:
        return only_if(json_is(value, JSON_STRING), ANNOTATION_KEYWORD_VALUE);
    case KEYWORD_CONTENT_SCHEMA:
        return only_if(json_is(value, JSON_STRING) &&
                           node_keyword(node, KEYWORD_CONTENT_MEDIA_TYPE),
                       ANNOTATION_KEYWORD_VALUE);
    case KEYWORD_PROPERTIES:
    case KEYWORD_PATTERN_PROPERTIES:
    case KEYWORD_ADDITIONAL_PROPERTIES:
    case KEYWORD_UNEVALUATED_PROPERTIES:
        return only_if(json_is(value, JSON_OBJECT), ANNOTATION_NAMES);
    case KEYWORD_PREFIX_ITEMS:
    case KEYWORD_ITEMS:
    case KEYWORD_ADDITIONAL_ITEMS:
    case KEYWORD_UNEVALUATED_ITEMS:
        return only_if(last_application(outline, unit), json_is(unit->setting, JSON_ARRAY)
                                                            ? ANNOTATION_LAST_INDEX
                                                            : ANNOTATION_TRUE);
    case KEYWORD_CONTAINS:
        return only_if(json_is(value, JSON_ARRAY) && node->array && node->array->contains_evaluates,
                       ANNOTATION_INDEXES);
    default:
        return only_if(keyword_table[unit->keyword].group == GROUP_ANNOTATION,
                       ANNOTATION_KEYWORD_VALUE);
    }
}

bool annotation_exists(const Outline *outline, const OutlineUnit *unit) {
    return unit->setting && annotation_kind(outline, unit) != ANNOTATION_NONE;
}

/* Several patterns may match one member. Their applications are adjacent, so comparing with the
 * previous one is enough to list it once. */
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
    AnnotationKind kind = annotation_kind(outline, unit);
    const TraceUnit *last = kind == ANNOTATION_LAST_INDEX ? last_application(outline, unit) : NULL;
    if (kind == ANNOTATION_KEYWORD_VALUE) {
        json_write_value(out, unit->setting);
    } else if (kind == ANNOTATION_NAMES || kind == ANNOTATION_INDEXES) {
        write_parts(out, outline, unit);
    } else if (last && last->numbers[0] + 1 < unit->applied->value->length) {
        buffer_append_unsigned(out, last->numbers[0]);
    } else {
        buffer_append_string(out, "true");
    }
}
