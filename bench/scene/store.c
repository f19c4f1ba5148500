/* Hands a scene's rows to the library. */
#include "message.h"

static bool needs_atlas(const scene_file *scene) {
    for (size_t i = 0; i < scene->count; i++) {
        const volley_kind kind = scene->rows[i].shape.kind;
        if (kind == VOLLEY_INSTANCE || kind != scene->rows[0].shape.kind) {
            return true;
        }
    }
    return false;
}

/* A plain shape goes into the atlas where it stands, so that placing it rounds nothing. */
static volley_status make_instance(volley_atlas *atlas, const scene_file *scene,
                                   const scene_row *row, volley_shape *shape) {
    shape->kind = VOLLEY_INSTANCE;
    shape->atlas = atlas;
    if (row->shape.kind == VOLLEY_INSTANCE) {
        return volley_atlas_add_polygon(atlas, row->corner_count,
                                        scene->corners + 2 * (size_t)row->first_corner,
                                        row->shape.radius, &shape->geometry);
    }
    shape->x = shape->y = shape->sin = 0;
    shape->cos = 1;
    return volley_atlas_add(atlas, &row->shape, &shape->geometry);
}

static bool add_row(scene_colliders *out, const scene_file *scene, const scene_row *row,
                    scene_error *error) {
    const place where = {row->line, 0, NULL};
    volley_shape shape = row->shape;
    volley_status status =
        out->atlas != NULL ? make_instance(out->atlas, scene, row, &shape) : VOLLEY_OK;
    if (status == VOLLEY_BAD_GEOMETRY) {
        return scene_fail(error, where,
                          "the polygon is concave or crosses itself; split it into convex rows");
    }
    if (status == VOLLEY_TOO_MANY) {
        return scene_fail(error, where, "the polygon has more than %d corners; split it",
                          VOLLEY_MAX_CORNERS);
    }
    if (status == VOLLEY_OK) {
        status = volley_store_add(out->store, &shape, row->line);
    }
    return status == VOLLEY_OK || scene_fail(error, where, "%s", volley_status_text(status));
}

bool scene_load(const scene_file *scene, scene_colliders *out, scene_error *error) {
    const bool instances = needs_atlas(scene);
    const volley_kind kind = instances ? VOLLEY_INSTANCE : scene->rows[0].shape.kind;
    out->store = volley_store_create(kind, scene->with, NULL);
    out->atlas = instances ? volley_atlas_create(NULL) : NULL;
    bool loaded = (out->store != NULL && (!instances || out->atlas != NULL)) ||
                  scene_fail(error, NOWHERE, "out of memory");
    for (size_t i = 0; loaded && i < scene->count; i++) {
        loaded = add_row(out, scene, &scene->rows[i], error);
    }
    if (!loaded) {
        scene_release(out);
    }
    return loaded;
}

void scene_release(scene_colliders *colliders) {
    volley_store_destroy(colliders->store);
    volley_atlas_destroy(colliders->atlas);
    *colliders = (scene_colliders){NULL, NULL};
}
