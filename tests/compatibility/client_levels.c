/* A user's program, written against release 0.3: a character walks on a mirrored solid, and a laser
 * turns. Every later release must compile and pass it. */
#undef NDEBUG
#include <volley.h>

#include <assert.h>
#include <math.h>

int main(void) {
    const float points[] = {0, 0, 10, 0, 10, 5, 8, 5, 8, 1, 0, 1}, mirror[] = {-1, 0, 0, 1, 0, 0};
    volley_atlas *atlas = volley_atlas_create(NULL);
    const uint32_t *parts = NULL;
    size_t count = 0;
    assert(volley_atlas_add_solid(atlas, 1, (size_t[]){6}, points, 0, &parts, &count) == VOLLEY_OK);
    volley_shape rows[16];
    assert(count <= 16);
    for (size_t i = 0; i < count; i++) {
        rows[i] = volley_instance(atlas, parts[i], 0, 0, volley_degrees(0));
    }
    for (size_t i = 0; i < count; i++) {
        assert(volley_atlas_add_transformed(atlas, rows[i].geometry, mirror, &rows[i].geometry) ==
               VOLLEY_OK);
    }
    const volley_batch level = volley_shapes(count, rows, 0);
    volley_mass masses[16];
    float area = 0;
    assert(volley_masses(&level, masses) == VOLLEY_OK);
    for (size_t i = 0; i < count; i++) {
        area += masses[i].area;
    }
    assert(area == 18);

    volley_index *index = volley_index_create(NULL);
    assert(volley_index_build(index, &level, NULL) == VOLLEY_OK);
    volley_shape hero = volley_aabb(-2, 3, 0.5F, 1);
    hero.move_x = -9;
    hero.move_y = -4;
    const volley_batch heroes = volley_one(&hero);
    volley_moved moved;
    assert(volley_index_move(index, &heroes, 0, 0, &(volley_mover){.up_y = 1}, &moved) ==
           VOLLEY_OK);
    assert(fabsf(moved.move_x + 5.5F) < 0.01F && fabsf(moved.move_y + 1) < 0.01F && !moved.stuck);
    assert(moved.floor != VOLLEY_NO_ROW && moved.wall != VOLLEY_NO_ROW && moved.next_x == 0);
    volley_box box;
    assert(volley_bounds(&heroes, &box) == VOLLEY_OK && box.min_x == -11.5F && box.max_y == 4);
    assert(volley_outline(&hero, 0.1F, NULL, 0) == 4);

    volley_shape laser = volley_capsule(0, 0, 100, 0, 0);
    const volley_shape player = volley_circle(50, 50, 1);
    laser.turn = 1;
    assert(volley_test(&laser, &player));
    volley_index_destroy(index);
    volley_atlas_destroy(atlas);
    return 0;
}
