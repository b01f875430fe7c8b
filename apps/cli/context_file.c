/* Reads the context that all records share. It may be in gzip or UTF-16, as an input may. */
#include "cli/context_file.h"

#include "cli/console.h"
#include "cli/output/output_target.h"
#include "host/decoding/decoding.h"

/* Returns NULL, or the problem. */
static const char *read_whole(const char *path, Buffer *text, size_t most_bytes) {
    const char *problem = "out of memory";
    Source *file = source_open_file(path, &problem);
    Source *source = file ? decoding_open(file) : NULL;
    problem = source ? source_drain(source, text, most_bytes) : problem;
    if (!problem && text->length > most_bytes) {
        return WITH_OPTION(SURFACE_COMMAND, "it is larger than the limit", OPTION_MAX_RECORD_BYTES);
    }
    return problem;
}

bool context_file_read(Settings *settings) {
    const char *path = settings->context_path;
    if (!path) {
        return true;
    }
    const char *problem =
        read_whole(path, &settings->context, settings_limits(settings)->record_bytes);
    if (problem) {
        complain("can't read the context %s: %s", path, problem);
        return false;
    }
    const Text mark = TEXT("\xEF\xBB\xBF");
    Text text = buffer_text(&settings->context);
    settings->reading.context = text_from(text, text_starts_with(text, mark) ? mark.length : 0);
    settings->reading.is_context_lasting = true;
    return output_targets_spare(settings, path, "the context");
}

bool context_is_given(const Settings *settings, const Contract *contract) {
    bool is_missing = contract->grounded_count > 0 && !reading_has_context(&settings->reading);
    if (is_missing) {
        complain("%s", WITH_OPTION(SURFACE_COMMAND, NO_CONTEXT, OPTION_CONTEXT));
    }
    return !is_missing;
}
