/* Writes a trace as the condensed units of json-schema-output-validate.
 *
 * The contract's tree has a node for each application, and one for each run of applications that
 * the same keyword made. The trace already lacks those without a fault. A node with one child is
 * replaced by it, so only one with several is written. */
#include "tools/validate.h"

#include "eval/location.h"
#include "finding/wording.h"
#include "text/uri.h"
#include "json/pointer.h"
#include "json/writer.h"

typedef struct {
    Buffer *out;
    const TraceUnit *root;
    const TraceUnit *end;
    Text base_uri; /* The root's `$id` if that is absolute, or NO_TEXT. */
    Buffer keyword_location;
    Buffer scratch;
} UnitWriter;

/* An application, as far as the way to it matters. */
typedef struct {
    const TraceUnit *unit;
    bool crossed_reference;
} Visit;

static const TraceUnit *after(const UnitWriter *writer, const TraceUnit *unit) {
    const TraceUnit *next = unit + 1;
    while (next != writer->end && next->depth > unit->depth) {
        next++;
    }
    return next;
}

/* The end of the run of siblings that `first` opens. */
static const TraceUnit *after_run(const UnitWriter *writer, const TraceUnit *first) {
    const TraceUnit *next = after(writer, first);
    while (first->kind == UNIT_APPLIED && next != writer->end && next->depth == first->depth &&
           next->kind == UNIT_APPLIED && next->keyword == first->keyword) {
        next = after(writer, next);
    }
    return next;
}

static void append_keyword(Buffer *pointer, Keyword keyword) {
    if (keyword != KEYWORD_NONE) {
        pointer_append_name(pointer, keyword_table[keyword].name);
    }
}

static void write_absolute_location(UnitWriter *writer, const SchemaNode *node, Keyword keyword) {
    Buffer *out = writer->out;
    writer->scratch.length = 0;
    pointer_append_path(&writer->scratch, writer->root->node->source, node->source);
    append_keyword(&writer->scratch, keyword);
    json_write_name(out, "absolute_keyword_location");
    json_write_string(out, writer->base_uri);
    if (!out->failed) {
        out->bytes[out->length - 1] = '#'; /* The string goes on, with nothing to escape. */
    }
    uri_encode_fragment(out, buffer_text(&writer->scratch));
    buffer_append_byte(out, '"');
}

/* Opens a unit at a keyword of the visited schema, or with KEYWORD_NONE at the schema itself. */
static void open_unit(UnitWriter *writer, const char *kind, Visit visit, Keyword keyword) {
    Buffer *out = writer->out;
    size_t length = writer->keyword_location.length;
    json_write_comma(out);
    buffer_format(out, "{\"kind\":\"%s\"", kind);
    append_keyword(&writer->keyword_location, keyword);
    json_write_name(out, "keyword_location");
    json_write_string(out, buffer_text(&writer->keyword_location));
    writer->keyword_location.length = length;
    if (visit.crossed_reference && writer->base_uri.bytes) {
        write_absolute_location(writer, visit.unit->node, keyword);
    }
    writer->scratch.length = 0;
    pointer_append_path(&writer->scratch, writer->root->value, visit.unit->value);
    json_write_name(out, "instance_location");
    json_write_string(out, buffer_text(&writer->scratch));
}

static void write_branch(UnitWriter *writer, Visit visit, Keyword keyword) {
    open_unit(writer, "branch", visit, keyword);
    buffer_append_byte(writer->out, '}');
}

static void write_assertion(UnitWriter *writer, Visit visit, const TraceUnit *fault) {
    Buffer *out = writer->out;
    Keyword keyword = fault->keyword == KEYWORD_NONE ? visit.unit->keyword : fault->keyword;
    open_unit(writer, "assertion", visit, fault->keyword);
    buffer_format(out, ",\"keyword\":\"%s\"",
                  keyword == KEYWORD_NONE ? "false_schema" : keyword_name(keyword));
    writer->scratch.length = 0;
    wording_write_params(&(Wording){.fault = fault, .applied = visit.unit}, &writer->scratch);
    if (writer->scratch.length > 0) {
        buffer_format(out, ",\"params\":{%.*s}", TEXT_ARGUMENTS(buffer_text(&writer->scratch)));
    }
    buffer_append_byte(out, '}');
}

static void write_application(UnitWriter *writer, Visit visit);

static void write_run(UnitWriter *writer, Visit visit, const TraceUnit *first) {
    const TraceUnit *end = after_run(writer, first);
    if (after(writer, first) != end) {
        write_branch(writer, visit, first->keyword);
    }
    size_t length = writer->keyword_location.length;
    for (const TraceUnit *child = first; child != end; child = after(writer, child)) {
        location_append_step(NULL, &writer->keyword_location, visit.unit, child);
        write_application(writer,
                          (Visit){child, visit.crossed_reference || child->keyword == KEYWORD_REF});
        writer->keyword_location.length = length;
    }
}

static void write_application(UnitWriter *writer, Visit visit) {
    const TraceUnit *end = after(writer, visit.unit);
    const TraceUnit *child = visit.unit + 1;
    if (after_run(writer, child) != end) {
        write_branch(writer, visit, KEYWORD_NONE);
    }
    /* Long names repeat in every unit, so the limit must stop the work too. */
    for (; child != end && writer->out->length <= VALIDATE_OUTPUT_BYTES;
         child = after_run(writer, child)) {
        if (child->kind == UNIT_FAULT) {
            write_assertion(writer, visit, child);
        } else {
            write_run(writer, visit, child);
        }
    }
}

void validate_write_units(Buffer *out, const Trace *trace) {
    UnitWriter writer = {.out = out,
                         .root = trace_units(trace),
                         .end = trace_units(trace) + trace_count(trace),
                         .keyword_location = buffer_make(out->allocator),
                         .scratch = buffer_make(out->allocator)};
    const JsonValue *id = node_keyword(writer.root->node, KEYWORD_ID);
    if (id && uri_is_absolute(json_text(id))) {
        writer.base_uri = uri_without_fragment(json_text(id));
    }
    write_application(&writer, (Visit){writer.root, false});
    out->failed |= writer.keyword_location.failed || writer.scratch.failed;
    buffer_free(&writer.keyword_location);
    buffer_free(&writer.scratch);
}
