/* The findings for a value that was lost.
 *
 * What is open gets closed, and the evaluator explains that as it would any value. It is one of the
 * continuations, so it is invalid. Closing it also makes faults that the rest of the text might
 * have mended, such as a missing member. Those are taken out of the trace before it is worded. */
#include "finding/form.h"
#include "live/state.h"

/* The lost value, closed. */
typedef struct {
    Watcher *watcher;
    const JsonValue *stand_in; /* The value given to a name that had none yet, or NULL. */
} Closed;

/* The frame of a value that is still open, or NULL. */
static const Frame *frame_of(const Watcher *watcher, const JsonValue *value) {
    size_t low = 0;
    size_t high = frame_count(watcher);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const JsonValue *open = value_at(watcher, frame_at(watcher, middle)->value);
        if (open == value) {
            return frame_at(watcher, middle);
        }
        low = open < value ? middle + 1 : low;
        high = open < value ? high : middle;
    }
    return NULL;
}

static bool has_lost_goal(const Watcher *watcher, const Frame *frame, const SchemaNode *node) {
    uint32_t end = frame == top_frame(watcher) ? goal_count(watcher) : frame[1].first_goal;
    for (uint32_t index = frame->first_goal; index < end; index++) {
        const Goal *goal = goal_at(watcher, index);
        if (goal->node == node && goal->lives == 0) {
            return true;
        }
    }
    return false;
}

static bool is_certain_fault(const Closed *closed, const TraceUnit *fault) {
    if (fault->value == closed->stand_in) {
        const JsonValue *name = closed->stand_in - 1;
        return node_is_false(fault->node) && (name->length > 0 || !frame_of(closed->watcher, name));
    }
    const Frame *frame = frame_of(closed->watcher, fault->value);
    if (!frame) {
        return true;
    }
    bool is_unbegun = frame->start + 1 == closed->watcher->cursor;
    if (is_unbegun && json_is(fault->value, fault->node->admits & JSON_STRING)) {
        return false; /* Only the type of this string is known. */
    }
    switch (fault->keyword) {
    case KEYWORD_NONE:
    case KEYWORD_TYPE:
    case KEYWORD_MAX_LENGTH:
    case KEYWORD_MAX_ITEMS:
    case KEYWORD_MAX_PROPERTIES:
        return true;
    case KEYWORD_ENUM:
    case KEYWORD_CONST:
    case KEYWORD_PATTERN:
        return !(fault->node->admits & fault->value->tag) ||
               (json_is(fault->value, JSON_STRING) && probes_refute(fault));
    case KEYWORD_ANY_OF:
    case KEYWORD_ONE_OF:
    case KEYWORD_NOT:
        return !(fault->node->admits & fault->value->tag) ||
               (fault->keyword != KEYWORD_NOT && fault->numbers[0] == 0 &&
                has_lost_goal(closed->watcher, frame,
                              node_for(fault->node, json_type(fault->value))));
    default:
        return false;
    }
}

/* Whether the rest of an open value may yet take this schema away. */
static bool is_uncertain_application(const Watcher *watcher, const TraceUnit *unit) {
    switch (unit->keyword) {
    case KEYWORD_THEN:
    case KEYWORD_ELSE:
        return frame_of(watcher, unit->value);
    case KEYWORD_UNEVALUATED_ITEMS:
    case KEYWORD_UNEVALUATED_PROPERTIES: {
        const TraceUnit *parent = unit;
        while (parent->depth >= unit->depth) {
            parent--;
        }
        return frame_of(watcher, parent->value);
    }
    default:
        return false;
    }
}

static void keep_certain_faults(const Closed *closed, Trace *trace) {
    TraceUnit *units = BUFFER_ITEMS(&trace->units, TraceUnit);
    size_t kept = 0;
    size_t settled = 0; /* The units after these may be alternatives, which go with their union. */
    uint32_t doubt = UINT32_MAX; /* The depth of the uncertain application in hand. */
    for (size_t index = 0; index < trace_count(trace); index++) {
        TraceUnit unit = units[index];
        if (unit.depth > doubt) {
            continue;
        }
        units[kept] = unit;
        bool is_fault = unit.kind == UNIT_FAULT;
        bool is_certain = is_fault ? is_certain_fault(closed, &unit)
                                   : !is_uncertain_application(closed->watcher, &units[kept]);
        doubt = is_certain ? UINT32_MAX : unit.depth;
        kept += is_certain;
        if (!unit.is_alternative) {
            kept = is_certain ? kept : settled;
            settled = kept;
        }
    }
    trace->units.length = kept * sizeof(TraceUnit);
    trace->fault_count = trace->faults_kept;
}

