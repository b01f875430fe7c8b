/* Locations are worked out from the schema's text when they are needed, so nodes carry none. */
#include "eval/location.h"

#include "json/pointer.h"

void location_append_step(Buffer *out, const TraceUnit *parent, const TraceUnit *unit) {
    if (unit->keyword == KEYWORD_NONE) {
        return;
    }
    if (unit->kind == UNIT_FAULT || keyword_is_reference(unit->keyword)) {
        pointer_append_name(out, keyword_table[unit->keyword].name);
    } else {
        pointer_append_path(out, parent->node->source, unit->node->source);
    }
}
