/* Groups the units of a trace by keyword, and adds the keywords that left none.
 *
 * The outline is built depth first with an explicit stack. Each unit that is popped pushes its
 * children, reversed, and then joins the output, so a parent always comes before its children. */
#include "report/output_format_outline.h"

#include "report/annotation.h"

static bool find_ends(Outline *outline) {
    const TraceUnit *units = trace_units(outline->trace);
    size_t count = trace_count(outline->trace);
    size_t *ends = buffer_extend(&outline->ends, count * sizeof *ends);
    for (size_t index = count; ends && index-- > 0;) {
        size_t end = index + 1;
        while (end < count && units[end].depth > units[index].depth) {
            end = ends[end];
        }
        ends[index] = end;
    }
    return ends;
}

static void push(Buffer *units, OutlineUnit unit) {
    OutlineUnit *slot = BUFFER_PUSH(units, OutlineUnit);
    if (slot) {
        *slot = unit;
    }
}

static OutlineUnit schema_unit(const TraceUnit *applied, const TraceUnit *around) {
    return (OutlineUnit){.kind = OUTLINE_SCHEMA,
                         .applied = applied,
                         .around = around,
                         .is_valid = applied->is_valid,
                         .may_annotate = applied->is_valid};
}

/* These keywords can pass even though a subschema fails, so they fail only by a fault of their
 * own. */
static bool only_tests(Keyword keyword) {
    return keyword == KEYWORD_ANY_OF || keyword == KEYWORD_ONE_OF || keyword == KEYWORD_NOT ||
           keyword == KEYWORD_IF || keyword == KEYWORD_CONTAINS;
}

static void push_keyword(Outline *outline, const OutlineUnit *schema, Keyword keyword, Text name,
                         const JsonValue *setting) {
    OutlineUnit unit = {.kind = OUTLINE_KEYWORD,
                        .applied = schema->applied,
                        .around = schema->around,
                        .keyword = keyword,
                        .name = name,
                        .setting = setting,
                        .is_valid = true,
                        .may_annotate = schema->may_annotate && keyword != KEYWORD_NOT &&
                                        keyword != KEYWORD_PROPERTY_NAMES};
    size_t faults = 0;
    if (keyword != KEYWORD_NONE) {
        OUTLINE_EACH_CHILD(child, outline, schema->applied) {
            if (child->keyword == keyword && child->kind == UNIT_FAULT) {
                unit.fault = faults++ == 0 ? child : NULL;
                unit.is_valid = false;
            } else if (child->keyword == keyword && !child->is_valid && !only_tests(keyword)) {
                unit.is_valid = false;
            }
        }
    }
    unit.has_annotation = unit.may_annotate && annotation_exists(outline, &unit);
    push(&outline->pending, unit);
}

static bool is_evaluated(Keyword keyword) {
    if (keyword == KEYWORD_CONTENT_SCHEMA) {
        return true; /* It is compiled as a definition is, but is an annotation. */
    }
    return keyword != KEYWORD_COMMENT &&
           !(keyword_table[keyword].group & (GROUP_IDENTITY | GROUP_DEFINITIONS));
}

static bool is_only_reference(const SchemaNode *node) {
    return node->in_place && node->in_place->reference.target &&
           !keyword_holds(KEYWORD_ANCHOR, node->language);
}

static void push_keywords(Outline *outline, OutlineUnit *schema) {
    const SchemaNode *node = schema->applied->node;
    bool is_due[KEYWORD_COUNT] = {false};
    OUTLINE_EACH_CHILD(child, outline, schema->applied) {
        is_due[child->keyword] = true;
        if (child->keyword == KEYWORD_NONE) {
            schema->fault = child;
        }
    }
    if (json_is(node->source, JSON_OBJECT) && !is_only_reference(node)) {
        JSON_EACH_MEMBER(name, node->source) {
            Keyword keyword = keyword_find_in(json_text(name), node->language.dialect);
            if (!is_due[keyword] && !keyword_holds(keyword, node->language)) {
                keyword = KEYWORD_NONE;
            }
            is_due[keyword] = false;
            if (is_evaluated(keyword)) {
                push_keyword(outline, schema, keyword, json_text(name), json_value_of(name));
            }
        }
    }
    for (Keyword keyword = KEYWORD_NONE + 1; keyword < KEYWORD_COUNT; keyword++) {
        if (is_due[keyword]) {
            push_keyword(outline, schema, keyword, keyword_table[keyword].name, NULL);
        }
    }
}

static void push_outcomes(Outline *outline, const OutlineUnit *keyword) {
    OUTLINE_EACH_CHILD(child, outline, keyword->applied) {
        if (child->keyword != keyword->keyword || child == keyword->fault) {
            continue;
        }
        OutlineUnit unit = *keyword;
        if (child->kind == UNIT_FAULT) {
            unit.kind = OUTLINE_FAULT;
            unit.fault = child;
        } else {
            unit = schema_unit(child, keyword->applied);
            unit.may_annotate &= keyword->may_annotate;
        }
        push(&outline->pending, unit);
    }
}

/* Sets the parent and depth of the pending units from `start` on, and reverses them so that the
 * first is popped first. */
static void adopt(Outline *outline, size_t start, uint32_t depth) {
    OutlineUnit *units = BUFFER_ITEMS(&outline->pending, OutlineUnit);
    size_t end = BUFFER_COUNT(&outline->pending, OutlineUnit);
    for (size_t index = start; index < end; index++) {
        units[index].parent = BUFFER_COUNT(&outline->units, OutlineUnit);
        units[index].depth = depth;
    }
    for (; start + 1 < end; start++, end--) {
        OutlineUnit first = units[start];
        units[start] = units[end - 1];
        units[end - 1] = first;
    }
}

bool outline_build(Outline *outline) {
    if (!find_ends(outline)) {
        return false;
    }
    Buffer *pending = &outline->pending;
    push(pending, schema_unit(trace_units(outline->trace), NULL));
    while (pending->length > 0 && !pending->failed && !outline->units.failed) {
        pending->length -= sizeof(OutlineUnit);
        size_t top = BUFFER_COUNT(pending, OutlineUnit);
        OutlineUnit unit = BUFFER_ITEMS(pending, OutlineUnit)[top];
        if (unit.kind == OUTLINE_SCHEMA) {
            push_keywords(outline, &unit);
        } else if (unit.kind == OUTLINE_KEYWORD && unit.keyword != KEYWORD_NONE) {
            push_outcomes(outline, &unit);
        }
        adopt(outline, top, unit.depth + 1);
        push(&outline->units, unit);
    }
    return !pending->failed && !outline->units.failed;
}
