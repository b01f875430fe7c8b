/* Locations are worked out from the schema's text when they are needed, so nodes carry none. */
#include "eval/location.h"

#include "text/uri.h"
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

void location_append_absolute(Buffer *out, const SchemaNode *node, Buffer *scratch) {
    buffer_clear(scratch);
    pointer_append_path(scratch, node->resource->root, node->source);
    buffer_append(out, node->resource->uri);
    buffer_append_byte(out, '#');
    uri_encode_fragment(out, buffer_text(scratch));
    out->failed |= scratch->failed;
}
