/* Compares two contracts. Nothing is proved yet, so every direction is unknown. */
#include "diff/diff.h"

const char *diff_verdict_name(DiffVerdict verdict) {
    static const char *const names[] = {"compatible", "unknown", "breaking"};
    return names[verdict];
}

Status diff_contracts(const Contract *old_contract, const Contract *new_contract,
                      const DiffOptions *options, Buffer *out, DiffVerdicts *verdicts) {
    (void)old_contract, (void)new_contract, (void)options;
    const char *direction = "{\"verdict\":\"unknown\",\"witnesses\":[],\"unknown\":[]}";
    buffer_format(out, "{\"backward\":%s,\"forward\":%s}", direction, direction);
    *verdicts = (DiffVerdicts){DIFF_UNKNOWN, DIFF_UNKNOWN};
    return out->failed ? STATUS_NO_MEMORY : STATUS_OK;
}
