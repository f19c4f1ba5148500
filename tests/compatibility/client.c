/* A user's program, written against release 0.1: it uses every public call and field. Every later
 * release must compile and pass it, so never edit it. Newer calls go in a client_*.c. */
#undef NDEBUG
#include <volley.h>

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Three unit circles on the x axis. The first two overlap. */
static const float xs[] = {0, 1.5F, 10};
static const float zeros[] = {0, 0, 0};
static const float ones[] = {1, 1, 1};

static volley_batch three_circles(void) { return volley_circles(3, xs, zeros, ones); }

static uint64_t bits_of(volley_shape shape, volley_batch batch) {
    uint64_t bits[VOLLEY_WORDS(3)];
    assert(volley_overlap_bits(&shape, &batch, bits) == VOLLEY_OK);
    return bits[0];
}

static void use_rotations(void) {
    const volley_rotation quarter = volley_degrees(90);
    assert(quarter.cos == 0 && quarter.sin == 1);
    assert(fabsf(volley_radians(1).sin - 0.84147098F) < 1e-6F);
    float angle = 180;
    float cosine = 0;
    float sine = 1;
    assert(volley_degrees_many(1, &angle, &cosine, &sine) == VOLLEY_OK && cosine == -1 &&
           sine == 0);
    assert(volley_radians_many(1, zeros, &cosine, &sine) == VOLLEY_OK && cosine == 1 && sine == 0);
}

static void use_shapes(void) {
    const volley_shape circle = volley_circle(1, 2, 3);
    assert(circle.kind == VOLLEY_CIRCLE && circle.x == 1 && circle.y == 2 && circle.radius == 3);
    assert(circle.margin == 0 && circle.layer == UINT32_MAX && circle.mask == UINT32_MAX &&
           circle.group == 0);
    const volley_shape box = volley_aabb(6, 2, 2, 5);
    assert(box.kind == VOLLEY_AABB && box.half_width == 2 && box.half_height == 5);
    const volley_shape turned = volley_obb(7, 2, 4, 1, volley_degrees(90));
    assert(turned.kind == VOLLEY_OBB && turned.cos == 0 && turned.sin == 1);
    const volley_shape capsule = volley_capsule(-9, 6, 9, 6, 1);
    assert(capsule.kind == VOLLEY_CAPSULE && capsule.end_x == 9 && capsule.end_y == 6);
    const volley_shape ray = volley_ray(-9, 2, 20, 1);
    assert(ray.radius == 0 && ray.move_x == 20 && ray.move_y == 1);
    assert(volley_test(&circle, &box) && volley_test(&circle, &capsule) &&
           volley_test(&circle, &ray));
    assert(!volley_test(&circle, &turned));
}

static void use_batches(void) {
    const volley_shape corner = volley_circle(11, 1, 0);
    assert(bits_of(corner, three_circles()) == 0);
    assert(bits_of(corner, volley_aabbs(3, xs, zeros, ones, ones)) == 4);
    assert(bits_of(corner, volley_obbs(3, xs, zeros, ones, ones, zeros, ones)) == 4);
    assert(bits_of(corner, volley_capsules(3, xs, zeros, xs, ones, ones)) == 4);
    assert(bits_of(corner, volley_one(&corner)) == 1);
    const volley_shape shapes[] = {volley_aabb(0, 0, 1, 1), volley_aabb(12, 2, 1, 1)};
    const volley_batch structs = volley_shapes(2, shapes, sizeof *shapes);
    assert(bits_of(corner, structs) == 2 && bits_of(corner, volley_slice(&structs, 1, 1)) == 1);
    assert(structs.kind == VOLLEY_AABB && structs.count == 2 && structs.x.stride == sizeof *shapes);
    assert(*structs.y.data == 0 && *structs.half_width.data == 1 && *structs.half_height.data == 1);
    assert(*structs.cos.data == 1 && *structs.sin.data == 0);
    assert(*structs.end_x.data == 0 && *structs.end_y.data == 0);

    const volley_shape mixed[] = {volley_circle(0, 0, 1), volley_aabb(12, 2, 1, 1)};
    const volley_batch any_kinds = volley_shapes(2, mixed, 0);
    assert(bits_of(corner, any_kinds) == 2 && *any_kinds.kinds.data == VOLLEY_CIRCLE);
    volley_store *const of_all = volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_KINDS, NULL);
    assert(volley_store_add(of_all, &mixed[1], 0) == VOLLEY_OK && of_all->kinds[0] == VOLLEY_AABB);
    volley_store_destroy(of_all);

    volley_batch bad = three_circles();
    const float radii[] = {1, -1, 1};
    bad.radius.data = radii;
    uint32_t row = 0;
    assert(volley_check(&bad, &row) == VOLLEY_BAD_SIZE && row == 1);
    assert(strlen(volley_status_text(VOLLEY_BAD_SIZE)) > 0);
}

