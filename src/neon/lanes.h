/* 4 lanes of AArch64 NEON. scalar/lanes.h defines the vocabulary. */
#ifndef VOLLEY_LANES_H
#define VOLLEY_LANES_H

#include "base/bit_tables.h"
#include "base/bits.h"

/* One by one, since the whole of simde/arm/neon.h takes seconds to parse. */
#include <math.h>
#include <simde/arm/neon/abs.h>
#include <simde/arm/neon/add.h>
#include <simde/arm/neon/addw.h>
#include <simde/arm/neon/and.h>
#include <simde/arm/neon/bic.h>
#include <simde/arm/neon/bsl.h>
#include <simde/arm/neon/ceq.h>
#include <simde/arm/neon/cle.h>
#include <simde/arm/neon/clt.h>
#include <simde/arm/neon/dup_n.h>
#include <simde/arm/neon/ext.h>
#include <simde/arm/neon/get_high.h>
#include <simde/arm/neon/get_lane.h>
#include <simde/arm/neon/get_low.h>
#include <simde/arm/neon/ld1.h>
#include <simde/arm/neon/max.h>
#include <simde/arm/neon/maxv.h>
#include <simde/arm/neon/min.h>
#include <simde/arm/neon/minv.h>
#include <simde/arm/neon/movl.h>
#include <simde/arm/neon/mul.h>
#include <simde/arm/neon/neg.h>
#include <simde/arm/neon/orr.h>
#include <simde/arm/neon/padd.h>
#include <simde/arm/neon/qtbl.h>
#include <simde/arm/neon/reinterpret.h>
#include <simde/arm/neon/shl.h>
#include <simde/arm/neon/st1.h>
#include <simde/arm/neon/sub.h>
#include <simde/arm/neon/uzp1.h>
#include <simde/arm/neon/uzp2.h>
#include <simde/arm/neon/zip1.h>
#include <simde/arm/neon/zip2.h>
#include <stdbool.h>

enum { LANES = 4 };
typedef simde_float32x4_t lanes;
typedef simde_uint32x4_t mask;
typedef simde_uint8x16_t group_mask;

KERNEL simde_uint32x4_t integers(lanes a) { return simde_vreinterpretq_u32_f32(a); }
KERNEL lanes floats(simde_uint32x4_t a) { return simde_vreinterpretq_f32_u32(a); }

KERNEL lanes splat(float value) { return simde_vdupq_n_f32(value); }
/* As bytes, which may alias both floats and integers. */
KERNEL lanes load(const void *from) { return simde_vreinterpretq_f32_u8(simde_vld1q_u8(from)); }
KERNEL void store(void *to, lanes value) { simde_vst1q_u8(to, simde_vreinterpretq_u8_f32(value)); }

KERNEL void transpose(const lanes in[4], lanes out[4]) {
    const lanes low_02 = simde_vzip1q_f32(in[0], in[2]), low_13 = simde_vzip1q_f32(in[1], in[3]);
    const lanes high_02 = simde_vzip2q_f32(in[0], in[2]), high_13 = simde_vzip2q_f32(in[1], in[3]);
    out[0] = simde_vzip1q_f32(low_02, low_13);
    out[1] = simde_vzip2q_f32(low_02, low_13);
    out[2] = simde_vzip1q_f32(high_02, high_13);
    out[3] = simde_vzip2q_f32(high_02, high_13);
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
    fields[0] = simde_vuzp1q_f32(load(items), load(items + 4));
    fields[1] = simde_vuzp2q_f32(load(items), load(items + 4));
}

KERNEL lanes add(lanes a, lanes b) { return simde_vaddq_f32(a, b); }
KERNEL lanes subtract(lanes a, lanes b) { return simde_vsubq_f32(a, b); }
KERNEL lanes multiply(lanes a, lanes b) { return simde_vmulq_f32(a, b); }
KERNEL lanes negate(lanes a) { return simde_vnegq_f32(a); }

