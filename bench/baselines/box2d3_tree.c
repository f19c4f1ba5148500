/* Box2D 3's dynamic tree: as a broad phase, and for area queries and rays. */
#include "candidates.h"
#include "queries.h"
#include "targets.h"

#include <box2d/box2d.h>
#include <box2d/constants.h>

static void destroy_tree(void *tree) { b2DynamicTree_Destroy(tree); }

static b2DynamicTree *create_tree(arena *memory, size_t count) {
    b2DynamicTree *tree = arena_array(memory, 1, sizeof *tree);
    *tree = b2DynamicTree_Create((int)count);
    return arena_own(memory, tree, destroy_tree);
}

static b2AABB aabb_of(target row, float margin) {
    const bounds box = bounds_around(row, margin);
    return (b2AABB){{box.low_x, box.low_y}, {box.high_x, box.high_y}};
}

typedef struct broad_phase {
    b2DynamicTree *tree;
    int *proxies;
    b2AABB *fat;
    candidates near;
    const disc *discs, *querying;
} broad_phase;

static b2AABB aabb_of_disc(const disc *circle, float margin) {
    return aabb_of((target){circle->x, circle->y, circle->radius, circle->radius, 1, 0}, margin);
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

static void *create_broad_phase(arena *memory, const circle_rows *rows) {
    broad_phase *self = arena_array(memory, 1, sizeof *self);
    self->tree = create_tree(memory, rows->count);
    self->proxies = arena_array(memory, rows->count, sizeof(int));
    self->fat = arena_array(memory, rows->count, sizeof(b2AABB));
    self->near = create_candidates(memory, rows->count);
    self->discs = rows->discs;
    for (size_t row = 0; row < rows->count; row++) {
        self->fat[row] = aabb_of_disc(&rows->discs[row], B2_MAX_AABB_MARGIN);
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
    const float margin = B2_MAX_AABB_MARGIN;
    for (size_t row = 0; row < rows->moving; row++) {
        const disc *circle = &rows->discs[row];
        self->near.escaped[row] = !b2AABB_Contains(self->fat[row], aabb_of_disc(circle, 0));
        if (self->near.escaped[row]) {
            self->fat[row] = aabb_of_disc(circle, margin);
            b2DynamicTree_EnlargeProxy(self->tree, self->proxies[row], self->fat[row]);
        }
    }
    refresh_candidates(&self->near, rows);
    query_escaped(self, rows->moving);
    b2DynamicTree_Rebuild(self->tree, false);
    list_touching(&self->near, found);
}

const pair_finder box2d3_finder = {BOX2D3, create_broad_phase, find_pairs};

typedef struct static_tree {
    b2DynamicTree *tree;
    volley_kind kind;
    target *targets;
    b2Polygon *polygons; /* for OBBs */
} static_tree;

static void *create_static_tree(arena *memory, const volley_store *rows, float margin) {
    static_tree *self = arena_array(memory, 1, sizeof *self);
    const bool turned = rows->kind == VOLLEY_OBB;
    self->tree = create_tree(memory, rows->count);
    self->kind = rows->kind;
    self->targets = arena_array(memory, rows->count, sizeof(target));
    self->polygons = arena_array(memory, turned ? rows->count : 0, sizeof(b2Polygon));
    for (size_t row = 0; row < rows->count; row++) {
        const target body = self->targets[row] = target_at(rows, row);
        if (turned) {
            self->polygons[row] = b2MakeBox(body.half_width, body.half_height);
        }
        b2DynamicTree_CreateProxy(self->tree, aabb_of(body, margin), 1, row);
    }
    b2DynamicTree_Rebuild(self->tree, true);
    return self;
}

static void *create_area_tree(arena *memory, const volley_store *rows) {
    return create_static_tree(memory, rows, 0);
}

typedef struct area_search {
    const static_tree *world;
    target area;
    size_t query;
    volley_pairs *hits;
} area_search;

/* The tree holds exact bounds, so it has already decided for AABBs. */
static bool note_hit(int proxy, uint64_t row, void *context) {
    (void)proxy;
    const area_search *search = context;
    if (search->world->kind == VOLLEY_AABB ||
        targets_overlap(true, &search->area, &search->world->targets[row])) {
        append_hit(search->hits, search->query, (uint32_t)row);
    }
    return true;
}

static void query_areas(const void *state, const query_list *queries, const answers *out) {
    const static_tree *self = state;
    for (size_t i = 0; i < queries->count; i++) {
        area_search search = {self, target_at(queries->columns, i), i, out->hits};
        b2DynamicTree_QueryAll(self->tree, aabb_of(search.area, 0), note_hit, &search);
    }
}

const query_method box2d3_areas = {BOX2D3, create_area_tree, query_areas};

/* A world gives its static shapes this margin too. */
static void *create_ray_tree(arena *memory, const volley_store *rows) {
    return create_static_tree(memory, rows, B2_SPECULATIVE_DISTANCE);
}

typedef struct ray_search {
    const static_tree *world;
    const volley_shape *ray;
    volley_impact *impact;
} ray_search;

/* Returning the fraction shortens the ray. Box2D has no public ray test for an AABB. */
static float hit_aabb(const b2RayCastInput *input, int proxy, uint64_t row, void *context) {
    (void)proxy;
    const ray_search *search = context;
    return shorten_ray(search->ray, &search->world->targets[row], (uint32_t)row, search->impact)
               ? search->impact->time
               : input->maxFraction;
}

static float hit_obb(const b2RayCastInput *input, int proxy, uint64_t row, void *context) {
    (void)proxy;
    const ray_search *search = context;
    const target *box = &search->world->targets[row];
    const b2Transform frame = {{box->x, box->y}, {.c = box->cos, .s = box->sin}};
    const b2RayCastInput local = {b2InvTransformPoint(frame, input->origin),
                                  b2InvRotateVector(frame.q, input->translation),
                                  input->maxFraction};
    const b2CastOutput hit = b2RayCastPolygon(&search->world->polygons[row], &local);
    if (!hit.hit) {
        return input->maxFraction;
    }
    const b2Vec2 point = b2TransformPoint(frame, hit.point);
    const b2Vec2 normal = b2RotateVector(frame.q, hit.normal);
    *search->impact =
        (volley_impact){(uint32_t)row, hit.fraction, point.x, point.y, normal.x, normal.y};
    return hit.fraction;
}

static void cast_rays(const void *state, const query_list *queries, const answers *out) {
    const static_tree *self = state;
    for (size_t i = 0; i < queries->count; i++) {
        const volley_shape *ray = &queries->shapes[i];
        const b2RayCastInput input = {{ray->x, ray->y}, {ray->move_x, ray->move_y}, 1};
        ray_search search = {self, ray, &out->earliest[i]};
        out->earliest[i] = no_impact();
        b2DynamicTree_RayCast(self->tree, &input, 1, self->kind == VOLLEY_OBB ? hit_obb : hit_aabb,
                              &search);
    }
}

const query_method box2d3_rays = {BOX2D3, create_ray_tree, cast_rays};