static void use_optional_columns(void) {
    const float five = 5;
    const uint32_t numbers[] = {1, 2, 4};
    volley_batch batch = three_circles();
    batch.move_x = batch.move_y = (volley_floats){&five, VOLLEY_SHARED};
    assert(bits_of(volley_circle(15, 5, 0), batch) == 4);
    assert(bits_of(volley_circle(15, 5, 0), volley_still(batch)) == 0);
    const volley_shape last = volley_row(&batch, 2);
    assert(last.x == 10 && last.radius == 1 && last.move_y == 5);
    batch = three_circles();
    batch.margin = (volley_floats){.data = &five, .stride = VOLLEY_SHARED};
    assert(bits_of(volley_circle(0, 6, 0), batch) == 1);

    volley_shape everything = volley_circle(0, 0, 99);
    batch.layer = batch.mask = batch.group = (volley_uints){.data = numbers, .stride = 0};
    everything.mask = 3;
    assert(bits_of(everything, batch) == 3);
    everything.layer = 6;
    assert(bits_of(everything, batch) == 2);
    everything.group = 2;
    assert(bits_of(everything, batch) == 0);
}

static bool drain(volley_pairs *self) {
    *(size_t *)self->user += self->count;
    self->count = 0;
    return true;
}

static void use_overlaps(void) {
    const volley_batch batch = three_circles();
    const volley_shape probe = volley_circle(6, 0, 4);
    uint32_t rows[2];
    volley_rows hits = {.items = rows, .capacity = 2, .count = 0};
    assert(volley_overlap(&probe, &batch, &hits) == VOLLEY_OK);
    assert(hits.count == 2 && rows[0] == 1 && rows[1] == 2);
    hits.capacity = 1;
    assert(volley_overlap(&probe, &batch, &hits) == VOLLEY_FULL && hits.count == 1);
    assert(volley_overlap_first(&probe, &batch, rows) == VOLLEY_OK && rows[0] == 1);
    uint64_t bits = 0;
    assert(volley_overlap_rowwise(&batch, &batch, &bits) == VOLLEY_OK && bits == 7);

    const volley_pair candidates[] = {{.a = 0, .b = 2}, {.a = 1, .b = 0}};
    volley_pair pair;
    size_t drained = 0;
    volley_pairs pairs = {.items = &pair, .capacity = 1, .make_room = drain, .user = &drained};
    assert(volley_overlap_listed(&batch, NULL, candidates, 2, &pairs) == VOLLEY_OK);
    assert(pairs.count == 1 && pair.a == 1 && pair.b == 0);
    assert(volley_overlap_pairs(&batch, &batch, &pairs) == VOLLEY_OK && drained + pairs.count == 5);
}

static void use_contacts(void) {
    const volley_batch batch = three_circles();
    const volley_pair pair = {0, 1};
    volley_separation separation;
    assert(volley_separations(&batch, NULL, &pair, 1, &separation) == VOLLEY_OK);
    assert(separation.distance == -0.5F && separation.normal_x == 1 && separation.normal_y == 0);

    const volley_batch boxes = volley_aabbs(3, xs, zeros, ones, ones);
    volley_manifold manifold;
    assert(volley_manifolds(&boxes, NULL, &pair, 1, &manifold) == VOLLEY_OK);
    assert(manifold.normal_x == 1 && manifold.normal_y == 0 && manifold.count == 2);
    const volley_contact first = manifold.points[0];
    assert(first.x == 0.75F && fabsf(first.y) == 1 && first.distance == -0.5F);
    assert(first.feature != manifold.points[1].feature);
}

/* The ray goes from x = 19 to x = 3, and meets the last circle half way. */
static volley_shape leftward_ray(void) { return volley_ray(19, 0, -16, 0); }

static void expect_the_impact(volley_impact impact) {
    assert(impact.row == 2 && impact.time == 0.5F && impact.x == 11 && impact.y == 0);
    assert(impact.normal_x == 1 && impact.normal_y == 0);
}

static void expect_the_neighbor(volley_neighbor neighbor) {
    assert(neighbor.row == 2 && neighbor.distance == 8 && neighbor.x == 11 && neighbor.y == 0);
    assert(neighbor.normal_x == 1 && neighbor.normal_y == 0);
}

static void use_casts(void) {
    const volley_batch batch = three_circles();
    const volley_shape ray = leftward_ray();
    const volley_batch rays = volley_one(&ray);
    volley_impact impact;
    assert(volley_cast(&ray, &batch, VOLLEY_SKIP_RECEDING, &impact) == VOLLEY_OK);
    expect_the_impact(impact);
    assert(volley_impacts(&rays, &batch, &(volley_pair){0, 2}, 1, &impact) == VOLLEY_OK);
    expect_the_impact(impact);
    volley_neighbor neighbor;
    assert(volley_nearest(&ray, &batch, INFINITY, &neighbor) == VOLLEY_OK);
    expect_the_neighbor(neighbor);
    assert(volley_nearest(&ray, &batch, 7, &neighbor) == VOLLEY_OK &&
           neighbor.row == VOLLEY_NO_ROW);
}

