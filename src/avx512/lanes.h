/* 16 lanes of AVX-512 (F, VL, DQ and BW). scalar/lanes.h defines the vocabulary. */
#ifndef VOLLEY_LANES_H
#define VOLLEY_LANES_H

#include "base/bits.h"

/* One by one, since the whole of simde/x86/avx512.h takes seconds to parse. */
#include <simde/x86/avx512/add.h>
#include <simde/x86/avx512/and.h>
#include <simde/x86/avx512/andnot.h>
#include <simde/x86/avx512/blend.h>
#include <simde/x86/avx512/cast.h>
#include <simde/x86/avx512/cmp.h>
#include <simde/x86/avx512/cmpeq.h>
#include <simde/x86/avx512/div.h>
#include <simde/x86/avx512/extract.h>
#include <simde/x86/avx512/insert.h>
#include <simde/x86/avx512/loadu.h>
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/mul.h>
#include <simde/x86/avx512/permutex2var.h>
#include <simde/x86/avx512/set1.h>
#include <simde/x86/avx512/shuffle.h>
#include <simde/x86/avx512/sqrt.h>
#include <simde/x86/avx512/storeu.h>
#include <simde/x86/avx512/sub.h>
#include <simde/x86/avx512/xor.h>
#include <stdbool.h>

enum { LANES = 16 };
typedef simde__m512 lanes;
typedef simde__mmask16 mask;
typedef simde__mmask16 group_mask;

KERNEL simde__m512i integers(lanes a) { return simde_mm512_castps_si512(a); }
KERNEL lanes floats(simde__m512i a) { return simde_mm512_castsi512_ps(a); }

KERNEL lanes splat(float value) { return simde_mm512_set1_ps(value); }
KERNEL lanes load(const void *from) { return simde_mm512_loadu_ps(from); }
KERNEL void store(void *to, lanes value) { simde_mm512_storeu_ps(to, value); }

/* Orders of lanes are loaded, since SIMDe's setr would build them a lane at a time in each loop. */
#define LANE_ORDER(name, ...)                                                                      \
    KERNEL simde__m512i name(void) {                                                               \
        static const int32_t order[LANES] = {__VA_ARGS__};                                         \
        return integers(load(order));                                                              \
    }
LANE_ORDER(lane_numbers, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
LANE_ORDER(even_lanes, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30)
LANE_ORDER(zipped_lanes, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)

/* From the 32 lanes of a then b, those that order names, each moved up by shift. */
KERNEL lanes pick(lanes a, lanes b, simde__m512i order, int32_t shift) {
    return simde_mm512_permutex2var_ps(
        a, simde_mm512_add_epi32(order, simde_mm512_set1_epi32(shift)), b);
}
KERNEL void transpose(const lanes quads[4], lanes fields[4]) {
    const simde__m512i evens = even_lanes();
    UNROLLED for (int32_t odd = 0; odd < 2; odd++) {
        const lanes low = pick(quads[0], quads[1], evens, odd);
        const lanes high = pick(quads[2], quads[3], evens, odd);
        fields[odd] = pick(low, high, evens, 0);
        fields[odd + 2] = pick(low, high, evens, 1);
    }
}
KERNEL void load_quads(const void *from, lanes fields[4]) {
    const float *const words = from;
    const lanes quads[4] = {load(words), load(words + 16), load(words + 32), load(words + 48)};
    transpose(quads, fields);
}
KERNEL simde__m128 load_quad(const void *from, size_t offset) {
    return simde_mm_loadu_ps((const void *)((const char *)from + offset));
}
KERNEL void gather_quads(const void *const from[LANES], size_t offset, lanes fields[4]) {
    lanes quads[4];
    UNROLLED for (size_t i = 0; i < 4; i++) {
        quads[i] = simde_mm512_insertf32x4(splat(0), load_quad(from[4 * i], offset), 0);
        quads[i] = simde_mm512_insertf32x4(quads[i], load_quad(from[4 * i + 1], offset), 1);
        quads[i] = simde_mm512_insertf32x4(quads[i], load_quad(from[4 * i + 2], offset), 2);
        quads[i] = simde_mm512_insertf32x4(quads[i], load_quad(from[4 * i + 3], offset), 3);
    }
    transpose(quads, fields);
}
KERNEL void store_four_quads(char *to, size_t step, lanes quads) {
    if (step == sizeof(simde__m128)) {
        store(to, quads);
        return;
    }
    simde_mm_storeu_ps((void *)to, simde_mm512_castps512_ps128(quads));
    simde_mm_storeu_ps((void *)(to + step), simde_mm512_extractf32x4_ps(quads, 1));
    simde_mm_storeu_ps((void *)(to + 2 * step), simde_mm512_extractf32x4_ps(quads, 2));
    simde_mm_storeu_ps((void *)(to + 3 * step), simde_mm512_extractf32x4_ps(quads, 3));
}
KERNEL void store_quads(void *to, size_t step, const lanes fields[4]) {
    const simde__m512i zipped = zipped_lanes();
    UNROLLED for (int32_t half = 0; half < 2; half++) {
        const lanes evens = pick(fields[0], fields[2], zipped, 8 * half);
        const lanes odds = pick(fields[1], fields[3], zipped, 8 * half);
        char *const first = (char *)to + 8 * step * (size_t)half;
        store_four_quads(first, step, pick(evens, odds, zipped, 0));
        store_four_quads(first + 4 * step, step, pick(evens, odds, zipped, 8));
    }
}
KERNEL void load_interleaved(const void *from, lanes fields[2]) {
    const float *const items = from;
    fields[0] = pick(load(items), load(items + 16), even_lanes(), 0);
    fields[1] = pick(load(items), load(items + 16), even_lanes(), 1);
}

KERNEL lanes add(lanes a, lanes b) { return simde_mm512_add_ps(a, b); }
KERNEL lanes subtract(lanes a, lanes b) { return simde_mm512_sub_ps(a, b); }
KERNEL lanes multiply(lanes a, lanes b) { return simde_mm512_mul_ps(a, b); }
KERNEL lanes divide(lanes a, lanes b) { return simde_mm512_div_ps(a, b); }
KERNEL lanes square_root(lanes a) { return simde_mm512_sqrt_ps(a); }
KERNEL lanes absolute(lanes a) { return simde_mm512_andnot_ps(splat(-0.0f), a); }
KERNEL lanes negate(lanes a) { return simde_mm512_xor_ps(a, splat(-0.0f)); }

KERNEL mask less(lanes a, lanes b) { return simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_LT_OQ); }
KERNEL mask less_equal(lanes a, lanes b) { return simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_LE_OQ); }
KERNEL mask equal(lanes a, lanes b) { return simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_EQ_OQ); }
KERNEL mask both(mask a, mask b) { return a & b; }
KERNEL mask either(mask a, mask b) { return a | b; }
KERNEL mask but_not(mask a, mask b) { return a & (mask)~b; }
KERNEL bool any(mask a) { return a != 0; }
KERNEL lanes choose(mask condition, lanes yes, lanes no) {
    return simde_mm512_mask_blend_ps(condition, no, yes);
}
KERNEL lanes only_if(mask condition, lanes a) { return choose(condition, a, splat(0)); }
KERNEL lanes negate_if(mask condition, lanes a) { return choose(condition, negate(a), a); }

