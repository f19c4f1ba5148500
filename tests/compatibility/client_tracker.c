/* A user's program, written against release 0.2: it uses a tracker, and puts rows in spatial order.
 * Every later release must compile and pass it. */
#undef NDEBUG
#include <volley.h>

#include <assert.h>

static void use_a_tracker(void) {
    float x[] = {0, 1.5F, 10, 11};
    const float y[] = {0, 0, 0, 0};
    const float radius[] = {1, 1, 1, 1};
    const volley_batch batch = volley_circles(4, x, y, radius);
    volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
    assert(tracker != NULL && tracker->count == 0);
    assert(volley_tracker_update(tracker, &batch, NULL) == VOLLEY_OK && tracker->count == 2);
    assert(tracker->previous[0] == VOLLEY_NO_ROW && tracker->ended_count == 0);
    assert(tracker->manifolds[0].points[0].distance == -0.5F);

    x[1] = 5;
    assert(volley_tracker_update(tracker, &batch, NULL) == VOLLEY_OK && tracker->count == 1);
    assert(tracker->pairs[0].a == 2 && tracker->pairs[0].b == 3 && tracker->previous[0] == 1);
    assert(tracker->ended_count == 1 && tracker->ended[0].a == 0 && tracker->ended[0].b == 1);
    const volley_shape point = volley_circle(5, 0, 0);
    uint32_t row = 0;
    volley_rows hits = {&row, 1, 0};
    assert(volley_index_overlap(tracker->index, &point, &hits) == VOLLEY_OK && row == 1);
    volley_tracker_destroy(tracker);
}

static void use_spatial_order(void) {
    volley_store *const store = volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_FILTER, NULL);
    volley_index *const index = volley_index_create(NULL);
    assert(store != NULL && index != NULL && volley_store_resize(store, 2) == VOLLEY_OK);
    store->layer[0] = 0;
    store->id[1] = 7;
    const volley_batch batch = volley_store_batch(store);
    uint32_t rows[2];
    volley_rows order = {rows, 2, 0};
    assert(volley_index_build(index, &batch, NULL) == VOLLEY_OK);
    assert(volley_index_order(index, &order) == VOLLEY_OK && order.count == 2);
    assert(volley_store_reorder(store, rows, 2) == VOLLEY_OK);
    assert(store->id[0] == 7 && store->layer[1] == 0);

    const char names[] = {'a', 'b'};
    char reordered[2];
    volley_gather(reordered, names, 1, rows, 2);
    assert(reordered[0] == 'b' && reordered[1] == 'a');
    volley_index_destroy(index);
    volley_store_destroy(store);
}

/* From release 0.3. */
static void use_handles(void) {
    volley_store *const store = volley_store_create(VOLLEY_CIRCLE, 0, NULL);
    volley_store *const saved = volley_store_create(VOLLEY_CIRCLE, 0, NULL);
    volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITHOUT_INDEX, NULL);
    assert(tracker != NULL && tracker->index == NULL);
    assert(volley_store_resize(store, 2) == VOLLEY_OK &&
           volley_store_copy(saved, store) == VOLLEY_OK);
    volley_batch batch = volley_store_batch(store);
    assert(volley_tracker_update(tracker, &batch, NULL) == VOLLEY_OK && tracker->count == 1);
    const uint32_t row = 0;
    assert(volley_store_remove(store, row) == VOLLEY_OK);
    batch = volley_store_batch(store);
    assert(volley_tracker_update_listed(tracker, &batch, &row, 1) == VOLLEY_OK);
    assert(tracker->ended_count == 1 && tracker->ended_handles[0].a == saved->handle[0]);
    assert(volley_store_find(store, tracker->ended_handles[0].b) == 0);
    volley_tracker_destroy(tracker);
    volley_store_destroy(saved);
    volley_store_destroy(store);
}

int main(void) {
    use_a_tracker();
    use_spatial_order();
    use_handles();
    return 0;
}
