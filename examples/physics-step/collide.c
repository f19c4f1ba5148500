/* All that a step asks of volley: one update of the tracker, then moves and casts in its index. */
#include "../common/must.h"
#include "world.h"

#include <string.h>

static void track(world *space) {
    volley_batch rows =
        volley_shapes(space->now.body_count, &space->now.bodies->shape, sizeof(body));
    rows.handle = (volley_handles){&space->now.bodies->handle, sizeof(body)};
    MUST(volley_tracker_update(space->tracker, &rows, NULL));
    MUST(space->tracker->count <= MAX_CONTACTS ? VOLLEY_OK : VOLLEY_FULL);
}

void world_collide(world *space) {
    scene *now = &space->now;
    const volley_tracker *found = space->tracker;
    contact before[MAX_CONTACTS];
    memcpy(before, now->contacts, now->contact_count * sizeof *before);
    /* By this motion the solver sees contacts coming, and the mover rides and is pushed. */
    for (body *each = now->bodies; each < now->bodies + now->body_count; each++) {
        each->shape.move_x = each->velocity.x * TIME_STEP;
        each->shape.move_y = each->velocity.y * TIME_STEP;
        each->shape.turn = each->spin * TIME_STEP;
    }
    track(space);
    for (size_t i = 0; i < found->count; i++) {
        const volley_manifold *manifold = &found->manifolds[i];
        const contact *old =
            found->previous[i] != VOLLEY_NO_ROW ? &before[found->previous[i]] : NULL;
        contact *touch = &now->contacts[i];
        *touch = (contact){found->pairs[i], *manifold, .began = old == NULL};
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

volley_moved world_walk(const world *space, body *self, uint32_t mask, vector *velocity) {
    static const volley_mover how = {.up_y = 1, .step = 0.35F, .snap = 0.35F, .one_way = ONE_WAY};
    volley_shape shape = self->shape; /* its group passes over its own row */
    shape.mask = mask;
    shape.move_x = velocity->x * TIME_STEP;
    shape.move_y = velocity->y * TIME_STEP;
    const volley_batch walker = volley_one(&shape);
    volley_moved moved;
    MUST(volley_index_move(space->tracker->index, &walker, 0, 0, &how, &moved));
    self->shape.x += moved.move_x;
    self->shape.y += moved.move_y;
    *velocity = (vector){moved.next_x / TIME_STEP, moved.next_y / TIME_STEP};
    return moved;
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
