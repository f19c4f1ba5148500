// pico_tree's k-d tree, split at sliding midpoints.
#include "points.hpp"

#include <algorithm>
#include <functional>
#include <pico_tree/array_traits.hpp>
#include <pico_tree/kd_tree.hpp>
#include <pico_tree/vector_traits.hpp>

namespace {

// The fastest of the sizes from 8 to 48, for every k.
constexpr size_t leaf_size = 32;

using Index = pico_tree::kd_tree<std::reference_wrapper<std::vector<Point>>>;

struct Tree {
    SortedPoints centres;
    Index index;

    Tree(arena *memory, const volley_store *rows)
        : centres(memory, rows),
          index(std::ref(centres.points), pico_tree::max_leaf_size_t(leaf_size)) {}
};

void *create_tree(arena *memory, const volley_store *rows) {
    return create_in<Tree>(memory, memory, rows);
}

void find_nearest(const void *state, const query_list *queries, const answers *out) {
    const Tree &self = *static_cast<const Tree *>(state);
    const size_t k = std::min(queries->k, self.centres.points.size());
    std::array<Index::neighbor_type, MOST_NEIGHBORS> found;
    for (size_t turn = 0; turn < queries->count; turn++) {
        const size_t i = query_in_turn(queries, turn);
        const Point point = {queries->columns->x[i], queries->columns->y[i]};
        if (k == 1) {
            self.index.search_nn(point, found[0]);
        } else {
            self.index.search_knn(point, found.data(), found.data() + k);
        }
        for (size_t place = 0; place < k; place++) {
            self.centres.write(out->nearest[i * queries->k + place],
                               static_cast<size_t>(found[place].index), found[place].distance);
        }
    }
}

} // namespace

const query_method kd_tree_nearest = {PICO_TREE, create_tree, find_nearest};
