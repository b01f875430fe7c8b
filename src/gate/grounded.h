/* The pointers to a contract's grounded parts. */
#ifndef ASSAY_GATE_GROUNDED_H
#define ASSAY_GATE_GROUNDED_H

#include "gate/contract.h"

/* Gathers those of the options and of the policy, once the rest of the contract is compiled.
 * STATUS_INVALID comes with contract_error. */
Status grounded_compile(Contract *contract);

#endif
