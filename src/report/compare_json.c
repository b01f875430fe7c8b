/* Writes an item's comparison, and the summary of a batch of them, as JSON. */
#include "report/compare.h"

#include "report/result_json.h"
#include "report/runs.h"
#include "json/writer.h"

enum {
    MOST_FIELDS_LISTED = 100
};

static void write_digest(Buffer *out, const char *name, const uint8_t *digest) {
    json_write_name(out, name);
    if (digest) {
        buffer_append_byte(out, '"');
        buffer_append_hex(out, digest, SHA256_BYTES);
        buffer_append_byte(out, '"');
    } else {
        buffer_append(out, TEXT("null"));
    }
}

static void write_contract(Buffer *out, const ContractHash *contract) {
    write_digest(out, "schema_sha256", contract->is_known ? contract->sha256 : NULL);
}

static void open_element(Buffer *out) {
    json_write_comma(out);
    buffer_append_byte(out, '{');
}

static void write_group(Buffer *out, const Drift *drift, const DriftGroup *group) {
    open_element(out);
    write_digest(out, "sha256", group->sha256);
    if (group->tool.bytes) {
        json_write_name(out, "tool");
        json_write_string(out, group->tool);
    }
    buffer_append(out, TEXT(",\"runs\":["));
    for (size_t run = group->first_run; run != DRIFT_NO_RUN;
         run = drift_run(drift, run)->next_run_of_group) {
        json_write_comma(out);
        buffer_append_unsigned(out, run);
    }
    buffer_append(out, TEXT("]}"));
}

static void write_change(Buffer *out, const Drift *drift, const DriftChange *change) {
    open_element(out);
    json_write_name(out, "instance_location");
    json_write_string(out, change->instance_location);
    buffer_append(out, TEXT(",\"values\":["));
    for (size_t group = 0; group < drift->group_count; group++) {
        open_element(out);
        json_write_count_member(out, "group", group);
        if (change->values[group]) {
            json_write_name(out, "value");
            json_write_value(out, change->values[group]);
        }
        buffer_append_byte(out, '}');
    }
    buffer_append(out, TEXT("]}"));
}

static void open_item(Buffer *out, const CompareItem *item, Consistency consistency) {
    buffer_append(out, TEXT("{\"id\":"));
    buffer_append(out, item->id.length > 0 ? item->id : TEXT("null"));
    write_contract(out, item->contract);
    buffer_format(out, ",\"consistency\":\"%s\",\"runs\":[", consistency_name(consistency));
}

void report_item_json_open(Buffer *out, const CompareItem *item) {
    open_item(out, item, item->drift->consistency);
}

void report_item_json_close(Buffer *out, const CompareItem *item) {
    const Drift *drift = item->drift;
    buffer_append(out, TEXT("],\"groups\":["));
    for (const DriftGroup *group = drift->first_group; group; group = group->next) {
        write_group(out, drift, group);
    }
    buffer_append(out, TEXT("],\"changes\":["));
    for (size_t index = 0; index < BUFFER_COUNT(&drift->changes, DriftChange); index++) {
        write_change(out, drift, &BUFFER_ITEMS(&drift->changes, DriftChange)[index]);
    }
    buffer_append_byte(out, ']');
    if (drift->changes_omitted > 0) {
        json_write_count_member(out, "changes_omitted", drift->changes_omitted);
    }
    buffer_append(out, TEXT(",\"missing\":["));
    for (size_t index = 0; index < item->missing_count; index++) {
        json_write_comma(out);
        json_write_string(out, item->missing[index]);
    }
    buffer_append(out, TEXT("]}"));
}

void report_run_json(const void *context, const Result *result, Buffer *out) {
    (void)context;
    report_result_json(out, result, &(ReportOptions){0});
}

static Status write_item(Buffer *out, Comparison *comparison, Consistency consistency) {
    const CompareItem *item = &comparison->item;
    open_item(out, item, consistency);
    for (const ItemRun *run = item->runs; run; run = run->next) {
        Text report;
        Status status = comparison_run_report(comparison, run, &report);
        if (status != STATUS_OK) {
            return status;
        }
        json_write_comma(out);
        buffer_append(out, report);
    }
    report_item_json_close(out, item);
    return out->failed ? STATUS_NO_MEMORY : STATUS_OK;
}

