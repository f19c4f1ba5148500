/* Adds the geometries of a scene's rows to an atlas. */
#include "geometries.h"

#include "growth.h"
#include "message.h"

/* What the atlas made of one row: single, or else a solid's parts, until the atlas next changes. */
typedef struct row_geometries {
    uint32_t single;
    const uint32_t *numbers;
    size_t count;
} row_geometries;

/* Rings as volley_atlas_add_solid takes them. */
typedef struct ring_list {
    size_t count;
    size_t *sizes;
    float *points, *end;
} ring_list;

static void extend_last_ring(ring_list *rings, const float *points, size_t count) {
    memcpy(rings->end, points, 2 * count * sizeof *points);
    rings->end += 2 * count;
    rings->sizes[rings->count - 1] += count;
}

/* A union of rings would fill their holes. So with bridges, a hole joins its outer ring by a path
 * there and back, which encloses nothing. That takes two more points a hole. */
static void list_rings(const scene_file *scene, const scene_row *row, bool with_bridges,
                       ring_list *out) {
    const float *corners = scene->corners + 2 * (size_t)row->first_corner;
    const float *outer = corners;
    for (uint32_t i = 0; i < row->ring_count; i++) {
        const scene_ring ring = scene->rings[row->first_ring + i];
        if (with_bridges && ring.is_hole) {
            extend_last_ring(out, outer, 1);
            extend_last_ring(out, corners, ring.corner_count);
            extend_last_ring(out, corners, 1);
        } else {
            outer = corners;
            out->count++;
            extend_last_ring(out, corners, ring.corner_count);
        }
        corners += 2 * (size_t)ring.corner_count;
    }
}

static bool has_several_members(const scene_file *scene, const scene_row *row) {
    for (uint32_t i = 1; i < row->ring_count; i++) {
        if (!scene->rings[row->first_ring + i].is_hole) {
            return true;
        }
    }
    return false;
}

static volley_status add_solid(volley_atlas *atlas, const scene_file *scene, const scene_row *row,
                               row_geometries *out) {
    const bool is_union = has_several_members(scene, row);
    const size_t most_points = row->corner_count + 2 * (size_t)row->ring_count;
    ring_list rings = {.sizes = calloc(row->ring_count, sizeof *rings.sizes),
                       .points = calloc(most_points, 2 * sizeof *rings.points)};
    volley_status status = VOLLEY_NO_MEMORY;
    if (rings.sizes != NULL && rings.points != NULL) {
        rings.end = rings.points;
        list_rings(scene, row, is_union, &rings);
        status =
            volley_atlas_add_solid(atlas, rings.count, rings.sizes, rings.points,
                                   is_union ? VOLLEY_MERGE_RINGS : 0, &out->numbers, &out->count);
    }
    free(rings.sizes);
    free(rings.points);
    return status;
}

/* A plain shape goes into the atlas where it stands, so that placing it rounds nothing. */
static volley_status add_row(volley_atlas *atlas, const scene_file *scene, const scene_row *row,
                             row_geometries *out) {
    *out = (row_geometries){.numbers = &out->single, .count = 1};
    if (row->shape.kind != VOLLEY_INSTANCE) {
        return volley_atlas_add(atlas, &row->shape, &out->single);
    }
    if (row->ring_count == 1) {
        const volley_status status = volley_atlas_add_polygon(
            atlas, row->corner_count, scene->corners + 2 * (size_t)row->first_corner,
            row->shape.radius, &out->single);
        if (status != VOLLEY_BAD_GEOMETRY && status != VOLLEY_TOO_MANY) {
            return status;
        }
    }
    return add_solid(atlas, scene, row, out);
}

static volley_status append(geometry_list *list, size_t row, const row_geometries *added) {
    size_t count = list->starts[row];
    for (size_t i = 0; i < added->count; i++) {
        uint32_t *numbers = with_room(list->numbers, count, sizeof *numbers);
        if (numbers == NULL) {
            return VOLLEY_NO_MEMORY;
        }
        list->numbers = numbers;
        numbers[count++] = added->numbers[i];
    }
    list->starts[row + 1] = count;
    return VOLLEY_OK;
}

static bool explain(volley_status status, const scene_row *row, scene_error *error) {
    const place where = {row->line, 0, NULL};
    if (status == VOLLEY_BAD_GEOMETRY) {
        return scene_fail(error, where,
                          "the polygon has no area: its rings are flat, or cancel each other");
    }
    if (status == VOLLEY_TOO_MANY) {
        return scene_fail(
            error, where,
            "the polygon has more than %u corners and crossings; simplify or split it",
            VOLLEY_MAX_SOLID_POINTS);
    }
    return scene_fail(error, where, "%s", volley_status_text(status));
}

bool geometries_add(volley_atlas *atlas, const scene_file *scene, geometry_list *out,
                    scene_error *error) {
    *out = (geometry_list){.starts = calloc(scene->count + 1, sizeof *out->starts)};
    if (out->starts == NULL) {
        return scene_fail(error, NOWHERE, "out of memory");
    }
    for (size_t i = 0; i < scene->count; i++) {
        row_geometries added;
        volley_status status = add_row(atlas, scene, &scene->rows[i], &added);
        if (status == VOLLEY_OK) {
            status = append(out, i, &added);
        }
        if (status != VOLLEY_OK) {
            return explain(status, &scene->rows[i], error);
        }
    }
    return true;
}

void geometries_release(geometry_list *list) {
    free(list->numbers);
    free(list->starts);
}
