/* Remembers claims about recursive schemas. A claim is assumed while it is being proved. If it then
 * fails, all that was found true in the meantime is forgotten, as it may have rested on that
 * assumption. A failure only means "not proved", so it is always safe to keep. */
#include "diff/prover.h"

/* Addresses are widened, so that a key takes the same steps on every platform. */
void memo_add_to_key(Solver *solver, const void *address) {
    uint64_t wide = (uintptr_t)address;
    buffer_append(&solver->text, (Text){(const char *)&wide, sizeof wide});
}

Claim *memo_find(Solver *solver, Memo *memo) {
    Buffer *key = &solver->text;
    Claim *claim = key->failed ? NULL : table_get(&memo->claims, NULL, buffer_text(key));
    if (!solver_spend(solver, 4 + key->length / 8) || claim) {
        buffer_clear(key);
        return solver->steps >= 0 ? claim : NULL;
    }
    Text kept = solver_keep(solver, key);
    void **slot = kept.bytes ? table_slot(&memo->claims, &solver->arena, NULL, kept) : NULL;
    if (!slot) {
        return NULL;
    }
    *slot = SOLVER_NEW(solver, Claim);
    return *slot;
}

void memo_assume(Memo *memo, Claim *claim, uint32_t level) {
    claim->state = CLAIM_ASSUMED;
    claim->level = level;
    claim->trail_start = memo->trail.count;
}

bool memo_settle(Solver *solver, Memo *memo, Claim *claim, bool holds) {
    /* Once the budget is spent, loops end early, and so nothing that they found counts. */
    holds = holds && list_add(solver, &memo->trail, claim) && solver->steps >= 0;
    while (!holds && memo->trail.count > claim->trail_start) {
        ((Claim *)memo->trail.items[--memo->trail.count])->state = CLAIM_OPEN;
    }
    claim->state = holds ? CLAIM_TRUE : CLAIM_FALSE;
    return holds;
}
