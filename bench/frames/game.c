/* The workload of an example's frames. */
#include "game.h"

#include "engine/figures.h"

typedef struct match {
    const example *played;
    size_t most_rows;
} match;

static void *create_state(arena *memory, const void *input) {
    const match *own = input;
    void *state = own->played->create(memory);
    size_t frame = 0;
    do {
        own->played->play_frame(state);
    } while (++frame < own->played->warm_frames && own->played->count_rows(state) < own->most_rows);
    return state;
}

static size_t run_frame(void *input, void *state) {
    const example *played = ((const match *)input)->played;
    const size_t before = played->count_hits(state);
    played->play_frame(state);
    return played->count_hits(state) - before;
}

static bool states_agree(void *input, const contender *reference, const contender *other) {
    return ((const match *)input)->played->same_state(reference->state, other->state);
}

void play_example(trial *self, const example *played) {
    match *input = arena_array(&self->memory, 1, sizeof *input);
    *input = (match){played, trial_rows(self, SIZE_MAX)};
    workload *work = add_workload(self, (workload){.name = played->noun,
                                                   .unit = "frame",
                                                   .units = 1,
                                                   .input = input,
                                                   .agree = states_agree});
    add_backends(self, work, (contender){.run = run_frame}, create_state);
    work->rows = played->count_rows(work->contenders[0].state);
    run_trial(self);
    report_times(self);
}
