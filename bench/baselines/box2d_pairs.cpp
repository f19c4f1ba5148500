// Box2D's dynamic tree as a broad phase: fat boxes persist, and only those that moved are queried.
#include "box2d.hpp"

#include "engine/random.h"

namespace {

struct BroadPhase {
    b2DynamicTree tree;
    std::vector<int32> proxies;
    candidates near = {};
    const disc *querying = nullptr;

    bool QueryCallback(int32 proxy) {
        add_candidate(&near, querying, static_cast<const disc *>(tree.GetUserData(proxy)));
        return true;
    }

    void query_reinserted(const circle_rows *rows, size_t count) {
        for (size_t row = 0; row < count; row++) {
            if (near.escaped[row]) {
                querying = &rows->discs[row];
                tree.Query(this, tree.GetFatAABB(proxies[row]));
            }
        }
    }
};

b2AABB bounds_of(const disc &circle) {
    return {{circle.x - circle.radius, circle.y - circle.radius},
            {circle.x + circle.radius, circle.y + circle.radius}};
}

void *create_tree(arena *memory, const circle_rows *rows) {
    BroadPhase *self = create_in<BroadPhase>(memory);
    self->proxies.resize(rows->count);
    uint64_t seed = 0;
    for (const uint32_t row :
         insertion_order(rows->count, rows->x, rows->y, rows->moving < rows->count / 2)) {
        // As in a world that has run for a while, each box has used up a share of its slack.
        // Otherwise all would be reinserted in one frame, and none in the next few.
        const float steps_left = random_between(&seed, 0, b2_aabbMultiplier);
        disc ahead = rows->discs[row];
        ahead.x += steps_left * rows->move_x[row];
        ahead.y += steps_left * rows->move_y[row];
        b2AABB bounds = bounds_of(rows->discs[row]);
        bounds.Combine(bounds_of(ahead));
        self->proxies[row] = self->tree.CreateProxy(bounds, &rows->discs[row]);
    }
    self->near = create_candidates(memory, rows->count);
    std::fill_n(self->near.escaped, rows->count, true);
    self->query_reinserted(rows, rows->count);
    std::fill_n(self->near.escaped, rows->count, false);
    return self;
}

void find_with_tree(void *state, const circle_rows *rows, volley_pairs *found) {
    BroadPhase &self = *static_cast<BroadPhase *>(state);
    for (size_t row = 0; row < rows->moving; row++) {
        self.near.escaped[row] = self.tree.MoveProxy(self.proxies[row], bounds_of(rows->discs[row]),
                                                     {rows->move_x[row], rows->move_y[row]});
    }
    refresh_candidates(&self.near, rows);
    self.query_reinserted(rows, rows->moving);
    list_touching(&self.near, found);
}

} // namespace

const pair_finder box2d_finder = {BOX2D, create_tree, find_with_tree};
