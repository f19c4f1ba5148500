/* The physics scene's frame as one batch of instances, beside its batch for each kind. */
#include "catalogue.h"

#include "engine/figures.h"
#include "engine/geometry.h"
#include "frames/physics.h"

#include <stdlib.h>

/* Bodies are numbered through all the kinds in turn, as the instances are. */
typedef struct contact {
    volley_pair bodies;
    float distance;
} contact;

typedef struct player {
    world *world;
    volley_store *instances; /* NULL for three batches */
    volley_index *index;
    contact *contacts; /* room to compare them */
} player;

static void *create_batches(arena *memory, const void *rows) {
    player *self = arena_array(memory, 1, sizeof *self);
    self->world = physics_game.create(memory, *(const size_t *)rows);
    self->contacts = arena_array(memory, self->world->manifold_capacity, sizeof(contact));
    return self;
}

static volley_shape geometry_of(size_t kind, const body *of) {
    if (kind == CIRCLES) {
        return volley_circle(0, 0, of->half_length);
    }
    return kind == BOXES
               ? volley_aabb(0, 0, of->half_length, of->half_thickness)
               : volley_capsule(-of->half_length, 0, of->half_length, 0, of->half_thickness);
}

/* No two bodies have the same size, so each has a geometry of its own. */
static void *create_instances(arena *memory, const void *rows) {
    player *self = create_batches(memory, rows);
    volley_atlas *atlas = arena_atlas(memory);
    self->instances = arena_store(memory, VOLLEY_INSTANCE, 0, 0);
    self->index = arena_index(memory);
    for (size_t kind = 0; kind < KINDS; kind++) {
        for (size_t i = 0; i < self->world->packed[kind]->count; i++) {
            const volley_shape geometry = geometry_of(kind, &self->world->bodies[kind][i]);
            volley_shape instance = volley_instance(atlas, 0, 0, 0, volley_degrees(0));
            require(volley_atlas_add(atlas, &geometry, &instance.geometry));
            require(volley_store_add(self->instances, &instance, i));
        }
    }
    return self;
}

static void move_instances(const world *scene, volley_store *instances) {
    size_t first = 0;
    for (size_t kind = 0; kind < KINDS; kind++) {
        const size_t count = scene->packed[kind]->count;
        body *bodies = scene->bodies[kind];
        move_bodies(bodies, count, scene->side);
        for (size_t i = 0; i < count; i++) {
            instances->x[first + i] = bodies[i].x;
            instances->y[first + i] = bodies[i].y;
            scene->cos[i] = bodies[i].angle;
        }
        if (kind != CIRCLES) {
            require(volley_radians_many(count, scene->cos, instances->cos + first,
                                        instances->sin + first));
        }
        first += count;
    }
}

static size_t play_instances(void *input, void *state) {
    (void)input;
    const player *self = state;
    world *scene = self->world;
    move_instances(scene, self->instances);
    const volley_batch batch = volley_store_batch(self->instances);
    require(volley_index_build(self->index, &batch, NULL));
    require(volley_index_pairs(self->index, NULL, scene->pairs));
    scene->manifold_count = 0;
    add_manifolds(scene, &batch, NULL);
    const volley_batch rays = aim_rays(scene);
    require(volley_index_cast(self->index, &rays, 0, scene->impacts[0]));
    size_t hits = scene->manifold_count;
    for (size_t i = 0; i < RAYS; i++) {
        hits += scene->impacts[0][i].row != VOLLEY_NO_ROW;
    }
    return hits;
}

static size_t play_batches(void *input, void *state) {
    (void)input;
    return physics_game.play_frame(((const player *)state)->world);
}

/* ---- Comparing the two ---- */

static uint32_t first_body(const world *scene, size_t kind) {
    size_t first = 0;
    while (kind-- > 0) {
        first += scene->packed[kind]->count;
    }
    return (uint32_t)first;
}

static int compare_bodies(const void *left, const void *right) {
    const volley_pair a = ((const contact *)left)->bodies;
    const volley_pair b = ((const contact *)right)->bodies;
    return a.a != b.a ? (a.a > b.a) - (a.a < b.a) : (a.b > b.b) - (a.b < b.b);
}

/* Appends the world's pairs to the count that there are, and returns the new count. */
static size_t note_pairs(const player *self, size_t count, uint32_t first_a, uint32_t first_b) {
    const world *scene = self->world;
    for (size_t i = 0; i < scene->pairs->count; i++, count++) {
        const volley_pair pair = scene->pairs->items[i];
        self->contacts[count] = (contact){{first_a + pair.a, first_b + pair.b},
                                          scene->manifolds[count].points[0].distance};
    }
    return count;
}

