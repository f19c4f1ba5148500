/* Box2D 3's dynamic tree, as a broad phase. */
#include "candidates.h"

#include <box2d/box2d.h>
#include <box2d/constants.h>

static void destroy_tree(void *tree) { b2DynamicTree_Destroy(tree); }

static b2DynamicTree *create_tree(arena *memory, size_t count) {
    b2DynamicTree *tree = arena_array(memory, 1, sizeof *tree);
    *tree = b2DynamicTree_Create((int)count);
    return arena_own(memory, tree, destroy_tree);
}

typedef struct broad_phase {
    b2DynamicTree *tree;
    int *proxies;
    b2AABB *fat;
    float margin;
    candidates near;
    const disc *discs, *querying;
} broad_phase;

static b2AABB aabb_of_disc(const disc *circle, float margin) {
    const float reach = circle->radius + margin;
    return (b2AABB){{circle->x - reach, circle->y - reach}, {circle->x + reach, circle->y + reach}};
}

static bool note_candidate(int proxy, uint64_t row, void *context) {
    (void)proxy;
    const broad_phase *self = context;
    add_candidate(&self->near, self->querying, &self->discs[row]);
    return true;
}

static void query_escaped(broad_phase *self, size_t count) {
    for (size_t row = 0; row < count; row++) {
        if (self->near.escaped[row]) {
            self->querying = &self->discs[row];
            b2DynamicTree_QueryAll(self->tree, self->fat[row], note_candidate, self);
        }
    }
}

static void *create_broad_phase(arena *memory, const circle_rows *rows, float margin) {
    broad_phase *self = arena_array(memory, 1, sizeof *self);
    self->margin = margin;
    self->tree = create_tree(memory, rows->count);
    self->proxies = arena_array(memory, rows->count, sizeof(int));
    self->fat = arena_array(memory, rows->count, sizeof(b2AABB));
    self->near = create_candidates(memory, rows->count);
    self->discs = rows->discs;
    for (size_t row = 0; row < rows->count; row++) {
        self->fat[row] = aabb_of_disc(&rows->discs[row], margin);
        self->proxies[row] = b2DynamicTree_CreateProxy(self->tree, self->fat[row], 1, row);
        self->near.escaped[row] = true;
    }
    b2DynamicTree_Rebuild(self->tree, true);
    query_escaped(self, rows->count);
    for (size_t row = 0; row < rows->count; row++) {
        self->near.escaped[row] = false;
    }
    return self;
}

/* As a world's step does it: enlarge what escaped, query it, and rebuild the enlarged nodes. */
static void find_pairs(void *state, const circle_rows *rows, volley_pairs *found) {
    broad_phase *self = state;
    for (size_t row = 0; row < rows->moving; row++) {
        const disc *circle = &rows->discs[row];
        self->near.escaped[row] = !b2AABB_Contains(self->fat[row], aabb_of_disc(circle, 0));
        if (self->near.escaped[row]) {
            self->fat[row] = aabb_of_disc(circle, self->margin);
            b2DynamicTree_EnlargeProxy(self->tree, self->proxies[row], self->fat[row]);
        }
    }
    refresh_candidates(&self->near, rows);
    query_escaped(self, rows->moving);
    b2DynamicTree_Rebuild(self->tree, false);
    list_touching(&self->near, found);
}

static void *create_usual(arena *memory, const circle_rows *rows) {
    return create_broad_phase(memory, rows, B2_MAX_AABB_MARGIN);
}

/* With this margin, a circle stays in its fat box for eight steps or more. */
static void *create_tuned(arena *memory, const circle_rows *rows) {
    return create_broad_phase(memory, rows, 2);
}

const pair_finder box2d3_finders[] = {{BOX2D3, create_usual, find_pairs},
                                      {BOX2D3_TUNED, create_tuned, find_pairs}};
