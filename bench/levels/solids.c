/* Making solids of long outlines and of a large map. */
#include "catalogue.h"

#include "engine/fail.h"
#include "engine/figures.h"
#include "engine/random.h"

enum { USUAL_POINTS = 100000, TILES_A_POINT_IN_TENTHS = 25 };

typedef struct solid_input {
    size_t rings, *counts;
    float *points;
    unsigned options;
} solid_input;

static solid_input *create_rings(arena *memory, size_t rings, size_t each) {
    solid_input *input = arena_array(memory, 1, sizeof *input);
    *input = (solid_input){rings, arena_array(memory, rings, sizeof(size_t)),
                           arena_array(memory, rings * each, sizeof(float[2])), 0};
    for (size_t ring = 0; ring < rings; ring++) {
        input->counts[ring] = each;
    }
    return input;
}

/* A coast wanders by the spacing of its points. A star's spikes are as long as half its radius, so
 * a line across it meets a large share of them. */
static solid_input *draw_outline(arena *memory, size_t count, bool is_star) {
    solid_input *input = create_rings(memory, 1, count);
    uint64_t seed = count;
    float radius = 1000;
    for (size_t i = 0; i < count; i++) {
        const volley_rotation way = volley_degrees(360 * (float)i / (float)count);
        radius = is_star ? random_between(&seed, 500, 1000)
                         : radius * (1 + random_between(&seed, -6, 6) / (float)(count + 12));
        input->points[2 * i] = radius * way.cos;
        input->points[2 * i + 1] = radius * way.sin;
    }
    return input;
}

/* Caves: four tiles in five are rock. */
static solid_input *draw_map(arena *memory, size_t tiles) {
    static const float corners[] = {0, 0, 16, 0, 16, 16, 0, 16};
    solid_input *input = create_rings(memory, tiles, 4);
    const size_t columns = (size_t)sqrt((double)tiles) + 1;
    uint64_t seed = tiles;
    input->options = VOLLEY_MERGE_RINGS;
    for (size_t tile = 0, cell = 0; tile < tiles; tile++, cell++) {
        cell += random_bits(&seed) % 4 == 0;
        for (size_t i = 0; i < 8; i++) {
            const size_t place = i % 2 == 0 ? cell % columns : cell / columns;
            input->points[8 * tile + i] = corners[i] + 16 * (float)place;
        }
    }
    return input;
}

static size_t make_solid(void *input, void *state) {
    (void)state;
    const solid_input *given = input;
    volley_atlas *atlas = volley_atlas_create(NULL);
    const uint32_t *parts = NULL;
    size_t count = 0;
    require(volley_atlas_add_solid(atlas, given->rings, given->counts, given->points,
                                   given->options, &parts, &count));
    volley_atlas_destroy(atlas);
    return count;
}

static bool have_as_many_parts(void *input, const contender *reference, const contender *other) {
    (void)input;
    return reference->found == other->found;
}

static void add_solid_work(trial *self, const char *name, const char *unit, size_t count,
                           solid_input *input) {
    workload *work =
        add_workload(self, (workload){.name = arena_text(&self->memory, "%s of %s", name,
                                                         arena_number(&self->memory, count)),
                                      .unit = unit,
                                      .units = (double)count,
                                      .rows = count,
                                      .input = input,
                                      .agree = have_as_many_parts});
    add_backends(self, work, (contender){.run = make_solid}, NULL);
}

void solids_scene(trial *self) {
    const size_t most = trial_rows(self, USUAL_POINTS) + (self->options->count > 0 ? 30 : 0);
    self->frames = 5;
    for (size_t count = most / 10; count <= most; count *= 10) {
        const size_t tiles = count * TILES_A_POINT_IN_TENTHS / 10;
        add_solid_work(self, "coast", "point", count, draw_outline(&self->memory, count, false));
        add_solid_work(self, "star", "point", count, draw_outline(&self->memory, count, true));
        add_solid_work(self, "map", "tile", tiles, draw_map(&self->memory, tiles));
    }
    run_trial(self);
    report_times(self);
}
