/* Box2D 3's mover on chains: find planes, solve them and cast, until it comes to rest. It has no
 * ray for the ground, which its sample adds, and takes no steps. */
#include "levels/walkers.h"
#include "peers.h"

#include <box2d/box2d.h>

enum { MOST_PLANES = 8, MOST_ROUNDS = 5 };
#define AT_REST 0.01F

typedef struct box2d_walkers {
    walkers all;
    b2WorldId id;
} box2d_walkers;

typedef struct plane_list {
    int count;
    b2CollisionPlane planes[MOST_PLANES];
} plane_list;

static bool note_plane(b2ShapeId shape, const b2PlaneResult *found, void *context) {
    (void)shape;
    plane_list *list = context;
    if (list->count < MOST_PLANES) {
        list->planes[list->count++] = (b2CollisionPlane){found->plane, FLT_MAX, 0, true};
    }
    return true;
}

static bool move_walker(const hill_level *level, const box2d_walkers *self, size_t row) {
    static const b2Capsule body = {{0, 0}, {0, WALKER_SPINE}, WALKER_RADIUS};
    volley_store *rows = self->all.rows;
    const b2QueryFilter filter = b2DefaultQueryFilter();
    const b2Vec2 wish = {rows->move_x[row], rows->move_y[row]};
    b2Vec2 went = {0, 0};
    plane_list list;
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        const b2Pos place = {rows->x[row] + went.x, rows->y[row] + went.y};
        list.count = 0;
        b2World_CollideMover(self->id, place, &body, filter, note_plane, &list);
        const b2Vec2 way = b2SolvePlanes(b2Sub(wish, went), list.planes, list.count).delta;
        const b2Vec2 leg = b2MulSV(b2World_CastMover(self->id, place, &body, way, filter), way);
        went = b2Add(went, leg);
        if (b2LengthSquared(leg) < AT_REST * AT_REST) {
            break;
        }
    }
    const bool on_floor = list.count > 0 && wish.y <= 0;
    shift_walker(rows, row, went.x, went.y);
    steer_walker(level, rows, row, self->all.step, on_floor, on_floor ? 0 : wish.y);
    return on_floor;
}

static size_t move_box2d_walkers(void *input, void *state) {
    const hill_level *level = input;
    box2d_walkers *self = state;
    size_t on_floors = 0;
    for (size_t i = 0; i < level->steps; i++, self->all.step++) {
        for (size_t row = 0; row < self->all.rows->count; row++) {
            on_floors += move_walker(level, self, row);
        }
    }
    return on_floors;
}

static void destroy_walkers(void *state) { b2DestroyWorld(((const box2d_walkers *)state)->id); }

contender box2d3_walkers(arena *memory, const hill_level *level) {
    const b2WorldDef settings = b2DefaultWorldDef();
    const b2BodyDef fixed = b2DefaultBodyDef();
    box2d_walkers *self = arena_array(memory, 1, sizeof *self);
    *self = (box2d_walkers){copy_walkers(memory, level), b2CreateWorld(&settings)};
    arena_own(memory, self, destroy_walkers);
    const b2BodyId ground = b2CreateBody(self->id, &fixed);
    for (size_t storey = 0; storey < STOREYS; storey++) {
        b2ChainDef chain = b2DefaultChainDef();
        chain.points = (const b2Vec2 *)(const void *)level->points + storey * level->ring_points;
        chain.count = (int)level->ring_points;
        chain.isLoop = true;
        b2CreateChain(ground, &chain);
    }
    b2World_RebuildStaticTree(self->id);
    return (contender){.name = BOX2D3, .state = self, .run = move_box2d_walkers};
}
