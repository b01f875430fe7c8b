/* Builds one row at a time, and decides whether to keep it. */
#include "report/row_sample.h"

#include "json/writer.h"

enum {
    FIRST_ROWS = 1000,
    FIRST_BYTES = ROW_SAMPLE_BYTES / 2,
    ENOUGH_EXAMPLES = 10,
};

RowSample row_sample_make(const Allocator *allocator) {
    Buffer empty = buffer_make(allocator);
    return (RowSample){.rows = empty, .row = empty, .slots = empty};
}

void row_sample_free(RowSample *sample) {
    buffer_free(&sample->rows);
    buffer_free(&sample->row);
    buffer_free(&sample->slots);
}

static void add_kind(RowSample *sample, uint64_t kind) {
    size_t *slot = BUFFER_PUSH(&sample->slots, size_t);
    if (slot) {
        *slot = (size_t)(kind % ROW_SAMPLE_SLOTS);
    }
}

static void add_to_row(RowSample *sample, const Excerpt *excerpt, size_t run) {
    if (sample->row.length > ROW_SAMPLE_BYTES) {
        return; /* It is too large to be kept already. */
    }
    json_write_comma(&sample->row);
    buffer_format(&sample->row, "{\"run\":%zu,\"result\":%.*s}", run,
                  TEXT_ARGUMENTS(excerpt->json));
    for (size_t index = 0; index < excerpt->head.kind_count; index++) {
        add_kind(sample, hash_mix(excerpt->head.kinds[index], run));
    }
}

static bool is_wanted(const RowSample *sample) {
    if (sample->kept < FIRST_ROWS && sample->rows.length < FIRST_BYTES) {
        return true;
    }
    for (size_t index = 0; index < BUFFER_COUNT(&sample->slots, size_t); index++) {
        if (sample->examples[BUFFER_ITEMS(&sample->slots, size_t)[index]] < ENOUGH_EXAMPLES) {
            return true;
        }
    }
    return false;
}

static void keep_row(RowSample *sample) {
    json_write_comma(&sample->rows);
    buffer_format(&sample->rows, "\n[%.*s]", TEXT_ARGUMENTS(buffer_text(&sample->row)));
    sample->kept++;
    for (size_t index = 0; index < BUFFER_COUNT(&sample->slots, size_t); index++) {
        uint8_t *examples = &sample->examples[BUFFER_ITEMS(&sample->slots, size_t)[index]];
        if (*examples < ENOUGH_EXAMPLES) {
            ++*examples;
        }
    }
}

static void end_row(RowSample *sample) {
    size_t size = sample->row.length + TEXT(",\n[]").length;
    if (sample->rows.length + size <= ROW_SAMPLE_BYTES && is_wanted(sample)) {
        keep_row(sample);
    }
    sample->offered++;
    sample->rows.failed |= sample->row.failed || sample->slots.failed;
    buffer_clear(&sample->row);
    buffer_clear(&sample->slots);
}

void row_sample_add_results(RowSample *sample, Text excerpts) {
    while (excerpts.length > 0) {
        Excerpt excerpt = excerpt_unpack(excerpts);
        add_to_row(sample, &excerpt, 0);
        end_row(sample);
        excerpts = text_from(excerpts, excerpt.head.size);
    }
}

Status row_sample_add_item(RowSample *sample, Comparison *comparison) {
    if (comparison->item.worst == VERDICT_PASS) {
        return STATUS_OK;
    }
    bool has_named_runs = comparison->matching.has_named_runs;
    uint64_t verdicts = 1;
    for (const ItemRun *run = comparison->item.runs; run; run = run->next) {
        Text bytes;
        Status status = comparison_run_excerpt(comparison, run, &bytes);
        if (status != STATUS_OK) {
            return status;
        }
        Excerpt excerpt = excerpt_unpack(bytes);
        if (has_named_runs) {
            add_to_row(sample, &excerpt, run->run);
            verdicts = hash_mix(verdicts, excerpt.head.verdict);
        } else if (excerpt.head.verdict != VERDICT_PASS) {
            row_sample_add_results(sample, bytes);
        }
    }
    if (has_named_runs) {
        add_kind(sample, verdicts); /* So that items fixed and items broken have examples too. */
        end_row(sample);
    }
    return sample->rows.failed ? STATUS_NO_MEMORY : STATUS_OK;
}
