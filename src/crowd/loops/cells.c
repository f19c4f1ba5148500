/* The loops that take circles to their cells. */
#include "crowd/loops.h"
#include "shapes/filters.h"

/* Its valid lanes are those that can hit. */
KERNEL void load_member(placed *body, const batch_view *rows, size_t row, bool with_traits) {
    const cursor at = at_row(rows, row, 0);
    load_into(body, at, PARTICLE_KIND, with_traits);
    if (with_traits) {
        body->valid = but_not(body->valid, is_switched_off(at));
    }
}

KERNEL crowd_survey survey_rows(const batch_view *columns, size_t count, bool with_traits) {
    const batch_view rows = *columns;
    const lanes far = splat(INFINITY);
    spread centres = no_spread();
    lanes least_radius = far, most_radius = zero(), most_size = zero();
    bool has_left_out = false;
    for (size_t row = 0; row < count; row += LANES) {
        placed body;
        load_member(&body, &rows, row, with_traits);
        vec2 low = body.position, high = body.position;
        lanes small = body.radius, large = body.radius, margin = body.margin;
        if (UNLIKELY(!every(body.valid) || count - row < LANES)) {
            const mask exists = is_below(places_from(0), (uint32_t)(count - row));
            const mask wanted = both(body.valid, exists);
            has_left_out |= any(but_not(exists, wanted));
            low = vec2_choose(wanted, low, (vec2){far, far});
            high = vec2_choose(wanted, high, vec2_negate((vec2){far, far}));
            small = choose(wanted, small, far);
            large = only_if(wanted, large);
            margin = only_if(wanted, margin);
        }
        centres = widen(centres, low, high);
        least_radius = minimum(least_radius, small);
        most_radius = maximum(most_radius, large);
        most_size = with_traits ? maximum(most_size, add(large, margin)) : most_radius;
    }
    return (crowd_survey){across_lanes(centres), least(least_radius), greatest(most_radius),
                          greatest(most_size), has_left_out};
}

crowd_survey OWN(survey_crowd)(const batch_view *rows, size_t count) {
    return batch_traits(rows) != 0 ? survey_rows(rows, count, true)
                                   : survey_rows(rows, count, false);
}

KERNEL lanes wrap_member(const cell_grid *cells, size_t axis, lanes at, mask valid, bool checked) {
    const float period = cells->periods[axis];
    if (period > 0) {
        return checked ? wrap_around(at, period, valid) : wrap_once(at, period);
    }
    return at;
}

KERNEL void find_bands_of(cell_grid cells, const batch_view *columns, size_t count,
                          uint32_t first_row, uint32_t *restrict bands, record *restrict records,
                          bool checked) {
    const batch_view rows = *columns;
    const lanes band_bits = splat_integer(0 - cells.band_strips);
    lanes numbers = add_integers(splat_integer(first_row), places_from(0));
    for (size_t row = 0; row < count; row += LANES) {
        placed body;
        load_member(&body, &rows, row, checked);
        const lanes y = wrap_member(&cells, 1, body.position.y, body.valid, checked);
        const lanes band = common_bits(to_integers(measure_by(cells.across, y)), band_bits);
        store(bands + row,
              checked ? choose(body.valid, band, splat_integer(cells.strip_count)) : band);
        if (records != NULL) {
            const lanes x = wrap_member(&cells, 0, body.position.x, body.valid, checked);
            store_quads(records + row, sizeof *records,
                        (const lanes[]){x, y, body.radius, numbers});
            numbers = add_integers(numbers, splat_integer(LANES));
        }
    }
}

void OWN(find_bands)(const cell_grid *cells, const batch_view *rows, size_t count,
                     uint32_t first_row, uint32_t *bands, record *records) {
    if (cells->has_odd_rows) {
        find_bands_of(*cells, rows, count, first_row, bands, records, true);
    } else if (records != NULL) {
        find_bands_of(*cells, rows, count, first_row, bands, records, false);
    } else {
        find_bands_of(*cells, rows, count, first_row, bands, NULL, false);
    }
}

void OWN(find_band_cells)(const cell_grid *given, uint32_t first_strip, const record *records,
                          size_t count, uint32_t *restrict out) {
    const cell_grid cells = *given;
    const lanes first = splat((float)first_strip);
    const lanes last =
        splat((float)(smaller(cells.band_strips, cells.strip_count - first_strip) - 1));
    for (size_t i = 0; i < count; i += LANES) {
        lanes fields[4];
        load_quads(records + i, fields);
        /* The thread that chose the band may have had another rounding mode. */
        const lanes strip =
            clamp(subtract(measure_by(cells.across, fields[1]), first), zero(), last);
        const lanes cell = add(measure_by(cells.along, fields[0]), splat((float)cells.side_cells));
        store(out + i, to_integers(add(times(strip, (float)cells.pitch), cell)));
    }
}

void OWN(lay_out_strip)(const cell_grid *given, const record *records, const sorted_rows *sorted,
                        size_t first, size_t count) {
    const cell_grid cells = *given;
    const vec2 limit = vec2_splat(seam_limit(&cells, 0), seam_limit(&cells, 1));
    float *const x = sorted->x + first, *const y = sorted->y + first;
    float *const radius = sorted->radius + first;
    uint32_t *const row = sorted->row + first, *const cell = sorted->cell + first;
    store(row + count, zero());
    for (size_t i = 0; i < count; i += LANES) {
        const void *from[LANES];
        lanes fields[4];
        UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
            from[lane] = records + row[i + lane];
        }
        gather_quads(from, 0, fields);
        store(x + i, fields[0]);
        store(y + i, fields[1]);
        store(radius + i, fields[2]);
        store(row + i, fields[3]);
        const mask inside = vec2_within(vec2_abs((vec2){fields[0], fields[1]}), limit);
        store(cell + i, add_integers(to_integers(measure_by(cells.along, fields[0])),
                                     choose(inside, zero(), splat_integer(NEAR_SEAM))));
    }
    for (size_t i = count; i < count + STRIP_PADDING; i += LANES) {
        store(x + i, splat(NUMBER_LIMIT * NUMBER_LIMIT));
        store(y + i, zero());
        store(radius + i, zero());
        store(row + i, zero());
    }
}
