/* The version, and the names of the public enumerators, which are the core's own. */
#include "assay.h"
#include "base/compiler.h"
#include "gate/result.h"

static const char unknown[] = "unknown";

const char *assay_version(void) {
    return ASSAY_VERSION;
}

const char *assay_status_name(assay_status status) {
    static const char *const names[] = {"ok", "invalid", "limit", "no_memory", "bad_argument"};
    return (size_t)status < COUNT_OF(names) ? names[status] : unknown;
}

/* The core counts verdicts from the best, and the public enumeration from the worst. */
const char *assay_verdict_name(assay_verdict verdict) {
    return (size_t)verdict <= ASSAY_VERDICT_PASS
               ? verdict_name((Verdict)(ASSAY_VERDICT_PASS - verdict))
               : unknown;
}

const char *assay_reply_name(assay_reply reply) {
    return (size_t)reply <= REPLY_LIMIT_EXCEEDED ? reply_status_name((ReplyStatus)reply) : unknown;
}

/* A result record has null where the content was not judged. */
const char *assay_content_name(assay_content content) {
    if (content == ASSAY_CONTENT_UNJUDGED) {
        return "UNJUDGED";
    }
    return (size_t)content <= CONTENT_EMPTY ? content_verdict_name((ContentVerdict)content)
                                            : unknown;
}

const char *assay_layer_name(assay_layer layer) {
    return (size_t)layer <= LAYER_CUSTOM ? layer_name((Layer)layer) : unknown;
}

const char *assay_severity_name(assay_severity severity) {
    bool is_known = severity >= ASSAY_SEVERITY_LOW && severity <= ASSAY_SEVERITY_HIGH;
    return is_known ? severity_name((Severity)severity) : unknown;
}
