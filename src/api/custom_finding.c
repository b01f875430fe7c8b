/* Joins a caller's own findings to a result. One that can't be joined fails the result instead. */
#include "api/arguments.h"
#include "api/handles.h"
#include "text/utf8.h"
#include "json/pointer.h"

static bool read_utf8(assay_text given, Text *text) {
    return api_read_text(given.bytes, given.length, text) &&
           utf8_valid_length(*text) == text->length;
}

static bool read_finding(CustomFinding *finding, const char *code, assay_text message,
                         assay_text location) {
    return code && *code && read_utf8((assay_text){code, strlen(code)}, &finding->code) &&
           read_utf8(message, &finding->message) &&
           read_utf8(location, &finding->instance_location) &&
           pointer_is_valid(finding->instance_location);
}

static assay_status join(assay_result *result, const CustomFinding *finding) {
    Result *core = &result->core;
    const Result *joined = checker_add_finding(result->owner->core, finding);
    if (joined) {
        core->findings = joined->findings;
        core->finding_count = joined->finding_count;
        core->findings_omitted = joined->findings_omitted;
        core->verdict = joined->verdict > core->verdict ? joined->verdict : core->verdict;
    }
    if (joined && api_result_publish_findings(result)) {
        return ASSAY_OK;
    }
    /* The lists may have moved or be incomplete, so nothing more is read from them. */
    core->findings_omitted += core->finding_count;
    core->finding_count = 0;
    return ASSAY_NO_MEMORY;
}

assay_status assay_result_add_finding(const assay_result *result, const char *code,
                                      assay_severity severity, assay_text message,
                                      assay_text instance_location) {
    static const Severity severities[] = {
        [ASSAY_SEVERITY_LOW] = SEVERITY_LOW,
        [ASSAY_SEVERITY_MEDIUM] = SEVERITY_MEDIUM,
        [ASSAY_SEVERITY_HIGH] = SEVERITY_HIGH,
    };
    if (!result) {
        return ASSAY_BAD_ARGUMENT;
    }
    assay_result *changed = &result->owner->result;
    assay_status status = ASSAY_BAD_ARGUMENT;
    CustomFinding finding;
    if (!result->owner->is_of_batch && severity >= ASSAY_SEVERITY_LOW &&
        severity <= ASSAY_SEVERITY_HIGH &&
        read_finding(&finding, code, message, instance_location)) {
        finding.severity = severities[severity];
        status = join(changed, &finding);
    }
    if (status != ASSAY_OK) {
        changed->core.verdict = VERDICT_FAIL;
    }
    return status;
}
