/* Locations are worked out from the schema's text when they are needed, so nodes carry none. */
#include "eval/location.h"

void location_append_step(PathIndex *index, Buffer *out, const TraceUnit *parent,
                          const TraceUnit *unit) {
    if (unit->keyword == KEYWORD_NONE) {
        return;
    }
    if (unit->kind == UNIT_FAULT || keyword_is_reference(unit->keyword)) {
        pointer_append_name(out, keyword_table[unit->keyword].name);
    } else {
        path_index_append(index, out, parent->node->source, unit->node->source);
    }
}
