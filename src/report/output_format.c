/* Chooses the units of an outline that a format shows, and writes them with their locations. */
#include "report/output_format.h"

#include "eval/location.h"
#include "finding/wording.h"
#include "gate/explain.h"
#include "report/annotation.h"
#include "text/uri.h"
#include "json/pointer.h"
#include "json/writer.h"

/* The base of a schema that has no absolute URI. */
#define DEFAULT_BASE "assay:/schema"

/* A unit on the way from the root to the current one. */
typedef struct {
    size_t keyword_length; /* Of the location of its schema. */
    size_t instance_length;
    bool is_open; /* Its list of units is still to be closed. */
} Level;

typedef struct {
    Buffer *out;
    OutputFormat format;
    Outline outline;
    size_t errors_omitted;
    Buffer levels; /* Level */
    Buffer keyword_location;
    Buffer instance_location;
    Buffer text;
    Buffer scratch;
    PathIndex paths; /* Within the schema. */
} Writer;

static void choose_units(Writer *writer, size_t most_errors) {
    OutlineUnit *units = BUFFER_ITEMS(&writer->outline.units, OutlineUnit);
    size_t count = BUFFER_COUNT(&writer->outline.units, OutlineUnit);
    bool is_verbose = writer->format == OUTPUT_VERBOSE;
    size_t errors = 0;
    for (size_t index = 0; index < count; index++) {
        OutlineUnit *unit = &units[index];
        unit->is_shown = index == 0 || is_verbose ||
                         (units[unit->parent].is_shown && unit->is_valid == units[0].is_valid);
        if (unit->is_shown && unit->fault && ++errors > most_errors) {
            unit->fault = NULL;
            writer->errors_omitted++;
        }
    }
    for (size_t index = count - 1; index > 0; index--) {
        OutlineUnit *unit = &units[index];
        unit->is_shown &= unit->fault || unit->has_annotation || unit->children_shown > 0 ||
                          (is_verbose && unit->kind != OUTLINE_FAULT);
        units[unit->parent].children_shown += unit->is_shown;
    }
}

static void close_levels(Writer *writer, size_t depth) {
    while (BUFFER_COUNT(&writer->levels, Level) > depth) {
        writer->levels.length -= sizeof(Level);
        if (BUFFER_ITEMS(&writer->levels, Level)[BUFFER_COUNT(&writer->levels, Level)].is_open) {
            buffer_append_string(writer->out, "]}");
        }
    }
}

/* Moves both locations to a unit, and returns its level; NULL if memory ran out. */
static Level *enter(Writer *writer, const OutlineUnit *unit) {
    close_levels(writer, unit->depth);
    Level *level = BUFFER_PUSH(&writer->levels, Level);
    if (!level) {
        return NULL;
    }
    if (unit->depth > 0) {
        writer->keyword_location.length = level[-1].keyword_length;
        writer->instance_location.length = level[-1].instance_length;
    }
    const TraceUnit *applied = unit->applied;
    if (unit->kind == OUTLINE_SCHEMA && unit->around) {
        location_append_step(&writer->paths, &writer->keyword_location, unit->around, applied);
        if (applied->subject) {
            pointer_append_name(&writer->instance_location, json_text(applied->subject));
        } else if (applied->value != unit->around->value) {
            pointer_append_index(&writer->instance_location, applied->numbers[0]);
        }
    }
    *level = (Level){writer->keyword_location.length, writer->instance_location.length, false};
    if (unit->kind != OUTLINE_SCHEMA) {
        pointer_append_name(&writer->keyword_location, unit->name);
    }
    return level;
}

static void write_member(Buffer *out, const char *name, const Buffer *text) {
    json_write_name(out, name);
    cut_write_string(out, buffer_text(text));
    out->failed |= text->failed;
}

static void write_absolute_location(Writer *writer, const OutlineUnit *unit) {
    const SchemaNode *node = unit->applied->node;
    Buffer *uri = &writer->text;
    Buffer *pointer = &writer->scratch;
    buffer_clear(uri);
    buffer_clear(pointer);
    path_index_append(&writer->paths, pointer, node->resource->root, node->source);
    if (unit->kind != OUTLINE_SCHEMA) {
        pointer_append_name(pointer, unit->name);
    }
    uri_resolve(uri, TEXT(DEFAULT_BASE), node->resource->uri);
    buffer_append_byte(uri, '#');
    uri_encode_fragment(uri, buffer_text(pointer));
    uri->failed |= pointer->failed;
    write_member(writer->out, "absoluteKeywordLocation", uri);
}

static void write_error(Writer *writer, const OutlineUnit *unit) {
    buffer_clear(&writer->text);
    wording_write(&(Wording){.fault = unit->fault,
                             .applied = unit->applied,
                             .parent = unit->around,
                             .message = &writer->text});
    write_member(writer->out, "error", &writer->text);
}

static void open_unit(Buffer *out, bool is_valid) {
    buffer_append_string(out, is_valid ? "{\"valid\":true" : "{\"valid\":false");
}

