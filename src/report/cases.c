/* Writes test cases and what they leave uncovered. */
#include "report/cases.h"

#include "report/standalone.h"
#include "report/terminal.h"
#include "text/utf8.h"
#include "json/pointer.h"
#include "json/writer.h"

enum {
    GAPS_FOR_PEOPLE = 10,
    VALUE_CHARACTERS_FOR_PEOPLE = 200
};

static void write_place(Buffer *out, Keyword keyword, Text keyword_location,
                        Text instance_location) {
    json_write_name(out, "keyword");
    if (keyword == KEYWORD_NONE) {
        buffer_append_string(out, "null");
    } else {
        json_write_string(out, keyword_table[keyword].name);
    }
    json_write_text_member(out, "keyword_location", keyword_location);
    json_write_text_member(out, "instance_location", instance_location);
}

void report_case_json(Buffer *out, const CaseSet *set, size_t index) {
    const Case *made = &set->cases[index];
    buffer_format(out, "{\"id\":\"case-%zu\",\"valid\":%s", index + 1,
                  made->is_valid ? "true" : "false");
    write_place(out, made->keyword, made->keyword_location, made->instance_location);
    json_write_text_member(out, "description", made->description);
    json_write_name(out, "value");
    buffer_append(out, made->value);
    buffer_append_byte(out, '}');
}

static size_t count_valid(const CaseSet *set) {
    size_t count = 0;
    for (size_t index = 0; index < set->case_count; index++) {
        count += set->cases[index].is_valid;
    }
    return count;
}

void report_coverage_json(Buffer *out, const CaseSet *set) {
    size_t valid = count_valid(set);
    buffer_format(out,
                  "{\"valid_cases\":%zu,\"invalid_cases\":%zu,\"cases_omitted\":%zu,"
                  "\"assertions\":%zu,\"assertions_covered\":%zu,\"complete\":%s,\"gaps\":[",
                  valid, set->case_count - valid, set->cases_omitted, set->assertions,
                  set->assertions_covered, set->ran_out ? "false" : "true");
    for (const Gap *gap = set->gaps; gap != set->gaps + set->gap_count; gap++) {
        json_write_comma(out);
        buffer_append_byte(out, '{');
        write_place(out, gap->keyword, gap->keyword_location, gap->instance_location);
        if (gap->member.bytes) {
            json_write_text_member(out, "member", gap->member);
        }
        buffer_format(out, ",\"reason\":\"%s\",\"message\":\"%s\"}", gap_reason_name(gap->reason),
                      gap_reason_text(gap->reason));
    }
    buffer_append_string(out, "]}");
}

void report_cases_suite(Buffer *out, const CaseSet *set, const SchemaNode *root) {
    Buffer description = buffer_make(out->allocator);
    buffer_append_string(out, "[{\"description\":\"boundary and negative cases\",\"schema\":");
    report_standalone_schema(out, root);
    buffer_append_string(out, ",\"tests\":[");
    for (size_t index = 0; index < set->case_count; index++) {
        const Case *made = &set->cases[index];
        description.length = 0;
        buffer_format(&description, "case-%zu: %.*s%s%.*s", index + 1,
                      TEXT_ARGUMENTS(made->instance_location),
                      made->instance_location.length > 0 ? ": " : "",
                      TEXT_ARGUMENTS(made->description));
        json_write_comma(out);
        buffer_append_byte(out, '{');
        json_write_text_member(out, "description", buffer_text(&description));
        buffer_format(out, ",\"data\":%.*s,\"valid\":%s}", TEXT_ARGUMENTS(made->value),
                      made->is_valid ? "true" : "false");
    }
    buffer_append_string(out, "]}]");
    out->failed |= description.failed;
    buffer_free(&description);
}

void report_case_text(Buffer *out, const CaseSet *set, size_t index) {
    const Case *made = &set->cases[index];
    buffer_format(out, "case-%zu: %s: ", index + 1, made->is_valid ? "valid" : "invalid");
    if (made->instance_location.length > 0) {
        terminal_append(out, made->instance_location);
        buffer_append_string(out, ": ");
    }
    terminal_append(out, made->description);
    buffer_append_string(out, "\n    ");
    Text shown = utf8_prefix(made->value, VALUE_CHARACTERS_FOR_PEOPLE);
    terminal_append(out, shown);
    buffer_append_string(out, shown.length < made->value.length ? "…\n" : "\n");
}

static void write_gap_text(Buffer *out, const Gap *gap) {
    buffer_append_string(out, "not covered: ");
    terminal_append(out, gap->keyword_location);
    if (gap->member.bytes) {
        buffer_append_string(out, " (");
        terminal_append(out, gap->member);
        buffer_append_byte(out, ')');
    }
    buffer_format(out, ": %s\n", gap_reason_text(gap->reason));
}

void report_coverage_text(Buffer *out, const CaseSet *set, bool lists_every_gap) {
    size_t listed =
        lists_every_gap || set->gap_count < GAPS_FOR_PEOPLE ? set->gap_count : GAPS_FOR_PEOPLE;
    for (size_t index = 0; index < listed; index++) {
        write_gap_text(out, &set->gaps[index]);
    }
    if (listed < set->gap_count) {
        buffer_format(out, "and %zu more; %s lists them all\n", set->gap_count - listed,
                      OPTION_NAME(SURFACE_COMMAND, OPTION_VERBOSE));
    }
    size_t valid = count_valid(set);
    buffer_format(out, "%zu case%s: %zu valid, %zu invalid; %zu of %zu assertions covered",
                  set->case_count, set->case_count == 1 ? "" : "s", valid, set->case_count - valid,
                  set->assertions_covered, set->assertions);
    if (set->cases_omitted > 0) {
        buffer_format(out, "; a greater %s would give %zu more",
                      OPTION_NAME(SURFACE_COMMAND, OPTION_MAX_CASES), set->cases_omitted);
    }
    buffer_append_string(out, set->ran_out ? "; the search ran out of its budget\n" : "\n");
}

void report_lack_of_cases(Buffer *out, const CaseSet *set) {
    if (set->outcome == CASES_EXAMPLE_INVALID) {
        buffer_append_string(out, "the example does not fit the schema");
        return;
    }
    buffer_append_string(out, "no valid value was found for the schema at #");
    pointer_append_path(out, set->stuck_at->resource->document->json.root, set->stuck_at->source);
    buffer_append_string(out,
                         set->ran_out ? ", within the search's budget" : ", which may have none");
    buffer_append_string(out, "; if you know a valid document, give it as the example");
}
