/* The injection layer: shapes in names and values that are known from prompt injection. It is a
 * tripwire and no defence, since any instruction can be put in other words. */
#ifndef ASSAY_GUARD_INJECTION_H
#define ASSAY_GUARD_INJECTION_H

#include "base/cpu.h"
#include "finding/signal_rules.h"
#include "text/phrases.h"

typedef struct InjectionScanner InjectionScanner;

/* One thread's reusable memory; NULL if memory ran out. The hosts are in lower case, may open with
 * "*.", and must outlive it. */
InjectionScanner *injection_scanner_create(const Allocator *allocator, CpuFeatures cpu,
                                           PhraseList allowed_hosts);
void injection_scanner_destroy(InjectionScanner *scanner);

/* Adds at most one finding of each code for a string. Takes time linear in the value, and fails
 * only for memory. */
Status injection_check(InjectionScanner *scanner, const JsonValue *root, SignalFilter *filter,
                       FindingList *findings);

/* The same for a string that stands for plain text. A finding's offset is then that of its shape
 * within the string, or 0 if the shape was only seen after folding or decoding. */
Status injection_check_text(InjectionScanner *scanner, const JsonValue *string,
                            SignalFilter *filter, FindingList *findings);

#endif