/* The copy has padding after the text, so there is room for the ends of these tokens. */
static void close_scalar(Watcher *watcher) {
    const Frame *frame = top_frame(watcher);
    JsonValue *value = top_value(watcher);
    char *text = watcher->copy.bytes + frame->start;
    if (frame->is_name) {
        value->tag = name_tag(value->text, value->length);
    } else if (json_is(value, JSON_NUMBER)) {
        value->length = (uint32_t)watcher->cursor - frame->start;
        text[value->length] = '\0';
    } else if (!json_is(value, JSON_STRING | JSON_CONTAINER)) {
        value->length = (uint32_t)watcher->literal.length;
        memcpy(text, watcher->literal.bytes, value->length);
    } else if (json_is(value, JSON_STRING) && value->length == 0) {
        /* It was lost at its quote, and a message must not call it empty. */
        Text ellipsis = TEXT("\u2026");
        value->length = (uint32_t)ellipsis.length;
        memcpy(text + 1, ellipsis.bytes, ellipsis.length);
    }
}

/* False if memory ran out. */
static bool close_all(Closed *closed) {
    Watcher *watcher = closed->watcher;
    if (frame_count(watcher) == 0) {
        return true;
    }
    close_scalar(watcher);
    if (top_frame(watcher)->is_name || watcher->place == AT_COLON) {
        JsonValue *stand_in = BUFFER_PUSH(&watcher->values, JsonValue);
        if (!stand_in) {
            return false;
        }
        char *text = watcher->copy.bytes + watcher->seen;
        memcpy(text, "null", sizeof "null");
        *stand_in = (JsonValue){.tag = JSON_NULL, .length = sizeof "null" - 1, .text = text};
        closed->stand_in = stand_in;
    }
    for (size_t depth = 0; depth < frame_count(watcher); depth++) {
        uint32_t index = frame_at(watcher, depth)->value;
        if (json_is(value_at(watcher, index), JSON_CONTAINER)) {
            value_at(watcher, index)->container.span = (uint32_t)value_count(watcher) - index;
        }
    }
    return true;
}

static Status explain_form(const Closed *closed, FindingList *findings) {
    Watcher *watcher = closed->watcher;
    const Limits *limits = &watcher->options.limits;
    size_t told = findings_count(findings) + findings->omitted;
    Trace trace = trace_make(watcher->allocator);
    trace.most_units = watcher->seen + LEAST_BUDGETED_BYTES;
    watcher->evaluator.steps = limits_step_budget(limits, watcher->seen);
    watcher->evaluator.scope = NULL;
    Outcome outcome =
        evaluate_and_explain(&watcher->evaluator, watcher->schema, findings->root, &trace);
    if (outcome != OUTCOME_NO_MEMORY) {
        keep_certain_faults(closed, &trace);
        FormWriter writer = form_writer_make(watcher->allocator, limits->depth);
        writer.is_unfinished = frame_count(watcher) > 0;
        form_add_findings(&writer, &trace, FORM_VIOLATIONS, findings);
        form_writer_free(&writer);
    }
    buffer_free(&trace.units);
    if (told == findings_count(findings) + findings->omitted &&
        finding_begin(findings, LAYER_FORM, "schema", SEVERITY_HIGH,
                      value_at(watcher, value_count(watcher) - 1))) {
        buffer_append_string(&findings->message, "can no longer fit the schema from here on");
        finding_end(findings);
    }
    return outcome == OUTCOME_NO_MEMORY ? STATUS_NO_MEMORY : STATUS_OK;
}

Status watcher_explain(Watcher *watcher, FindingList *findings) {
    if (watcher->loss != LOSS_FORM && watcher->loss != LOSS_DUPLICATE) {
        return watcher->loss == LOSS_NO_MEMORY ? STATUS_NO_MEMORY : STATUS_OK;
    }
    Closed closed = {.watcher = watcher};
    if (!close_all(&closed)) {
        return STATUS_NO_MEMORY;
    }
    const JsonDocument *earlier_document = findings->document;
    const JsonValue *earlier_root = findings->root;
    JsonDocument document = {.root = value_at(watcher, 0), .copy = watcher->copy.bytes};
    findings->document = &document;
    findings->root = document.root;
    Status status = STATUS_OK;
    if (watcher->loss == LOSS_FORM) {
        status = explain_form(&closed, findings);
    } else {
        form_add_duplicate(findings, SEVERITY_HIGH, value_at(watcher, top_frame(watcher)->name),
                           NULL);
    }
    findings->document = earlier_document;
    findings->root = earlier_root;
    watcher->values.length -= closed.stand_in ? sizeof(JsonValue) : 0;
    return findings_failed(findings) ? STATUS_NO_MEMORY : status;
}
