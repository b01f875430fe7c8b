/* Which optional instructions the CPU has. Callers keep the answer and pass it down, so the core
 * needs no global state and a test can force any code path by clearing bits. */
#ifndef ASSAY_BASE_CPU_H
#define ASSAY_BASE_CPU_H

typedef enum {
    CPU_VECTOR = 1 << 0,      /* AVX2 with BMI, NEON, or simd128. */
    CPU_SHA = 1 << 1,         /* The SHA-256 instructions. */
    CPU_WIDE_VECTOR = 1 << 2, /* AVX-512 with its byte instructions, beside CPU_VECTOR. */
} CpuFeature;

/* A set of CpuFeature; 0 selects portable code everywhere. */
typedef unsigned CpuFeatures;

/* Cheap enough to call for each schema. */
CpuFeatures cpu_features(void);

#endif
