/* Puts the parts of messages before the gate. Whatever gives no verdict is refused. */
#include "proxy/inspector.h"

#include "report/feedback.h"
#include "report/result_json.h"
#include "json/canonical.h"
#include "json/writer.h"

typedef struct {
    Inspector *inspector;
    const Standard *standard;
    const Topic *topic;
    Ruling ruling;
} Hearing;

bool standard_compile(Standard *standard, Text schema, const ContractOptions *options) {
    standard->checker = NULL;
    if (contract_compile(&standard->contract, &system_allocator, schema, options) == STATUS_OK &&
        receipt_digest_contract(&standard->contract, &standard->digests)) {
        standard->checker = checker_create(&standard->contract);
    }
    return standard->checker != NULL;
}

void standard_free(Standard *standard) {
    checker_destroy(standard->checker);
    contract_free(&standard->contract);
}

bool inspector_open(Inspector *inspector, const Service *service, bool keeps_log) {
    Buffer empty = buffer_make(&system_allocator);
    *inspector =
        (Inspector){.service = service,
                    .findings = findings_make(&system_allocator, service_limits(service)->findings),
                    .signer = result_signer_make(&system_allocator),
                    .scratch = empty,
                    .feedback = empty,
                    .log = empty,
                    .keeps_log = keeps_log};
    bool is_compiled =
        standard_compile(&inspector->plain, TEXT("true"), &service->options.contract);
    const Policy *policy = &inspector->plain.contract.policy;
    inspector->filter =
        signal_filter_make(&system_allocator, policy->signals, policy->signal_count);
    inspector->scanner =
        injection_scanner_create(&system_allocator, cpu_features(), policy->allowed_hosts);
    return is_compiled && inspector->scanner;
}

void inspector_close(Inspector *inspector) {
    injection_scanner_destroy(inspector->scanner);
    signal_filter_free(&inspector->filter);
    standard_free(&inspector->plain);
    findings_free(&inspector->findings);
    result_signer_free(&inspector->signer);
    buffer_free(&inspector->scratch);
    buffer_free(&inspector->feedback);
    buffer_free(&inspector->log);
}

static void log_result(Inspector *inspector, const Standard *standard, const Topic *topic,
                       Result result) {
    if (!inspector->keeps_log) {
        return;
    }
    const Service *service = inspector->service;
    Record record = {.source = text_from_string(topic->kind), .position = FIRST_POSITION};
    const JsonValue *value = result.value ? result.value : topic->evidence;
    if (!result.has_sha256 && value) {
        Buffer scratch = buffer_make(&system_allocator);
        CanonicalNotes notes;
        result.has_sha256 = json_hash_canonical(value, cpu_features(), &scratch, &notes,
                                                result.sha256) == STATUS_OK;
        buffer_free(&scratch);
    }
    result.job = JOB_CHECK;
    result.record = &record;
    result.id = topic->id;
    result.tool = topic->tool;
    Signing signing = {service->options.private_key_path ? &service->key.signer : NULL,
                       &standard->contract, &standard->digests};
    const Result *final = &result;
    inspector->log.failed |= result_sign(&inspector->signer, &signing, &final) != STATUS_OK;
    report_result_json(&inspector->log, final, &(ReportOptions){0});
    buffer_append_byte(&inspector->log, '\n');
}

static void take_result(void *context, const Result *result) {
    Hearing *hearing = context;
    if (result->verdict == VERDICT_FAIL) {
        buffer_clear(&hearing->inspector->feedback);
        /* The proxy asks for approval itself, once the model has mended the call. */
        Result faults = *result;
        faults.needs_approval = false;
        report_feedback(&hearing->inspector->feedback, &faults);
    } else {
        hearing->ruling = result->needs_approval ? RULING_ASK : RULING_ALLOW;
    }
    if (result->job == JOB_CHECK || result->verdict == VERDICT_FAIL) {
        log_result(hearing->inspector, hearing->standard, hearing->topic, *result);
    }
}

/* The gate gets an envelope of the proxy's own making, in `scratch`, so that no other member of a
 * message can change how it is read. */
