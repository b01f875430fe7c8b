/* Writes comparisons for people: each run under its item, then what changed. */
#include "report/compare.h"

#include "report/terminal.h"
#include "json/writer.h"

enum {
    MOST_FIELDS_SHOWN = 10,
    MOST_GROUPS_SHOWN = 10, /* For one change, unless all is asked for. */
    EXCERPT_CHARACTERS = 100,
    EXCERPT_LEAD_BYTES = 30, /* Context shown before the first difference in long strings. */
};

void report_contract_text(Buffer *out, const ContractHash *contract) {
    buffer_append(out, TEXT("contract "));
    if (contract->is_known) {
        buffer_append_hex(out, contract->sha256, SHA256_BYTES);
    } else {
        buffer_append(out, TEXT("has no canonical form, and so no hash"));
    }
    buffer_append_byte(out, '\n');
}

void report_item_text_open(Buffer *out, const CompareItem *item, const ReportOptions *options) {
    static const struct {
        const char *word;
        const char *color;
    } labels[] = {
        [CONSISTENCY_NOT_COMPARABLE] = {"not comparable", "\x1b[36m"},
        [CONSISTENCY_STABLE] = {"stable", "\x1b[32m"},
        [CONSISTENCY_DRIFT] = {"drift", "\x1b[1;33m"},
    };
    buffer_append_byte(out, '\n');
    if (item->id.length > 0) {
        buffer_append(out, TEXT("id "));
        terminal_append(out, item->id);
        buffer_append(out, TEXT(": "));
    } else if (item->position > 0) {
        buffer_format(out, "record %llu: ", (unsigned long long)item->position);
    }
    if (item->part > 0) {
        buffer_format(out, "index %zu: ", item->part);
    }
    Consistency consistency = item->drift->consistency;
    buffer_format(out, "%s%s%s\n", options->has_color ? labels[consistency].color : "",
                  labels[consistency].word, options->has_color ? "\x1b[0m" : "");
}

static void write_run_name(Buffer *out, const Result *result) {
    buffer_append(out, result->record->source);
    buffer_format(out, ":%llu", (unsigned long long)result->record->position.line);
}

void report_run_text_open(Buffer *out, const CompareItem *item, size_t run) {
    const DriftGroup *group = drift_run(item->drift, run)->group;
    if (group) {
        buffer_format(out, "  group %zu  ", group->number);
    } else {
        buffer_append(out, TEXT("  no group "));
    }
}

static void append_indented(Buffer *out, Text lines) {
    while (lines.length > 0) {
        size_t end = text_find_byte(lines, '\n');
        end = end == TEXT_NOT_FOUND ? lines.length : end + 1;
        buffer_append(out, TEXT("    "));
        buffer_append(out, text_slice(lines, 0, end));
        lines = text_from(lines, end);
    }
}

void report_run_text(Buffer *out, const Result *result, const ReportOptions *options) {
    static const char *const padding[] = {
        [VERDICT_PASS] = "   ", [VERDICT_REVIEW] = " ", [VERDICT_FAIL] = "   "};
    size_t start = out->length;
    buffer_format(out, "%s%s", verdict_name(result->verdict), padding[result->verdict]);
    if (result->has_sha256) {
        buffer_append_hex(out, result->sha256, SHA256_BYTES);
    } else {
        buffer_append(out, TEXT("no hash"));
    }
    buffer_append(out, TEXT("  "));
    write_run_name(out, result);
    if (result->tool.bytes) {
        buffer_append(out, TEXT("  calls "));
        buffer_append(out, result->tool);
    }
    terminal_escape_from(out, start);
    buffer_append_byte(out, '\n');
    if (result->finding_count > 0 || result->verdict != VERDICT_PASS || options->with_value) {
        Buffer findings = buffer_make(out->allocator);
        report_result_text(&findings, result, options);
        append_indented(out, buffer_text(&findings));
        out->failed |= findings.failed;
        buffer_free(&findings);
    }
}

/* How many bytes to skip of long strings that open alike, so that excerpts show the difference. */
static size_t shared_opening(const DriftChange *change, size_t count) {
    size_t shared = SIZE_MAX;
    for (size_t group = 0; group < count; group++) {
        if (!json_is(change->values[group], JSON_STRING)) {
            return 0;
        }
        Text first = json_text(change->values[0]);
        Text text = json_text(change->values[group]);
        size_t at = 0;
        while (at < shared && at < text.length && text.bytes[at] == first.bytes[at]) {
            at++;
        }
        shared = at;
    }
    if (shared < EXCERPT_CHARACTERS - EXCERPT_LEAD_BYTES) {
        return 0;
    }
    size_t skipped = shared - EXCERPT_LEAD_BYTES;
    while (((unsigned char)change->values[0]->text[skipped] & 0xC0) == 0x80) {
        skipped--;
    }
    return skipped;
}

