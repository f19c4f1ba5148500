// What the Box2D 2.4 baselines share: the C side of the harness, and the order of insertion.
#ifndef BENCH_BASELINES_BOX2D_HPP
#define BENCH_BASELINES_BOX2D_HPP

#include "objects.hpp"

#include <algorithm>
#include <box2d/box2d.h>
#include <cmath>
#include <numeric>
#include <vector>

extern "C" {
#include "candidates.h"
#include "contacts.h"
#include "queries.h"
#include "targets.h"
}

// A tree of static proxies answers up to twice as fast if they were inserted strip by strip than
// at random. One whose proxies all move soon ends up slower for it.
inline std::vector<uint32_t> insertion_order(size_t count, const float *x, const float *y,
                                             bool mostly_static) {
    std::vector<uint32_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0U);
    if (mostly_static) {
        const auto place = [&](uint32_t row) { return std::pair(std::floor(y[row] / 8), x[row]); };
        std::stable_sort(rows.begin(), rows.end(),
                         [&](uint32_t a, uint32_t b) { return place(a) < place(b); });
    }
    return rows;
}

#endif