static void *allocate(size_t size, size_t alignment, void *user) {
    *(size_t *)user += size;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *memory, size_t size, void *user) {
    *(size_t *)user -= size;
    free(memory);
}

static void run_in_turn(void (*task)(size_t i, void *context), size_t count, void *context,
                        void *user) {
    assert(user == xs);
    for (size_t i = 0; i < count; i++) {
        task(i, context);
    }
}

static void use_an_index(const volley_allocator *allocator) {
    const volley_batch batch = three_circles();
    const volley_workers workers = {.run = run_in_turn, .user = (void *)xs};
    volley_index *index = volley_index_create(allocator);
    assert(index != NULL && volley_index_build(index, &batch, &workers) == VOLLEY_OK);

    const volley_shape ray = leftward_ray();
    const volley_batch rays = volley_one(&ray);
    uint32_t row = 0;
    volley_rows hits = {&row, 1, 0};
    assert(volley_index_overlap(index, &ray, &hits) == VOLLEY_OK && hits.count == 1 && row == 2);
    volley_impact impact;
    assert(volley_index_cast(index, &rays, 0, &impact) == VOLLEY_OK);
    expect_the_impact(impact);
    volley_neighbor neighbor;
    assert(volley_index_nearest(index, &ray, 8, &neighbor) == VOLLEY_OK);
    expect_the_neighbor(neighbor);

    volley_pair items[5];
    volley_pairs pairs = {.items = items, .capacity = 5};
    assert(volley_index_pairs(index, index, &pairs) == VOLLEY_OK && pairs.count == 5);
    volley_sort_pairs(items, 5);
    assert(items[1].a == 0 && items[1].b == 1 && items[2].a == 1 && items[2].b == 0);
    assert(volley_index_pairs_part(index, NULL, 0, 1, &pairs) == VOLLEY_OK && pairs.count == 1);
    volley_index_destroy(index);
}

static void use_a_store(const volley_allocator *allocator) {
    const unsigned with = VOLLEY_WITH_MOTION | VOLLEY_WITH_MARGIN | VOLLEY_WITH_FILTER;
    volley_store *store = volley_store_create(VOLLEY_OBB, with, allocator);
    assert(store != NULL && volley_store_resize(store, 2) == VOLLEY_OK);
    const volley_shape box = volley_obb(5, 6, 1, 2, volley_degrees(90));
    assert(volley_store_add(store, &box, 77) == VOLLEY_OK);
    assert(store->kind == VOLLEY_OBB && store->count == 3 && store->capacity >= 3);
    assert(bits_of(box, volley_store_batch(store)) == 4);
    assert(volley_store_remove(store, 1) == VOLLEY_OK && store->id[1] == 77);
    const uint64_t second = 2;
    assert(volley_store_keep(store, &second) == VOLLEY_OK && store->count == 1);
    assert(*store->x == 5 && *store->y == 6 && *store->half_width == 1 && *store->half_height == 2);
    assert(*store->cos == 0 && *store->sin == 1);
    assert(*store->move_x == 0 && *store->move_y == 0 && *store->margin == 0);
    assert(*store->layer == UINT32_MAX && *store->mask == UINT32_MAX && *store->group == 0);
    assert(store->radius == NULL && store->end_x == NULL && store->end_y == NULL);
    assert(volley_store_resize(store, (size_t)VOLLEY_MAX_ROWS + 1) == VOLLEY_TOO_MANY);
    volley_store_destroy(store);

    char letters[] = "abc";
    assert(volley_keep(letters, 1, 3, &second) == 1 && letters[0] == 'b');
}

static void use_backends(void) {
    assert(strcmp(volley_backend(), volley_backend_name(0)) == 0);
    assert(volley_use_backend("scalar") == VOLLEY_OK && strcmp(volley_backend(), "scalar") == 0);
    assert(volley_use_backend("none") == VOLLEY_UNSUPPORTED);
    assert(strchr(volley_version(), '.') != strrchr(volley_version(), '.'));
}

int main(void) {
    size_t held = 0;
    const volley_allocator allocator = {.allocate = allocate, .release = release, .user = &held};
    use_rotations();
    use_shapes();
    use_batches();
    use_optional_columns();
    use_overlaps();
    use_contacts();
    use_casts();
    use_an_index(&allocator);
    use_a_store(&allocator);
    use_backends();
    assert(held == 0);
    return 0;
}
