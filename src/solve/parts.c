/* Splits containers into their parts, and joins them again. */
#include "solve/parts.h"

#include "json/writer.h"

static bool add_part(Solver *solver, Parts *parts, Part part) {
    Part *copy = part.value.bytes ? SOLVER_NEW(solver, Part) : NULL;
    if (!copy) {
        return false;
    }
    *copy = part;
    return list_add(solver, &parts->list, copy);
}

bool parts_add(Solver *solver, Parts *parts, const JsonValue *name, Text value) {
    return add_part(solver, parts, (Part){name, value, 0});
}

/* In compact text, a part ends one byte before the next begins, or before the text ends. */
static Part cut_part(const JsonDocument *document, Text json, const JsonValue *value) {
    const JsonValue *next = json_next(value);
    size_t start = json_offset(document, value);
    size_t after = next == json_next(document->root) ? json.length : json_offset(document, next);
    return (Part){NULL, text_slice(json, start, after - 1), start};
}

Parts parts_split(Solver *solver, Text json) {
    const JsonValue *container = solver_read(solver, json);
    Parts parts = {.type = container ? container->tag & JSON_CONTAINER : 0};
    if (parts.type == JSON_ARRAY) {
        JSON_EACH_ITEM(item, container) {
            add_part(solver, &parts, cut_part(&solver->document, json, item));
        }
    } else if (parts.type == JSON_OBJECT) {
        JSON_EACH_MEMBER(name, container) {
            Part part = cut_part(&solver->document, json, json_value_of(name));
            part.name = solver_name(solver, json_text(name));
            if (part.name) {
                add_part(solver, &parts, part);
            }
        }
    }
    return parts;
}

Text parts_join(Solver *solver, const Parts *parts) {
    Buffer *out = &solver->text;
    size_t length = 0;
    for (uint32_t index = 0; index < parts->list.count; index++) {
        length += parts_at(parts, index)->value.length;
    }
    /* Sizes multiply with nesting, so this must be paid for before it is written. */
    if (!solver_spend(solver, parts->list.count + length / 8)) {
        return NO_TEXT;
    }
    buffer_append_byte(out, parts->type == JSON_OBJECT ? '{' : '[');
    for (uint32_t index = 0; index < parts->list.count; index++) {
        const Part *part = parts_at(parts, index);
        if (index > 0) {
            buffer_append_byte(out, ',');
        }
        if (part->name) {
            json_write_string(out, json_text(part->name));
            buffer_append_byte(out, ':');
        }
        buffer_append(out, part->value);
    }
    buffer_append_byte(out, parts->type == JSON_OBJECT ? '}' : ']');
    return solver_keep(solver, out);
}

uint32_t parts_find(Solver *solver, const Parts *parts, const JsonValue *name) {
    solver_spend(solver, parts->list.count / 4);
    for (uint32_t index = 0; parts->type == JSON_OBJECT && index < parts->list.count; index++) {
        if (text_equal(json_text(parts_at(parts, index)->name), json_text(name))) {
            return index;
        }
    }
    return NO_PART;
}

Parts parts_with(Solver *solver, const Parts *parts, const JsonValue *name, Text value) {
    uint32_t replaced = parts_find(solver, parts, name);
    Parts copy = {.type = parts->type};
    for (uint32_t index = 0; index < parts->list.count; index++) {
        if (index == replaced) {
            parts_add(solver, &copy, name, value);
        } else {
            list_add(solver, &copy.list, parts_at(parts, index));
        }
    }
    if (replaced == NO_PART) {
        parts_add(solver, &copy, name, value);
    }
    return copy;
}

Parts parts_without(Solver *solver, const Parts *parts, uint32_t index) {
    Parts copy = {.type = parts->type};
    for (uint32_t kept = 0; kept < parts->list.count; kept++) {
        if (kept != index) {
            list_add(solver, &copy.list, parts_at(parts, kept));
        }
    }
    return copy;
}
