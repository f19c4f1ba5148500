/* A moved row goes a fifth of its size, and one that is added or teleported lands on another. */
#include "one_row.h"

#include "engine/fail.h"
#include "engine/random.h"

typedef struct one_row {
    volley_store *rows;
    row_event event;
    uint64_t seed;
    uint32_t row;
    volley_rows changed;
} one_row;

static uint32_t any_row(one_row *self) {
    return (uint32_t)(random_bits(&self->seed) % self->rows->count);
}

static void befall_row(void *input) {
    one_row *self = input;
    volley_store *rows = self->rows;
    const volley_batch batch = volley_store_batch(rows);
    volley_shape other = volley_row(&batch, any_row(self));
    other.y += 0.5F;
    other.group = 0;
    if (self->event == ROW_MOVED) {
        rows->x[self->row] += 0.2F;
    } else if (self->event == ROW_ADDED) {
        require(volley_store_add(rows, &other, 0));
    } else if (self->event == ROW_REMOVED && rows->count > 1) {
        self->row = any_row(self) % (uint32_t)(rows->count - 1);
        require(volley_store_remove(rows, self->row));
    } else if (self->event == ROW_SWITCHED) {
        rows->layer[self->row] = ~rows->layer[self->row];
    } else if (self->event == ROW_TELEPORTED) {
        rows->x[self->row] = other.x;
        rows->y[self->row] = other.y;
    }
}

moving_batch create_one_row(arena *memory, body_world *world, row_event event) {
    one_row *self = arena_array(memory, 1, sizeof *self);
    const uint32_t row = world->moving.count > 0 ? world->moving.items[world->moving.count / 2] : 0;
    *self = (one_row){world->rows, event, 1, row, {&self->row, 1, 1}};
    return (moving_batch){.store = world->rows,
                          .changed = &self->changed,
                          .manifolds = true,
                          .mover = self,
                          .advance = befall_row,
                          .warm_steps = 2};
}