/* SIMDe 0.7 lacks the first two, and its stand-in for the third keeps the sign of -0. */
#if defined(SIMDE_ARM_NEON_A64V8_NATIVE)
KERNEL lanes divide(lanes a, lanes b) { return vdivq_f32(a, b); }
KERNEL lanes square_root(lanes a) { return vsqrtq_f32(a); }
KERNEL lanes absolute(lanes a) { return simde_vabsq_f32(a); }
#else
KERNEL lanes divide(lanes a, lanes b) {
    float top[LANES], bottom[LANES];
    store(top, a);
    store(bottom, b);
    return load((const float[]){top[0] / bottom[0], top[1] / bottom[1], top[2] / bottom[2],
                                top[3] / bottom[3]});
}
KERNEL lanes square_root(lanes a) {
    float each[LANES];
    store(each, a);
    return load((const float[]){sqrtf(each[0]), sqrtf(each[1]), sqrtf(each[2]), sqrtf(each[3])});
}
KERNEL lanes absolute(lanes a) {
    return floats(simde_vandq_u32(integers(a), simde_vdupq_n_u32(INT32_MAX)));
}
#endif

KERNEL mask less(lanes a, lanes b) { return simde_vcltq_f32(a, b); }
KERNEL mask less_equal(lanes a, lanes b) { return simde_vcleq_f32(a, b); }
KERNEL mask equal(lanes a, lanes b) { return simde_vceqq_f32(a, b); }
KERNEL mask both(mask a, mask b) { return simde_vandq_u32(a, b); }
KERNEL mask either(mask a, mask b) { return simde_vorrq_u32(a, b); }
KERNEL mask but_not(mask a, mask b) { return simde_vbicq_u32(a, b); }
KERNEL bool any(mask a) { return simde_vmaxvq_u32(a) != 0; }
KERNEL lanes choose(mask condition, lanes yes, lanes no) {
    return simde_vbslq_f32(condition, yes, no);
}
KERNEL lanes only_if(mask condition, lanes a) { return floats(both(condition, integers(a))); }
KERNEL lanes negate_if(mask condition, lanes a) { return choose(condition, negate(a), a); }

/* NEON's own minimum and maximum differ from x86's for NaN and signed zeros. */
KERNEL lanes minimum(lanes a, lanes b) { return choose(less(a, b), a, b); }
KERNEL lanes maximum(lanes a, lanes b) { return choose(less(b, a), a, b); }
KERNEL float least(lanes a) { return simde_vminvq_f32(a); }

KERNEL lanes add_integers(lanes a, lanes b) {
    return floats(simde_vaddq_u32(integers(a), integers(b)));
}
KERNEL lanes common_bits(lanes a, lanes b) {
    return floats(simde_vandq_u32(integers(a), integers(b)));
}
KERNEL lanes with_bit(lanes set, lanes number) {
    return floats(simde_vorrq_u32(
        integers(set), simde_vshlq_u32(simde_vdupq_n_u32(1), simde_vreinterpretq_s32_f32(number))));
}
KERNEL lanes larger_top_byte(lanes a, lanes b) {
    return floats(simde_vmaxq_u32(integers(a), integers(b)));
}
KERNEL mask less_integer(lanes a, lanes b) {
    return simde_vcltq_s32(simde_vreinterpretq_s32_f32(a), simde_vreinterpretq_s32_f32(b));
}
KERNEL lanes count_if(mask condition, lanes count) {
    return floats(simde_vsubq_u32(integers(count), condition));
}
KERNEL lanes shift_up(lanes first, lanes a) {
    return floats(simde_vextq_u32(integers(first), integers(a), 3));
}
KERNEL mask same_bits(lanes a, lanes b) { return simde_vceqq_u32(integers(a), integers(b)); }
KERNEL mask no_common_bits(lanes a, lanes b) {
    return simde_vceqq_u32(both(integers(a), integers(b)), simde_vdupq_n_u32(0));
}

