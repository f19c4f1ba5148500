/* The nearest of a few circles, as for homing shots. They need no tree: each is tried against a
 * vector of queries, by the narrow phase's own arithmetic. */
#include "index/queries/loops.h"
#include "narrow/boxes.h"
#include "narrow/report.h"
#include "shapes/filters.h"

enum { STAGED_QUERIES = 256 };

KERNEL void load_query(placed *query, cursor at, bool extras) {
    load_into(query, at, PARTICLE_KIND, false);
    if (extras) {
        load_extras(query, at);
    }
}

KERNEL void find_nearest_places(const few_circles *few, const batch_view *queries, size_t first,
                                size_t count, uint32_t first_own_row, uint32_t *restrict places,
                                bool plain) {
    for (size_t done = 0; done < count; done += LANES) {
        const cursor at = at_row(queries, first + done, 0);
        const lanes own_row =
            add_integers(splat_integer(first_own_row + (uint32_t)(first + done)), places_from(0));
        const filters filter = load_filters(at);
        placed query;
        load_query(&query, at, !plain);
        lanes least_key = splat(INFINITY),
              best = splat_integer((uint32_t)few->count * sizeof(few_circle)), place = zero();
        for (const few_circle *own = few->rows; own < few->rows + few->count; own++) {
            const placed row = circle_from(vec2_splat(own->x, own->y), splat(own->radius));
            answer found;
            separate_circles(&query, &row, plain ? zero() : add(query.margin, splat(own->margin)),
                             ASK_DISTANCE, &found);
            if (!plain) {
                const mask apart =
                    either(kept_apart(filter, splat_filters(own->layer, own->mask, own->group)),
                           same_bits(own_row, splat_integer(own->row)));
                found.key = choose(apart, splat(INFINITY), found.key);
            }
            best = choose(less(found.key, least_key), place, best);
            least_key = minimum(found.key, least_key);
            place = add_integers(place, splat_integer(sizeof *own));
        }
        store(places + done, best);
    }
}

KERNEL void answer_nearest_places(const few_circles *few, const batch_view *queries, size_t first,
                                  size_t count, const uint32_t *places, volley_impact *restrict out,
                                  bool plain) {
    const bool extras = (batch_traits(queries) & HAS_EXTRAS) != 0;
    for (size_t done = 0; done < count; done += LANES) {
        const void *from[LANES];
        lanes fields[4], traits[4] = {zero()};
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            from[i] = (const char *)few->rows + places[done + i];
        }
        gather_quads(from, 0, fields);
        if (!plain) {
            gather_quads(from, offsetof(few_circle, margin), traits);
        }
        placed query;
        load_query(&query, at_row(queries, first + done, 0), extras);
        const placed row = circle_from((vec2){fields[0], fields[1]}, fields[2]);
        answer found;
        separate_circles(&query, &row, plain ? zero() : add(query.margin, traits[0]), ASK_NEIGHBOR,
                         &found);
        found.present = but_not(both(query.valid, less_equal(found.key, splat(few->furthest))),
                                same_bits(fields[3], splat_integer(VOLLEY_NO_ROW)));
        volley_impact last[LANES];
        write_impacts(&found, fields[3], count - done >= LANES ? out + done : last);
        if (UNLIKELY(count - done < LANES)) {
            memcpy(out + done, last, (count - done) * sizeof *last);
        }
    }
}

/* In one loop, each answer would wait for its search. */
void OWN(nearest_of_few)(const few_circles *few, const batch_view *queries, size_t count,
                         uint32_t first_own_row, volley_impact *out) {
    for (size_t first = 0; first < count; first += STAGED_QUERIES) {
        const size_t staged = smaller(count - first, STAGED_QUERIES);
        uint32_t places[STAGED_QUERIES]; /* in bytes; past the rows for a query that has none */
        if (few->is_plain) {
            find_nearest_places(few, queries, first, staged, first_own_row, places, true);
            answer_nearest_places(few, queries, first, staged, places, out + first, true);
        } else {
            find_nearest_places(few, queries, first, staged, first_own_row, places, false);
            answer_nearest_places(few, queries, first, staged, places, out + first, false);
        }
    }
}
