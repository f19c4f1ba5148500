/* Asks an x86 CPU for its features. Standard C cannot ask, and gets the baseline. */
#include "base/cpu.h"

#include "base/atomic.h"

#if defined(CPU_IS_X86) && (defined(GNU_EXTENSIONS) || defined(_MSC_VER))

typedef struct cpuid_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

#if defined(GNU_EXTENSIONS)
static cpuid_leaf read_cpuid(uint32_t number) {
    cpuid_leaf leaf;
    __asm__("cpuid"
            : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx)
            : "a"(number), "c"(0));
    return leaf;
}

/* Volatile, since it faults if it is moved above the check for it. */
static uint32_t saved_registers(void) {
    uint32_t low = 0, high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#include <intrin.h>

static cpuid_leaf read_cpuid(uint32_t number) {
    int leaf[4];
    __cpuidex(leaf, (int)number, 0);
    return (cpuid_leaf){(uint32_t)leaf[0], (uint32_t)leaf[1], (uint32_t)leaf[2], (uint32_t)leaf[3]};
}

static uint32_t saved_registers(void) { return (uint32_t)_xgetbv(0); }
#endif

static bool has_all(uint32_t features, uint32_t wanted) { return (features & wanted) == wanted; }

/* The operating system must save the wide registers too. */
static cpu_level detect_level(void) {
    const uint32_t popcnt = 1U << 23, xgetbv = 1U << 27, avx = 1U << 28;
    const uint32_t bmi = 1U << 3, avx2 = 1U << 5, bmi2 = 1U << 8;
    const uint32_t avx512_f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    const uint32_t ymm_registers = 0x06, zmm_registers = 0xe0;
    if (read_cpuid(0).eax < 7 || !has_all(read_cpuid(1).ecx, popcnt | xgetbv | avx)) {
        return CPU_BASELINE;
    }
    const uint32_t features = read_cpuid(7).ebx, saved = saved_registers();
    if (!has_all(features, bmi | avx2 | bmi2) || !has_all(saved, ymm_registers)) {
        return CPU_BASELINE;
    }
    return has_all(features, avx512_f_dq_bw_vl) && has_all(saved, zmm_registers) ? CPU_AVX512
                                                                                 : CPU_AVX2;
}

/* The answer is kept, since a virtual machine takes microseconds over each cpuid. */
cpu_level volley_cpu_level(void) {
    static shared_number known;
    if (read_shared(&known) == 0) {
        write_shared(&known, detect_level());
    }
    return (cpu_level)read_shared(&known);
}

#else

cpu_level volley_cpu_level(void) { return CPU_BASELINE; }

#endif