/* Returns whether it leaves a list open for the unit's children. */
static bool write_unit(Writer *writer, const OutlineUnit *unit) {
    Buffer *out = writer->out;
    bool is_root = unit->depth == 0;
    if (!is_root) {
        json_write_comma(out);
    }
    open_unit(out, unit->is_valid);
    write_member(out, "keywordLocation", &writer->keyword_location);
    write_absolute_location(writer, unit);
    write_member(out, "instanceLocation", &writer->instance_location);
    if (unit->fault) {
        write_error(writer, unit);
    }
    if (unit->has_annotation) {
        json_write_name(out, "annotation");
        annotation_write(out, &writer->outline, unit);
    }
    if (is_root && writer->errors_omitted > 0) {
        buffer_format(out, ",\"errorsOmitted\":%zu", writer->errors_omitted);
    }
    bool has_list = (unit->children_shown > 0 && (is_root || writer->format != OUTPUT_BASIC)) ||
                    (!unit->is_valid && !unit->fault);
    if (has_list) {
        json_write_name(out, unit->is_valid ? "annotations" : "errors");
    }
    buffer_append_byte(out, has_list ? '[' : '}');
    return has_list;
}

/* Whether a unit is written itself. If not, its children take its place. */
static bool stands_for_itself(const Writer *writer, const OutlineUnit *unit) {
    return unit->depth == 0 || unit->fault || unit->has_annotation ||
           writer->format == OUTPUT_VERBOSE ||
           (writer->format == OUTPUT_DETAILED && unit->children_shown > 1);
}

static bool write_units(Writer *writer) {
    const OutlineUnit *units = BUFFER_ITEMS(&writer->outline.units, OutlineUnit);
    size_t count = BUFFER_COUNT(&writer->outline.units, OutlineUnit);
    for (size_t index = 0; index < count && !writer->out->failed; index++) {
        if (!units[index].is_shown) {
            continue;
        }
        Level *level = enter(writer, &units[index]);
        if (!level) {
            return false;
        }
        if (stands_for_itself(writer, &units[index])) {
            level->is_open = write_unit(writer, &units[index]);
        }
    }
    close_levels(writer, 0);
    return true;
}

static void write_trace(Buffer *out, const Trace *trace, OutputFormat format, size_t most_errors) {
    Buffer empty = buffer_make(trace->units.allocator);
    Writer writer = {.out = out,
                     .format = format,
                     .outline = {trace, empty, empty, empty},
                     .levels = empty,
                     .keyword_location = empty,
                     .instance_location = empty,
                     .text = empty,
                     .scratch = empty,
                     .paths = path_index_make(empty.allocator)};
    bool is_built = outline_build(&writer.outline);
    if (is_built) {
        choose_units(&writer, most_errors);
    }
    if (!is_built || !write_units(&writer)) {
        out->failed = true;
    }
    Buffer *buffers[] = {&writer.outline.units, &writer.outline.pending,  &writer.outline.ends,
                         &writer.levels,        &writer.keyword_location, &writer.instance_location,
                         &writer.text,          &writer.scratch};
    for (size_t index = 0; index < COUNT_OF(buffers); index++) {
        buffer_free(buffers[index]);
    }
    path_index_free(&writer.paths);
}

static void write_root_alone(Buffer *out, bool is_valid, Text reason) {
    open_unit(out, is_valid);
    buffer_append_string(out, ",\"keywordLocation\":\"\",\"instanceLocation\":\"\"");
    json_write_name(out, is_valid ? "annotationsOmitted" : "error");
    json_write_string(out, reason);
    buffer_append_byte(out, '}');
}

static Text refusal_of(const Result *result) {
    for (size_t index = 0; index < result->finding_count; index++) {
        if (result->findings[index].severity == SEVERITY_HIGH) {
            return result->findings[index].message;
        }
    }
    return TEXT("the record could not be checked");
}

void report_output_format(Buffer *out, Checker *checker, const Result *result,
                          OutputFormat format) {
    bool is_valid = result->validity == VALIDITY_VALID;
    if (format == OUTPUT_FLAG) {
        open_unit(out, is_valid);
        buffer_append_byte(out, '}');
        return;
    }
    if (result->validity == VALIDITY_UNKNOWN || result->record->stopped_by) {
        write_root_alone(out, false, refusal_of(result));
        return;
    }
    const Contract *contract = checker_contract(checker);
    Trace trace = trace_make(&contract->allocator);
    trace.keeps_misses = format == OUTPUT_VERBOSE;
    trace.keeps_passes = is_valid || trace.keeps_misses;
    /* A valid value has no failed union, and a trace that keeps misses holds every branch. */
    trace.unions = trace.keeps_passes ? UNIONS_OPAQUE : UNIONS_EVERY_BRANCH;
    Outcome outcome = checker_explain(checker, &trace);
    if (outcome == OUTCOME_NO_MEMORY) {
        out->failed = true;
    } else if (outcome == (is_valid ? OUTCOME_VALID : OUTCOME_INVALID)) {
        write_trace(out, &trace, format, contract->options.schema.limits.findings);
    } else {
        Surface surface = contract->options.schema.limits.surface;
        const char *message =
            WITH_OPTION(surface, "the details go beyond a limit", OPTION_STEPS_AND_DEPTH);
        write_root_alone(out, is_valid, text_from_string(message));
    }
    buffer_free(&trace.units);
}
