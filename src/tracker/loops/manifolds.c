/* The manifolds of placed rows, with the bits that volley_manifolds gives. */
#include "contacts/loops/reported.h"
#include "geometry/boxes.h"
#include "tracker/loops/sides.h"

/* All the loads come first: a CPU may hold one back until it knows where each earlier store goes.
 */
void OWN(sort_by_class)(const placed_row *rows, const volley_pair *pairs, size_t count,
                        place_list lists[PLACED_CLASSES]) {
    uint32_t bits[CLASSED_PAIRS / GROUP_ROWS][PLACED_CLASSES];
    for (size_t first = 0; first < count; first += GROUP_ROWS) {
        volley_pair last[GROUP_ROWS];
        const volley_pair *group = pairs + first;
        if (count - first < GROUP_ROWS) {
            group = memcpy(memset(last, 0, sizeof last), group, (count - first) * sizeof *last);
        }
        mask others[GROUP_VECTORS], boxes[GROUP_VECTORS];
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            lanes classes[2];
            gather_sides(&rows->rest.class, sizeof *rows, group + i * LANES, classes);
            const lanes class = maximum(classes[0], classes[1]);
            boxes[i] = equal(class, splat(PLACED_BOX));
            others[i] = equal(class, splat(PLACED_OTHER));
        }
        const uint32_t present = (uint32_t)low_bits(smaller(count - first, GROUP_ROWS));
        uint32_t *const own = bits[first / GROUP_ROWS];
        own[PLACED_BOX] = group_bits(pack_group(boxes)) & present;
        own[PLACED_OTHER] = group_bits(pack_group(others)) & present;
        own[PLACED_CIRCLE] = present ^ own[PLACED_BOX] ^ own[PLACED_OTHER];
    }
    for (size_t class = 0; class < PLACED_CLASSES; class ++) {
        size_t listed = 0;
        for (uint32_t first = 0; first < count; first += GROUP_ROWS) {
            listed += list_bits(lists[class].places + listed, bits[first / GROUP_ROWS][class],
                                splat_integer(first));
        }
        fill_last_vector(lists[class].places, listed);
        lists[class].count = listed;
    }
}

KERNEL void gather_figure(const void *const rows[LANES], figure *own) {
    lanes middle[4], core[4], rest[4];
    gather_quads(rows, offsetof(placed_row, middle), middle);
    gather_quads(rows, offsetof(placed_row, core), core);
    gather_quads(rows, offsetof(placed_row, rest), rest);
    own->position = (vec2){middle[0], middle[1]};
    own->offset = (vec2){middle[2], middle[3]};
    own->axis = (vec2){core[0], core[1]};
    own->half = (vec2){core[2], core[3]};
    own->move = vec2_zero();
    own->radius = rest[0];
    own->margin = rest[1];
}

KERNEL void scatter_manifolds(volley_manifold *out, const uint32_t *places, vec2 normal,
                              const manifolds *points) {
    const manifold_quads quads = quads_of_manifolds(all_lanes(), normal, points);
    four_items items[3][LANES];
    UNROLLED for (size_t quad = 0; quad < 3; quad++) {
        store_quads(items[quad], sizeof(four_items), quads.fields[quad]);
    }
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        char *const to = (char *)&out[places[i]];
        UNROLLED for (size_t quad = 0; quad < 3; quad++) {
            memcpy(to + quad_offset(quad), &items[quad][i], sizeof(four_items));
        }
    }
}

KERNEL void find_placed_manifolds(const placed_row *rows, const volley_pair *pairs,
                                  const place_list *list, bool circles,
                                  volley_manifold *restrict out) {
    const uint32_t *const places = list->places;
    for (size_t done = 0, count = list->count; done < count; done += LANES) {
        side_records found;
        find_records(rows, sizeof *rows, pairs, places + done, &found);
        figure a, b;
        gather_figure(found.a, &a);
        gather_figure(found.b, &b);
        const bodies one = body_of_figure(&a, false), other = body_of_figure(&b, false);
        const body_pair pair = pair_figures(&a, &b, &one, &other);
        separation apart =
            circles ? separate_from_circle(&pair) : separate_in_order(&pair, pair.delta);
        apart.distance = distance_of_boxes(&pair, apart.distance);
        const manifolds points =
            circles ? only_contact(circle_contact(&pair, &apart)) : manifold_of(&pair, &apart);
        scatter_manifolds(out, places + done, apart.normal, &points);
    }
}

void OWN(placed_manifolds)(const placed_row *rows, const volley_pair *pairs,
                           const place_list lists[PLACED_CLASSES], volley_manifold *out) {
    find_placed_manifolds(rows, pairs, &lists[PLACED_CIRCLE], true, out);
    find_placed_manifolds(rows, pairs, &lists[PLACED_BOX], false, out);
}
