/* The public call that adds a solid.
 *
 * 1. One sweep finds its outline, whatever the rings do.
 * 2. Another cuts that outline, as it was rounded to floats, into convex pieces.
 * 3. All the memory is found, and only then are the edges and the pieces put in the atlas. */
#include "atlas/solids/rings.h"
#include "atlas/solids/sides.h"

typedef struct solid_parts {
    solid_work work;
    ring_list outline, pieces;
    solid_sides *sides; /* NULL for plain pieces, which have no edges either */
    pile blocks, numbers;
} solid_parts;

static size_t block_size_of(const solid_parts *parts, size_t piece) {
    return polygon_block_size(ring_length(&parts->pieces, piece),
                              parts->sides != NULL ? PIECES : POLYGONS);
}

static size_t part_count_of(const solid_parts *parts) {
    return parts->pieces.ends.count + (parts->sides != NULL ? parts->outline.points.count : 0);
}

static void find_part_memory(volley_atlas *atlas, solid_parts *parts) {
    solid_work *const work = &parts->work;
    extend_pile(work, &parts->numbers, part_count_of(parts), sizeof(uint32_t));
    void **const blocks =
        extend_pile(work, &parts->blocks, parts->pieces.ends.count, sizeof *blocks);
    size_t found = 0;
    while (blocks != NULL && found < parts->pieces.ends.count &&
           (blocks[found] = volley_allocate(work->allocator, block_size_of(parts, found))) !=
               NULL) {
        found++;
    }
    if (work->status == VOLLEY_OK) {
        work->status = found < parts->pieces.ends.count
                           ? VOLLEY_NO_MEMORY
                           : volley_atlas_reserve(atlas, part_count_of(parts));
    }
    while (work->status != VOLLEY_OK && found-- > 0) {
        volley_release(work->allocator, blocks[found], block_size_of(parts, found));
    }
}

static uint32_t *insert_sides(volley_atlas *atlas, const ring_list *outline, uint32_t *numbers) {
    for (size_t ring = 0; ring < outline->ends.count; ring++) {
        const float *const points = ring_points(outline, ring);
        const size_t count = ring_length(outline, ring);
        for (size_t i = 0; i < count; i++) {
            const point2 start = point2_at(points, i), end = point2_at(points, (i + 1) % count);
            atlas_entry edge = volley_edge_entry(
                start, end, point2_sub(start, point2_at(points, (i + count - 1) % count)),
                point2_sub(point2_at(points, (i + 2) % count), end));
            edge.middle.key = SOLID_EDGE;
            *numbers++ = volley_atlas_insert(atlas, &edge);
        }
    }
    return numbers;
}

static void insert_parts(volley_atlas *atlas, const solid_parts *parts) {
    uint32_t *numbers = parts->numbers.memory.data;
    const piece_fill fill = {parts->sides, {{1, 0}, {0, 1}, {0, 0}}, 0};
    const bool is_plain = parts->sides == NULL;
    if (!is_plain) {
        numbers = insert_sides(atlas, &parts->outline, numbers);
    }
    for (size_t piece = 0; piece < parts->pieces.ends.count; piece++) {
        const size_t count = ring_length(&parts->pieces, piece);
        const point2 *const corners =
            (const point2 *)parts->pieces.points.memory.data + ring_start(&parts->pieces, piece);
        const float radius = is_plain && parts->pieces.ends.count > 1 ? ONLY_OVERLAP : 0;
        numbers[piece] =
            volley_insert_polygon(atlas, count, corners, radius, is_plain ? NULL : &fill,
                                  ((void **)parts->blocks.memory.data)[piece]);
    }
}

static volley_status count_points(size_t rings, const size_t *counts, const float *points,
                                  size_t *total) {
    if (counts == NULL && rings > 0) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (rings > VOLLEY_MAX_SOLID_POINTS) {
        return VOLLEY_TOO_MANY;
    }
    for (size_t ring = 0; ring < rings; ring++) {
        if (counts[ring] > VOLLEY_MAX_SOLID_POINTS - *total) {
            return VOLLEY_TOO_MANY;
        }
        *total += counts[ring];
    }
    return points_status(*total, points, 3);
}

volley_status volley_atlas_add_solid(volley_atlas *atlas, size_t rings, const size_t *counts,
                                     const float *points, unsigned options,
                                     const uint32_t **geometries, size_t *count) {
    if (count != NULL) {
        *count = 0;
    }
    if (atlas == NULL || geometries == NULL || count == NULL ||
        (options & ~(unsigned)(VOLLEY_MERGE_RINGS | VOLLEY_PIECES_ONLY)) != 0) {
        return VOLLEY_BAD_ARGUMENT;
    }
    size_t total = 0;
    solid_parts parts = {
        .work = {&atlas->allocator, count_points(rings, counts, points, &total), 0}};
    solid_work *const work = &parts.work;
    if (work->status != VOLLEY_OK) {
        return work->status;
    }
    line_sweep line = {.work = work};
    work->crossings_left = VOLLEY_MAX_SOLID_POINTS - total;
    volley_find_outline(&line, rings, counts, points, options & VOLLEY_MERGE_RINGS, &parts.outline);
    work->crossings_left = VOLLEY_MAX_SOLID_POINTS;
    volley_cut_pieces(&line, &parts.outline, &parts.pieces);
    volley_release_sweep(&line);
    if (work->status == VOLLEY_OK && parts.pieces.ends.count == 0) {
        work->status = VOLLEY_BAD_GEOMETRY;
    }
    if (work->status == VOLLEY_OK && !(options & VOLLEY_PIECES_ONLY)) {
        parts.sides = volley_make_sides(work, &parts.outline);
    }
    find_part_memory(atlas, &parts);
    if (work->status == VOLLEY_OK) {
        insert_parts(atlas, &parts);
        const buffer numbers = parts.numbers.memory;
        parts.numbers.memory = atlas->last_solid;
        atlas->last_solid = numbers;
        *geometries = numbers.data;
        *count = part_count_of(&parts);
    }
    volley_let_go_of_sides(parts.sides, work->allocator);
    release_rings(work, &parts.outline);
    release_rings(work, &parts.pieces);
    release_pile(work, &parts.blocks);
    release_pile(work, &parts.numbers);
    return work->status;
}
