/* The gate's part in the rules across fields: which rules are for which values. */
#ifndef ASSAY_GATE_FIELD_RULES_H
#define ASSAY_GATE_FIELD_RULES_H

#include "gate/checker.h"

/* For a contract whose schemas and policy are compiled. An error is recorded in the policy. */
Status field_rules_compile(Contract *contract);

/* For the value of the result under way, which fits its schema. */
void field_rules_judge(Checker *checker, const JsonValue *value);

#endif
