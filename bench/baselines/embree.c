/* Embree's closest hits, with the boxes as user geometry in a static scene of high quality. */
#include "curves.h"
#include "queries.h"
#include "targets.h"

#include "engine/fail.h"

#if BENCH_EMBREE_MAJOR == 4
#include <embree4/rtcore.h>
typedef struct RTCRayQueryContext embree_context;
#else
#include <embree3/rtcore.h>
typedef struct RTCIntersectContext embree_context;
#endif
#ifdef __SSE__
#include <pmmintrin.h>
#endif

/* Tall boxes make surface area, which guides Embree's build, proportional to the perimeter. */
static const float half_depth = 1e4F;
/* Embree's fast traversal rounds in world coordinates. */
static const float margin = 0.01F;

/* The boxes are kept in Morton order, so that a ray's lie close in memory. */
typedef struct embree_tree {
    RTCScene scene;
    const uint32_t *rows;
} embree_tree;

typedef struct ray_context {
    embree_context embree; /* first, so that the callback can find the rest */
    ray_path ray;
    volley_impact impact;
} ray_context;

static void bound_box(const struct RTCBoundsFunctionArguments *call) {
    const bounds box = bounds_around(((const target *)call->geometryUserPtr)[call->primID], margin);
    *call->bounds_o = (struct RTCBounds){.lower_x = box.low_x,
                                         .lower_y = box.low_y,
                                         .lower_z = -half_depth,
                                         .upper_x = box.high_x,
                                         .upper_y = box.high_y,
                                         .upper_z = half_depth};
}

static void hit_box(const struct RTCIntersectFunctionNArguments *call) {
    ray_context *context = (ray_context *)call->context;
    const target *box = (const target *)call->geometryUserPtr + call->primID;
    if (shorten_ray(&context->ray, box, call->primID, &context->impact)) {
        ((struct RTCRayHit *)call->rayhit)->ray.tfar = context->impact.time;
    }
}

/* One serves the whole run, so that starting it is no part of a build. */
static RTCDevice the_device(void) {
    static RTCDevice device;
    device = device != NULL ? device : rtcNewDevice("threads=1");
    return device;
}

static void release_scene(void *scene) { rtcReleaseScene(scene); }

static void *create_scene(arena *memory, const volley_store *boxes) {
    const curve_sorter sorter = create_sorter(memory, boxes->count);
    const uint32_t *rows = sort_along(&sorter, MORTON, boxes);
    target *targets = arena_array(memory, boxes->count, sizeof *targets);
    for (size_t i = 0; i < boxes->count; i++) {
        targets[i] = target_at(boxes, rows[i]);
    }
    RTCDevice device = the_device();
    RTCScene scene = arena_own(memory, rtcNewScene(device), release_scene);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, (unsigned)boxes->count);
    rtcSetGeometryUserData(geometry, targets);
    rtcSetGeometryBoundsFunction(geometry, bound_box, NULL);
    rtcSetGeometryIntersectFunction(geometry, hit_box);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene);
    const enum RTCError error = rtcGetDeviceError(device);
    if (error != RTC_ERROR_NONE) {
        fail(EXIT_TROUBLE, "Embree could not build its scene: error %d", (int)error);
    }
    embree_tree *state = arena_array(memory, 1, sizeof *state);
    *state = (embree_tree){scene, rows};
    return state;
}

/* One at a time, which Embree advises for rays that go different ways. */
static void cast_rays(const void *state, const query_list *queries, const answers *out) {
    const embree_tree *self = state;
    const volley_store *rays = queries->columns;
#ifdef __SSE__
    /* Embree's manual asks for subnormals to be flushed. The other contenders need them. */
    const unsigned modes = _mm_getcsr();
    _mm_setcsr(modes | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
    ray_context context;
#if BENCH_EMBREE_MAJOR == 4
    struct RTCIntersectArguments arguments;
    rtcInitRayQueryContext(&context.embree);
    rtcInitIntersectArguments(&arguments);
    arguments.context = &context.embree;
#else
    rtcInitIntersectContext(&context.embree);
#endif
    for (size_t turn = 0; turn < queries->count; turn++) {
        const size_t i = query_in_turn(queries, turn);
        context.ray = (ray_path){rays->x[i], rays->y[i], rays->move_x[i], rays->move_y[i]};
        context.impact = no_impact();
        struct RTCRayHit ray = {.ray = {.org_x = context.ray.x,
                                        .org_y = context.ray.y,
                                        .dir_x = context.ray.move_x,
                                        .dir_y = context.ray.move_y,
                                        .tfar = 1,
                                        .mask = UINT32_MAX},
                                .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
#if BENCH_EMBREE_MAJOR == 4
        rtcIntersect1(self->scene, &ray, &arguments);
#else
        rtcIntersect1(self->scene, &context.embree, &ray);
#endif
        out->earliest[i] = context.impact;
        if (context.impact.row != VOLLEY_NO_ROW) {
            out->earliest[i].row = self->rows[context.impact.row];
        }
    }
#ifdef __SSE__
    _mm_setcsr(modes);
#endif
}

const query_method embree_rays = {EMBREE, create_scene, cast_rays};
