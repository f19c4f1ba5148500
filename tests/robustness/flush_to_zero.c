/* Normals and rotations stay unit while the CPU flushes subnormal numbers, as it does in many
 * games. Linking this program with -ffast-math turns that mode on. */
#undef NDEBUG
#include "each.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SSE3__) || defined(__x86_64__)
#include <pmmintrin.h>
#define HAS_TWO_MODES
#endif

/* Exponent fields run from the subnormal numbers to 2^-24. SKIPPED is meson's exit code. */
enum { EXPONENTS = 104, SKIPPED = 77 };

typedef struct offset {
    float x, y;
} offset;

static volley_atlas *atlas;
static size_t checked;
static size_t failures;

/* Made from bits, since arithmetic would flush it. */
static float tiny(uint32_t exponent, float digits) {
    uint32_t bits = 0;
    memcpy(&bits, &digits, sizeof bits);
    bits = (bits & 0x807fffffU) | exponent << 23;
    memcpy(&digits, &bits, sizeof digits);
    return digits;
}

static void expect_unit(const char *name, offset cause, float x, float y) {
    const double length = hypot((double)x, (double)y);
    checked++;
    if (!(fabs(length - 1) <= 0x1p-20) && failures++ < 10) {
        printf("%s on %s, at (%a, %a): length %.9f\n", name, volley_backend(), (double)cause.x,
               (double)cause.y, length);
    }
}

static void check_listed(const volley_batch *a, const volley_batch *b, offset apart) {
    const volley_pair pair = {0, 0};
    volley_separation separation;
    assert(volley_separations(a, b, &pair, 1, &separation) == VOLLEY_OK);
    expect_unit("separations", apart, separation.normal_x, separation.normal_y);
    volley_manifold manifold;
    assert(volley_manifolds(a, b, &pair, 1, &manifold) == VOLLEY_OK);
    expect_unit("manifolds", apart, manifold.normal_x, manifold.normal_y);
    volley_impact impact;
    assert(volley_impacts(a, b, &pair, 1, &impact) == VOLLEY_OK);
    if (impact.row != VOLLEY_NO_ROW) {
        expect_unit("impacts", apart, impact.normal_x, impact.normal_y);
    }
}

static void check_searches(const volley_shape *shape, const volley_batch *batch,
                           const volley_index *index, offset apart) {
    const volley_batch queries = volley_one(shape);
    volley_neighbor neighbors[2];
    volley_impact impacts[2];
    assert(volley_nearest(shape, batch, INFINITY, &neighbors[0]) == VOLLEY_OK);
    assert(volley_index_nearest(index, shape, INFINITY, &neighbors[1]) == VOLLEY_OK);
    assert(volley_cast(shape, batch, 0, &impacts[0]) == VOLLEY_OK);
    assert(volley_index_cast(index, &queries, 0, &impacts[1]) == VOLLEY_OK);
    for (size_t i = 0; i < 2; i++) {
        expect_unit("nearest", apart, neighbors[i].normal_x, neighbors[i].normal_y);
        if (impacts[i].row != VOLLEY_NO_ROW) {
            expect_unit("cast", apart, impacts[i].normal_x, impacts[i].normal_y);
        }
    }
}

/* A capsule's span is tiny at every size, and a box is turned by a tiny angle or a large one. */
static volley_shape plain_shape_at(volley_kind kind, offset place, float size, offset apart) {
    volley_shape shape =
        volley_obb(place.x, place.y, size, size, volley_radians(apart.y < 0 ? apart.x : 0.6F));
    shape.kind = kind;
    shape.radius = size;
    shape.end_radius = size / 2;
    shape.end_x = place.x - apart.y;
    shape.end_y = place.y + apart.x;
    return shape;
}

/* Instances take turns to be triangles and copies of each other kind. */
static volley_shape shape_at(volley_kind kind, offset place, float size, offset apart) {
    static unsigned turn;
    volley_shape shape = plain_shape_at(kind, place, size, apart);
    if (kind == VOLLEY_INSTANCE) {
        const volley_shape copied =
            plain_shape_at((volley_kind)(1 + turn++ % KIND_COUNT), (offset){0, 0}, size, apart);
        const float corners[] = {0, 0, size, apart.y, apart.x, size};
        shape.atlas = atlas;
        assert((copied.kind == VOLLEY_INSTANCE
                    ? volley_atlas_add_hull(atlas, 3, corners, 0, &shape.geometry)
                    : volley_atlas_add(atlas, &copied, &shape.geometry)) == VOLLEY_OK);
    }
    return shape;
}

