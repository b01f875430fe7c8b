/* The version, and the names of the public enumerators. */
#include "assay.h"
#include "base/compiler.h"

#define NAME_IN(names, number) name_in(names, COUNT_OF(names), (size_t)(number))

static const char *name_in(const char *const *names, size_t count, size_t number) {
    return number < count && names[number] ? names[number] : "unknown";
}

const char *assay_version(void) {
    return ASSAY_VERSION;
}

const char *assay_status_name(assay_status status) {
    static const char *const names[] = {"ok", "invalid", "limit", "no_memory", "bad_argument"};
    return NAME_IN(names, status);
}

const char *assay_verdict_name(assay_verdict verdict) {
    static const char *const names[] = {"fail", "review", "pass"};
    return NAME_IN(names, verdict);
}

const char *assay_reply_name(assay_reply reply) {
    static const char *const names[] = {"ok",      "truncated", "refused", "provider_error",
                                        "no_json", "ambiguous", "syntax",  "limit_exceeded"};
    return NAME_IN(names, reply);
}

const char *assay_content_name(assay_content content) {
    static const char *const names[] = {"UNJUDGED", "CONTENT_PRESENT", "THIN_CONTENT",
                                        "VALID_BUT_EMPTY"};
    return NAME_IN(names, content);
}

const char *assay_layer_name(assay_layer layer) {
    static const char *const names[] = {"reply", "form", "content", "injection", "permission"};
    return NAME_IN(names, layer);
}

const char *assay_severity_name(assay_severity severity) {
    static const char *const names[] = {NULL, "low", "medium", "high"};
    return NAME_IN(names, severity);
}
