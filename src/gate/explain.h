/* A fuller account of a result than its findings give. */
#ifndef ASSAY_GATE_EXPLAIN_H
#define ASSAY_GATE_EXPLAIN_H

#include "eval/evaluator.h"
#include "gate/checker.h"

/* Applies its schema to the value of the checker's latest result again, with the
 * settings of `trace`. That result must have a validity, and stays as it is. */
Outcome checker_explain(Checker *checker, Trace *trace);

const Contract *checker_contract(const Checker *checker);

#endif
