/* The calls that ask about schemas themselves. */
#ifndef ASSAY_CALL_SCHEMA_CALLS_H
#define ASSAY_CALL_SCHEMA_CALLS_H

#include "call/call.h"

Status call_run_lint(Call *call);
Status call_run_convert(Call *call);

/* Compiles the request's `old` and `new` under the call's `host_options`, and compares them. */
Status call_run_diff(Call *call);

/* The same for a host that has compiled both. */
Status call_compare_contracts(Call *call, const Contract *old_contract,
                              const Contract *new_contract);

#endif