static void check_pair(volley_shape a, const volley_shape *b, volley_index *index, offset apart) {
    const volley_batch one = volley_one(&a);
    const volley_batch other = volley_one(b);
    assert(volley_index_build(index, &other, NULL) == VOLLEY_OK);
    const offset moves[] = {{0, 0}, apart, {apart.x * 0x1p20F, apart.y * 0x1p20F}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        a.move_x = moves[i].x;
        a.move_y = moves[i].y;
        check_listed(&one, &other, apart);
        check_searches(&a, &other, index, apart);
    }
}

/* The shape is in front of the edge, or within rounding of it. */
static void check_edge(volley_kind kind, float size, volley_index *index, offset apart) {
    const float corners[] = {1, 0, 0, 0, -1, apart.y};
    uint32_t edges[2];
    assert(volley_atlas_add_chain(atlas, 3, corners, false, edges) == VOLLEY_OK);
    const volley_shape edge = volley_instance(atlas, edges[0], 0, 0, volley_radians(apart.x));
    check_pair(shape_at(kind, (offset){apart.x, fabsf(apart.y)}, size, apart), &edge, index, apart);
}

static void check_rotations(offset angles) {
    const float each[] = {angles.x, angles.y};
    float cosines[2];
    float sines[2];
    for (size_t i = 0; i < 2; i++) {
        const volley_rotation one = i == 0 ? volley_degrees(angles.x) : volley_radians(angles.x);
        expect_unit("one rotation", angles, one.cos, one.sin);
        const volley_rotation twice = volley_compose(one, one);
        expect_unit("compose", angles, twice.cos, twice.sin);
        assert((i == 0 ? volley_degrees_many : volley_radians_many)(2, each, cosines, sines) ==
               VOLLEY_OK);
        expect_unit("many rotations", angles, cosines[0], sines[0]);
        expect_unit("many rotations", angles, cosines[1], sines[1]);
    }
}

static void check_offset(offset apart, volley_index *index, bool every_kind) {
    const float sizes[] = {1, 0, fabsf(apart.x) / 4};
    check_rotations(apart);
    EACH_KIND(kind_a) {
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            EACH_KIND(kind_b) {
                if (every_kind || (is_rounded_box(kind_a) && is_rounded_box(kind_b))) {
                    const volley_shape b = shape_at(kind_b, apart, sizes[i], apart);
                    check_pair(shape_at(kind_a, (offset){0, 0}, sizes[i], apart), &b, index, apart);
                }
            }
            if (every_kind) {
                check_edge(kind_a, sizes[i], index, apart);
            }
        }
    }
}

static void check_every_offset(volley_index *index) {
    EACH_BACKEND {
        check_offset((offset){2.4e-19F, 1.1e-19F}, index, true);
        for (uint32_t exponent = 0; exponent < EXPONENTS; exponent++) {
            /* The curved kinds are slow, so they try every exponent only where squares vanish. */
            const bool every_kind = exponent % 12 == 0 || (exponent >= 58 && exponent < 68);
            const float small = tiny(exponent, 1.9F);
            check_offset((offset){tiny(exponent + 2, 1.1F), small}, index, every_kind);
            check_offset((offset){small, tiny(exponent + 7, -1.3F)}, index, every_kind);
        }
    }
}

int main(void) {
    volatile float least = FLT_MIN;
    least /= 2;
    if (least != 0) {
        puts("subnormal numbers are not flushed here");
        return SKIPPED;
    }
    atlas = volley_atlas_create(NULL);
    volley_index *index = volley_index_create(NULL);
    check_every_offset(index);
#if defined(HAS_TWO_MODES)
    /* x86 can also flush results while it still reads subnormal inputs. */
    _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_OFF);
    check_every_offset(index);
#endif
    volley_index_destroy(index);
    volley_atlas_destroy(atlas);
    printf("%zu of %zu normals and rotations are not unit\n", failures, checked);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
