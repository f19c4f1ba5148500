/* 8 lanes of AVX2. scalar/lanes.h defines the vocabulary. */
#ifndef VOLLEY_LANES_H
#define VOLLEY_LANES_H

#include "base/bit_tables.h"
#include "base/bits.h"

#include <simde/x86/avx2.h>
#include <stdbool.h>
#include <string.h>

enum { LANES = 8 };
typedef simde__m256 lanes;
typedef simde__m256 mask;
typedef struct group_mask {
    mask low, high;
} group_mask;

KERNEL simde__m256i integers(lanes a) { return simde_mm256_castps_si256(a); }
KERNEL lanes floats(simde__m256i a) { return simde_mm256_castsi256_ps(a); }

KERNEL lanes splat(float value) { return simde_mm256_set1_ps(value); }
KERNEL lanes load(const void *from) { return simde_mm256_loadu_ps(from); }
KERNEL void store(void *to, lanes value) { simde_mm256_storeu_ps(to, value); }

/* Transposes each 128-bit half on its own. */
KERNEL void transpose(const lanes in[4], lanes out[4]) {
    const lanes low_01 = simde_mm256_unpacklo_ps(in[0], in[1]);
    const lanes low_23 = simde_mm256_unpacklo_ps(in[2], in[3]);
    const lanes high_01 = simde_mm256_unpackhi_ps(in[0], in[1]);
    const lanes high_23 = simde_mm256_unpackhi_ps(in[2], in[3]);
    out[0] = simde_mm256_shuffle_ps(low_01, low_23, 0x44);
    out[1] = simde_mm256_shuffle_ps(low_01, low_23, 0xee);
    out[2] = simde_mm256_shuffle_ps(high_01, high_23, 0x44);
    out[3] = simde_mm256_shuffle_ps(high_01, high_23, 0xee);
}
KERNEL void load_quads(const void *from, lanes fields[4]) {
    lanes quads[4];
    UNROLLED for (size_t i = 0; i < 4; i++) {
        const float *const low = (const float *)from + 4 * i;
        quads[i] = simde_mm256_loadu2_m128(low + 16, low);
    }
    transpose(quads, fields);
}
KERNEL void gather_quads(const void *const from[LANES], size_t offset, lanes fields[4]) {
    lanes quads[4];
    UNROLLED for (size_t i = 0; i < 4; i++) {
        quads[i] = simde_mm256_loadu2_m128((const void *)((const char *)from[i + 4] + offset),
                                           (const void *)((const char *)from[i] + offset));
    }
    transpose(quads, fields);
}
KERNEL void store_quad(void *to, const lanes quads[4], size_t i) {
    simde_mm_storeu_ps(to, i < 4 ? simde_mm256_castps256_ps128(quads[i % 4])
                                 : simde_mm256_extractf128_ps(quads[i % 4], 1));
}
KERNEL void store_quads(void *to, size_t step, const lanes fields[4]) {
    lanes quads[4];
    transpose(fields, quads);
    UNROLLED for (size_t i = 0; i < LANES; i++) { store_quad((char *)to + i * step, quads, i); }
}
KERNEL void scatter_quads(void *const to[LANES], size_t offset, const lanes fields[4]) {
    lanes quads[4];
    transpose(fields, quads);
    UNROLLED for (size_t i = 0; i < LANES; i++) { store_quad((char *)to[i] + offset, quads, i); }
}
KERNEL void load_interleaved(const void *from, lanes fields[2]) {
    const float *const items = from;
    const lanes low = simde_mm256_loadu2_m128(items + 8, items);
    const lanes high = simde_mm256_loadu2_m128(items + 12, items + 4);
    fields[0] = simde_mm256_shuffle_ps(low, high, 0x88);
    fields[1] = simde_mm256_shuffle_ps(low, high, 0xdd);
}

