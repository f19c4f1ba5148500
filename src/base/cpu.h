/* The CPU that the library is built for, and what the one that it runs on can do. */
#ifndef VOLLEY_BASE_CPU_H
#define VOLLEY_BASE_CPU_H

/* ARM comes first, since Windows' ARM64EC defines the macros of x86-64 too. */
#if defined(__AARCH64EL__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define CPU_IS_ARM64
#elif defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)
#define CPU_IS_X86
#elif defined(__arm__) && defined(__ARM_NEON)
#define CPU_IS_ARM32_NEON
#endif

/* Each level includes those before it. */
typedef enum cpu_level { CPU_BASELINE = 1, CPU_AVX2, CPU_AVX512 } cpu_level;

cpu_level volley_cpu_level(void);

#endif
