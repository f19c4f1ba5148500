/* Embree's closest hits, with the boxes as user geometry in a static scene of high quality. */
#include "queries.h"
#include "targets.h"

#include "engine/fail.h"

#include <embree3/rtcore.h>
#ifdef __SSE__
#include <pmmintrin.h>
#endif

/* Tall boxes make surface area, which guides Embree's build, proportional to the perimeter. */
static const float half_depth = 1e4F;
/* Embree's fast traversal rounds in world coordinates. */
static const float margin = 0.01F;

typedef struct ray_context {
    struct RTCIntersectContext embree; /* first, so that the callback can find the rest */
    const volley_shape *ray;
    volley_impact *impact;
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
    const ray_context *context = (const ray_context *)call->context;
    const target *box = (const target *)call->geometryUserPtr + call->primID;
    if (shorten_ray(context->ray, box, call->primID, context->impact)) {
        ((struct RTCRayHit *)call->rayhit)->ray.tfar = context->impact->time;
    }
}

static void release_device(void *device) { rtcReleaseDevice(device); }

static void release_scene(void *scene) { rtcReleaseScene(scene); }

static void *create_scene(arena *memory, const volley_store *boxes) {
    target *targets = arena_array(memory, boxes->count, sizeof *targets);
    for (size_t row = 0; row < boxes->count; row++) {
        targets[row] = target_at(boxes, row);
    }
    RTCDevice device = arena_own(memory, rtcNewDevice("threads=1"), release_device);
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
    RTCScene *state = arena_array(memory, 1, sizeof(RTCScene));
    *state = scene;
    return state;
}

/* One at a time, which Embree advises for rays that go different ways. */
static void cast_rays(const void *state, const query_list *queries, const answers *out) {
#ifdef __SSE__
    /* Embree's manual asks for subnormals to be flushed. The other contenders need them. */
    const unsigned modes = _mm_getcsr();
    _mm_setcsr(modes | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
    ray_context context;
    rtcInitIntersectContext(&context.embree);
    for (size_t i = 0; i < queries->count; i++) {
        context.ray = &queries->shapes[i];
        context.impact = &out->earliest[i];
        out->earliest[i] = no_impact();
        struct RTCRayHit ray = {.ray = {.org_x = context.ray->x,
                                        .org_y = context.ray->y,
                                        .dir_x = context.ray->move_x,
                                        .dir_y = context.ray->move_y,
                                        .tfar = 1,
                                        .mask = UINT32_MAX},
                                .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(*(const RTCScene *)state, &context.embree, &ray);
    }
#ifdef __SSE__
    _mm_setcsr(modes);
#endif
}

const query_method embree_rays = {EMBREE, create_scene, cast_rays};
