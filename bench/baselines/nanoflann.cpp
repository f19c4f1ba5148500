// nanoflann's k-d tree, with the dimension fixed when it is compiled.
#include "points.hpp"

#include <nanoflann.hpp>

namespace {

struct Centres : SortedPoints {
    using SortedPoints::SortedPoints;

    size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(size_t point, size_t axis) const { return points[point][axis]; }
    template <typename Box> bool kdtree_get_bbox(Box & /*unknown*/) const { return false; }
};

// The metric that nanoflann advises for two or three dimensions, and its default of 10 a leaf.
using Metric = nanoflann::L2_Simple_Adaptor<float, Centres>;

struct Tree {
    Centres centres;
    nanoflann::KDTreeSingleIndexAdaptor<Metric, Centres, 2, uint32_t> index;

    // The index builds itself as it is made.
    Tree(arena *memory, const volley_store *rows) : centres(memory, rows), index(2, centres) {}
};

void *create_tree(arena *memory, const volley_store *rows) {
    return create_in<Tree>(memory, memory, rows);
}

void find_nearest(const void *state, const query_list *queries, const answers *out) {
    const Tree &self = *static_cast<const Tree *>(state);
    std::array<float, MOST_NEIGHBORS> squares;
    std::array<uint32_t, MOST_NEIGHBORS> points;
    for (size_t turn = 0; turn < queries->count; turn++) {
        const size_t i = query_in_turn(queries, turn);
        const Point point = {queries->columns->x[i], queries->columns->y[i]};
        const size_t found =
            self.index.knnSearch(point.data(), queries->k, points.data(), squares.data());
        for (size_t place = 0; place < found; place++) {
            self.centres.write(out->nearest[i * queries->k + place], points[place], squares[place]);
        }
    }
}

} // namespace

const query_method kd_tree_nearest = {NANOFLANN, create_tree, find_nearest};
