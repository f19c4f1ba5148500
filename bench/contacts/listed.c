/* Manifolds and separations of listed pairs, half of which touch, beside Box2D's. */
#include "catalogue.h"

#include "baselines/contacts.h"
#include "bodies.h"
#include "engine/fail.h"
#include "engine/figures.h"
#include "engine/geometry.h"
#include "shapes/polygons.h"

#include <string.h>

/* The margin doubles the area in which a neighbour is listed, and the density gives a body about
 * two listed pairs. */
typedef struct body_set {
    const char *name;
    volley_kind kind;
    float margin, area_per_row;
    size_t geometries; /* of instances: the most that there are, which the bodies take in turn */
} body_set;

typedef struct contact_input {
    listed_pairs listed;
    body_set set;
    bool manifolds;
    volley_index *index;
    volley_pairs *near;
    uint64_t seed;
} contact_input;

/* New bodies every frame. */
static void list_pairs(void *context) {
    contact_input *input = context;
    volley_store *bodies = input->listed.bodies;
    volley_batch batch = volley_store_batch(bodies);
    batch.margin = (volley_floats){&input->set.margin, VOLLEY_SHARED};
    do {
        scatter_bodies(bodies, &input->seed, sqrtf(input->set.area_per_row * (float)bodies->count));
        require(volley_index_build(input->index, &batch, NULL));
        require(volley_index_pairs(input->index, NULL, input->near));
    } while (input->near->count < input->listed.count);
    input->listed.pairs = input->near->items;
}

static size_t result_size(const contact_input *input) {
    return input->manifolds ? sizeof(volley_manifold) : sizeof(volley_separation);
}

static void *create_results(arena *memory, const void *context) {
    const contact_input *input = context;
    return arena_array(memory, input->listed.count, result_size(input));
}

static size_t run_contacts(void *context, void *results) {
    const contact_input *input = context;
    const listed_pairs *listed = &input->listed;
    const volley_batch batch = volley_store_batch(listed->bodies);
    require(input->manifolds
                ? volley_manifolds(&batch, NULL, listed->pairs, listed->count, results)
                : volley_separations(&batch, NULL, listed->pairs, listed->count, results));
    return 0;
}

static volley_separation deepest(const contact_input *input, const void *results, size_t pair) {
    if (!input->manifolds) {
        return ((const volley_separation *)results)[pair];
    }
    const volley_manifold *manifold = (const volley_manifold *)results + pair;
    return (volley_separation){manifold->points[0].distance, manifold->normal_x,
                               manifold->normal_y};
}

static size_t count_touching(const void *context, const void *results) {
    const contact_input *input = context;
    size_t touching = 0;
    for (size_t i = 0; i < input->listed.count; i++) {
        touching += deepest(input, results, i).distance <= 0;
    }
    return touching;
}

typedef struct peer_state {
    const narrow_phase *calls;
    void *shapes;
} peer_state;

static void load_peer(void *context, void *state) {
    const peer_state *self = state;
    self->calls->load(self->shapes, &((const contact_input *)context)->listed);
}

static size_t run_peer(void *context, void *state) {
    const peer_state *self = state;
    self->calls->collide(self->shapes, &((const contact_input *)context)->listed);
    return 0;
}

static volley_separation peer_contact(const peer_state *self, size_t pair) {
    return self->calls->contact(self->shapes, pair);
}

static size_t count_peer_touching(const void *context, const void *state) {
    size_t touching = 0;
    for (size_t i = 0; i < ((const contact_input *)context)->listed.count; i++) {
        touching += peer_contact(state, i).distance <= 0;
    }
    return touching;
}

/* Box2D rounds in world coordinates, and keeps the first body's face unless the second's is better
 * by a tenth of its slop. So another normal passes if the overlap along it is nearly the same. */
