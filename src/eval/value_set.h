/* Membership in the values of `enum` or `const`. */
#ifndef ASSAY_EVAL_VALUE_SET_H
#define ASSAY_EVAL_VALUE_SET_H

#include "eval/evaluator.h"

/* The slow half of value_set_holds. */
bool value_set_search(Evaluator *evaluator, const ValueSet *set, const JsonValue *value);

static inline bool value_set_holds(Evaluator *evaluator, const ValueSet *set,
                                   const JsonValue *value) {
    if (!(value->tag & set->types)) {
        return false;
    }
    if (value->tag & (JSON_NULL | JSON_BOOLEAN)) {
        return true;
    }
    if ((value->tag & JSON_STRING) && set->strings.slots) {
        return name_table_find_string(&set->strings, value);
    }
    return value_set_search(evaluator, set, value);
}

#endif
