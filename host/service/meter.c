/* All of a service's work takes its memory from one allocator, which charges the request that the
 * calling thread is answering. Beyond a bound it fails, and the core unwinds as it does for any
 * lack of memory. The core also asks it during long loops, which is how a deadline ends them.
 *
 * Half of the memory is shared. The other half is a reserve for one request at a time: the first
 * that finds the shared half full. So requests that grow side by side can't all be refused, and the
 * sum never exceeds the two halves, apart from the small allowance of each request. */
#include "host/service/meter.h"

#include <stdint.h>
#include <stdlib.h>
#include <time.h>

enum {
    /* Small requests always get in, so that large ones can't crowd them out. */
    ALLOWANCE_BYTES = 1 << 20
};

/* Stands before each block, since freeing is not told the size. */
typedef struct {
    _Alignas(max_align_t) size_t size;
} Header;

double service_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Returns false, and changes nothing, if the shared half has no room. */
static bool set_share(Meter *meter, size_t share) {
    if (share == meter->shared_bytes) {
        return true;
    }
    MeterPool *pool = meter->pool;
    size_t sum = atomic_load(&pool->shared_bytes);
    size_t changed = 0;
    do {
        changed = sum - meter->shared_bytes + share;
        if (changed > pool->half_bytes) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&pool->shared_bytes, &sum, changed));
    meter->shared_bytes = share;
    return true;
}

static size_t share_for(const Meter *meter, size_t bytes) {
    return meter->has_reserve || bytes <= ALLOWANCE_BYTES ? 0 : bytes - ALLOWANCE_BYTES;
}

static bool take_reserve(Meter *meter) {
    meter->has_reserve = !atomic_exchange(&meter->pool->is_reserve_taken, true);
    return meter->has_reserve && set_share(meter, 0);
}

bool meter_charge(Meter *meter, size_t bytes) {
    if (meter->state != METER_WITHIN) {
        return false;
    }
    if (bytes > meter->pool->half_bytes - meter->bytes) {
        meter->state = METER_TOO_LARGE;
    } else if (!set_share(meter, share_for(meter, meter->bytes + bytes)) && !take_reserve(meter)) {
        meter->state = METER_CROWDED;
    } else {
        meter->bytes += bytes;
    }
    return meter->state == METER_WITHIN;
}

/* A request may also free what an earlier one left in a cache, so this stops at zero. */
static void refund(Meter *meter, size_t bytes) {
    meter->bytes -= bytes < meter->bytes ? bytes : meter->bytes;
    set_share(meter, share_for(meter, meter->bytes));
}

bool meter_allows_work(Meter *meter) {
    if (meter->state == METER_WITHIN && service_clock() > meter->deadline) {
        meter->state = METER_OUT_OF_TIME;
    }
    return meter->state == METER_WITHIN;
}

bool meter_is_large(const Meter *meter) {
    return meter->state != METER_WITHIN || meter->bytes > ALLOWANCE_BYTES;
}

static Meter *running_meter(void *context) {
    const MeterPool *pool = context;
    return pthread_getspecific(pool->running);
}

static void *resize(void *context, void *block, size_t size) {
    Meter *meter = running_meter(context);
    Header *header = block ? (Header *)block - 1 : NULL;
    size_t old_size = header ? header->size : 0;
    size_t growth = size > old_size ? size - old_size : 0;
    if (size > SIZE_MAX - sizeof(Header) ||
        (meter && !(meter_allows_work(meter) && meter_charge(meter, growth)))) {
        return NULL;
    }
    header = realloc(header, sizeof(Header) + size);
    if (meter) {
        refund(meter, header ? old_size + growth - size : growth);
    }
    if (!header) {
        return NULL;
    }
    header->size = size;
    return header + 1;
}

static void release(void *context, void *block) {
    Meter *meter = running_meter(context);
    Header *header = (Header *)block - 1;
    size_t size = header->size;
    free(header);
    if (meter) {
        refund(meter, size);
    }
}

static bool is_cancelled(void *context) {
    Meter *meter = running_meter(context);
    return meter && !meter_allows_work(meter);
}

bool meter_pool_open(MeterPool *pool, size_t most_bytes) {
    *pool = (MeterPool){.half_bytes = most_bytes / 2};
    if (pthread_key_create(&pool->running, NULL) != 0) {
        return false;
    }
    pool->allocator = (Allocator){resize, release, pool, is_cancelled};
    return true;
}

void meter_pool_close(MeterPool *pool) {
    if (pool->allocator.context) {
        pthread_key_delete(pool->running);
    }
}

void meter_start(Meter *meter, MeterPool *pool, double seconds) {
    *meter = (Meter){.pool = pool, .deadline = service_clock() + seconds};
    if (pthread_setspecific(pool->running, meter) != 0) {
        meter->state = METER_CROWDED;
    }
}

void meter_stop(Meter *meter) {
    pthread_setspecific(meter->pool->running, NULL);
}

void meter_release(Meter *meter) {
    refund(meter, meter->bytes);
    if (meter->has_reserve) {
        meter->has_reserve = false;
        atomic_store(&meter->pool->is_reserve_taken, false);
    }
}