static bool same_contact(const volley_shape *a, const volley_shape *b, volley_separation ours,
                         volley_separation theirs) {
    const double rounding = 1e-4 + 0x1p-21 * (double)(a->x + a->y);
    const double tolerance = rounding + 0.0005;
    const double distance = (double)ours.distance;
    if (isinf(theirs.distance)) {
        return distance >= -tolerance;
    }
    const double our_gap = gap_along(a, b, (double)ours.normal_x, (double)ours.normal_y);
    const double their_gap = gap_along(a, b, (double)theirs.normal_x, (double)theirs.normal_y);
    const bool same_normal =
        fabsf(ours.normal_x - theirs.normal_x) + fabsf(ours.normal_y - theirs.normal_y) <= 1e-5F;
    return fabs(our_gap - distance) <= tolerance &&
           fabs((same_normal ? (double)theirs.distance : their_gap) - distance) <= tolerance;
}

static bool contacts_agree(void *context, const contender *reference, const contender *other) {
    const contact_input *input = context;
    const listed_pairs *listed = &input->listed;
    if (other->backend == NULL) {
        bool same = true;
        for (size_t i = 0; same && i < listed->count; i++) {
            const volley_shape a = shape_in_store(listed->bodies, listed->pairs[i].a);
            const volley_shape b = shape_in_store(listed->bodies, listed->pairs[i].b);
            same = same_contact(&a, &b, deepest(input, reference->state, i),
                                peer_contact(other->state, i));
        }
        return same;
    }
    return memcmp(reference->state, other->state, listed->count * result_size(input)) == 0;
}

static void give_polygons(arena *memory, contact_input *input) {
    volley_store *bodies = input->listed.bodies;
    volley_atlas *atlas = arena_atlas(memory);
    const size_t count = input->set.geometries;
    bodies->atlas = atlas;
    for (size_t row = 0; row < bodies->count; row++) {
        bodies->geometry[row] = row < count ? add_random_polygon(atlas, &input->seed, 1)
                                            : bodies->geometry[row - count];
    }
}

static void add_contacts(trial *self, body_set set) {
    arena *memory = &self->memory;
    const size_t pairs = trial_rows(self, 16384);
    /* At about two listed pairs a body, this leaves a few to spare. */
    const size_t bodies = pairs * 11 / 20 + 16;
    contact_input *input = arena_array(memory, 1, sizeof *input);
    input->listed = (listed_pairs){arena_store(memory, set.kind, 0, bodies), NULL, pairs};
    input->set = set;
    input->manifolds = set.kind != VOLLEY_CIRCLE;
    if (set.kind == VOLLEY_INSTANCE) {
        give_polygons(memory, input);
    }
    input->index = arena_index(memory);
    input->near = arena_pairs(memory);
    workload *work = add_workload(self, (workload){.name = set.name,
                                                   .unit = "pair",
                                                   .units = (double)pairs,
                                                   .rows = pairs,
                                                   .input = input,
                                                   .advance = list_pairs,
                                                   .agree = contacts_agree});
    add_backends(self, work, (contender){.run = run_contacts, .count = count_touching},
                 create_results);
    static const narrow_phase *const peers[] = {
#ifdef BENCH_HAS_BOX2D
        &box2d_narrow_phase,
#endif
#ifdef BENCH_HAS_BOX2D3
        &box2d3_narrow_phase,
#endif
        NULL,
    };
    for (size_t i = 0; peers[i] != NULL && self->options->baselines; i++) {
        peer_state *state = arena_array(memory, 1, sizeof *state);
        *state = (peer_state){peers[i], peers[i]->create(memory, &input->listed)};
        add_contender(self, work,
                      (contender){.name = peers[i]->name,
                                  .state = state,
                                  .prepare = load_peer,
                                  .run = run_peer,
                                  .count = count_peer_touching});
    }
}

static void compare_contacts(trial *self) {
    run_trial(self);
    report_times(self);
    report_peers(self);
}

void manifolds_scene(trial *self) {
    add_contacts(self, (body_set){"box pairs", VOLLEY_OBB, 0.72F, 19, 0});
    compare_contacts(self);
}

void separations_scene(trial *self) {
    add_contacts(self, (body_set){"circle pairs", VOLLEY_CIRCLE, 0.63F, 14.6F, 0});
    compare_contacts(self);
}

void polygons_scene(trial *self) {
    add_contacts(self, (body_set){"a polygon a body", VOLLEY_INSTANCE, 0.55F, 11.7F, SIZE_MAX});
    add_contacts(self, (body_set){"64 shared polygons", VOLLEY_INSTANCE, 0.55F, 11.7F, 64});
    compare_contacts(self);
}
