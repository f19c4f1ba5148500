/* Casts and slides. */
#include "slide.h"

#include "fields.h"

bool lay_terrain(terrain *ground, const volley_shape *rows, size_t count) {
    ground->batch = volley_shapes(count, rows, sizeof *rows);
    REQUIRE(volley_index_build(ground->index, &ground->batch, NULL) == VOLLEY_OK);
    return true;
}

bool sliding_cast(const terrain *ground, const volley_shape *character, vector move,
                  volley_impact *impact) {
    const volley_shape query = moving(*character, (float)move.x, (float)move.y);
    const volley_batch queries = volley_one(&query);
    volley_impact by_index;
    REQUIRE(volley_cast(&query, &ground->batch, VOLLEY_SKIP_RECEDING, impact) == VOLLEY_OK);
    REQUIRE(volley_index_cast(ground->index, &queries, VOLLEY_SKIP_RECEDING, &by_index) ==
            VOLLEY_OK);
    REQUIRE(same_bits(impact, &by_index, sizeof by_index));
    return true;
}

bool move_and_slide(const terrain *ground, volley_shape *character, vector move) {
    for (int slide = 0; slide < 4; slide++) {
        volley_impact impact;
        STEP(sliding_cast(ground, character, move, &impact));
        const double time = fmin((double)impact.time, 1);
        const vector normal = widen(impact.normal_x, impact.normal_y);
        translate(character, move.x * time, move.y * time);
        if (impact.row == VOLLEY_NO_ROW) {
            break;
        }
        move = times(move, 1 - time);
        move = minus(move, times(normal, dot(move, normal)));
    }
    return true;
}