/* NEON has no movemask. Each row becomes a byte that holds its own bit, and adding neighbouring
 * bytes three times packs 64 rows in one go. */
KERNEL simde_uint8x16_t narrow(mask low, mask high) {
    return simde_vreinterpretq_u8_u16(
        simde_vuzp1q_u16(simde_vreinterpretq_u16_u32(low), simde_vreinterpretq_u16_u32(high)));
}
KERNEL group_mask pack_group(const mask masks[4]) {
    static const uint8_t own_bit[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return simde_vandq_u8(simde_vuzp1q_u8(narrow(masks[0], masks[1]), narrow(masks[2], masks[3])),
                          simde_vld1q_u8(own_bit));
}
KERNEL uint64_t finish_packing(simde_uint8x16_t halves) {
    return simde_vgetq_lane_u64(simde_vreinterpretq_u64_u8(simde_vpaddq_u8(halves, halves)), 0);
}
KERNEL uint32_t group_bits(group_mask group) {
    const simde_uint8x16_t pairs = simde_vpaddq_u8(group, group);
    return (uint16_t)finish_packing(simde_vpaddq_u8(pairs, pairs));
}
KERNEL uint64_t word_bits(const group_mask groups[4]) {
    return finish_packing(simde_vpaddq_u8(simde_vpaddq_u8(groups[0], groups[1]),
                                          simde_vpaddq_u8(groups[2], groups[3])));
}
KERNEL uint64_t in_row_order(uint64_t bits) { return bits; }

KERNEL size_t list_byte(uint32_t *list, uint32_t byte, lanes first) {
    const simde_uint32x4_t base = integers(first);
    const simde_uint16x8_t positions = simde_vmovl_u8(simde_vld1_u8(volley_bit_positions[byte]));
    store(list, floats(simde_vaddw_u16(base, simde_vget_low_u16(positions))));
    store(list + 4, floats(simde_vaddw_u16(base, simde_vget_high_u16(positions))));
    return volley_bit_counts[byte];
}
KERNEL size_t list_bits(uint32_t *list, uint32_t bits, lanes first) {
    const size_t low = list_byte(list, bits & 0xff, first);
    return low +
           list_byte(list + low, bits >> 8, add_integers(first, floats(simde_vdupq_n_u32(8))));
}

/* Each position becomes the places of its item's four bytes. */
KERNEL simde_uint32x4_t pick_items(const uint32_t *items, uint32_t bits) {
    const simde_uint32x4_t positions = simde_vmovl_u16(
        simde_vget_low_u16(simde_vmovl_u8(simde_vld1_u8(volley_bit_positions[bits]))));
    const simde_uint32x4_t bytes = simde_vaddq_u32(
        simde_vmulq_u32(positions, simde_vdupq_n_u32(0x04040404)), simde_vdupq_n_u32(0x03020100));
    return simde_vreinterpretq_u32_u8(
        simde_vqtbl1q_u8(simde_vld1q_u8((const void *)items), simde_vreinterpretq_u8_u32(bytes)));
}
KERNEL size_t list_items(uint32_t *list, const uint32_t *items, uint32_t bits) {
    store(list, floats(pick_items(items, bits)));
    return volley_bit_counts[bits];
}
KERNEL size_t list_pairs(void *list, const uint32_t *items, uint32_t bits, lanes own) {
    const simde_uint32x4_t picked = pick_items(items, bits);
    const simde_uint32x4_t low = simde_vminq_u32(picked, integers(own));
    const simde_uint32x4_t high = simde_vmaxq_u32(picked, integers(own));
    store(list, floats(simde_vzip1q_u32(low, high)));
    store((char *)list + sizeof(lanes), floats(simde_vzip2q_u32(low, high)));
    return volley_bit_counts[bits];
}

#endif
