/* The public result. The core's enumerators are mapped, so that they stay free to change. */
#include "api/digest.h"
#include "api/handles.h"
#include "batch/tally.h"
#include "report/feedback.h"
#include "report/output_format.h"
#include "report/result_json.h"
#include "json/writer.h"

#include <limits.h>

static const assay_verdict verdicts[] = {
    [VERDICT_PASS] = ASSAY_VERDICT_PASS,
    [VERDICT_REVIEW] = ASSAY_VERDICT_REVIEW,
    [VERDICT_FAIL] = ASSAY_VERDICT_FAIL,
};

static const assay_reply replies[] = {
    [REPLY_OK] = ASSAY_REPLY_OK,           [REPLY_TRUNCATED] = ASSAY_REPLY_TRUNCATED,
    [REPLY_REFUSED] = ASSAY_REPLY_REFUSED, [REPLY_PROVIDER_ERROR] = ASSAY_REPLY_PROVIDER_ERROR,
    [REPLY_NO_JSON] = ASSAY_REPLY_NO_JSON, [REPLY_AMBIGUOUS] = ASSAY_REPLY_AMBIGUOUS,
    [REPLY_SYNTAX] = ASSAY_REPLY_SYNTAX,   [REPLY_LIMIT_EXCEEDED] = ASSAY_REPLY_LIMIT_EXCEEDED,
};

static const assay_content contents[] = {
    [CONTENT_UNJUDGED] = ASSAY_CONTENT_UNJUDGED,
    [CONTENT_PRESENT] = ASSAY_CONTENT_PRESENT,
    [CONTENT_THIN] = ASSAY_CONTENT_THIN,
    [CONTENT_EMPTY] = ASSAY_CONTENT_EMPTY,
};

static const assay_layer layers[] = {
    [LAYER_REPLY] = ASSAY_LAYER_REPLY,           [LAYER_FORM] = ASSAY_LAYER_FORM,
    [LAYER_CONTENT] = ASSAY_LAYER_CONTENT,       [LAYER_INJECTION] = ASSAY_LAYER_INJECTION,
    [LAYER_PERMISSION] = ASSAY_LAYER_PERMISSION, [LAYER_GROUNDING] = ASSAY_LAYER_GROUNDING,
    [LAYER_RULES] = ASSAY_LAYER_RULES,           [LAYER_CUSTOM] = ASSAY_LAYER_CUSTOM,
};

static const assay_severity severities[] = {
    [SEVERITY_LOW] = ASSAY_SEVERITY_LOW,
    [SEVERITY_MEDIUM] = ASSAY_SEVERITY_MEDIUM,
    [SEVERITY_HIGH] = ASSAY_SEVERITY_HIGH,
};

static assay_text public_text(Text text) {
    return (assay_text){text.bytes, text.length};
}

static assay_finding public_finding(const Finding *finding) {
    return (assay_finding){
        .layer = layers[finding->layer],
        .severity = severities[finding->severity],
        .code = finding->code,
        .message = public_text(finding->message),
        .instance_location = public_text(finding->instance_location),
        .keyword_location = public_text(finding->keyword_location),
        .params = public_text(finding->params),
        .line = finding->position.line,
        .column = finding->position.column,
    };
}

bool api_result_publish_findings(assay_result *result) {
    Buffer *findings = &result->owner->findings;
    buffer_clear(findings);
    for (size_t index = 0; index < result->core.finding_count; index++) {
        assay_finding *finding = BUFFER_PUSH(findings, assay_finding);
        if (!finding) {
            return false;
        }
        *finding = public_finding(&result->core.findings[index]);
    }
    return true;
}

bool api_result_publish(assay_result *result) {
    Arena *names = &result->owner->names;
    arena_reset(names);
    Text *texts[] = {&result->core.tool, &result->core.call_id};
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        *texts[index] = texts[index]->bytes ? arena_copy_text(names, *texts[index]) : NO_TEXT;
    }
    if (result->core.has_sha256) {
        api_spell_digest(result->core.sha256, result->sha256);
    }
    return !names->failed && api_result_publish_findings(result);
}

