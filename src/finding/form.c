/* Walks a trace and turns its faults into findings, one for each mistake.
 *
 * The trace is in pre-order, so the walk keeps the applications above the current unit in an array,
 * by depth. A fault that is marked as an alternative makes no finding of its own: its message is
 * held back for the fault that follows it, which is its union's. A fault is dropped if it follows
 * from a wrong type, or repeats an earlier finding. */
#include "finding/form.h"

#include "eval/location.h"
#include "finding/wording.h"
#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 40
};

typedef struct {
    FormWriter *writer;
    const Trace *trace;
    FindingList *findings;
    FormPurpose purpose;
    bool alternatives_hold_format;
    /* These tables are sets, and live among the findings' texts. */
    Table mistyped; /* Values that fail `type`; filled at its first use. */
    bool has_listed_mistyped;
    Table told; /* The message of each finding so far, within its offset. */
} Walk;

FormWriter form_writer_make(const Allocator *allocator, uint32_t max_depth) {
    return (FormWriter){
        .ancestors = buffer_make(allocator),
        .alternative = buffer_make(allocator),
        .alternatives = buffer_make(allocator),
        .reader = json_reader_make(allocator, 0, max_depth),
    };
}

void form_writer_free(FormWriter *writer) {
    buffer_free(&writer->ancestors);
    buffer_free(&writer->alternative);
    buffer_free(&writer->alternatives);
    json_reader_free(&writer->reader);
}

static const TraceUnit *ancestor(const Walk *walk, uint32_t depth) {
    return BUFFER_ITEMS(&walk->writer->ancestors, const TraceUnit *)[depth];
}

static Wording wording_for(const Walk *walk, const TraceUnit *fault, Buffer *message) {
    return (Wording){.fault = fault,
                     .applied = ancestor(walk, fault->depth - 1),
                     .parent = fault->depth > 1 ? ancestor(walk, fault->depth - 2) : NULL,
                     .message = message,
                     .reader = &walk->writer->reader};
}

static bool is_union(const TraceUnit *fault) {
    return fault->keyword == KEYWORD_ANY_OF || fault->keyword == KEYWORD_ONE_OF;
}

static void add_to_set(Walk *walk, Table *set, const void *scope, Text text) {
    void **slot = table_slot(set, &walk->findings->texts, scope, text);
    if (slot) {
        *slot = set;
    }
}

static void list_mistyped(Walk *walk) {
    for (size_t index = 0; index < trace_count(walk->trace); index++) {
        const TraceUnit *unit = &trace_units(walk->trace)[index];
        if (unit->kind == UNIT_FAULT && unit->keyword == KEYWORD_TYPE && !unit->is_alternative) {
            add_to_set(walk, &walk->mistyped, unit->value, TEXT(""));
        }
    }
    walk->has_listed_mistyped = true;
}

/* A value of the wrong type also fails `enum`, `const` and unions. That is one mistake, so only the
 * type is reported. */
static bool follows_from_type(Walk *walk, const TraceUnit *fault) {
    if (fault->keyword != KEYWORD_ENUM && fault->keyword != KEYWORD_CONST && !is_union(fault)) {
        return false;
    }
    if (!walk->has_listed_mistyped) {
        list_mistyped(walk);
    }
    return table_get(&walk->mistyped, fault->value, TEXT(""));
}

static void add_alternative(Walk *walk, const TraceUnit *fault) {
    FormWriter *writer = walk->writer;
    buffer_clear(&writer->alternative);
    Wording wording = wording_for(walk, fault, &writer->alternative);
    wording_write(&wording);
    Text message = buffer_text(&writer->alternative);
    if (text_find(buffer_text(&writer->alternatives), message) == TEXT_NOT_FOUND) {
        buffer_append_string(&writer->alternatives, writer->alternatives.length ? "; or " : "");
        buffer_append(&writer->alternatives, message);
    }
    writer->alternatives.failed |= writer->alternative.failed;
    walk->alternatives_hold_format |= fault->keyword == KEYWORD_FORMAT;
}

static void write_message(const Walk *walk, Wording *wording) {
    const Buffer *alternatives = &walk->writer->alternatives;
    const TraceUnit *fault = wording->fault;
    for (uint32_t depth = 0; depth < fault->depth && fault->keyword != KEYWORD_NONE; depth++) {
        if (ancestor(walk, depth)->keyword == KEYWORD_PROPERTY_NAMES) {
            buffer_append_string(wording->message, "as a member's name: ");
        }
    }
    wording_write(wording);
    if (alternatives->length > 0 && wording->is_vague) {
        buffer_append_string(wording->message, ": ");
        buffer_append(wording->message, buffer_text(alternatives));
    }
    wording->message->failed |= alternatives->failed;
}

static void write_params(const Walk *walk, const Wording *wording) {
    Buffer *params = &walk->findings->params;
    buffer_append_byte(params, '{');
    wording_write_params(wording, params);
    if (wording->suggestion.bytes) {
        finding_add_text(walk->findings, "suggestion", wording->suggestion);
    }
    params->length = params->length == 1 ? 0 : params->length;
}

