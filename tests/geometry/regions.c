/* Cuts drawings into slabs, and makes solids of them. */
#include "regions.h"

#include <stdlib.h>

void draw_point(drawing *art, vector point, bool last) {
    art->points[2 * art->point_count] = (float)point.x;
    art->points[2 * art->point_count++ + 1] = (float)point.y;
    art->counts[art->ring_count]++;
    art->ring_count += last;
}

typedef struct stroke {
    vector start, end;
    size_t ring;
} stroke;

static size_t list_strokes(const drawing *art, stroke *all) {
    size_t count = 0;
    for (size_t ring = 0, first = 0; ring < art->ring_count; first += art->counts[ring++]) {
        for (size_t i = 0; i < art->counts[ring]; i++) {
            const float *const start = art->points + 2 * (first + i);
            const float *const end = art->points + 2 * (first + (i + 1) % art->counts[ring]);
            all[count++] = (stroke){widen(start[0], start[1]), widen(end[0], end[1]), ring};
        }
    }
    return count;
}

static bool spans(const stroke *line, double x) {
    return (line->start.x <= x) != (line->end.x <= x);
}

static double height_at(const stroke *line, double x) {
    const vector way = minus(line->end, line->start);
    return line->start.y + way.y * ((x - line->start.x) / way.x);
}

static bool is_filled_by(const drawing *art, uint64_t odd_rings) {
    bool odd = false;
    for (uint64_t left = odd_rings; left != 0; left &= left - 1) {
        odd = !odd;
    }
    return art->options & VOLLEY_MERGE_RINGS ? odd_rings != 0 : odd;
}

bool is_drawn_at(const drawing *art, vector point) {
    static stroke all[MOST_RING_POINTS];
    uint64_t odd_rings = 0;
    for (size_t i = list_strokes(art, all); i-- > 0;) {
        odd_rings ^= (uint64_t)(spans(&all[i], point.x) && height_at(&all[i], point.x) < point.y)
                     << all[i].ring;
    }
    return is_filled_by(art, odd_rings);
}

typedef struct passing {
    double middle, left, right;
    size_t ring;
} passing;