/* The three batches keep only their last pairing's pairs, so all are listed again. */
static size_t sort_contacts(const player *self) {
    const world *scene = self->world;
    size_t count = self->instances != NULL ? note_pairs(self, 0, 0, 0) : 0;
    for (size_t a = 0; a < KINDS && self->instances == NULL; a++) {
        for (size_t b = a; b < KINDS; b++) {
            require(volley_index_pairs(scene->indexes[a], a == b ? NULL : scene->indexes[b],
                                       scene->pairs));
            count = note_pairs(self, count, first_body(scene, a), first_body(scene, b));
        }
    }
    qsort(self->contacts, count, sizeof(contact), compare_bodies);
    return count;
}

/* A pair that only one side lists counts as just touching on the other. */
static bool same_contacts(const player *ours, const player *theirs, float tolerance) {
    const contact *a = ours->contacts;
    const contact *b = theirs->contacts;
    const contact *a_end = a + sort_contacts(ours);
    const contact *b_end = b + sort_contacts(theirs);
    bool same = true;
    while (same && (a < a_end || b < b_end)) {
        const int order = a < a_end && b < b_end ? compare_bodies(a, b) : (a < a_end ? -1 : 1);
        const float our_distance = order <= 0 ? (a++)->distance : 0;
        const float their_distance = order >= 0 ? (b++)->distance : 0;
        same = fabsf(our_distance - their_distance) <= tolerance;
    }
    return same;
}

static volley_shape body_hit(const player *self, size_t ray) {
    const world *scene = self->world;
    const volley_impact *closest = &scene->impacts[0][ray];
    const volley_store *rows = self->instances != NULL ? self->instances : scene->packed[0];
    for (size_t kind = 1; kind < KINDS && self->instances == NULL; kind++) {
        const volley_impact *own = &scene->impacts[kind][ray];
        rows = own->row == closest->row && own->time == closest->time ? scene->packed[kind] : rows;
    }
    return shape_in_store(rows, closest->row);
}

/* Two times agree if, between them, the ray only grazes the body of the earlier. */
static bool same_impact(const player *ours, const player *theirs, size_t ray, float tolerance) {
    const float our_time = ours->world->impacts[0][ray].time;
    const float their_time = theirs->world->impacts[0][ray].time;
    if (our_time == their_time) {
        return true;
    }
    const float from = fminf(our_time, their_time);
    const float to = fminf(fmaxf(our_time, their_time), 1);
    const volley_shape path = shape_in_store(ours->world->rays, ray);
    const volley_shape stretch =
        volley_capsule(path.x + from * path.move_x, path.y + from * path.move_y,
                       path.x + to * path.move_x, path.y + to * path.move_y, 0);
    const volley_shape hit = body_hit(our_time < their_time ? ours : theirs, ray);
    const volley_batch a = volley_shapes(1, &stretch, sizeof stretch);
    const volley_batch b = volley_shapes(1, &hit, sizeof hit);
    volley_separation apart;
    require(volley_separations(&a, &b, &(volley_pair){0, 0}, 1, &apart));
    return fabsf(apart.distance) <= tolerance;
}

static bool frames_agree(void *input, const contender *reference, const contender *other) {
    (void)input;
    const player *ours = reference->state;
    const player *theirs = other->state;
    if (theirs->instances != NULL) {
        return physics_game.hash(ours->world) == physics_game.hash(theirs->world);
    }
    /* The ends of a plain capsule are rounded in world coordinates. */
    const float tolerance = 2e-4F + 0x1p-21F * ours->world->side;
    bool same = same_contacts(ours, theirs, tolerance);
    for (size_t ray = 0; same && ray < RAYS; ray++) {
        same = same_impact(ours, theirs, ray, tolerance);
    }
    return same;
}

void one_batch_scene(trial *self) {
    size_t *rows = arena_array(&self->memory, 1, sizeof *rows);
    *rows = trial_rows(self, USUAL_BODIES);
    const char *name = arena_text(&self->memory, "%s bodies", arena_number(&self->memory, *rows));
    workload *work = add_workload(self, (workload){.name = name,
                                                   .unit = "frame",
                                                   .units = 1,
                                                   .rows = *rows,
                                                   .input = rows,
                                                   .agree = frames_agree});
    add_backends(self, work, (contender){.run = play_instances}, create_instances);
    const size_t backends = work->contender_count;
    if (self->options->baselines) {
        add_backends(self, work, (contender){.name = "by kind", .run = play_batches},
                     create_batches);
    }
    run_trial(self);
    report_times(self);
    for (size_t i = backends; i < work->contender_count; i++) {
        const contender *single = &work->contenders[i - backends];
        const figure names = {
            .measure = "speed-up over three batches", .workload = name, .contender = single->name};
        report_ratio(self, names, &work->contenders[i], single, 1);
    }
}
