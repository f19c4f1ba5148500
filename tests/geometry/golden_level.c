/* The golden hash of solids, transforms, measures, turns and movers. It does no float arithmetic of
 * its own. */
#include "golden_scene.h"

enum { UNIT = 1024, RINGS = 6, RING_POINTS = 5, MOST_ROWS = 1200, PROBES = 42 };

typedef struct golden_level {
    dice random;
    uint64_t hash;
    volley_atlas *atlas;
    size_t count;
    volley_shape rows[MOST_ROWS];
} golden_level;

static float any_number(golden_level *level, int reach) {
    return golden_number(-reach * UNIT, reach * UNIT, &level->random);
}

static void note_status(golden_level *level, volley_status status) {
    level->hash = scramble(level->hash ^ (uint64_t)status);
}

static void add_golden_solid(golden_level *level, unsigned options, const float *matrix) {
    float points[2 * RINGS * RING_POINTS];
    size_t counts[RINGS], count = 0;
    const uint32_t *parts = NULL;
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        const int ring = (int)(i / 2 / RING_POINTS),
                  middle = (i % 2 == 0 ? 3 * ring - 8 : ring % 2) * UNIT;
        points[i] = golden_number(middle - 3 * UNIT, middle + 3 * UNIT, &level->random);
        counts[ring] = RING_POINTS;
    }
    note_status(level, volley_atlas_add_solid(level->atlas, RINGS, counts, points, options, &parts,
                                              &count));
    volley_shape *const rows = level->rows + level->count;
    for (size_t i = 0; i < count; i++) {
        rows[i] = volley_instance(level->atlas, parts[i], 1, options == 0 ? -8 : 0,
                                  volley_degrees(options == 0 ? 10 : 0));
    }
    for (size_t i = 0; matrix != NULL && i < count; i++) {
        note_status(level, volley_atlas_add_transformed(level->atlas, rows[i].geometry, matrix,
                                                        &rows[i].geometry));
    }
    level->count += count;
}

static volley_shape golden_probe(golden_level *level, size_t number, const float *matrix) {
    const int x = whole_between(&level->random, -10 * UNIT, 10 * UNIT),
              y = whole_between(&level->random, -12 * UNIT, 12 * UNIT);
    volley_shape shape = volley_obb(0, 0, 0.5F, 0.75F, volley_radians(any_number(level, 3)));
    shape.kind = (volley_kind)(1 + number % VOLLEY_INSTANCE);
    shape.radius = number % 3 == 0 ? 0 : 0.375F;
    shape.end_radius = 0.25F;
    if (shape.kind == VOLLEY_INSTANCE) {
        const volley_shape capsule = volley_capsule(0, 0, 1, 0, 0.25F);
        shape.atlas = level->atlas;
        note_status(level, volley_atlas_add(level->atlas, &capsule, &shape.geometry));
        note_status(level, volley_atlas_add_transformed(level->atlas, shape.geometry, matrix,
                                                        &shape.geometry));
    }
    shape.x = golden_number(x, x, &level->random);
    shape.y = golden_number(y, y, &level->random);
    shape.end_x = golden_number(x - UNIT, x + UNIT, &level->random);
    shape.end_y = golden_number(y - UNIT, y + UNIT, &level->random);
    shape.move_x = any_number(level, 3);
    shape.move_y = any_number(level, 3);
    shape.turn = number % 4 == 0 ? any_number(level, 2) : 0;
    return shape;
}

static void hash_measures(golden_level *level, const volley_shape *shape) {
    const volley_batch one = volley_one(shape);
    volley_box box;
    volley_mass mass;
    float points[2 * VOLLEY_MAX_CORNERS];
    note_status(level, volley_bounds(&one, &box));
    note_status(level, volley_masses(&one, &mass));
    const size_t count = volley_outline(shape, 0.01F, points, VOLLEY_MAX_CORNERS);
    digest(&level->hash, &box, sizeof box);
    digest(&level->hash, &mass, sizeof mass);
    digest(&level->hash, points,
           (count < VOLLEY_MAX_CORNERS ? count : VOLLEY_MAX_CORNERS) * sizeof(float[2]));
}

uint64_t hash_golden_level(void) {
    static const float matrix[] = {-1.25F, 0.125F, 0.25F, 0.75F, 0, 8};
    static const volley_mover rules[] = {
        {0}, {0.125F, 1, 50, 0.25F, 0.25F, 0, 0}, {0, -1, 0, 0, 0, 0.75F, 0}};
    static golden_level level;
    level = (golden_level){.random = {22}, .atlas = volley_atlas_create(NULL)};
    add_golden_solid(&level, 0, NULL);
    add_golden_solid(&level, VOLLEY_MERGE_RINGS, matrix);
    add_golden_solid(&level, VOLLEY_MERGE_RINGS | VOLLEY_PIECES_ONLY, NULL);
    volley_shape probes[PROBES];
    for (size_t i = 0; i < PROBES; i++) {
        level.rows[level.count] = golden_probe(&level, i, matrix);
        level.count += i < VOLLEY_INSTANCE;
        probes[i] = golden_probe(&level, i, matrix);
        hash_measures(&level, &probes[i]);
    }
    for (size_t i = 0; i < level.count; i++) {
        hash_measures(&level, &level.rows[i]);
    }
    const volley_batch rows = volley_shapes(level.count, level.rows, 0),
                       asked = volley_shapes(PROBES, probes, 0);
    volley_index *const index = volley_index_create(NULL);
    volley_impact impacts[PROBES];
    volley_neighbor neighbors[PROBES];
    volley_moved moved[PROBES];
    note_status(&level, volley_index_build(index, &rows, NULL));
    note_status(&level, volley_index_cast(index, &asked, 0, impacts));
    note_status(&level, volley_index_nearest_many(index, &asked, 0, 0, 1, 8, neighbors));
    digest(&level.hash, impacts, sizeof impacts);
    digest(&level.hash, neighbors, sizeof neighbors);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        note_status(&level, volley_index_move(index, &asked, 0, 0, &rules[i], moved));
        digest(&level.hash, moved, sizeof moved);
    }
    volley_index_destroy(index);
    volley_atlas_destroy(level.atlas);
    return level.hash;
}
