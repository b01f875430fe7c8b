/* A host's way to end work that has many parts, each within its own budget. The core has no clock,
 * so it asks between the parts. */
#ifndef ASSAY_BASE_ALARM_H
#define ASSAY_BASE_ALARM_H

#include <stdbool.h>

typedef struct {
    bool (*has_rung)(const void *context); /* NULL for an alarm that never rings. */
    const void *context;
} Alarm;

static inline bool alarm_has_rung(Alarm alarm) {
    return alarm.has_rung && alarm.has_rung(alarm.context);
}

#endif