Status report_item_json(Buffer *out, Comparison *comparison) {
    return write_item(out, comparison, comparison->item.drift->consistency);
}

/* Higher is worse. */
static unsigned item_rank(const CompareItem *item) {
    if (item->drift->consistency == CONSISTENCY_DRIFT) {
        return 4;
    }
    if (item->missing_count > 0) {
        return 3;
    }
    return item->drift->consistency == CONSISTENCY_NOT_COMPARABLE ? 2 : 1;
}

/* Leaves the worst item at the end of `out`, and all of them in `all`. */
static Status write_items(Buffer *out, Buffer *all, Comparison *comparison,
                          Consistency *consistency) {
    const CompareItem *item = &comparison->item;
    size_t start = out->length;
    unsigned worst_rank = 0;
    Status status = STATUS_OK;
    while (status == STATUS_OK && comparison_has_item(comparison)) {
        status = comparison_next_item(comparison);
        if (status == STATUS_OK && comparison_has_several_items(comparison)) {
            json_write_comma(all);
            status = report_item_json(all, comparison);
        }
        if (status == STATUS_OK && item_rank(item) > worst_rank) {
            worst_rank = item_rank(item);
            *consistency = item->missing_count > 0 ? CONSISTENCY_DRIFT : item->drift->consistency;
            out->length = start;
            status = write_item(out, comparison, *consistency);
        }
    }
    return status;
}

Status report_items_json(Buffer *out, Comparison *comparison, Consistency *consistency) {
    *consistency = CONSISTENCY_NOT_COMPARABLE;
    if (!comparison_has_item(comparison)) {
        return write_item(out, comparison, *consistency);
    }
    Buffer all = buffer_make(out->allocator);
    Status status = write_items(out, &all, comparison, consistency);
    if (status == STATUS_OK && all.length > 0) {
        out->length--; /* The worst item is opened again. */
        buffer_append_string(out, ",\"items\":[");
        buffer_append(out, buffer_text(&all));
        buffer_append_string(out, "]}");
    }
    buffer_free(&all);
    return status == STATUS_OK && out->failed ? STATUS_NO_MEMORY : status;
}

static void write_fields(Buffer *out, const DriftFields *fields) {
    size_t length = drift_fields_length(fields);
    size_t listed = length < MOST_FIELDS_LISTED ? length : MOST_FIELDS_LISTED;
    buffer_append(out, TEXT(",\"fields\":["));
    for (size_t index = 0; index < listed; index++) {
        open_element(out);
        json_write_name(out, "instance_location");
        json_write_string(out, drift_field(fields, index)->path);
        json_write_count_member(out, "items", drift_field(fields, index)->items);
        buffer_append_byte(out, '}');
    }
    buffer_append_byte(out, ']');
    json_write_count_member(out, "fields_omitted", length - listed);
    json_write_count_member(out, "changes_uncounted", fields->uncounted);
}

void report_comparison_json(Buffer *out, const CompareSummary *summary) {
    buffer_append_byte(out, '{');
    write_contract(out, &summary->contract);
    json_write_count_member(out, "records", tally_total(&summary->records));
    for (Verdict verdict = VERDICT_PASS; verdict <= VERDICT_FAIL; verdict++) {
        json_write_count_member(out, verdict_name(verdict), summary->records.by_verdict[verdict]);
    }
    json_write_count_member(out, "items", compare_item_count(summary));
    for (Consistency kind = CONSISTENCY_NOT_COMPARABLE; kind <= CONSISTENCY_DRIFT; kind++) {
        json_write_count_member(out, consistency_name(kind), summary->by_consistency[kind]);
    }
    json_write_count_member(out, "missing", summary->missing);
    json_write_count_member(out, "duplicate_ids", summary->duplicate_ids);
    write_fields(out, &summary->fields);
    report_runs_json(out, &summary->runs);
    buffer_append_byte(out, '}');
}
