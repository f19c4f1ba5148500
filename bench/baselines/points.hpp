// What the k-d trees share: the rows' centres in Morton order, and the form of their answers.
#ifndef BENCH_BASELINES_POINTS_HPP
#define BENCH_BASELINES_POINTS_HPP

#include "objects.hpp"

#include <array>
#include <cmath>
#include <vector>

extern "C" {
#include "curves.h"
#include "queries.h"
}

using Point = std::array<float, 2>;

// A tree reads its points through their numbers, so this order keeps a leaf's close in memory.
struct SortedPoints {
    std::vector<Point> points;
    const uint32_t *rows;
    float radius;

    SortedPoints(arena *memory, const volley_store *circles)
        : points(circles->count), radius(circles->radius[0]) {
        const curve_sorter sorter = create_sorter(memory, circles->count);
        rows = sort_along(&sorter, MORTON, circles);
        for (size_t i = 0; i < circles->count; i++) {
            points[i] = {circles->x[rows[i]], circles->y[rows[i]]};
        }
    }

    void write(volley_neighbor &out, size_t point, float squared_distance) const {
        out.row = rows[point];
        out.distance = std::sqrt(squared_distance) - radius;
    }
};

#endif
