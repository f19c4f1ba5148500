/* 4 lanes of SSE2. scalar/lanes.h defines the vocabulary. */
#ifndef VOLLEY_LANES_H
#define VOLLEY_LANES_H

#include "base/bit_tables.h"
#include "base/bits.h"

#include <simde/x86/sse2.h>
#include <stdbool.h>

enum { LANES = 4 };
typedef simde__m128 lanes;
typedef simde__m128 mask;
typedef uint32_t group_mask;

KERNEL simde__m128i integers(lanes a) { return simde_mm_castps_si128(a); }
KERNEL lanes floats(simde__m128i a) { return simde_mm_castsi128_ps(a); }

KERNEL lanes splat(float value) { return simde_mm_set1_ps(value); }
KERNEL lanes load(const void *from) { return simde_mm_loadu_ps(from); }
KERNEL void store(void *to, lanes value) { simde_mm_storeu_ps(to, value); }

KERNEL void transpose(const lanes in[4], lanes out[4]) {
    const lanes low_01 = simde_mm_unpacklo_ps(in[0], in[1]);
    const lanes low_23 = simde_mm_unpacklo_ps(in[2], in[3]);
    const lanes high_01 = simde_mm_unpackhi_ps(in[0], in[1]);
    const lanes high_23 = simde_mm_unpackhi_ps(in[2], in[3]);
    out[0] = simde_mm_movelh_ps(low_01, low_23);
    out[1] = simde_mm_movehl_ps(low_23, low_01);
    out[2] = simde_mm_movelh_ps(high_01, high_23);
    out[3] = simde_mm_movehl_ps(high_23, high_01);
}
KERNEL void load_quads(const void *from, lanes fields[4]) {
    const float *const words = from;
    const lanes quads[4] = {load(words), load(words + 4), load(words + 8), load(words + 12)};
    transpose(quads, fields);
}
KERNEL void gather_quads(const void *const from[LANES], size_t offset, lanes fields[4]) {
    lanes quads[4];
    UNROLLED for (size_t i = 0; i < 4; i++) { quads[i] = load((const char *)from[i] + offset); }
    transpose(quads, fields);
}
KERNEL void store_quads(void *to, size_t step, const lanes fields[4]) {
    lanes quads[4];
    transpose(fields, quads);
    UNROLLED for (size_t i = 0; i < 4; i++) { store((char *)to + i * step, quads[i]); }
}
KERNEL void scatter_quads(void *const to[LANES], size_t offset, const lanes fields[4]) {
    lanes quads[4];
    transpose(fields, quads);
    UNROLLED for (size_t i = 0; i < 4; i++) { store((char *)to[i] + offset, quads[i]); }
}
KERNEL void load_interleaved(const void *from, lanes fields[2]) {
    const float *const items = from;
    fields[0] = simde_mm_shuffle_ps(load(items), load(items + 4), 0x88);
    fields[1] = simde_mm_shuffle_ps(load(items), load(items + 4), 0xdd);
}

KERNEL lanes add(lanes a, lanes b) { return simde_mm_add_ps(a, b); }
KERNEL lanes subtract(lanes a, lanes b) { return simde_mm_sub_ps(a, b); }
KERNEL lanes multiply(lanes a, lanes b) { return simde_mm_mul_ps(a, b); }
KERNEL lanes divide(lanes a, lanes b) { return simde_mm_div_ps(a, b); }
KERNEL lanes square_root(lanes a) { return simde_mm_sqrt_ps(a); }
KERNEL lanes absolute(lanes a) {
    return simde_mm_and_ps(a, floats(simde_mm_set1_epi32(INT32_MAX)));
}
KERNEL lanes negate(lanes a) { return simde_mm_xor_ps(a, splat(-0.0f)); }

KERNEL mask less(lanes a, lanes b) { return simde_mm_cmplt_ps(a, b); }
KERNEL mask less_equal(lanes a, lanes b) { return simde_mm_cmple_ps(a, b); }
KERNEL mask equal(lanes a, lanes b) { return simde_mm_cmpeq_ps(a, b); }
KERNEL mask both(mask a, mask b) { return simde_mm_and_ps(a, b); }
KERNEL mask either(mask a, mask b) { return simde_mm_or_ps(a, b); }
KERNEL mask but_not(mask a, mask b) { return simde_mm_andnot_ps(b, a); }
KERNEL lanes choose(mask condition, lanes yes, lanes no) {
    return either(both(condition, yes), but_not(no, condition));
}
KERNEL lanes only_if(mask condition, lanes a) { return both(condition, a); }
KERNEL lanes negate_if(mask condition, lanes a) {
    return simde_mm_xor_ps(a, only_if(condition, splat(-0.0f)));
}

#if defined(SIMDE_X86_SSE_NATIVE)
KERNEL lanes minimum(lanes a, lanes b) { return simde_mm_min_ps(a, b); }
KERNEL lanes maximum(lanes a, lanes b) { return simde_mm_max_ps(a, b); }
#elif defined(SIMDE_WASM_SIMD128_NATIVE)
KERNEL lanes minimum(lanes a, lanes b) { return wasm_f32x4_pmin(b, a); }
KERNEL lanes maximum(lanes a, lanes b) { return wasm_f32x4_pmax(b, a); }
#else
/* SIMDe's stand-ins treat NaN and signed zeros as the host does, not as x86 does. */
KERNEL lanes minimum(lanes a, lanes b) { return choose(less(a, b), a, b); }
KERNEL lanes maximum(lanes a, lanes b) { return choose(less(b, a), a, b); }
#endif
KERNEL float least(lanes a) {
    const lanes two = minimum(a, simde_mm_movehl_ps(a, a));
    return simde_mm_cvtss_f32(minimum(two, simde_mm_shuffle_ps(two, two, 1)));
}

