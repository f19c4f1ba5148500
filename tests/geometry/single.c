/* Batch calls made on one pair. */
#include "single.h"

#include "checks.h"
#include "oracle.h"
#include "shrink.h"

#include <stdlib.h>

static const volley_pair only = {0, 0};

static void succeed(volley_status status) {
    if (status != VOLLEY_OK) {
        (void)fprintf(stderr, "a valid call was refused: %s\n", volley_status_text(status));
        abort();
    }
}

volley_separation separation_of(const volley_shape *a, const volley_shape *b) {
    const volley_batch batches[] = {volley_one(a), volley_one(b)};
    volley_separation result;
    succeed(volley_separations(&batches[0], &batches[1], &only, 1, &result));
    return result;
}

volley_manifold manifold_of(const volley_shape *a, const volley_shape *b) {
    const volley_batch batches[] = {volley_one(a), volley_one(b)};
    volley_manifold result;
    succeed(volley_manifolds(&batches[0], &batches[1], &only, 1, &result));
    return result;
}

volley_impact impact_of(const volley_shape *a, const volley_shape *b) {
    const volley_batch batches[] = {volley_one(a), volley_one(b)};
    volley_impact result;
    succeed(volley_impacts(&batches[0], &batches[1], &only, 1, &result));
    return result;
}

volley_impact cast_at(const volley_shape *a, const volley_shape *b, unsigned options) {
    const volley_batch batch = volley_one(b);
    volley_impact result;
    succeed(volley_cast(a, &batch, options, &result));
    return result;
}

volley_neighbor neighbor_of(const volley_shape *a, const volley_shape *b, float max_distance) {
    const volley_batch batch = volley_one(b);
    volley_neighbor result;
    succeed(volley_nearest(a, &batch, max_distance, &result));
    return result;
}

volley_impact no_impact(void) { return (volley_impact){.row = VOLLEY_NO_ROW, .time = INFINITY}; }

volley_neighbor no_neighbor(void) {
    return (volley_neighbor){.row = VOLLEY_NO_ROW, .distance = INFINITY};
}

bool names_a_fault(volley_status status, const volley_shape *shape) {
    return (oracle_query_faults(shape) >> status) & 1;
}

#define NAMED(check)                                                                               \
    { #check, check }

bool pair_matches_the_oracle(volley_shape a, volley_shape b) {
    static const struct {
        const char *name;
        property *holds;
    } properties[] = {
        NAMED(hits_match_exact_geometry),
        NAMED(operands_can_be_swapped),
        NAMED(separations_are_the_shortest_way_out),
        NAMED(manifolds_lie_between_the_surfaces),
        NAMED(impacts_are_the_first_touch),
        NAMED(skipping_passes_over_only_what_recedes),
        NAMED(neighbors_lie_on_the_surface),
    };
    const trial pair = {{a.kind, 1, &a}, {b.kind, 1, &b}, 0};
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        if (!properties[i].holds(&pair)) {
            print_as_c(properties[i].name, &pair);
            return false;
        }
    }
    return true;
}