KERNEL lanes add(lanes a, lanes b) { return simde_mm256_add_ps(a, b); }
KERNEL lanes subtract(lanes a, lanes b) { return simde_mm256_sub_ps(a, b); }
KERNEL lanes multiply(lanes a, lanes b) { return simde_mm256_mul_ps(a, b); }
KERNEL lanes divide(lanes a, lanes b) { return simde_mm256_div_ps(a, b); }
KERNEL lanes square_root(lanes a) { return simde_mm256_sqrt_ps(a); }
KERNEL lanes absolute(lanes a) { return simde_mm256_andnot_ps(splat(-0.0f), a); }
KERNEL lanes negate(lanes a) { return simde_mm256_xor_ps(a, splat(-0.0f)); }

KERNEL mask less(lanes a, lanes b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ); }
KERNEL mask less_equal(lanes a, lanes b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LE_OQ); }
KERNEL mask equal(lanes a, lanes b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_EQ_OQ); }
KERNEL mask both(mask a, mask b) { return simde_mm256_and_ps(a, b); }
KERNEL mask either(mask a, mask b) { return simde_mm256_or_ps(a, b); }
KERNEL mask but_not(mask a, mask b) { return simde_mm256_andnot_ps(b, a); }
KERNEL bool any(mask a) { return simde_mm256_movemask_ps(a) != 0; }
KERNEL lanes choose(mask condition, lanes yes, lanes no) {
#if defined(GNU_EXTENSIONS) && defined(SIMDE_X86_AVX2_NATIVE) && !defined(__clang__) &&            \
    __GNUC__ >= 12
    /* gcc would compare each mask with 0 first, which costs a manifold up to a tenth. */
    if (!__builtin_constant_p((double)condition[0])) {
        __asm__("vblendvps {%3, %2, %1, %0|%0, %1, %2, %3}"
                : "=x"(no)
                : "x"(no), "xm"(yes), "x"(condition));
        return no;
    }
#endif
    return simde_mm256_blendv_ps(no, yes, condition);
}
KERNEL lanes only_if(mask condition, lanes a) { return both(condition, a); }
KERNEL lanes negate_if(mask condition, lanes a) {
    return simde_mm256_xor_ps(a, only_if(condition, splat(-0.0f)));
}

#if defined(SIMDE_X86_SSE_NATIVE)
KERNEL lanes minimum(lanes a, lanes b) { return simde_mm256_min_ps(a, b); }
KERNEL lanes maximum(lanes a, lanes b) { return simde_mm256_max_ps(a, b); }
#else
/* SIMDe's stand-ins treat NaN and signed zeros as the host does, not as x86 does. */
KERNEL lanes minimum(lanes a, lanes b) { return choose(less(a, b), a, b); }
KERNEL lanes maximum(lanes a, lanes b) { return choose(less(b, a), a, b); }
#endif
KERNEL float least(lanes a) {
    const simde__m128 four =
        simde_mm_min_ps(simde_mm256_castps256_ps128(a), simde_mm256_extractf128_ps(a, 1));
    const simde__m128 two = simde_mm_min_ps(four, simde_mm_movehl_ps(four, four));
    return simde_mm_cvtss_f32(simde_mm_min_ps(two, simde_mm_movehdup_ps(two)));
}

KERNEL lanes add_integers(lanes a, lanes b) {
    return floats(simde_mm256_add_epi32(integers(a), integers(b)));
}
KERNEL lanes common_bits(lanes a, lanes b) { return both(a, b); }
KERNEL lanes with_bit(lanes set, lanes number) {
    return either(set, floats(simde_mm256_sllv_epi32(simde_mm256_set1_epi32(1), integers(number))));
}
KERNEL lanes larger_top_byte(lanes a, lanes b) {
    return floats(simde_mm256_max_epu8(integers(a), integers(b)));
}
KERNEL mask less_integer(lanes a, lanes b) {
    return floats(simde_mm256_cmpgt_epi32(integers(b), integers(a)));
}
KERNEL lanes count_if(mask condition, lanes count) {
    return floats(simde_mm256_sub_epi32(integers(count), integers(condition)));
}
KERNEL lanes shift_up(lanes first, lanes a) {
    const simde__m256i below = simde_mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6);
    return simde_mm256_blend_ps(floats(simde_mm256_permutevar8x32_epi32(integers(a), below)), first,
                                1);
}
KERNEL mask same_bits(lanes a, lanes b) {
    return floats(simde_mm256_cmpeq_epi32(integers(a), integers(b)));
}
KERNEL mask no_common_bits(lanes a, lanes b) { return same_bits(both(a, b), splat(0)); }

