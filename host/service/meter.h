/* Bounds the time and the memory of each request, and the memory of all requests together. */
#ifndef ASSAY_HOST_SERVICE_METER_H
#define ASSAY_HOST_SERVICE_METER_H

#include "base/allocator.h"

#include <pthread.h>
#include <stdatomic.h>

/* What all requests draw from. It must not move. */
typedef struct {
    Allocator allocator;   /* Charges the meter that runs on the calling thread, if one does. */
    pthread_key_t running; /* That meter. */
    size_t half_bytes;     /* Of the bound on all requests together. */
    atomic_size_t shared_bytes;
    atomic_bool is_reserve_taken;
} MeterPool;

typedef enum {
    METER_WITHIN,
    METER_OUT_OF_TIME,
    METER_TOO_LARGE, /* The request needs more than any one may have. */
    METER_CROWDED,   /* It needs more than the others have left. */
} MeterState;

/* One request's. A zeroed one holds nothing. */
typedef struct {
    MeterPool *pool;
    double deadline;
    size_t bytes;        /* Allocated and not yet freed. */
    size_t shared_bytes; /* Its part of the pool's. */
    bool has_reserve;
    MeterState state; /* Once it is beyond a bound, it stays so and every allocation fails. */
} Meter;

/* False if the system has no room for it; then it needs no closing. */
bool meter_pool_open(MeterPool *pool, size_t most_bytes);
void meter_pool_close(MeterPool *pool);

/* Seconds on a clock that never steps. */
double service_clock(void);

/* These two bracket a request's work, on one thread. The meter must not move in between. */
void meter_start(Meter *meter, MeterPool *pool, double seconds);
void meter_stop(Meter *meter);

/* Gives its share back, once the response has left. Any thread may call it. */
void meter_release(Meter *meter);

/* For memory that does not come from the pool's allocator. Returns whether it is granted. */
bool meter_charge(Meter *meter, size_t bytes);

/* Looks at the clock, and returns whether the request is within all its bounds. */
bool meter_allows_work(Meter *meter);

/* Whether what the request has grown is too much to keep for the next one. */
bool meter_is_large(const Meter *meter);

#endif
