/* Building an index, beside the trees of the peers that answer its queries. */
#include "catalogue.h"

#include "workload.h"

void builds_scene(trial *self) {
    const size_t rows = trial_rows(self, USUAL_ROWS);
    const query_world points = create_equal_circles(&self->memory, rows, 0, false);
    const query_world boxes = create_world(&self->memory, VOLLEY_AABB, 0, rows, false);
    const query_plan plans[] = {
        {"points", &nearest_rows, points, draw_point, 1, .with_peer = true},
        {"AABBs, for rays", &earliest_hit, boxes, draw_short_ray, 1, .with_peer = true},
        {"AABBs, for areas", &overlapped_rows, boxes, draw_area, 1, .with_peer = true}};
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++) {
        add_builds(self, plans[i]);
    }
    run_queries(self);
}
