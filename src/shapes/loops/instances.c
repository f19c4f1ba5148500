/* Places instances, given their x, y, cos, sin and geometry. */
#include "shapes/instance.h"

void OWN(place_instances)(const volley_atlas *atlas, const lanes columns[5], placed_box *placed) {
    placement own;
    own.origin = (vec2){columns[0], columns[1]};
    own.rotation = (vec2){columns[2], columns[3]};
    find_entries(atlas, columns[4], &own);
    *placed = place_box(&own);
}