static Ruling hear(Inspector *inspector, Standard *tools, const Topic *topic, Job job) {
    Hearing hearing = {inspector, tools, topic, RULING_REFUSE};
    Record record = {
        .text = buffer_text(&inspector->scratch),
        .position = FIRST_POSITION,
        .reading = {.envelope = ENVELOPE_AUTO, .tool = topic->tool, .is_single = true}};
    if (inspector->scratch.failed ||
        checker_run(tools->checker, job, &record, (ResultSink){take_result, &hearing}) !=
            STATUS_OK) {
        inspector_refuse(inspector, topic, "limit_exceeded", TEXT("out of memory"));
        return RULING_REFUSE;
    }
    return hearing.ruling;
}

Ruling inspect_call(Inspector *inspector, Standard *tools, const Topic *topic, Text arguments) {
    Buffer *call = &inspector->scratch;
    buffer_clear(call);
    buffer_append_string(call,
                         "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"tools/call\",\"params\":{");
    json_write_text_member(call, "name", topic->tool);
    buffer_format(call, ",\"arguments\":%.*s}}", TEXT_ARGUMENTS(arguments));
    return hear(inspector, tools, topic, JOB_CHECK);
}

/* The emptiness signals are left out, since a tool that finds nothing has done no wrong. */
bool inspect_output(Inspector *inspector, Standard *tools, const Topic *topic, Text content) {
    buffer_clear(&inspector->scratch);
    buffer_format(&inspector->scratch, "{\"content\":[],\"structuredContent\":%.*s}",
                  TEXT_ARGUMENTS(content));
    return hear(inspector, tools, topic, JOB_VALIDATE) == RULING_ALLOW;
}

static void log_findings(Inspector *inspector, const Topic *topic, const JsonValue *value) {
    const FindingList *findings = &inspector->findings;
    Result result = {.verdict = findings->worst == SEVERITY_MEDIUM ? VERDICT_REVIEW : VERDICT_PASS,
                     .findings = findings_items(findings),
                     .finding_count = findings_count(findings),
                     .findings_omitted = findings->omitted};
    if (findings->worst == SEVERITY_HIGH) {
        result.verdict = VERDICT_FAIL;
    }
    result.value = value;
    log_result(inspector, &inspector->plain, topic, result);
}

/* The feedback has only codes: a finding's message and place would quote what is withheld. */
static void name_shapes(Inspector *inspector) {
    const FindingList *findings = &inspector->findings;
    Buffer *feedback = &inspector->feedback;
    buffer_clear(feedback);
    buffer_append_string(feedback, "it has a shape that is known from prompt injection:");
    for (size_t index = 0; index < findings_count(findings); index++) {
        const Finding *finding = &findings_items(findings)[index];
        if (finding->severity == SEVERITY_HIGH &&
            text_find(buffer_text(feedback), text_from_string(finding->code)) == TEXT_NOT_FOUND) {
            buffer_format(feedback, " %s", finding->code);
        }
    }
}

bool inspect_text(Inspector *inspector, const Topic *topic, const JsonValue *value) {
    FindingList *findings = &inspector->findings;
    findings_clear(findings);
    findings->document = topic->document;
    findings->root = value;
    signal_filter_begin(&inspector->filter, value);
    if (injection_check(inspector->scanner, value, &inspector->filter, findings) != STATUS_OK ||
        signal_filter_failed(&inspector->filter) || findings_failed(findings)) {
        inspector_refuse(inspector, topic, "limit_exceeded", TEXT("out of memory"));
        return false;
    }
    findings_close_holes(findings);
    log_findings(inspector, topic, value);
    if (findings->worst == SEVERITY_HIGH) {
        name_shapes(inspector);
    }
    return findings->worst != SEVERITY_HIGH;
}

static void log_note(Inspector *inspector, const Topic *topic, const char *code, Severity severity,
                     Text message) {
    FindingList *findings = &inspector->findings;
    findings_clear(findings);
    if (finding_begin(findings, LAYER_REPLY, code, severity, NULL)) {
        buffer_append(&findings->message, message);
        finding_end(findings);
    }
    inspector->log.failed |= findings_failed(findings);
    log_findings(inspector, topic, NULL);
}

void inspector_refuse(Inspector *inspector, const Topic *topic, const char *code, Text reason) {
    buffer_clear(&inspector->feedback);
    buffer_append(&inspector->feedback, reason);
    log_note(inspector, topic, code, SEVERITY_HIGH, reason);
}

void inspector_approve(Inspector *inspector, const Topic *topic) {
    log_note(inspector, topic, "approved", SEVERITY_LOW, TEXT("the user approved the call"));
}
