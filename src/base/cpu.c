/* Asks the CPU what it can do. */
#include "base/cpu.h"

#include "base/vector.h"

#if defined(__x86_64__)

#include <cpuid.h>
#include <stdatomic.h>
#include <stdbool.h>

static bool has_sha(void) {
    unsigned eax;
    unsigned ebx;
    unsigned ecx;
    unsigned edx;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_SHA) &&
           __builtin_cpu_supports("sse4.1");
}

static CpuFeatures detect(void) {
    CpuFeatures features = 0;
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2")) {
        features |= CPU_VECTOR;
    }
    if (features && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi")) {
        features |= CPU_WIDE_VECTOR;
    }
    if (has_sha()) {
        features |= CPU_SHA;
    }
    return features;
}

/* CPUID traps under a hypervisor and then takes longer than compiling a small schema, so the
 * answer is kept. This is the core's only static variable, and every write stores one value. */
CpuFeatures cpu_features(void) {
    static const unsigned known = 1u << 16;
    static atomic_uint remembered;
    unsigned features = atomic_load_explicit(&remembered, memory_order_relaxed);
    if (!features) {
        features = detect() | known;
        atomic_store_explicit(&remembered, features, memory_order_relaxed);
    }
    return features & ~known;
}

#else

CpuFeatures cpu_features(void) {
#ifdef HAS_VECTOR_LOOK_UP
    return CPU_VECTOR;
#else
    return 0;
#endif
}

#endif
