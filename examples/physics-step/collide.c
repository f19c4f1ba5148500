/* All that a step asks of volley: one update of the tracker, and casts at its index. */
#include "../common/must.h"
#include "world.h"

#include <string.h>

static void track(world *space) {
    volley_batch rows =
        volley_still(volley_shapes(space->now.body_count, &space->now.bodies->shape, sizeof(body)));
    rows.handle = (volley_handles){&space->now.bodies->handle, sizeof(body)};
    MUST(volley_tracker_update(space->tracker, &rows, NULL));
    MUST(space->tracker->count <= MAX_CONTACTS ? VOLLEY_OK : VOLLEY_FULL);
}

void world_collide(world *space) {
    scene *now = &space->now;
    const volley_tracker *found = space->tracker;
    contact before[MAX_CONTACTS];
    memcpy(before, now->contacts, now->contact_count * sizeof *before);
    track(space);
    for (size_t i = 0; i < found->count; i++) {
        const volley_manifold *manifold = &found->manifolds[i];
        const contact *old =
            found->previous[i] != VOLLEY_NO_ROW ? &before[found->previous[i]] : NULL;
        const uint32_t layer = now->bodies[found->pairs[i].a].shape.layer;
        /* A platform that is met from below or from the side is ignored until the pair ends. */
        const bool lands =
            manifold->points[0].distance > -DEEPEST_LANDING && manifold->normal_y > 0.5F;
        const bool passes = layer & SENSORS || (layer == PLATFORM && !lands);
        contact *touch = &now->contacts[i];
        *touch =
            (contact){found->pairs[i], *manifold, .began = !old, old ? old->is_ignored : passes};
        /* Warm starting: a point that keeps its feature keeps its impulse. */
        for (size_t j = 0; old != NULL && j < old->manifold.count; j++) {
            for (size_t k = 0; k < manifold->count; k++) {
                if (manifold->points[k].feature == old->manifold.points[j].feature) {
                    touch->impulses[k] = old->impulses[j];
                }
            }
        }
    }
    now->contact_count = found->count;
    for (now->ended_count = 0; now->ended_count < found->ended_count; now->ended_count++) {
        now->ended[now->ended_count] = found->ended_handles[now->ended_count];
    }
}

void world_restore(world *space, const scene *saved) {
    space->now = *saved;
    track(space); /* so that the next update's previous and ended refer to the saved contacts */
}

void world_cast(const world *space, const body *owner, uint32_t mask, size_t count,
                const vector *rays, size_t k, volley_impact *impacts) {
    volley_shape ray = volley_ray(owner->shape.x, owner->shape.y, 0, 0);
    ray.layer = RAY;
    ray.mask = mask;
    ray.group = owner->shape.group; /* it starts inside its owner, and this lets it out */
    volley_batch queries = volley_one(&ray);
    queries.count = count;
    queries.move_x = (volley_floats){&rays->x, sizeof *rays};
    queries.move_y = (volley_floats){&rays->y, sizeof *rays};
    MUST(volley_index_cast_many(space->tracker->index, &queries, 0, VOLLEY_BARE_ROWS, k, impacts));
}