static const void *scope_of(const Finding *finding) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a table only compares its scopes. */
    return (const void *)(uintptr_t)finding->offset;
}

static void note_told(Walk *walk, size_t index) {
    const Finding *finding = &findings_items(walk->findings)[index];
    add_to_set(walk, &walk->told, scope_of(finding), finding->message);
}

/* Several schemas of an `allOf` may make the very same demand. */
static bool repeats_a_finding(const Walk *walk) {
    const FindingList *findings = walk->findings;
    return table_get(&walk->told, scope_of(&findings->draft), buffer_text(&findings->message));
}

/* A member that is not allowed, and looks like a required one that is missing, is one mistake. The
 * finding for `required` names them both. */
static bool is_misspelt_required(const Wording *wording, Keyword code) {
    if (code != KEYWORD_ADDITIONAL_PROPERTIES || !wording->suggestion.bytes) {
        return false;
    }
    const JsonValue *required = wording->parent->node->object->required;
    for (size_t index = 0; required && index < required->length; index++) {
        if (text_equal(json_text(&required[1 + index]), wording->suggestion)) {
            return true;
        }
    }
    return false;
}

static const JsonValue *place_of(const Wording *wording) {
    const TraceUnit *fault = wording->fault;
    if (fault->keyword == KEYWORD_NONE && wording->applied->subject) {
        return wording->applied->subject;
    }
    return is_union(fault) && fault->subject ? fault->subject : fault->value;
}

static void add_finding(Walk *walk, const TraceUnit *fault) {
    FindingList *findings = walk->findings;
    bool is_format = fault->keyword == KEYWORD_FORMAT || walk->alternatives_hold_format;
    if ((walk->purpose == FORM_FORMAT_HINTS && fault->keyword != KEYWORD_FORMAT) ||
        follows_from_type(walk, fault)) {
        return;
    }
    findings->texts.failed |= work_is_cancelled(findings->texts.allocator);
    Wording wording = wording_for(walk, fault, &findings->message);
    bool is_hint = walk->purpose != FORM_VIOLATIONS;
    Keyword code = is_hint && is_format ? KEYWORD_FORMAT : wording_keyword(&wording);
    if (!finding_begin(findings, LAYER_FORM, keyword_name(code),
                       is_hint ? SEVERITY_MEDIUM : SEVERITY_HIGH, place_of(&wording))) {
        return;
    }
    write_message(walk, &wording);
    if (repeats_a_finding(walk) ||
        (!walk->writer->is_unfinished && is_misspelt_required(&wording, code))) {
        return;
    }
    write_params(walk, &wording);
    for (uint32_t depth = 1; depth < fault->depth; depth++) {
        location_append_step(&findings->paths, &findings->keyword_location,
                             ancestor(walk, depth - 1), ancestor(walk, depth));
    }
    location_append_step(&findings->paths, &findings->keyword_location, wording.applied, fault);
    finding_end(findings);
    if (!findings_failed(findings)) {
        note_told(walk, findings_count(findings) - 1);
    }
}

static bool enter(Walk *walk, const TraceUnit *applied) {
    Buffer *ancestors = &walk->writer->ancestors;
    ancestors->length = applied->depth * sizeof(const TraceUnit *);
    const TraceUnit **slot = BUFFER_PUSH(ancestors, const TraceUnit *);
    if (slot) {
        *slot = applied;
    }
    return slot;
}

void form_add_findings(FormWriter *writer, const Trace *trace, FormPurpose purpose,
                       FindingList *findings) {
    Walk walk = {.writer = writer, .trace = trace, .findings = findings, .purpose = purpose};
    buffer_clear(&writer->alternatives);
    for (size_t index = 0; index < findings_count(findings); index++) {
        note_told(&walk, index);
    }
    for (size_t index = 0; index < trace_count(trace) && !findings_failed(findings); index++) {
        const TraceUnit *unit = &trace_units(trace)[index];
        if (unit->kind == UNIT_APPLIED) {
            if (!enter(&walk, unit)) {
                findings->items.failed = true;
                return;
            }
        } else if (unit->is_alternative) {
            add_alternative(&walk, unit);
        } else {
            add_finding(&walk, unit);
            buffer_clear(&writer->alternatives);
            walk.alternatives_hold_format = false;
        }
    }
    if (purpose != FORM_FORMAT_HINTS) {
        findings_omit(findings, purpose == FORM_HINTS ? SEVERITY_MEDIUM : SEVERITY_HIGH,
                      trace->fault_count - trace->faults_kept);
    }
}

void form_add_duplicate(FindingList *findings, Severity severity, const JsonValue *place,
                        const char *unnamed) {
    if (!finding_begin(findings, LAYER_REPLY, "duplicate_key", severity, place)) {
        return;
    }
    buffer_append_string(&findings->message, unnamed ? unnamed : "the member ");
    if (!unnamed) {
        json_write_excerpt(&findings->message, place, EXCERPT_CHARACTERS);
    }
    buffer_append_string(&findings->message,
                         " appears twice; the last was checked, but other parsers take the first");
    finding_end(findings);
}