static int by_first_double(const void *one, const void *other) {
    const double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

static void cut_slab(const drawing *art, const stroke *all, double left, double right,
                     region *slabs) {
    passing lines[MOST_RING_POINTS + 2];
    const double bottom = slabs->low.y - slabs->size, top = slabs->high.y + slabs->size,
                 x = (left + right) / 2;
    size_t count = 0;
    lines[count++] = (passing){bottom, bottom, bottom, 0};
    lines[count++] = (passing){top, top, top, 0};
    for (const stroke *line = all; line < all + art->point_count; line++) {
        if (spans(line, x)) {
            lines[count++] = (passing){height_at(line, x), height_at(line, left),
                                       height_at(line, right), line->ring};
        }
    }
    qsort(lines, count, sizeof *lines, by_first_double);
    slabs->cells = realloc(slabs->cells, (slabs->count + count) * sizeof *slabs->cells);
    uint64_t odd_rings = 0;
    for (const passing *low = lines, *high = lines + 1; high < lines + count; low++, high++) {
        const bool filled = is_filled_by(art, odd_rings);
        slabs->area += filled ? (high->middle - low->middle) * (right - left) : 0;
        if (fmin(high->middle - low->middle, right - left) > 1e-9 * slabs->size) {
            slabs->cells[slabs->count++] = (trapezoid){
                {{left, low->left}, {right, low->right}, {right, high->right}, {left, high->left}},
                filled};
        }
        odd_rings ^= UINT64_C(1) << high->ring;
    }
}

region cut_into_slabs(const drawing *art) {
    static double cuts[MOST_RING_POINTS * MOST_RING_POINTS];
    static stroke all[MOST_RING_POINTS];
    const size_t count = list_strokes(art, all);
    region slabs = {.low = {HUGE_VAL, HUGE_VAL}, .high = {-HUGE_VAL, -HUGE_VAL}};
    size_t cut_count = 0;
    for (size_t i = 0; i < count; i++) {
        const vector start = all[i].start, way = minus(all[i].end, start);
        slabs.low = (vector){fmin(slabs.low.x, start.x), fmin(slabs.low.y, start.y)};
        slabs.high = (vector){fmax(slabs.high.x, start.x), fmax(slabs.high.y, start.y)};
        cuts[cut_count++] = start.x;
        for (size_t j = 0; j < i; j++) {
            const vector other = minus(all[j].end, all[j].start),
                         apart = minus(all[j].start, start);
            const double sine = cross(way, other);
            if (sine != 0 && fabs(cross(apart, other) / sine - 0.5) < 0.5 &&
                fabs(cross(apart, way) / sine - 0.5) < 0.5) {
                cuts[cut_count++] = start.x + way.x * (cross(apart, other) / sine);
            }
        }
    }
    slabs.size = length(minus(slabs.high, slabs.low));
    cuts[cut_count++] = slabs.low.x - slabs.size;
    cuts[cut_count++] = slabs.high.x + slabs.size;
    qsort(cuts, cut_count, sizeof *cuts, by_first_double);
    for (size_t i = 1; i < cut_count; i++) {
        if (cuts[i] > cuts[i - 1]) {
            cut_slab(art, all, cuts[i - 1], cuts[i], &slabs);
        }
    }
    return slabs;
}

region without_slivers(const region *slabs, double width) {
    region wide = *slabs;
    wide.cells = malloc((slabs->count + 1) * sizeof *wide.cells);
    wide.count = 0;
    for (const trapezoid *cell = slabs->cells; cell < slabs->cells + slabs->count; cell++) {
        const vector rising = minus(cell->corners[2], cell->corners[0]),
                     falling = minus(cell->corners[3], cell->corners[1]);
        wide.cells[wide.count] = *cell;
        wide.count += cross(rising, falling) / 2 > width * fmax(length(rising), length(falling));
    }
    return wide;
}

void form_of_cell(const region *slabs, const trapezoid *cell, convex *form) {
    make_disc(form, cell->corners[0], 0);
    for (size_t i = 1; i < 4; i++) {
        if (i == 1 || fabs(cell->corners[i].y - cell->corners[3 - i].y) > 1e-10 * slabs->size) {
            add_disc(form, minus(cell->corners[i], form->anchor), 0);
        }
    }
}

double gap_to_cells(const region *slabs, const convex *shape, vector path, bool filled) {
    const double right = shape->anchor.x + convex_reach(shape, (vector){1, 0}) + fmax(path.x, 0);
    const double left = shape->anchor.x - convex_reach(shape, (vector){-1, 0}) + fmin(path.x, 0);
    double least = HUGE_VAL;
    for (const trapezoid *cell = slabs->cells; cell < slabs->cells + slabs->count; cell++) {
        if (cell->filled != filled ||
            fmax(cell->corners[0].x - right, left - cell->corners[1].x) > least) {
            continue;
        }
        convex form;
        form_of_cell(slabs, cell, &form);
        least = fmin(least, convex_gap(&form, shape, (vector){0, 0}, path).distance);
    }
    return least;
}

volley_status make_solid(const drawing *art, solid *made) {
    const uint32_t *parts = NULL;
    *made = (solid){.atlas = volley_atlas_create(NULL)};
    const volley_status status = volley_atlas_add_solid(
        made->atlas, art->ring_count, art->counts, art->points, art->options, &parts, &made->count);
    made->rows = calloc(made->count + 1, sizeof *made->rows);
    for (size_t i = 0; i < made->count; i++) {
        made->rows[i].geometry = parts[i];
    }
    place_solid(made, (vector){0, 0}, volley_degrees(0));
    return status;
}

void place_solid(solid *made, vector origin, volley_rotation rotation) {
    for (volley_shape *row = made->rows; row < made->rows + made->count; row++) {
        *row =
            volley_instance(made->atlas, row->geometry, (float)origin.x, (float)origin.y, rotation);
    }
    made->batch = volley_shapes(made->count, made->rows, 0);
}

void free_solid(solid *made) {
    volley_atlas_destroy(made->atlas);
    free(made->rows);
}

double area_of_solid(const solid *made) {
    double area = 0;
    for (size_t i = 0; i < made->count; i++) {
        const volley_batch one = volley_one(&made->rows[i]);
        volley_mass mass = {0};
        volley_masses(&one, &mass);
        area += (double)mass.area;
    }
    return area;
}

bool hits_solid(const solid *made, volley_shape shape) {
    uint32_t row = VOLLEY_NO_ROW;
    volley_overlap_first(&shape, &made->batch, &row);
    return row != VOLLEY_NO_ROW;
}
