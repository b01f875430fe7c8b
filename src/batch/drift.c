/* Sorts the runs of an item into groups. */
#include "batch/drift.h"

#include "batch/drift_changes.h"

Drift drift_make(const Contract *contract) {
    const Allocator *allocator = &contract->allocator;
    const Limits *limits = &contract->options.schema.limits;
    return (Drift){
        .runs = buffer_make(allocator),
        .changes = buffer_make(allocator),
        .most_changes = limits->findings,
        .values = buffer_make(allocator),
        .arena = arena_make(allocator),
        .reader = json_reader_make(allocator, cpu_features(), limits->depth + 1),
    };
}

void drift_free(Drift *drift) {
    buffer_free(&drift->runs);
    buffer_free(&drift->changes);
    buffer_free(&drift->values);
    arena_free(&drift->arena);
    json_reader_free(&drift->reader);
}

void drift_begin(Drift *drift) {
    buffer_clear(&drift->runs);
    buffer_clear(&drift->changes);
    buffer_clear(&drift->values);
    arena_reset(&drift->arena);
    drift->consistency = CONSISTENCY_NOT_COMPARABLE;
    drift->first_group = drift->last_group = NULL;
    drift->group_count = drift->grouped_count = drift->changes_omitted = 0;
    drift->groups = (Table){0};
}

static Text fingerprint_text(const uint8_t fingerprint[SHA256_BYTES]) {
    return (Text){(const char *)fingerprint, SHA256_BYTES};
}

static DriftGroup *open_group(Drift *drift, const Sample *sample, size_t run) {
    DriftGroup *group = ARENA_NEW(&drift->arena, DriftGroup);
    if (!group) {
        return NULL;
    }
    memcpy(group->sha256, sample->sha256, SHA256_BYTES);
    memcpy(group->fingerprint, sample->fingerprint, SHA256_BYTES);
    void **slot =
        table_slot(&drift->groups, &drift->arena, NULL, fingerprint_text(group->fingerprint));
    if (!slot) {
        return NULL;
    }
    *slot = group;
    group->number = drift->group_count++;
    group->tool = sample->tool.bytes ? arena_copy_text(&drift->arena, sample->tool) : NO_TEXT;
    group->first_run = group->last_run = run;
    *(drift->last_group ? &drift->last_group->next : &drift->first_group) = group;
    drift->last_group = group;
    buffer_append_byte(&drift->values, group->number == 0 ? '[' : ',');
    buffer_append(&drift->values, sample->value);
    return group;
}

void drift_add(Drift *drift, const Sample *sample) {
    size_t number = BUFFER_COUNT(&drift->runs, DriftRun);
    DriftRun *run = BUFFER_PUSH(&drift->runs, DriftRun);
    if (!run) {
        return;
    }
    *run = (DriftRun){NULL, DRIFT_NO_RUN};
    if (sample->value.length == 0) {
        return;
    }
    DriftGroup *group = table_get(&drift->groups, NULL, fingerprint_text(sample->fingerprint));
    if (group) {
        BUFFER_ITEMS(&drift->runs, DriftRun)[group->last_run].next_run_of_group = number;
        group->last_run = number;
    }
    run->group = group ? group : open_group(drift, sample, number);
    drift->grouped_count++;
}

Status drift_finish(Drift *drift, DriftFields *fields) {
    buffer_append_byte(&drift->values, ']');
    if (drift->runs.failed || drift->values.failed || drift->arena.failed) {
        return STATUS_NO_MEMORY;
    }
    if (drift->group_count < 2) {
        drift->consistency =
            drift->grouped_count < 2 ? CONSISTENCY_NOT_COMPARABLE : CONSISTENCY_STABLE;
        return STATUS_OK;
    }
    drift->consistency = CONSISTENCY_DRIFT;
    JsonDocument document;
    JsonError error;
    Status status = json_read(&drift->reader, buffer_text(&drift->values), &document, &error);
    return status == STATUS_OK ? drift_find_changes(drift, document.root, fields) : status;
}