static void write_excerpt(Buffer *out, const JsonValue *value, size_t skipped) {
    size_t start = out->length;
    if (!value) {
        buffer_append(out, TEXT("absent"));
    } else if (skipped > 0) {
        JsonValue rest = *value;
        rest.text += skipped;
        rest.length -= (uint32_t)skipped;
        buffer_append(out, TEXT("..."));
        json_write_excerpt(out, &rest, EXCERPT_CHARACTERS);
    } else {
        json_write_excerpt(out, value, EXCERPT_CHARACTERS);
    }
    terminal_escape_from(out, start);
}

static void write_path(Buffer *out, Text path) {
    terminal_append(out, path.length > 0 ? path : TEXT("(the whole value)"));
    buffer_append_byte(out, '\n');
}

static void write_change(Buffer *out, const DriftChange *change, size_t group_count,
                         const ReportOptions *options) {
    bool shows_all = options->is_verbose || group_count <= MOST_GROUPS_SHOWN;
    size_t shown = shows_all ? group_count : MOST_GROUPS_SHOWN;
    size_t skipped = shared_opening(change, group_count);
    buffer_append(out, TEXT("  "));
    write_path(out, change->instance_location);
    for (size_t group = 0; group < shown; group++) {
        buffer_format(out, "    group %zu: ", group);
        write_excerpt(out, change->values[group], skipped);
        buffer_append_byte(out, '\n');
    }
    if (!shows_all) {
        buffer_format(out, "    and %zu more (-v)\n", group_count - shown);
    }
}

void report_item_text_close(Buffer *out, const CompareItem *item, const ReportOptions *options) {
    const Drift *drift = item->drift;
    for (size_t index = 0; index < item->missing_count; index++) {
        buffer_append(out, TEXT("  missing from "));
        terminal_append(out, item->missing[index]);
        buffer_append_byte(out, '\n');
    }
    for (size_t index = 0; index < BUFFER_COUNT(&drift->changes, DriftChange); index++) {
        write_change(out, &BUFFER_ITEMS(&drift->changes, DriftChange)[index], drift->group_count,
                     options);
    }
    if (drift->changes_omitted > 0) {
        buffer_format(out, "  and %zu more (%s)\n", drift->changes_omitted,
                      OPTION_NAME(SURFACE_COMMAND, OPTION_MAX_FINDINGS));
    }
}

static void write_fields(Buffer *out, const DriftFields *fields) {
    size_t length = drift_fields_length(fields);
    buffer_append(out, TEXT("\nfields that drift most, in items:\n"));
    for (size_t index = 0; index < length && index < MOST_FIELDS_SHOWN; index++) {
        buffer_format(out, "  %llu  ", (unsigned long long)drift_field(fields, index)->items);
        write_path(out, drift_field(fields, index)->path);
    }
    if (length > MOST_FIELDS_SHOWN) {
        buffer_format(out, "  and %zu more\n", length - MOST_FIELDS_SHOWN);
    }
    if (fields->uncounted > 0) {
        buffer_format(out, "  changes at other paths, which the table had no room for: %llu\n",
                      (unsigned long long)fields->uncounted);
    }
}

void report_comparison_text(Buffer *out, const CompareSummary *summary,
                            const ReportOptions *options) {
    unsigned long long items = compare_item_count(summary);
    const uint64_t *counts = summary->by_consistency;
    if (items > 1 && drift_fields_length(&summary->fields) > 0) {
        write_fields(out, &summary->fields);
    }
    buffer_append_byte(out, '\n');
    report_tally_text(out, &summary->records, options);
    buffer_format(out, "%llu %s: %llu stable, %llu drifted, %llu not comparable; ", items,
                  items == 1 ? "item" : "items", (unsigned long long)counts[CONSISTENCY_STABLE],
                  (unsigned long long)counts[CONSISTENCY_DRIFT],
                  (unsigned long long)counts[CONSISTENCY_NOT_COMPARABLE]);
    buffer_format(out, "%llu missing from a run\n", (unsigned long long)summary->missing);
}