KERNEL group_mask pack_group(const mask masks[2]) { return (group_mask){masks[0], masks[1]}; }
KERNEL uint32_t group_bits(group_mask group) {
    return (uint32_t)(simde_mm256_movemask_ps(group.low) | simde_mm256_movemask_ps(group.high)
                                                               << 8);
}
/* Packing works within each 128-bit half, so the runs of four rows come out shuffled. */
KERNEL uint64_t half_word_bits(group_mask low, group_mask high) {
    return (uint32_t)simde_mm256_movemask_epi8(
        simde_mm256_packs_epi16(simde_mm256_packs_epi32(integers(low.low), integers(low.high)),
                                simde_mm256_packs_epi32(integers(high.low), integers(high.high))));
}
KERNEL uint64_t word_bits(const group_mask groups[4]) {
    return half_word_bits(groups[0], groups[1]) | half_word_bits(groups[2], groups[3]) << 32;
}
KERNEL uint64_t swap_bits(uint64_t bits, uint64_t lower, uint32_t distance) {
    const uint64_t differing = (bits ^ bits >> distance) & lower;
    return bits ^ differing ^ differing << distance;
}
KERNEL uint64_t in_row_order(uint64_t bits) {
    return swap_bits(swap_bits(bits, UINT64_C(0x0000ff000000ff00), 8), UINT64_C(0x00f000f000f000f0),
                     4);
}

KERNEL size_t list_byte(uint32_t *list, uint32_t byte, lanes first) {
    const simde__m256i positions =
        simde_mm256_cvtepu8_epi32(simde_mm_loadu_si64(volley_bit_positions[byte]));
    store(list, add_integers(floats(positions), first));
    return count_bits(byte);
}
KERNEL size_t list_bits(uint32_t *list, uint32_t bits, lanes first) {
    const size_t low = list_byte(list, bits & 0xff, first);
    return low +
           list_byte(list + low, bits >> 8, add_integers(first, floats(simde_mm256_set1_epi32(8))));
}

KERNEL size_t list_items(uint32_t *list, const uint32_t *items, uint32_t bits) {
    const simde__m256i positions =
        simde_mm256_cvtepu8_epi32(simde_mm_loadu_si64(volley_bit_positions[bits]));
    store(list, floats(simde_mm256_permutevar8x32_epi32(integers(load(items)), positions)));
    return count_bits(bits);
}
/* The items are picked in the order that unpacking within each half undoes. */
KERNEL size_t list_pairs(void *list, const uint32_t *items, uint32_t bits, lanes own) {
    int64_t bytes;
    memcpy(&bytes, volley_bit_positions[bits], sizeof bytes);
    const simde__m256i positions = simde_mm256_shuffle_epi8(
        simde_mm256_set1_epi64x(bytes), simde_mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7));
    const simde__m256i picked = simde_mm256_permutevar8x32_epi32(integers(load(items)), positions);
    const simde__m256i low = simde_mm256_min_epi32(picked, integers(own));
    const simde__m256i high = simde_mm256_max_epi32(picked, integers(own));
    store(list, floats(simde_mm256_unpacklo_epi32(low, high)));
    store((char *)list + sizeof(lanes), floats(simde_mm256_unpackhi_epi32(low, high)));
    return count_bits(bits);
}

#endif
