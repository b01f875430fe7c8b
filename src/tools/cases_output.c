/* Chooses the cases that fit the contract's output, and writes it with the gaps that they leave. */
#include "tools/cases.h"

#include "json/pointer.h"
#include "json/writer.h"

enum {
    /* Cases beyond the first two may not crowd out a list of gaps up to this size. */
    BYTES_KEPT_FOR_GAPS = 3000
};

static const char *const contract_reasons[] = {
    [GAP_NOT_IN_EXAMPLE] = "optional_property_not_in_example",
    [GAP_NO_ROOM] = "case_or_byte_budget",
    [GAP_TOO_LARGE] = "case_or_byte_budget",
    [GAP_COUPLED] = "coupled_constraints",
    [GAP_OUT_OF_BUDGET] = "candidate_budget",
    [GAP_NO_CANDIDATE] = "no_isolated_candidate",
    [GAP_NO_VALID_VALUE] = "no_isolated_candidate",
};

typedef struct {
    Buffer *out;
    Buffer *pointer; /* Scratch. */
    size_t room;     /* In bytes, for more gaps. */
    size_t listed;
    size_t count;
} GapList;

static void write_place(Buffer *out, const ContractPlace *place) {
    json_write_name(out, "instance_pointer");
    json_write_string(out, place->instance_pointer);
    json_write_name(out, "schema_pointer");
    json_write_string(out, place->schema_pointer);
    json_write_name(out, "keyword");
    json_write_string(out, keyword_table[place->keyword].name);
}

static void write_case(Buffer *out, const ContractCase *chosen, size_t number) {
    bool is_valid = chosen->made->is_valid;
    json_write_comma(out);
    buffer_format(out, "{\"id\":\"case-%zu\",\"kind\":\"%s\"", number,
                  is_valid ? "positive_boundary" : "negative_mutation");
    write_place(out, &chosen->place);
    json_write_name(out, "value");
    buffer_append(out, chosen->made->value);
    buffer_format(out,
                  ",\"expected_verdict\":\"%s\","
                  "\"validation\":{\"valid\":%s,\"checked_assertions\":%zu,\"errors\":[",
                  is_valid ? "valid" : "invalid", is_valid ? "true" : "false",
                  chosen->checked_assertions);
    if (!is_valid) {
        buffer_append_byte(out, '{');
        write_place(out, &chosen->place);
        buffer_append_byte(out, '}');
    }
    buffer_append_string(out, "]}}");
}

static void list_gap(GapList *list, const Gap *gap) {
    list->count++;
    if (list->listed == CONTRACT_LISTED_GAPS || list->room == 0) {
        return;
    }
    list->pointer->length = 0;
    buffer_append(list->pointer, gap->instance_location);
    if (gap->member.bytes) {
        pointer_append_name(list->pointer, gap->member);
    }
    Buffer *out = list->out;
    size_t start = out->length;
    json_write_comma(out);
    buffer_append_byte(out, '{');
    write_place(out,
                &(ContractPlace){buffer_text(list->pointer), gap->keyword_location, gap->keyword});
    buffer_format(out, ",\"reason\":\"%s\"}", contract_reasons[gap->reason]);
    if (out->length - start > list->room) {
        out->length = start;
        return;
    }
    list->room -= out->length - start;
    list->listed++;
}

static bool break_the_same(const Case *left, const Case *right) {
    return !left->is_valid && !right->is_valid &&
           text_equal(left->keyword_location, right->keyword_location) &&
           text_equal(left->member, right->member);
}

/* An assertion may have several negative cases. If none is chosen, the first tells of the gap. */
static bool leaves_gap(const ContractChoice *choice, const ContractCase *left_out) {
    if (left_out->made->is_valid) {
        return false;
    }
    for (const ContractCase *other = choice->cases; other < choice->cases + choice->count;
         other++) {
        if ((other->is_chosen || other < left_out) && break_the_same(other->made, left_out->made)) {
            return false;
        }
    }
    return true;
}

/* The generator's gaps come first, since no greater `max_cases` would close them. */
static void list_gaps(GapList *list, const ContractChoice *choice) {
    for (size_t index = 0; index < choice->set->gap_count; index++) {
        list_gap(list, &choice->set->gaps[index]);
    }
    for (size_t index = 0; index < choice->count; index++) {
        const ContractCase *checked = &choice->cases[index];
        const Case *made = checked->made;
        if (leaves_gap(choice, checked)) {
            list_gap(list, &(Gap){made->keyword, made->keyword_location, made->instance_location,
                                  made->member, checked->reason});
        }
    }
}

