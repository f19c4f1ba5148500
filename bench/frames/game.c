/* What the whole-frame scenes share: their workload, state hashes and a push for circles. */
#include "game.h"

#include "engine/figures.h"

#include <string.h>

typedef struct match {
    const game *rules;
    size_t rows;
} match;

static void *create_state(arena *memory, const void *input) {
    const match *played = input;
    return played->rules->create(memory, played->rows);
}

static size_t run_frame(void *input, void *state) {
    return ((const match *)input)->rules->play_frame(state);
}

static bool states_agree(void *input, const contender *reference, const contender *other) {
    const game *rules = ((const match *)input)->rules;
    return reference->found == other->found &&
           rules->hash(reference->state) == rules->hash(other->state);
}

void play_game(trial *self, const game *rules, const size_t *sizes) {
    arena *memory = &self->memory;
    for (size_t i = 0; sizes[i] > 0 && (i == 0 || self->options->count == 0); i++) {
        match *played = arena_array(memory, 1, sizeof *played);
        *played = (match){rules, trial_rows(self, sizes[i])};
        const char *name =
            arena_text(memory, "%s %s", arena_number(memory, played->rows), rules->noun);
        workload *work = add_workload(self, (workload){.name = name,
                                                       .unit = "frame",
                                                       .units = 1,
                                                       .rows = played->rows,
                                                       .input = played,
                                                       .agree = states_agree});
        add_backends(self, work, (contender){.run = run_frame}, create_state);
    }
    run_trial(self);
    report_times(self);
    report_speed_ups(self, "scalar");
}

uint64_t hash_items(uint64_t hash, const void *items, size_t count, size_t item_size) {
    for (size_t offset = 0; offset < count * item_size; offset += sizeof(uint32_t)) {
        uint32_t field = 0;
        memcpy(&field, (const char *)items + offset, sizeof field);
        hash = (hash ^ field) * 0x100000001b3U + (hash >> 32);
    }
    return scramble(hash + count);
}

uint64_t hash_positions(uint64_t hash, const volley_store *store) {
    hash = hash_items(hash, store->x, store->count, sizeof(float));
    return hash_items(hash, store->y, store->count, sizeof(float));
}

contact_list create_contact_list(arena *memory) {
    return (contact_list){.pairs = arena_pairs(memory), .memory = memory};
}

void push_pairs(volley_store *circles, const volley_pair *pairs,
                const volley_separation *separations, size_t count, float share, bool both_move) {
    for (size_t i = 0; i < count; i++) {
        const volley_pair pair = pairs[i];
        const volley_separation apart = separations[i];
        const float push_x = share * apart.distance * apart.normal_x;
        const float push_y = share * apart.distance * apart.normal_y;
        circles->x[pair.a] += push_x;
        circles->y[pair.a] += push_y;
        if (both_move) {
            circles->x[pair.b] -= push_x;
            circles->y[pair.b] -= push_y;
        }
    }
}

size_t push_listed(contact_list *list, volley_store *circles, const volley_store *walls,
                   float share) {
    const volley_batch batch = volley_store_batch(circles);
    const volley_batch wall_batch = volley_store_batch(walls);
    const volley_pairs *pairs = list->pairs;
    if (list->capacity < pairs->count) {
        list->capacity = pairs->capacity;
        list->separations = arena_array(list->memory, list->capacity, sizeof(volley_separation));
    }
    require(volley_separations(&batch, walls != NULL ? &wall_batch : NULL, pairs->items,
                               pairs->count, list->separations));
    push_pairs(circles, pairs->items, list->separations, pairs->count, share, walls == NULL);
    return pairs->count;
}
