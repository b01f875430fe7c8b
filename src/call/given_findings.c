/* Results come in the order of their indexes, so the findings are sorted likewise and passed once.
 */
#include "call/given_findings.h"

#include "base/sort.h"
#include "text/decimal.h"

static size_t index_of(const JsonValue *item) {
    const JsonValue *given = json_get(item, "index");
    int64_t index = 0;
    if (given) {
        decimal_to_int64(json_text(given), &index);
    }
    return (size_t)index;
}

static int index_order(const void *left, const void *right, void *context) {
    (void)context;
    return (index_of(left) > index_of(right)) - (index_of(left) < index_of(right));
}

Status given_findings_read(GivenFindings *given, const Call *call) {
    *given = (GivenFindings){.arena = arena_make(call->exchange.allocator)};
    const JsonValue *list = json_get(call->request, "findings");
    if (!list || list->length == 0) {
        return STATUS_OK;
    }
    given->items = ARENA_ARRAY(&given->arena, const void *, 2 * (size_t)list->length);
    if (!given->items) {
        return STATUS_NO_MEMORY;
    }
    JSON_EACH_ITEM(item, list) {
        given->items[given->count++] = item;
    }
    sort_pointers(given->items, given->items + given->count, given->count, index_order, NULL);
    return STATUS_OK;
}

void given_findings_free(GivenFindings *given) {
    arena_free(&given->arena);
}

static CustomFinding finding_of(const JsonValue *item) {
    const JsonValue *location = json_get(item, "instance_location");
    CustomFinding finding = {.code = json_text(json_get(item, "code")),
                             .severity = SEVERITY_HIGH,
                             .message = json_text(json_get(item, "message")),
                             .instance_location = location ? json_text(location) : TEXT("")};
    for (Severity severity = SEVERITY_LOW; severity < SEVERITY_HIGH; severity++) {
        if (json_is_string(json_get(item, "severity"), severity_name(severity))) {
            finding.severity = severity;
        }
    }
    return finding;
}

bool given_findings_join(GivenFindings *given, Checker *checker, const Result **result) {
    while (*result && given->joined < given->count &&
           index_of(given->items[given->joined]) == (*result)->index) {
        CustomFinding finding = finding_of(given->items[given->joined++]);
        *result = checker_add_finding(checker, &finding);
    }
    return *result != NULL;
}

Status given_findings_refuse_unused(const GivenFindings *given, Call *call) {
    if (given->joined == given->count) {
        return STATUS_OK;
    }
    return call_refuse(call, given->items[given->joined], "no result has this finding's index");
}
