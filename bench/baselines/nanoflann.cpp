// nanoflann's k-d tree over the rows' centres, with the dimension fixed when it is compiled.
#include "objects.hpp"

#include <array>
#include <cmath>
#include <nanoflann.hpp>
#include <vector>

extern "C" {
#include "queries.h"
}

namespace {

struct Centres {
    std::vector<std::array<float, 2>> points;

    explicit Centres(const volley_store *rows) : points(rows->count) {
        for (size_t row = 0; row < rows->count; row++) {
            points[row] = {rows->x[row], rows->y[row]};
        }
    }
    size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(size_t row, size_t axis) const { return points[row][axis]; }
    template <typename Box> bool kdtree_get_bbox(Box & /*unknown*/) const { return false; }
};

// The metric that nanoflann advises for two or three dimensions, and its default of 10 a leaf.
using Metric = nanoflann::L2_Simple_Adaptor<float, Centres>;

struct Tree {
    Centres centres;
    nanoflann::KDTreeSingleIndexAdaptor<Metric, Centres, 2, uint32_t> index;
    float radius;

    explicit Tree(const volley_store *rows)
        : centres(rows), index(2, centres), radius(rows->radius[0]) {
        index.buildIndex();
    }
};

void *create_tree(arena *memory, const volley_store *rows) { return create_in<Tree>(memory, rows); }

void find_nearest(const void *state, const query_list *queries, const answers *out) {
    const Tree &self = *static_cast<const Tree *>(state);
    for (size_t i = 0; i < queries->count; i++) {
        const std::array<float, 2> point = {queries->columns->x[i], queries->columns->y[i]};
        std::array<float, MOST_NEIGHBORS> squares;
        std::array<uint32_t, MOST_NEIGHBORS> rows;
        const size_t found =
            self.index.knnSearch(point.data(), queries->k, rows.data(), squares.data());
        for (size_t place = 0; place < found; place++) {
            out->nearest[i * queries->k + place].row = rows[place];
            out->nearest[i * queries->k + place].distance = std::sqrt(squares[place]) - self.radius;
        }
    }
}

} // namespace

const query_method nanoflann_nearest = {NANOFLANN, create_tree, find_nearest};
