/* Writes a fault's params: the numbers and names in its message, for programs to read.
 *
 * The wire contract of json-schema-output-validate fixes these params, so none may be added for a
 * keyword in that contract's subset. */
#include "finding/wording.h"
#include "json/writer.h"

static void add_types(Buffer *out, const TraceUnit *fault) {
    const JsonValue *expected = node_keyword(fault->node, KEYWORD_TYPE);
    bool is_list = json_is(expected, JSON_ARRAY);
    json_write_name(out, "expected");
    buffer_append_string(out, is_list ? "" : "[");
    if (expected) {
        json_write_value(out, expected);
    } else {
        /* This is the branch that Google's `nullable` adds to a union. */
        json_write_string(out, TEXT("null"));
    }
    buffer_append_string(out, is_list ? "" : "]");
    json_write_name(out, "actual");
    json_write_string(out, text_from_string(json_type_name(fault->value)));
}

static void add_place_refused(Buffer *out, const TraceUnit *applied) {
    if (applied->subject) {
        json_write_value_member(out, "property", applied->subject);
    } else if (keyword_table[applied->keyword].group == GROUP_ARRAY ||
               applied->keyword == KEYWORD_ALL_OF) {
        json_write_count_member(out, "index", applied->numbers[0]);
    }
}

/* The limit is taken from the schema's text, since the node's may have been capped. */
static void add_count_and_limit(Buffer *out, const TraceUnit *fault) {
    const JsonValue *limit = node_keyword(fault->node, fault->keyword);
    if (json_is(limit, JSON_NUMBER)) {
        json_write_value_member(out, "limit", limit);
    } else {
        json_write_count_member(out, "limit", fault->numbers[1]);
    }
    json_write_count_member(out, "count", fault->numbers[0]);
}

void wording_write_params(const Wording *wording, Buffer *out) {
    const TraceUnit *fault = wording->fault;
    switch (fault->keyword) {
    case KEYWORD_ENUM:
    case KEYWORD_CONST:
        break;
    case KEYWORD_NONE:
        add_place_refused(out, wording->applied);
        break;
    case KEYWORD_TYPE:
        add_types(out, fault);
        break;
    case KEYWORD_PATTERN:
    case KEYWORD_FORMAT:
        json_write_value_member(out, keyword_name(fault->keyword),
                                node_keyword(fault->node, fault->keyword));
        break;
    case KEYWORD_REQUIRED:
    case KEYWORD_DEPENDENT_REQUIRED:
    case KEYWORD_DEPENDENCIES:
        json_write_value_member(out, "property", fault->subject);
        break;
    case KEYWORD_UNIQUE_ITEMS:
        json_write_name(out, "indexes");
        buffer_format(out, "[%u,%u]", fault->numbers[0], fault->numbers[1]);
        break;
    case KEYWORD_ANY_OF:
    case KEYWORD_ONE_OF:
    case KEYWORD_NOT:
        json_write_count_member(out, "branch_count", fault->numbers[1]);
        json_write_count_member(out, "passing_count", fault->numbers[0]);
        break;
    default:
        if (keyword_table[fault->keyword].group == GROUP_NUMBER) {
            json_write_value_member(out, "limit", fault->subject);
        } else {
            add_count_and_limit(out, fault);
        }
    }
}