assay_verdict assay_result_verdict(const assay_result *result) {
    return result ? verdicts[result->core.verdict] : ASSAY_VERDICT_FAIL;
}

bool assay_result_needs_approval(const assay_result *result) {
    return result && result->core.needs_approval;
}

unsigned assay_result_rank(const assay_result *result) {
    return result ? result_rank(&result->core) : UINT_MAX;
}

assay_reply assay_result_reply(const assay_result *result) {
    return result ? replies[result->core.reply] : ASSAY_REPLY_NO_JSON;
}

bool assay_result_valid(const assay_result *result) {
    return result && result->core.validity == VALIDITY_VALID;
}

assay_content assay_result_content(const assay_result *result) {
    return result ? contents[result->core.content] : ASSAY_CONTENT_UNJUDGED;
}

assay_text assay_result_tool(const assay_result *result) {
    return public_text(result ? result->core.tool : NO_TEXT);
}

assay_text assay_result_call_id(const assay_result *result) {
    return public_text(result ? result->core.call_id : NO_TEXT);
}

const char *assay_result_sha256(const assay_result *result) {
    return result && result->core.has_sha256 ? result->sha256 : NULL;
}

size_t assay_result_finding_count(const assay_result *result) {
    return result ? result->core.finding_count : 0;
}

size_t assay_result_findings_omitted(const assay_result *result) {
    return result ? result->core.findings_omitted : 0;
}

const assay_finding *assay_result_finding(const assay_result *result, size_t index) {
    if (index >= assay_result_finding_count(result)) {
        return NULL;
    }
    return BUFFER_ITEMS(&result->owner->findings, assay_finding) + index;
}

static bool begin_text(const assay_result *result, assay_text *json) {
    if (json) {
        *json = public_text(NO_TEXT);
    }
    return result && json;
}

assay_status api_lend_text(Buffer *written, assay_text *json) {
    const char *string = buffer_string(written);
    if (written->failed) {
        return ASSAY_NO_MEMORY;
    }
    *json = (assay_text){string, written->length};
    return ASSAY_OK;
}

assay_status assay_result_value_json(const assay_result *result, assay_text *json) {
    if (!begin_text(result, json)) {
        return ASSAY_BAD_ARGUMENT;
    }
    if (!result->core.value) {
        return ASSAY_OK;
    }
    Buffer *out = &result->owner->value_json;
    buffer_clear(out);
    json_write_value(out, result->core.value);
    return api_lend_text(out, json);
}

assay_status assay_result_json(const assay_result *result, assay_text *json) {
    if (!begin_text(result, json)) {
        return ASSAY_BAD_ARGUMENT;
    }
    Buffer *out = &result->owner->record_json;
    buffer_clear(out);
    report_result_json(out, &result->core, &(ReportOptions){0});
    return api_lend_text(out, json);
}

assay_status assay_result_output(const assay_result *result, assay_output format,
                                 assay_text *json) {
    static const OutputFormat formats[] = {
        [ASSAY_OUTPUT_FLAG] = OUTPUT_FLAG,
        [ASSAY_OUTPUT_BASIC] = OUTPUT_BASIC,
        [ASSAY_OUTPUT_DETAILED] = OUTPUT_DETAILED,
        [ASSAY_OUTPUT_VERBOSE] = OUTPUT_VERBOSE,
    };
    if (!begin_text(result, json) || (size_t)format >= COUNT_OF(formats)) {
        return ASSAY_BAD_ARGUMENT;
    }
    Buffer *out = &result->owner->output;
    buffer_clear(out);
    report_output_format(out, result->owner->core, &result->core, formats[format]);
    return api_lend_text(out, json);
}

assay_status assay_result_feedback(const assay_result *result, assay_text *feedback) {
    if (!begin_text(result, feedback)) {
        return ASSAY_BAD_ARGUMENT;
    }
    Buffer *out = &result->owner->feedback;
    buffer_clear(out);
    report_feedback(out, &result->core);
    return api_lend_text(out, feedback);
}