KERNEL lanes add_integers(lanes a, lanes b) {
    return floats(simde_mm_add_epi32(integers(a), integers(b)));
}
KERNEL lanes common_bits(lanes a, lanes b) { return both(a, b); }
/* SSE2 shifts all lanes alike, so the number goes into a float's exponent. */
KERNEL lanes with_bit(lanes set, lanes number) {
    const simde__m128i power =
        simde_mm_add_epi32(simde_mm_slli_epi32(integers(number), 23), integers(splat(1)));
    return either(set, floats(simde_mm_cvttps_epi32(floats(power))));
}
KERNEL lanes larger_top_byte(lanes a, lanes b) {
    return floats(simde_mm_max_epu8(integers(a), integers(b)));
}
KERNEL mask less_integer(lanes a, lanes b) {
    return floats(simde_mm_cmplt_epi32(integers(a), integers(b)));
}
KERNEL lanes count_if(mask condition, lanes count) {
    return floats(simde_mm_sub_epi32(integers(count), integers(condition)));
}
KERNEL lanes shift_up(lanes first, lanes a) {
    return simde_mm_move_ss(simde_mm_shuffle_ps(a, a, 0x90), first);
}
KERNEL mask same_bits(lanes a, lanes b) {
    return floats(simde_mm_cmpeq_epi32(integers(a), integers(b)));
}
KERNEL mask no_common_bits(lanes a, lanes b) { return same_bits(both(a, b), splat(0)); }

#if defined(SIMDE_WASM_SIMD128_NATIVE)
/* SIMDe would read and pack masks lane by lane. */
KERNEL bool any(mask a) { return wasm_v128_any_true(a); }
KERNEL group_mask pack_group(const mask masks[4]) {
    return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(masks[0], masks[1]),
                                                      wasm_i16x8_narrow_i32x4(masks[2], masks[3])));
}
#else
KERNEL bool any(mask a) { return simde_mm_movemask_ps(a) != 0; }
KERNEL group_mask pack_group(const mask masks[4]) {
    const simde__m128i low = simde_mm_packs_epi32(integers(masks[0]), integers(masks[1]));
    const simde__m128i high = simde_mm_packs_epi32(integers(masks[2]), integers(masks[3]));
    return (uint32_t)simde_mm_movemask_epi8(simde_mm_packs_epi16(low, high));
}
#endif
KERNEL uint32_t group_bits(group_mask group) { return group; }
KERNEL uint64_t word_bits(const group_mask groups[4]) {
    return groups[0] | groups[1] << 16 | (uint64_t)(groups[2] | groups[3] << 16) << 32;
}
KERNEL uint64_t in_row_order(uint64_t bits) { return bits; }

KERNEL size_t list_byte(uint32_t *list, uint32_t byte, lanes first) {
    const simde__m128i zero = simde_mm_setzero_si128();
    const simde__m128i base = integers(first);
    const simde__m128i positions =
        simde_mm_unpacklo_epi8(simde_mm_loadu_si64(volley_bit_positions[byte]), zero);
    store(list, floats(simde_mm_add_epi32(simde_mm_unpacklo_epi16(positions, zero), base)));
    store(list + 4, floats(simde_mm_add_epi32(simde_mm_unpackhi_epi16(positions, zero), base)));
    return volley_bit_counts[byte];
}
KERNEL size_t list_bits(uint32_t *list, uint32_t bits, lanes first) {
    const size_t low = list_byte(list, bits & 0xff, first);
    return low +
           list_byte(list + low, bits >> 8, add_integers(first, floats(simde_mm_set1_epi32(8))));
}

/* SSE2 has no shuffle that takes its order from a register. */
KERNEL simde__m128i pick_items(const uint32_t *items, uint32_t bits) {
    const uint8_t *const at = volley_bit_positions[bits];
    return simde_mm_setr_epi32((int32_t)items[at[0]], (int32_t)items[at[1]], (int32_t)items[at[2]],
                               (int32_t)items[3]);
}
KERNEL size_t list_items(uint32_t *list, const uint32_t *items, uint32_t bits) {
    store(list, floats(pick_items(items, bits)));
    return volley_bit_counts[bits];
}
KERNEL size_t list_pairs(void *list, const uint32_t *items, uint32_t bits, lanes own) {
    const simde__m128i picked = pick_items(items, bits), other = integers(own);
    const simde__m128i swap =
        simde_mm_and_si128(simde_mm_xor_si128(picked, other), simde_mm_cmpgt_epi32(picked, other));
    const simde__m128i low = simde_mm_xor_si128(picked, swap),
                       high = simde_mm_xor_si128(other, swap);
    store(list, floats(simde_mm_unpacklo_epi32(low, high)));
    store((char *)list + sizeof(lanes), floats(simde_mm_unpackhi_epi32(low, high)));
    return volley_bit_counts[bits];
}

#endif
