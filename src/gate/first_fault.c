/* Puts the first fault of a trace into words. */
#include "gate/first_fault.h"

#include "finding/form.h"
#include "json/pointer.h"

static Status describe(const Trace *trace, const JsonDocument *document, const JsonValue **place,
                       Buffer *message) {
    FormWriter writer = form_writer_make(message->allocator, DEFAULT_LIMITS.depth);
    FindingList findings = findings_make(message->allocator, 1);
    findings.document = document;
    findings.root = document->root;
    form_add_findings(&writer, trace, FORM_VIOLATIONS, &findings);
    bool is_told = findings_count(&findings) > 0;
    if (is_told) {
        const JsonValue *found =
            pointer_follow(document->root, findings_items(&findings)->instance_location);
        *place = found ? found : document->root;
        buffer_append(message, findings_items(&findings)->message);
    }
    findings_free(&findings);
    form_writer_free(&writer);
    return is_told && !message->failed ? STATUS_INVALID : STATUS_NO_MEMORY;
}

Status first_fault(const SchemaNode *schema, const JsonDocument *document, const JsonValue **place,
                   Buffer *message) {
    Evaluator evaluator = evaluator_make(message->allocator, &DEFAULT_LIMITS);
    evaluator.steps = INT64_MAX;
    Trace trace = trace_make(message->allocator);
    trace.most_faults = 1;
    Outcome outcome = evaluate(&evaluator, schema, document->root);
    if (outcome == OUTCOME_INVALID) {
        outcome = evaluate_and_explain(&evaluator, schema, document->root, &trace);
    }
    Status status = outcome == OUTCOME_VALID ? STATUS_OK : STATUS_NO_MEMORY;
    if (outcome == OUTCOME_INVALID) {
        status = describe(&trace, document, place, message);
    }
    buffer_free(&trace.units);
    evaluator_free(&evaluator);
    return status;
}
