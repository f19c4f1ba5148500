/* A program that uses the calls for many queries. Like the other clients, it is never edited. */
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <volley.h>

int main(void) {
    const float x[] = {0, 3, 10}, y[] = {0, 0, 0}, radius[] = {2, 2, 1};
    const volley_batch discs = volley_circles(3, x, y, radius);
    volley_index *index = volley_index_create(NULL);
    assert(volley_index_build(index, &discs, NULL) == VOLLEY_OK);

    volley_pair pairs[4];
    volley_pairs hits = {pairs, 4, 0, NULL, NULL};
    assert(volley_index_overlap_many(index, &discs, 0, VOLLEY_SKIP_OWN_ROW, &hits) == VOLLEY_OK);
    assert(hits.count == 2 && pairs[0].a == 0 && pairs[0].b == 1 && pairs[1].b == 0);

    const volley_shape shot = volley_ray(-1, 0, 20, 0);
    const volley_batch shots = volley_one(&shot);
    volley_impact pierced[3];
    assert(volley_index_cast_many(index, &shots, 0, VOLLEY_SKIP_INSIDE, 3, pierced) == VOLLEY_OK);
    assert(pierced[0].row == 1 && pierced[1].row == 2 && pierced[2].row == VOLLEY_NO_ROW);
    assert(pierced[1].time == 0.5F);

    const volley_batch last = volley_slice(&discs, 2, 1);
    volley_neighbor nearest[2];
    assert(volley_index_nearest_many(index, &last, 2, VOLLEY_SKIP_OWN_ROW | VOLLEY_BARE_ROWS, 2,
                                     INFINITY, nearest) == VOLLEY_OK);
    assert(nearest[0].row == 1 && nearest[0].distance == 4);
    assert(nearest[1].row == 0 && nearest[1].distance == 7);
    volley_index_destroy(index);
    return 0;
}