static void write_cases_and_summary(Buffer *out, const ContractChoice *choice, size_t gap_count) {
    size_t chosen = 0;
    size_t positive = 0;
    size_t omitted = choice->set->cases_omitted;
    buffer_append_string(out, "\"cases\":[");
    for (size_t index = 0; index < choice->count; index++) {
        const ContractCase *checked = &choice->cases[index];
        if (checked->is_chosen) {
            write_case(out, checked, ++chosen);
            positive += checked->made->is_valid ? 1 : 0;
        } else if (checked->reason == GAP_NO_ROOM) {
            omitted++;
        }
    }
    buffer_format(out,
                  "],\"summary\":{\"positive_cases\":%zu,\"negative_cases\":%zu,"
                  "\"candidates_checked\":%zu,\"omitted_candidates\":%zu,"
                  "\"generation_capped\":%s,\"coverage_gaps\":%zu}",
                  positive, chosen - positive, choice->set->candidates_checked, omitted,
                  choice->set->ran_out ? "true" : "false", gap_count);
}

/* Writes the output for the cases chosen so far, and tells whether it is small enough. */
static bool write_output(Buffer *out, const ContractChoice *choice, size_t room_for_gaps) {
    Buffer gaps = buffer_make(out->allocator);
    Buffer pointer = buffer_make(out->allocator);
    GapList list = {.out = &gaps, .pointer = &pointer, .room = room_for_gaps};
    list_gaps(&list, choice);
    out->length = 0;
    buffer_format(out,
                  "{\"tool\":\"contract-cases\",\"version\":\"0.1.1\",\"schema_sha256\":\"%s\","
                  "\"seed_valid\":true,\"validator\":\"" CONTRACT_VALIDATOR "\","
                  "\"source_content\":\"untrusted_data\",",
                  choice->schema_sha256);
    write_cases_and_summary(out, choice, list.count);
    buffer_format(out,
                  ",\"coverage_gaps\":[%.*s],\"coverage_gaps_omitted\":%zu,"
                  "\"coverage\":\"" CONTRACT_COVERAGE "\"}",
                  TEXT_ARGUMENTS(buffer_text(&gaps)), list.count - list.listed);
    out->failed = out->failed || gaps.failed || pointer.failed;
    buffer_free(&gaps);
    buffer_free(&pointer);
    return !out->failed && out->length <= CONTRACT_OUTPUT_BYTES;
}

/* The kinds of case. A plain one is valid but on no bound's edge, and is only a last resort. */
typedef enum {
    KIND_BOUNDARY,
    KIND_PLAIN,
    KIND_NEGATIVE,
} CaseKind;

static CaseKind kind_of(const Case *made) {
    if (!made->is_valid) {
        return KIND_NEGATIVE;
    }
    return made->is_boundary ? KIND_BOUNDARY : KIND_PLAIN;
}

/* Chooses the best case of a kind that fits beside those chosen; if it is valid, with a negative
 * one. */
static bool choose_pair(Buffer *out, ContractChoice *choice, CaseKind kind) {
    for (size_t index = 0; index < choice->count; index++) {
        ContractCase *checked = &choice->cases[index];
        if (!checked->is_usable || kind_of(checked->made) != kind) {
            continue;
        }
        checked->is_chosen = true;
        if (write_output(out, choice, 0) &&
            (kind == KIND_NEGATIVE || choose_pair(out, choice, KIND_NEGATIVE))) {
            return true;
        }
        checked->is_chosen = false;
    }
    return false;
}

bool contract_write_output(Buffer *out, ContractChoice *choice, size_t most_cases) {
    buffer_clear(out);
    if (!choose_pair(out, choice, KIND_BOUNDARY) && !choose_pair(out, choice, KIND_PLAIN)) {
        return false;
    }
    size_t chosen = 2;
    for (size_t index = 0; index < choice->count && chosen < most_cases; index++) {
        ContractCase *checked = &choice->cases[index];
        if (checked->is_usable && !checked->is_chosen && kind_of(checked->made) != KIND_PLAIN) {
            checked->is_chosen = true;
            checked->is_chosen = write_output(out, choice, BYTES_KEPT_FOR_GAPS);
            chosen += checked->is_chosen ? 1 : 0;
        }
    }
    /* Without its list of gaps, the output shows how much room there is for one. */
    return write_output(out, choice, 0) &&
           write_output(out, choice, CONTRACT_OUTPUT_BYTES - out->length);
}
