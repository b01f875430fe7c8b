/* Tries each member of the first record, level by level, as the pointer for all that were kept. A
 * trial is a whole check, so a reply within a string or an envelope is found as it would be read.
 * Of pointers that do equally well the first stands, which is the shallowest. */
#include "batch/at_hint.h"

#include "json/pointer.h"

enum {
    MOST_RECORD_BYTES = 256 << 10,
    MOST_LEVELS = 4,
    MOST_TRIALS = 200
};

typedef struct {
    const AtHint *hint;
    Checker *checker;
    Job job;
    Reading reading;
    Buffer path;
    size_t trials;
    Buffer best;
    size_t best_fits;
} Search;

AtHint at_hint_make(const Allocator *allocator) {
    return (AtHint){.texts = buffer_make(allocator)};
}

void at_hint_free(AtHint *hint) {
    buffer_free(&hint->texts);
}

static Text text_at(const AtHint *hint, size_t index) {
    return text_slice(buffer_text(&hint->texts), index > 0 ? hint->ends[index - 1] : 0,
                      hint->ends[index]);
}

/* `code` is NULL for a record that did not fail. */
static void add_record(AtHint *hint, Text text, const char *code) {
    if (hint->is_broken || hint->count == AT_HINT_RECORDS) {
        return;
    }
    hint->is_broken =
        !code || text.length > MOST_RECORD_BYTES || (hint->code && strcmp(hint->code, code) != 0);
    if (!hint->is_broken) {
        buffer_append(&hint->texts, text);
        hint->ends[hint->count++] = hint->texts.length;
        hint->code = code;
    }
}

/* A host's own finding is left aside, since its code does not outlast the result. */
static const char *first_fault_code(const Result *result) {
    for (size_t index = 0; index < result->finding_count; index++) {
        const Finding *finding = &result->findings[index];
        if (finding->severity == SEVERITY_HIGH && finding->layer != LAYER_CUSTOM) {
            return finding->code;
        }
    }
    return NULL;
}

/* A part of a reply that was cut off or refused may well fit, but a pointer to it would only hide
 * the reason why it stopped. */
void at_hint_note(AtHint *hint, const Result *result) {
    if (result->index == 0 && !hint->is_broken) {
        bool has_stopped = result->reply == REPLY_TRUNCATED || result->reply == REPLY_REFUSED;
        add_record(hint, result->record->text, has_stopped ? NULL : first_fault_code(result));
    }
}

/* A record that is unlike those of `next` is unlike the earlier ones too, or else they were. */
void at_hint_merge(AtHint *hint, AtHint *next) {
    for (size_t index = 0; index < next->count; index++) {
        add_record(hint, text_at(next, index), next->code);
    }
    if (next->is_broken) {
        add_record(hint, NO_TEXT, NULL);
    }
    buffer_clear(&next->texts);
    *next = (AtHint){.texts = next->texts};
}

static void note_failure(void *has_failed, const Result *result) {
    *(bool *)has_failed |= result->verdict == VERDICT_FAIL;
}

static void try_path(Search *search) {
    Record record = {.position = FIRST_POSITION, .reading = search->reading};
    record.reading.at = buffer_text(&search->path);
    size_t fits = 0;
    for (size_t index = 0; index < search->hint->count; index++) {
        bool has_failed = false;
        record.text = text_at(search->hint, index);
        Status status = checker_run(search->checker, search->job, &record,
                                    (ResultSink){note_failure, &has_failed});
        search->best.failed |= status == STATUS_NO_MEMORY;
        fits += status == STATUS_OK && !has_failed;
    }
    search->trials++;
    if (fits > search->best_fits) {
        search->best_fits = fits;
        search->best.length = 0;
        buffer_append(&search->best, record.reading.at);
    }
}

/* Tries what lies `levels` below the value. Of an array that is the last item, as in a chat. */
static void try_below(Search *search, const JsonValue *value, size_t levels) {
    size_t length = search->path.length;
    if (search->trials == MOST_TRIALS || search->path.failed) {
        return;
    }
    if (levels == 0) {
        try_path(search);
    } else if (json_is(value, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, value) {
            pointer_append_name(&search->path, json_text(name));
            try_below(search, json_value_of(name), levels - 1);
            search->path.length = length;
        }
    } else if (json_is(value, JSON_ARRAY) && value->length > 0) {
        buffer_append_string(&search->path, length == 0 ? "/*" : "/-1");
        try_below(search, json_item(value, value->length - 1), levels - 1);
        search->path.length = length;
    }
}

static void search_first_record(Search *search, const Contract *contract) {
    const SchemaOptions *options = &contract->options.schema;
    JsonReader reader = json_reader_within(&contract->allocator, options->cpu, &options->limits);
    JsonDocument document;
    JsonError error;
    Status status = json_read(&reader, text_at(search->hint, 0), &document, &error);
    search->best.failed |= status == STATUS_NO_MEMORY;
    if (status == STATUS_OK) {
        for (size_t levels = 1; levels <= MOST_LEVELS; levels++) {
            try_below(search, document.root, levels);
        }
    }
    json_reader_free(&reader);
}

bool at_hint_find(const AtHint *hint, const Contract *contract, Job job, Reading reading,
                  Buffer *pointer) {
    pointer->failed |= hint->texts.failed;
    if (hint->count == 0 || hint->is_broken || pointer->failed || job == JOB_SCAN) {
        return false;
    }
    reading.skips_missing = false;
    Search search = {.hint = hint,
                     .checker = checker_create(contract),
                     .job = job,
                     .reading = reading,
                     .path = buffer_make(&contract->allocator),
                     .best = buffer_make(&contract->allocator)};
    if (search.checker) {
        search_first_record(&search, contract);
    }
    pointer->failed |= !search.checker || search.path.failed || search.best.failed;
    bool is_found = search.best_fits * 2 >= hint->count && !pointer->failed;
    if (is_found) {
        buffer_append(pointer, buffer_text(&search.best));
    }
    checker_destroy(search.checker);
    buffer_free(&search.path);
    buffer_free(&search.best);
    return is_found;
}
