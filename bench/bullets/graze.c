/* Hit and graze: a player against mixed bullets, in a game's structs and in a store. */
#include "catalogue.h"

#include "baselines/bullets.h"
#include "baselines/queries.h"
#include "engine/fail.h"
#include "engine/figures.h"
#include "engine/geometry.h"
#include "engine/random.h"

enum { FIELD = 800, GRAZE_MARGIN = 20, PLAYER_RADIUS = 3, BULLETS_A_FRAME = 1 << 20 };

typedef struct bullet_pool {
    bullet *bullets;
    volley_store *store;
    volley_batch batch; /* over one of those two */
    volley_shape *players;
    size_t player_count;
    uint64_t seed;
} bullet_pool;

typedef void graze_function(const bullet_pool *pool, const volley_shape *player,
                            near_bullets *found);

typedef struct grazer {
    graze_function *find;
    near_bullets found;
} grazer;

/* One scan with the margin. The few that graze are then tested without it. */
static void graze_with_volley(const bullet_pool *pool, const volley_shape *player,
                              near_bullets *found) {
    enum { AT_ONCE = 256 };
    volley_shape aura = *player;
    aura.margin = GRAZE_MARGIN;
    require(volley_overlap(&aura, &pool->batch, &found->grazing));
    const volley_batch one = volley_one(player);
    found->hits = 0;
    for (size_t first = 0; first < found->grazing.count; first += AT_ONCE) {
        volley_pair pairs[AT_ONCE];
        size_t count = 0;
        for (; count < AT_ONCE && first + count < found->grazing.count; count++) {
            pairs[count] = (volley_pair){0, found->grazing.items[first + count]};
        }
        volley_pairs hits = {.items = pairs, .capacity = AT_ONCE};
        require(volley_overlap_listed(&one, &pool->batch, pairs, count, &hits));
        found->hits += hits.count;
    }
}

static void graze_with_loop(const bullet_pool *pool, const volley_shape *player,
                            near_bullets *found) {
    loop_over_bullets(pool->bullets, pool->batch.count, player, GRAZE_MARGIN, found);
}

static size_t graze_all(void *input, void *state) {
    const bullet_pool *const pool = input;
    grazer *const own = state;
    size_t total = 0;
    for (size_t i = 0; i < pool->player_count; i++) {
        own->find(pool, &pool->players[i], &own->found);
        total += own->found.grazing.count;
    }
    return total;
}

static void place_players(void *input) {
    bullet_pool *const pool = input;
    for (size_t i = 0; i < pool->player_count; i++) {
        const float x = random_between(&pool->seed, 0, FIELD);
        pool->players[i] = volley_circle(x, random_between(&pool->seed, 0, FIELD), PLAYER_RADIUS);
    }
}

/* The bullets that are within rounding of touching the player, or its margin. */
static size_t count_doubtful(const bullet_pool *pool, volley_shape player) {
    size_t doubtful = 0;
    for (size_t row = 0; row < pool->store->count; row++) {
        volley_shape own = shape_in_store(pool->store, row);
        const float speed = hypotf(own.cos, own.sin);
        own.cos /= speed;
        own.sin /= speed;
        for (int grazing = 0;
             grazing < 2 && hypotf(own.x - player.x, own.y - player.y) < 2 * GRAZE_MARGIN;
             grazing++) {
            player.radius = (float)(PLAYER_RADIUS + grazing * GRAZE_MARGIN);
            doubtful += barely_touching(&player, &own);
        }
    }
    return doubtful;
}

static size_t count_differences(const near_bullets *ours, const near_bullets *theirs) {
    size_t common = 0;
    for (size_t i = 0, k = 0; i < ours->grazing.count && k < theirs->grazing.count;) {
        const uint32_t one = ours->grazing.items[i], other = theirs->grazing.items[k];
        common += one == other;
        i += one <= other;
        k += other <= one;
    }
    return ours->grazing.count + theirs->grazing.count - 2 * common +
           (ours->hits > theirs->hits ? ours->hits - theirs->hits : theirs->hits - ours->hits);
}

