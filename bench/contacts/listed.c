/* Manifolds and separations of listed pairs, half of which touch, beside Box2D's. */
#include "listed.h"

#include "baselines/contacts.h"
#include "bodies.h"
#include "engine/fail.h"
#include "engine/geometry.h"

#include <string.h>

typedef struct contact_input {
    listed_pairs listed;
    body_set set;
    bool manifolds;
    volley_index *index;
    volley_pairs *near;
    uint64_t seed;
} contact_input;

static void keep_unlike_pairs(volley_pairs *pairs) {
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        pairs->items[kept] = pairs->items[i];
        kept += (pairs->items[i].a ^ pairs->items[i].b) & 1;
    }
    pairs->count = kept;
}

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
        if (input->set.unlike_pairs) {
            keep_unlike_pairs(input->near);
        }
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

static volley_shape body_at(const listed_pairs *listed, size_t row) {
    const volley_shape body = shape_in_store(listed->bodies, row);
    return listed->radii != NULL && listed->radii[row] > 0
               ? volley_circle(body.x, body.y, listed->radii[row])
               : body;
}

static bool contacts_agree(void *context, const contender *reference, const contender *other) {
    const contact_input *input = context;
    const listed_pairs *listed = &input->listed;
    if (other->backend == NULL) {
        bool same = true;
        for (size_t i = 0; same && i < listed->count; i++) {
            const volley_shape a = body_at(listed, listed->pairs[i].a);
            const volley_shape b = body_at(listed, listed->pairs[i].b);
            same = same_contact(&a, &b, deepest(input, reference->state, i),
                                peer_contact(other->state, i));
        }
        return same;
    }
    return memcmp(reference->state, other->state, listed->count * result_size(input)) == 0;
}

static void give_geometries(arena *memory, contact_input *input) {
    volley_store *bodies = input->listed.bodies;
    volley_atlas *atlas = arena_atlas(memory);
    const size_t count = input->set.geometries;
    float *radii = arena_array(memory, bodies->count, sizeof *radii);
    bodies->atlas = atlas;
    input->listed.radii = radii;
    for (size_t row = 0; row < bodies->count; row++) {
        bodies->geometry[row] = row < count ? input->set.make(atlas, &input->seed, row, &radii[row])
                                            : bodies->geometry[row - count];
        radii[row] = radii[row < count ? row : row - count];
    }
}

static void add_peer(trial *self, workload *work, const narrow_phase *calls) {
    const contact_input *input = work->input;
    peer_state *state = arena_array(&self->memory, 1, sizeof *state);
    *state = (peer_state){calls, calls->create(&self->memory, &input->listed)};
    add_contender(self, work,
                  (contender){.name = calls->name,
                              .state = state,
                              .prepare = calls->load != NULL ? load_peer : NULL,
                              .run = run_peer,
                              .count = count_peer_touching});
}

void add_contacts(trial *self, body_set set) {
    arena *memory = &self->memory;
    const size_t pairs = trial_rows(self, 16384);
    /* At about two listed pairs a body, this leaves a few to spare. */
    const size_t bodies = pairs * 11 / 20 + 16;
    contact_input *input = arena_array(memory, 1, sizeof *input);
    input->listed = (listed_pairs){arena_store(memory, set.kind, 0, bodies), NULL, pairs, NULL};
    input->set = set;
    input->manifolds = set.kind != VOLLEY_CIRCLE;
    if (set.kind == VOLLEY_INSTANCE) {
        give_geometries(memory, input);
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
    if (!self->options->baselines) {
        return;
    }
    if (set.kind == VOLLEY_CIRCLE) {
        add_peer(self, work, &circle_loop);
    }
#ifdef BENCH_HAS_BOX2D
    if (set.peers == BESIDE_ALL) {
        add_peer(self, work, &box2d_narrow_phase);
    }
#endif
#ifdef BENCH_HAS_BOX2D3
    if (set.peers != BESIDE_NONE) {
        add_peer(self, work, &box2d3_narrow_phase);
    }
#endif
}
