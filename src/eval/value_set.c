/* Searching a set for a value that is no indexed string. */
#include "eval/value_set.h"

#include "eval/work.h"
#include "json/equal.h"

static bool search_by_hash(Evaluator *evaluator, const ValueSet *set, const JsonValue *value,
                           size_t cost) {
    HashedRun run = value_index_find(&set->hashed, value);
    for (; spend_unseen(evaluator, cost) && run.next != run.end; run.next++) {
        const HashedValue *member = *run.next;
        if (json_equal(member->value, value, &evaluator->scratch)) {
            return true;
        }
    }
    return false;
}

bool value_set_search(Evaluator *evaluator, const ValueSet *set, const JsonValue *value) {
    if ((value->tag & JSON_INTEGER) && set->integers.slots &&
        name_table_find_string(&set->integers, value)) {
        return true;
    }
    bool is_string = value->tag & JSON_STRING;
    size_t cost = 1 + (is_string ? 0 : work_of_value(value));
    if (!is_string && set->hashed.sorted) {
        return search_by_hash(evaluator, set, value, cost);
    }
    const JsonValue *member = set->first;
    for (uint32_t index = 0; index < set->count; index++, member = json_next(member)) {
        if (is_string
                ? (member->tag & JSON_STRING) && text_equal(json_text(member), json_text(value))
                : json_equal(member, value, &evaluator->scratch)) {
            return true;
        }
        if (!spend_unseen(evaluator, cost)) {
            return false;
        }
    }
    return false;
}