/* Timed queries share one buffer, so each is run again here. */
static bool grazes_agree(void *input, const contender *reference, const contender *other) {
    const bullet_pool *const pool = input;
    grazer *const ours = reference->state, *const theirs = other->state;
    for (size_t i = 0; i < pool->player_count; i++) {
        select_backend(reference);
        ours->find(pool, &pool->players[i], &ours->found);
        select_backend(other);
        theirs->find(pool, &pool->players[i], &theirs->found);
        const size_t differences = count_differences(&ours->found, &theirs->found);
        if (differences > 0 &&
            (other->backend != NULL || differences > count_doubtful(pool, pool->players[i]))) {
            return false;
        }
    }
    return true;
}

static void *create_grazer(arena *memory, const void *input) {
    const size_t count = ((const bullet_pool *)input)->batch.count;
    grazer *const own = arena_array(memory, 1, sizeof *own);
    own->find = graze_with_volley;
    own->found.grazing = (volley_rows){arena_array(memory, count, sizeof(uint32_t)), count, 0};
    return own;
}

/* Half are circles, and the rest ellipses and boxes, in no order. */
static bullet random_bullet(uint64_t *seed) {
    static const volley_kind kinds[] = {VOLLEY_CIRCLE, VOLLEY_CIRCLE, VOLLEY_ELLIPSE, VOLLEY_OBB};
    const volley_rotation heading = random_rotation(seed);
    const float speed = random_between(seed, 1, 4), size = random_between(seed, 2, 4);
    bullet made = {.speed_x = speed * heading.cos, .speed_y = speed * heading.sin};
    made.kind = kinds[random_bits(seed) % 4];
    made.x = random_between(seed, 0, FIELD);
    made.y = random_between(seed, 0, FIELD);
    made.radius = made.kind == VOLLEY_CIRCLE ? size : 0;
    made.half_width = made.kind == VOLLEY_CIRCLE ? 0 : 2 * size;
    made.half_height = made.half_width / 2;
    return made;
}

static volley_batch batch_of_bullets(const bullet *all, size_t count) {
    return (volley_batch){.count = count,
                          .kinds = {&all->kind, sizeof *all},
                          .x = {&all->x, sizeof *all},
                          .y = {&all->y, sizeof *all},
                          .radius = {&all->radius, sizeof *all},
                          .half_width = {&all->half_width, sizeof *all},
                          .half_height = {&all->half_height, sizeof *all},
                          .cos = {&all->speed_x, sizeof *all},
                          .sin = {&all->speed_y, sizeof *all}};
}

static void add_bullets(trial *self, size_t count, bool in_structs) {
    arena *const memory = &self->memory;
    bullet_pool *const pool = arena_array(memory, 1, sizeof *pool);
    pool->bullets = arena_array(memory, count, sizeof(bullet));
    pool->store = arena_store(memory, VOLLEY_CIRCLE, VOLLEY_WITH_KINDS, 0);
    pool->batch = batch_of_bullets(pool->bullets, count);
    for (size_t row = 0; row < count; row++) {
        pool->bullets[row] = random_bullet(&pool->seed);
        const volley_shape shape = volley_row(&pool->batch, row);
        require(volley_store_add(pool->store, &shape, row));
    }
    pool->batch = in_structs ? pool->batch : volley_store_batch(pool->store);
    pool->player_count = 1 + BULLETS_A_FRAME / (count + 2000);
    pool->players = arena_array(memory, pool->player_count, sizeof *pool->players);
    const char *const name = arena_text(memory, "%s in %s", arena_number(memory, count),
                                        in_structs ? "structs" : "a store");
    workload *const work =
        add_workload(self, (workload){.name = name,
                                      .unit = "bullet",
                                      .units = (double)(count * pool->player_count),
                                      .rows = count,
                                      .queries = pool->player_count,
                                      .input = pool,
                                      .advance = place_players,
                                      .agree = grazes_agree});
    add_backends(self, work, (contender){.run = graze_all}, create_grazer);
    if (self->options->baselines) {
        grazer *const loop = create_grazer(memory, pool);
        loop->find = graze_with_loop;
        add_contender(self, work, (contender){.name = PLAIN_LOOP, .state = loop, .run = graze_all});
    }
}

void graze_scene(trial *self) {
    for (size_t count = trial_rows(self, 2000); count <= trial_rows(self, 50000); count *= 25) {
        add_bullets(self, count, true);
        add_bullets(self, count, false);
    }
    run_trial(self);
    report_times(self);
    report_speed_ups(self, PLAIN_LOOP);
}
