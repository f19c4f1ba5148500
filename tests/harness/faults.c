/* Spoils one answer of the scalar backend, in the way that VOLLEY_FAULT names. */
#include <stdlib.h>
#include <string.h>
#include <volley.h>

/* The linker's --wrap sends calls of name to spoiled_name, and real_name to the library. */
#define WRAP(name)                                                                                 \
    __typeof__(volley_##name) real_##name __asm__("__real_volley_" #name),                         \
        spoiled_##name __asm__("__wrap_volley_" #name)

WRAP(overlap);
WRAP(index_pairs);
WRAP(index_pairs_part);
WRAP(index_cast);
WRAP(manifolds);
WRAP(separations);
WRAP(index_move);
WRAP(index_nearest);
WRAP(index_nearest_many);
WRAP(index_overlap);
WRAP(index_overlap_many);
WRAP(overlap_bits);
WRAP(crowd_update);

static bool fault_is(const char *name) {
    const char *fault = getenv("VOLLEY_FAULT");
    return fault != NULL && strcmp(fault, name) == 0 && strcmp(volley_backend(), "scalar") == 0;
}

static volley_status spoil_rows(volley_status status, volley_rows *hits) {
    if (hits->count > 0 && fault_is("lost row")) {
        hits->count--;
    }
    if (hits->count > 0 && fault_is("wrong row")) {
        hits->items[0] /= 2;
    }
    return status;
}

volley_status spoiled_overlap(const volley_shape *shape, const volley_batch *batch,
                              volley_rows *hits) {
    return spoil_rows(real_overlap(shape, batch, hits), hits);
}

volley_status spoiled_index_overlap(const volley_index *index, const volley_shape *shape,
                                    volley_rows *hits) {
    return spoil_rows(real_index_overlap(index, shape, hits), hits);
}

volley_status spoiled_overlap_bits(const volley_shape *shape, const volley_batch *batch,
                                   uint64_t *bits) {
    const volley_status status = real_overlap_bits(shape, batch, bits);
    if (batch->count > 0 && fault_is("kept row")) {
        bits[0] ^= 1;
    }
    return status;
}

/* The crowd's memory is its own, and is read-only only to its users. */
volley_status spoiled_crowd_update(volley_crowd *crowd, const volley_batch *batch,
                                   const volley_workers *workers) {
    const volley_status status = real_crowd_update(crowd, batch, workers);
    const void *const lists[] = {crowd->pairs, crowd->neighbors, crowd->separations};
    void *writable[3];
    memcpy(writable, lists, sizeof writable);
    for (size_t i = 0; i < 2 && crowd->count > 1 && fault_is("wrong pair"); i++) {
        if (writable[i] != NULL) {
            *(uint32_t *)writable[i] /= 2;
        }
    }
    for (size_t i = 0; writable[2] != NULL && i < crowd->count; i++) {
        volley_separation *const own = (volley_separation *)writable[2] + i;
        own->distance += fault_is("wrong depth") ? 0.002F : 0;
        own->normal_x *= i == 0 && fault_is("wrong pair") ? -1 : 1;
    }
    return status;
}

/* Each query's hits are spoiled as the single call's are. */
volley_status spoiled_index_overlap_many(const volley_index *index, const volley_batch *queries,
                                         size_t first, unsigned options, volley_pairs *hits) {
    const volley_status status = real_index_overlap_many(index, queries, first, options, hits);
    size_t kept = 0;
    for (size_t i = 0, query = SIZE_MAX; i < hits->count; i++) {
        volley_pair hit = hits->items[i];
        const bool is_last = i + 1 == hits->count || hits->items[i + 1].a != hit.a;
        hit.b /= hit.a != query && fault_is("wrong row") ? 2 : 1;
        query = hit.a;
        hits->items[kept] = hit;
        kept += !(is_last && fault_is("lost row"));
    }
    hits->count = kept;
    return status;
}

static volley_status spoil_neighbors(volley_status status, volley_neighbor *nearest, size_t count) {
    for (size_t i = 0; i < count; i++) {
        nearest[i].row /= fault_is("wrong target") ? 2 : 1;
        nearest[i].distance += fault_is("wrong depth") ? 0.002F : 0;
    }
    return status;
}

volley_status spoiled_index_nearest(const volley_index *index, const volley_shape *shape,
                                    float max_distance, volley_neighbor *nearest) {
    return spoil_neighbors(real_index_nearest(index, shape, max_distance, nearest), nearest, 1);
}

volley_status spoiled_index_nearest_many(const volley_index *index, const volley_batch *queries,
                                         size_t first, unsigned options, size_t k,
                                         float max_distance, volley_neighbor *nearest) {
    return spoil_neighbors(
        real_index_nearest_many(index, queries, first, options, k, max_distance, nearest), nearest,
        queries->count * k);
}

volley_status spoiled_index_move(const volley_index *index, const volley_batch *movers,
                                 size_t first, unsigned options, const volley_mover *how,
                                 volley_moved *out) {
    const volley_status status = real_index_move(index, movers, first, options, how, out);
    out->move_x += fault_is("wrong move") ? 0.002F : 0;
    return status;
}

volley_status spoiled_index_pairs(const volley_index *a, const volley_index *b,
                                  volley_pairs *hits) {
    const volley_status status = real_index_pairs(a, b, hits);
    if (hits->count > 1 && fault_is("wrong pair")) {
        hits->items[0] = hits->items[1];
    }
    if (fault_is("wrong order")) {
        volley_sort_pairs(hits->items, hits->count);
    }
    return status;
}

volley_status spoiled_index_pairs_part(const volley_index *a, const volley_index *b, size_t part,
                                       size_t parts, volley_pairs *hits) {
    return real_index_pairs_part(a, b, fault_is("wrong part") ? parts - 1 - part : part, parts,
                                 hits);
}

volley_status spoiled_index_cast(const volley_index *index, const volley_batch *queries,
                                 unsigned options, volley_impact *earliest) {
    const volley_status status = real_index_cast(index, queries, options, earliest);
    for (size_t i = 0; i < queries->count; i++) {
        earliest[i].time *= fault_is("wrong time") ? 0.99F : 1;
        if (earliest[i].row != VOLLEY_NO_ROW && fault_is("wrong target")) {
            earliest[i].row /= 2;
        }
    }
    return status;
}

volley_status spoiled_manifolds(const volley_batch *a, const volley_batch *b,
                                const volley_pair *pairs, size_t count, volley_manifold *out) {
    const volley_status status = real_manifolds(a, b, pairs, count, out);
    for (size_t i = 0; i < count; i++) {
        const bool spoilt = fault_is("wrong depth") ||
                            (a->kind == VOLLEY_INSTANCE && fault_is("wrong depth of instances"));
        out[i].points[0].distance += spoilt ? 0.002F : 0;
        out[i].normal_x *= fault_is("wrong normal") ? -1 : 1;
    }
    return status;
}

volley_status spoiled_separations(const volley_batch *a, const volley_batch *b,
                                  const volley_pair *pairs, size_t count, volley_separation *out) {
    const volley_status status = real_separations(a, b, pairs, count, out);
    for (size_t i = 0; i < count; i++) {
        out[i].distance += fault_is("wrong depth") ? 0.002F : 0;
        out[i].normal_x *= fault_is("wrong normal") ? -1 : 1;
    }
    return status;
}