#if defined(SIMDE_X86_SSE_NATIVE)
KERNEL lanes minimum(lanes a, lanes b) { return simde_mm512_min_ps(a, b); }
KERNEL lanes maximum(lanes a, lanes b) { return simde_mm512_max_ps(a, b); }
#else
/* SIMDe's stand-ins treat NaN and signed zeros as the host does, not as x86 does. */
KERNEL lanes minimum(lanes a, lanes b) { return choose(less(a, b), a, b); }
KERNEL lanes maximum(lanes a, lanes b) { return choose(less(b, a), a, b); }
#endif
KERNEL float least(lanes a) {
    const simde__m128 four = simde_mm_min_ps(
        simde_mm_min_ps(simde_mm512_castps512_ps128(a), simde_mm512_extractf32x4_ps(a, 1)),
        simde_mm_min_ps(simde_mm512_extractf32x4_ps(a, 2), simde_mm512_extractf32x4_ps(a, 3)));
    const simde__m128 two = simde_mm_min_ps(four, simde_mm_movehl_ps(four, four));
    return simde_mm_cvtss_f32(simde_mm_min_ps(two, simde_mm_movehdup_ps(two)));
}

KERNEL lanes add_integers(lanes a, lanes b) {
    return floats(simde_mm512_add_epi32(integers(a), integers(b)));
}
KERNEL lanes common_bits(lanes a, lanes b) {
    return floats(simde_mm512_and_si512(integers(a), integers(b)));
}
KERNEL lanes larger_top_byte(lanes a, lanes b) {
    return floats(simde_mm512_max_epu32(integers(a), integers(b)));
}
KERNEL mask same_bits(lanes a, lanes b) {
    return simde_mm512_cmpeq_epi32_mask(integers(a), integers(b));
}
KERNEL mask no_common_bits(lanes a, lanes b) {
    return same_bits(simde_mm512_and_ps(a, b), splat(0));
}

KERNEL group_mask pack_group(const mask masks[1]) { return masks[0]; }
KERNEL uint32_t group_bits(group_mask group) { return group; }
KERNEL uint64_t word_bits(const group_mask groups[4]) {
    return groups[0] | (uint64_t)groups[1] << 16 | (uint64_t)groups[2] << 32 |
           (uint64_t)groups[3] << 48;
}
KERNEL uint64_t in_row_order(uint64_t bits) { return bits; }

/* Compresses in a register: the form that writes to memory is microcoded on Zen 4. SIMDe 0.7.2 has
 * neither. */
KERNEL size_t list_bits(uint32_t *list, uint32_t bits, lanes first) {
#if defined(SIMDE_X86_AVX512F_NATIVE)
    const lanes positions = floats(_mm512_maskz_compress_epi32((mask)bits, lane_numbers()));
#else
    uint32_t each[LANES] = {0};
    for (uint32_t left = bits, *next = each; left != 0; left &= left - 1) {
        *next++ = lowest_bit(left);
    }
    const lanes positions = load(each);
#endif
    store(list, add_integers(positions, first));
    return count_bits(bits);
}

#endif
