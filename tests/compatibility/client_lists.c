/* A user's program, written against release 0.3: it grows a list of pairs, and culls rows that are
 * switched off. Every later release must compile and pass it. */
#undef NDEBUG
#include <volley.h>

#include <assert.h>

int main(void) {
    const float x[] = {0, 1, 50}, y[] = {0, 0, 0}, radius[] = {1, 1, 1};
    const uint32_t layer[] = {1, 0, 1};
    volley_batch batch = volley_circles(3, x, y, radius);
    batch.layer.data = layer;
    const volley_batch all = volley_unfiltered(batch);

    volley_pairs hits = {.make_room = volley_pairs_grow};
    assert(volley_overlap_pairs(&batch, NULL, &hits) == VOLLEY_OK && hits.count == 0);
    assert(volley_overlap_pairs(&all, NULL, &hits) == VOLLEY_OK && hits.count == 1);
    assert(hits.items[0].a == 0 && hits.items[0].b == 1);
    volley_pairs_release(&hits);
    assert(hits.items == NULL && volley_pairs_grow(&hits) && hits.capacity > 0);
    volley_pairs_release(&hits);
    return 0;
}
